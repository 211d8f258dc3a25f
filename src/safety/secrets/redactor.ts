import { base64Cores, spellingsOf } from './spellings.js';

export const MASK = '[secret]';
const SHORTEST_PREFIX = 8;
const SHORTEST_BASE64_PREFIX = 12;
/** Bounds the pattern that finds where a secret starts. */
const LONGEST_ANCHOR = 24;

const COMMON_PASSWORD = /^(?:administrat(?:or|eur|ion)|passwords?|basketball|1234567890?)$/i;
/** What comes before a password in a query, in JSON, in a header or in a sentence. */
const PASSWORD_KEY =
  '(?:[pP]ass(?:word|wd|code|phrase)?|PASS(?:WORD)?|pwd?|pin|PIN|[sS]ecret|[tT]oken)(?:\\\\?"|&quot;|%22)?(?: ?[:=] ?|%3[ADad]| is )(?:\\\\?"|&quot;|%22)?';

type Span = [start: number, end: number];
type Finder = (text: string) => Span[];

/** Whether ordinary pages hold this text by chance, as they do a short word or a small number. */
function isOrdinary(text: string): boolean {
  return (
    [...text].length < 6 ||
    /^(?:\p{L}\p{Ll}{0,8}|\p{Lu}{1,8}|\d{1,7})[\s.,:]?$/u.test(text) ||
    COMMON_PASSWORD.test(text.trim())
  );
}

const patternOf = (characters: string[], spell = spellingsOf): string =>
  characters.map((character) => `(?:${spell(character).join('|')})`).join('');

const base64Spellings = (character: string): string[] =>
  /[+/]/.test(character) ? spellingsOf(character) : [character];

/** Where the longest reading of `characters` that starts at `start` ends. Spellings overlap, so all are followed. */
function endOfPrefix(text: string, start: number, characters: RegExp[][]): number {
  let positions = new Set([start]);
  let end = start;
  for (const spellings of characters) {
    const next = new Set<number>();
    for (const position of positions) {
      for (const spelling of spellings) {
        spelling.lastIndex = position;
        if (spelling.test(text)) next.add(spelling.lastIndex);
      }
    }
    if (next.size === 0) break;
    positions = next;
    end = Math.max(...next);
  }
  return end;
}

/** Finds the secret, and any start of it that is `shortest` characters long, since fields and snapshots cut text. */
function prefixFinder(secret: string, shortest: number, spell = spellingsOf): Finder {
  const characters = [...secret];
  const anchor = new RegExp(patternOf(characters.slice(0, shortest), spell), 'g');
  let spellings: RegExp[][] | undefined;
  return (text) => {
    const spans: Span[] = [];
    for (let found = anchor.exec(text); found; found = anchor.exec(text)) {
      spellings ??= characters.map((character) => spell(character).map((source) => new RegExp(source, 'y')));
      spans.push([found.index, endOfPrefix(text, found.index, spellings)]);
      anchor.lastIndex = found.index + 1;
    }
    return spans;
  };
}

/** Finds an ordinary word only where it stands as a password. */
function keyedFinder(secret: string): Finder {
  const word = patternOf([...secret]);
  const keyed = new RegExp(
    `${word}(?<=${PASSWORD_KEY}${word})(?![\\p{L}\\d])|${word}(?<=//[^/\\s:]+:${word})(?=@)`,
    'gu',
  );
  return (text) => [...text.matchAll(keyed)].map(({ index, 0: found }) => [index, index + found.length]);
}

/** A form that sends by GET puts even a prefilled password, which was never learnt, in the address. */
const findQueryPasswords: Finder = (text) =>
  text.includes('=')
    ? [...text.matchAll(/([?&](?:pass(?:word|wd)?|pwd)=)[^&#\s"']+/gi)].map(({ index, 0: found, 1: key = '' }) => [
        index + key.length,
        index + found.length,
      ])
    : [];

function findersOf(secret: string): Finder[] {
  const characters = [...secret];
  let shortest = SHORTEST_PREFIX;
  while (shortest < LONGEST_ANCHOR && isOrdinary(characters.slice(0, shortest).join(''))) shortest++;
  return [
    isOrdinary(secret) ? keyedFinder(secret) : prefixFinder(secret, shortest),
    ...base64Cores(secret)
      .filter((core) => core.length >= 6)
      .map((core) => prefixFinder(core, SHORTEST_BASE64_PREFIX, base64Spellings)),
  ];
}

/** Masks the secrets that it has learnt. It holds them in memory only. */
export class Redactor {
  private readonly known = new Set<string>();
  private readonly finders: Finder[] = [findQueryPasswords];

  learn(given: string): void {
    const secret = given.trim().replace(/ +/g, ' ');
    if (secret === '' || this.known.has(secret)) return;
    this.known.add(secret);
    this.finders.push(...findersOf(secret));
  }

  text(text: string): string {
    const spans = this.finders.flatMap((find) => find(text));
    let masked = '';
    let copiedTo = 0;
    for (const [start, end] of spans.sort(([a], [b]) => a - b)) {
      if (start >= copiedTo) masked += text.slice(copiedTo, start) + MASK;
      copiedTo = Math.max(copiedTo, end);
    }
    return masked + text.slice(copiedTo);
  }

  /** A copy of JSON data with every string masked, keys included. */
  value<T>(value: T): T {
    if (typeof value === 'string') return this.text(value) as T;
    if (Array.isArray(value)) return value.map((element) => this.value(element)) as T;
    if (typeof value !== 'object' || value === null) return value;
    return Object.fromEntries(Object.entries(value).map(([key, field]) => [this.text(key), this.value(field)])) as T;
  }
}

/** The daemon's one redactor. */
export const redactor = new Redactor();
