const plainLetters: Record<string, string> = { ß: 'ss', ł: 'l', ø: 'o', æ: 'ae' };

/** Lower case, no accents, and one space between words. */
export function plainWords(text: string): string {
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f\p{Cf}]/gu, '')
    .normalize('NFC')
    .replace(/[ßłøæ]/g, (letter) => plainLetters[letter] ?? letter)
    .replace(/[^\p{L}\d]+/gu, ' ')
    .trim();
}

/** Matches any of these patterns as whole words of `plainWords` text. */
export function anyWord(...patterns: string[]): RegExp {
  return new RegExp(`(?<![^ ])(?:${patterns.join('|')})(?![^ ])`);
}
