/** Control characters other than tab and newline, line separators, and the marks that reorder text. */
const UNSAFE = /[^\P{Cc}\t\n]|[\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** Shows as `\u001b` what would otherwise drive a terminal. JSON keeps its meaning. */
export function escapeControls(text: string): string {
  return text.replace(UNSAFE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** Marks text as coming from a page. The page cannot close the mark itself. */
export function asPageData(lines: string[]): string[] {
  if (lines.length === 0) return [];
  return ['<page-data>', ...lines.map((line) => line.replace(/<(?=\s*\/?\s*page-data)/gi, '&lt;')), '</page-data>'];
}
