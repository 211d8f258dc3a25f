import { distance } from 'fastest-levenshtein';

/** The words of a line from `start` up to `end`. It is `whole` when the others are only icons or punctuation. */
export interface Span {
  start: number;
  end: number;
  whole: boolean;
}

const MEANINGFUL = /[\p{L}\p{N}]/u;
const DIGIT = /\p{N}/u;
// A sign, a leading decimal point, a percent sign and the like belong to their word. Other punctuation around it does not.
const LEADING_NOISE = /^(?:(?![-+.$€£¥]+\p{N})[^\p{L}\p{N}])+/u;
const TRAILING_NOISE = /[^\p{L}\p{M}\p{N}%+#]+$/u;

function plain(text: string): string {
  return text
    .normalize('NFKC')
    .replace(/[‘’`]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/[‐-―−]/g, '-');
}

/** Without spaces, but for those between digits: OCR drops and adds them, and "1 2" is not "12". */
function squeeze(words: string[]): string {
  const joined = words.map(plain).join(' ').trim();
  const core = MEANINGFUL.test(joined) ? joined.replace(LEADING_NOISE, '').replace(TRAILING_NOISE, '') : joined;
  return core.replace(/\s+/g, ' ').replace(/(?<!\p{N}) | (?!\p{N})/gu, '');
}

/** The characters that OCR may give for each one of `wanted`, without the word or the number becoming another. */
function lookalikes(wanted: string): string[] {
  return plain(wanted)
    .split(/\s+/)
    .flatMap((word) => {
      const characters = [...word];
      const isNumber = !/\p{L}/u.test(word) && /\d.*\d/.test(word);
      const isWord = !DIGIT.test(word) && characters.length >= 3;
      return characters.map((character, at) => {
        const same = character + character.toLowerCase() + character.toUpperCase();
        if (isNumber) return same + ({ '0': 'Oo', '1': 'lI' }[character] ?? '');
        // In many fonts a capital I and a small l are one shape.
        if (character === 'l') return `${same}I`;
        if (isWord && (character === 'I' || (character === 'i' && at === 0))) return `${same}l|`;
        return same;
      });
    });
}

/** Tells where a line that OCR read says a given text. It forgives look-alike shapes, and nothing else. */
export class Matcher {
  private readonly core: string;
  private readonly allowed: string[];

  constructor(wanted: string) {
    this.core = squeeze(wanted.split(/\s+/));
    const all = lookalikes(wanted);
    let at = [...(plain(wanted).replace(/\s/g, '').split(this.core.replaceAll(' ', ''))[0] ?? '')].length;
    this.allowed = [...this.core].map((character) => (character === ' ' ? ' ' : (all[at++] as string)));
  }

  spans(words: string[]): Span[] {
    const spans: Span[] = [];
    for (const { start, end, text } of this.windows(words, 0)) {
      if (
        start < (spans.at(-1)?.end ?? 0) ||
        !this.says(text) ||
        splitsNumber(words, start) ||
        splitsNumber(words, end)
      )
        continue;
      const others = [...words.slice(0, start), ...words.slice(end)];
      spans.push({ start, end, whole: !others.some((word) => MEANINGFUL.test(word)) });
    }
    return spans;
  }

  /** Whether a slip or two may hide the text here, so that the line is worth reading again. */
  resembles(words: string[]): boolean {
    const slips = Math.ceil(this.core.length / 5);
    const wanted = this.core.toLowerCase();
    return this.windows(words, slips).some(({ text }) => distance(text.toLowerCase(), wanted) <= slips);
  }

  private says(text: string): boolean {
    const characters = [...text];
    if (DIGIT.test(this.core) && !DIGIT.test(text)) return false;
    return (
      characters.length === this.allowed.length &&
      characters.every((character, at) => this.allowed[at]?.includes(character))
    );
  }

  /** The runs of words that are as long as the text, give or take `slack`. */
  private windows(words: string[], slack: number): { start: number; end: number; text: string }[] {
    const isEdge = (word = ''): boolean => MEANINGFUL.test(word) || !MEANINGFUL.test(this.core);
    const windows: { start: number; end: number; text: string }[] = [];
    for (let start = 0; start < words.length; start++) {
      for (let end = start + 1; end <= words.length && isEdge(words[start]); end++) {
        const text = squeeze(words.slice(start, end));
        if (text.length > this.core.length + slack) break;
        if (text && text.length >= this.core.length - slack && isEdge(words[end - 1]))
          windows.push({ start, end, text });
      }
    }
    return windows;
  }
}

/** Whether a number runs on across the space before word `at`, as "1 048" does. */
function splitsNumber(words: string[], at: number): boolean {
  return /(^|\D)\d{1,3}[.,]? \d{3}(\D|$)|\d [.,]\d/.test(`${words[at - 1] ?? ''} ${words[at] ?? ''}`);
}
