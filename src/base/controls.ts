/** Control characters other than tab and newline, line separators, the marks that reorder text, and invisible tags. */
const UNSAFE = /[^\t\n -~\u00a0-\uffff]|[\u2028-\u202e\u2066-\u2069]|\udb40[\udc00-\udc7f]/g;

const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Shows as `\u001b` what would otherwise drive a terminal, or speak to a model unseen. JSON keeps its meaning. */
export function escapeControls(text: string): string {
  return text.replace(UNSAFE, (found) => found.split('').map(escaped).join(''));
}
