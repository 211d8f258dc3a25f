/** The start of whatever a reader could take for the mark, with anything invisible inside it. */
const MARK = /[<＜](?=[\s\p{Cf}/]*p\p{Cf}*a\p{Cf}*g\p{Cf}*e[\p{Cf}\p{Pd}_]+d)/giu;

/** For text that may quote a page, which must neither open nor close the mark. */
export function withoutMarks(text: string): string {
  return text.replace(MARK, '&lt;');
}

/** Marks text as coming from a page. */
export function asPageData(lines: string[]): string[] {
  return lines.length === 0 ? [] : ['<page-data>', withoutMarks(lines.join('\n')), '</page-data>'];
}
