// Where a text holds a secret, in each of the forms that pages and requests give it.
import type { Span } from '../../page/protocol/vision.js';
import { isOrdinary, looksLikeWord, readsAsProse } from './ordinary-text.js';
import { base64Cores, spellingsOf } from './spellings.js';

export type Finder = (text: string) => Span[];

const SHORTEST_PREFIX = 8;
const SHORTEST_ENCODED_PREFIX = 12;
/** A start this long is the secret's even where the text goes on differently. */
const TELLING_PREFIX = 16;
/** The same, for a start that is all words. */
const TELLING_PROSE = 24;

/** What comes before a password in a query, in JSON, in a header or in a sentence. */
const PASSWORD_KEY =
  '(?:[pP]ass(?:word|wd|code|phrase)?|PASS(?:WORD)?|pwd?|pin|PIN|[sS]ecret|[tT]oken)(?:\\\\?"|&quot;|%22)?(?: ?[:=] {0,40}|%3[ADad]| is )(?:\\\\?"|&quot;|%22)?';
/** What may part the groups of a seed: spacing, or the end of one line of a snapshot and the start of the next. */
const SEED_GAP = '(?:[\\s\\0+.|-]|%20|&nbsp;|\\\\n|</?\\w[^<>]{0,100}>|"[^"\\n]{0,20}\\n[^"]{0,40}"){0,80}';

/** For each character, the patterns that may stand for it. */
type Spelt = string[][];

const patternOf = (spelt: Spelt): string => spelt.map((patterns) => `(?:${patterns.join('|')})`).join('');

/** The longest reading of `characters` from `start`. Spellings overlap, so all are followed. */
function longestPrefix(text: string, start: number, characters: RegExp[][]): { end: number; length: number } {
  let positions = new Set([start]);
  const prefix = { end: start, length: 0 };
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
    prefix.end = Math.max(...next);
    prefix.length++;
  }
  return prefix;
}

/** Finds the whole, and any start that is `shortest` characters long and `counts`, since fields and snapshots cut text. */
function prefixFinder(
  spelt: Spelt,
  shortest: number,
  counts: (length: number, following: string) => boolean = () => true,
): Finder {
  const anchor = new RegExp(patternOf(spelt.slice(0, shortest)), 'g');
  let characters: RegExp[][] | undefined;
  return (text) => {
    const spans: Span[] = [];
    for (let found = anchor.exec(text); found; found = anchor.exec(text)) {
      characters ??= spelt.map((patterns) => patterns.map((source) => new RegExp(source, 'y')));
      const { end, length } = longestPrefix(text, found.index, characters);
      if (length === spelt.length || counts(length, text.slice(end, end + 3))) spans.push([found.index, end]);
      anchor.lastIndex = found.index + 1;
    }
    return spans;
  };
}

/** Whether text that begins as a secret does is that secret cut short, and not a word that the two have in common. */
function isCutSecret(start: string, following: string): boolean {
  if (/^(…|\.\.\.)/.test(following)) return !looksLikeWord(start.trim());
  if (readsAsProse(start)) return start.length >= TELLING_PROSE;
  return start.length >= TELLING_PREFIX || !/^[\p{L}\p{N}]/u.test(following);
}

function plainFinder(secret: string): Finder {
  const characters = [...secret];
  return prefixFinder(characters.map(spellingsOf), SHORTEST_PREFIX, (length, following) =>
    isCutSecret(characters.slice(0, length).join(''), following),
  );
}

/** Finds an ordinary word only where it stands as a password. */
function keyedFinder(secret: string): Finder {
  const word = patternOf([...secret].map(spellingsOf));
  const keyed = new RegExp(
    `${word}(?<=${PASSWORD_KEY}${word})(?![\\p{L}\\d])|${word}(?<=//[^/\\s:]+:${word})(?=@)`,
    'gu',
  );
  return (text) => [...text.matchAll(keyed)].map(({ index, 0: found }) => [index, index + found.length]);
}

const eitherCase = (character: string): string => `[${character.toLowerCase()}${character.toUpperCase()}]`;

function encodedFinders(secret: string): Finder[] {
  const inBase64 = base64Cores(secret)
    .filter((core) => core.length >= 6)
    .map((core) => [...core].map((character) => (/[+/]/.test(character) ? spellingsOf(character) : [character])));
  const hex = [...Buffer.from(secret).toString('hex')].map((digit) => [eitherCase(digit)]);
  return [
    ...inBase64.map((spelt) => prefixFinder(spelt, SHORTEST_ENCODED_PREFIX)),
    ...(hex.length >= 2 * SHORTEST_PREFIX ? [prefixFinder(hex, 2 * SHORTEST_PREFIX)] : []),
  ];
}

export function findersOf(secret: string): Finder[] {
  return [isOrdinary(secret) ? keyedFinder(secret) : plainFinder(secret), ...encodedFinders(secret)];
}

/** Sites show a base32 seed in either case, and in groups. */
export function findersOfSeed(seed: string): Finder[] {
  const spelt = [...seed].map((character, index) => [(index > 0 ? SEED_GAP : '') + eitherCase(character)]);
  return [prefixFinder(spelt, SHORTEST_PREFIX), ...encodedFinders(seed)];
}

/** A form that sends by GET puts even a prefilled password, which was never learnt, in the address. */
export const findQueryPasswords: Finder = (text) =>
  text.includes('=')
    ? [...text.matchAll(/([?&](?:pass(?:word|wd)?|pwd)=)[^&#\s"']+/gi)].map(({ index, 0: found, 1: key = '' }) => [
        index + key.length,
        index + found.length,
      ])
    : [];
