import { UNDRAWN_LINES } from '../../base/elision.js';

const PUNCTUATION = /[\s\p{P}\p{Sc}+]/u;
const GROUPED_DIGITS = /^\+?\(?\d[\d\s()/-]*$/;
const AMOUNT = /^\p{Sc}?\s?[\d,]*\d\.\d{1,2}\s?\p{Sc}?$/u;

function onlyGainedPunctuation(typed: string, held: string): boolean {
  const wanted = [...typed];
  let next = 0;
  for (const character of held) {
    if (character === wanted[next]) next++;
    else if (!PUNCTUATION.test(character)) return false;
  }
  return next === wanted.length;
}

/** Whether a one-line field holds what was typed. A mask may add punctuation, but not so as to change an amount. */
export function survivesMask(typed: string, held: string): boolean {
  if (typed === held) return true;
  if (typed === '') return /^[\s\p{P}\p{Sc}+]*$/u.test(held);
  if (/^\d+(\.\d+)?$/.test(typed)) {
    if (AMOUNT.test(held)) return Number(held.replace(/[^\d.]/g, '')) === Number(typed);
    if (/^-[\d.,]+$|^[\d.]*\d,\d{1,2}\s?\p{Sc}?$/u.test(held)) return false;
  }
  return onlyGainedPunctuation(GROUPED_DIGITS.test(typed) ? typed.replace(/[\s()/-]/g, '') : typed, held);
}

/** Whether an editor shows what was entered. Of a long text it may draw only some lines, which must then be in order. */
export function survivesEditor(entered: string, drawn: string): boolean {
  const text = entered.trimEnd();
  const [head = '', ...parts] = drawn.trimEnd().split(UNDRAWN_LINES);
  const tail = parts.pop();
  if (tail === undefined) return head === text;
  let position = head.length;
  for (const part of parts) {
    position = text.indexOf(part, position);
    if (position < 0) return false;
  }
  return text.startsWith(head) && text.endsWith(tail) && drawn.replaceAll(UNDRAWN_LINES, '').trim() !== '';
}
