/** Control characters other than tab and newline, line separators, and the marks that reorder text. */
const UNSAFE = /[^\t\n -~\u00a0-\uffff]|[\u2028-\u202e\u2066-\u2069]/g;

/** Shows as `\u001b` what would otherwise drive a terminal. JSON keeps its meaning. */
export function escapeControls(text: string): string {
  return text.replace(UNSAFE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** Marks text as coming from a page. The page cannot close the mark itself. */
export function asPageData(lines: string[]): string[] {
  if (lines.length === 0) return [];
  return ['<page-data>', ...lines.map((line) => line.replace(/<(?=\s*\/?\s*page-data)/gi, '&lt;')), '</page-data>'];
}
