// OCR seldom reads a secret letter for letter, and a reading with a wrong letter or two gives it away all the same.
import { distance } from 'fastest-levenshtein';
import { readsAsProse } from './ordinary-text.js';

const SHORTEST = 8;
/** A long secret is looked for in pieces of about this length, as it may wrap or run off the screen. */
const PIECE = 20;
const CHARACTERS_PER_ERROR = 5;
const lookalikes: Record<string, string> = { 0: 'o', 1: 'l', i: 'l', '|': 'l', 5: 's', 8: 'b', 2: 'z' };

const folded = (text: string): string =>
  text
    .toLowerCase()
    .replace(/\s/g, '')
    .replace(/[01i|582]/g, (character) => lookalikes[character] as string);

function piecesOf(secret: string): string[] {
  const count = Math.max(1, Math.floor(secret.length / PIECE));
  const edge = (index: number): number => Math.round((index * secret.length) / count);
  return Array.from({ length: count }, (_, index) => secret.slice(edge(index), edge(index + 1)));
}

/** The indexes of the words that are part of a close reading of the secret. */
export function misreadingsOf(secret: string, words: string[]): number[] {
  const wanted = folded(secret);
  if (wanted.length < SHORTEST) return [];
  const letters = words.map(folded);
  const text = letters.join('');
  const owners = letters.flatMap((word, index) => Array<number>(word.length).fill(index));
  return piecesOf(wanted).flatMap((piece) => {
    const allowed = Math.floor(piece.length / CHARACTERS_PER_ERROR);
    const errors = owners.map((_, start) => distance(piece, text.slice(start, start + piece.length)));
    return errors.flatMap((count, start) => {
      const isClosest =
        count <= allowed && count === Math.min(...errors.slice(Math.max(0, start - allowed), start + allowed + 1));
      const read = isClosest ? [...new Set(owners.slice(start, start + piece.length))] : [];
      // "Manchester is" is close to `Manchester1!`.
      return readsAsProse(read.map((index) => words[index]).join(' ')) && !readsAsProse(secret) && count > 0
        ? []
        : read;
    });
  });
}
