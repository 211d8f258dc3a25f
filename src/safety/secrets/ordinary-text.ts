// Tells the text that any page may hold by chance from text that only a secret would.
import { readFileSync } from 'node:fs';
import wordListPath from 'word-list';

const SHORTEST_DISTINCT = 6;
/** Up to this length, whatever could be a word is taken for one, in any language. */
const LONGEST_UNLISTED_WORD = 9;
const WORD_SHAPE = /^(?:\p{L}\p{Ll}*(?:\p{Lu}\p{Ll}{2,})*|\p{Lu}+|\p{Lo}+)$/u;
const UNPRONOUNCEABLE = /[b-df-hj-np-tv-xz]{6}|^[b-df-hj-np-tv-xz]{5}|q[b-df-hj-np-tv-z]/i;
const COMMON_PASSWORD = /^(?:administrateur|1234567890?)$/i;

export function looksLikeWord(text: string): boolean {
  return WORD_SHAPE.test(text) && !UNPRONOUNCEABLE.test(text);
}

/** Words and numbers, each apart from the next. */
export function readsAsProse(text: string): boolean {
  return text.split(/[^\p{L}\p{N}]+/u).every((token) => /^\d*$/.test(token) || looksLikeWord(token));
}

const isListed = (word: string): boolean => readFileSync(wordListPath).includes(`\n${word.toLowerCase()}\n`);

/** Whether a whole secret is one word or a small number. */
export function isOrdinary(secret: string): boolean {
  const core = secret.replace(/[.,:]$/, '');
  if ([...secret].length < SHORTEST_DISTINCT || /^\d{1,7}$/.test(core) || COMMON_PASSWORD.test(core)) return true;
  if (!/^(?:\p{L}\p{Ll}*|\p{Lu}+)$/u.test(core)) return false;
  return (core.length <= LONGEST_UNLISTED_WORD && looksLikeWord(core)) || isListed(core);
}
