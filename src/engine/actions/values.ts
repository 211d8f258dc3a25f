import { UNDRAWN_LINES } from '../../base/elision.js';

const PUNCTUATION = /[\s\p{P}\p{Sc}+]/u;
const GROUPED_DIGITS = /^\+?\(?\d[\d\s()-]*$/;
const DATE = /^(\d{1,2}[\s-]+\d{1,2}[\s-]+(\d\d){1,2}|\d{4}[\s-]+\d{1,2}[\s-]+\d{1,2})$/;
/** With this many digits, a number in groups is that of a phone or a card, and means the same in other groups. */
const FEWEST_REGROUPED = 7;
const NEGATIVE = /^\P{Nd}*[-−–]\p{Sc}?\s?[\d.,]|^\(\p{Sc}?[\d.,]+\)$/u;
const DECIMAL = /^\D*?((?:\d[\d\s'’]*|\d[\d,]*(?=\.)|\d[\d.]*(?=,))?)[.,](\d+)[^\d.,]*$/;

function onlyGainedPunctuation(typed: string, held: string): boolean {
  const wanted = [...typed];
  let next = 0;
  for (const character of held) {
    if (character === wanted[next]) next++;
    else if (!PUNCTUATION.test(character)) return false;
  }
  return next === wanted.length;
}

/** The number that a text with a decimal point or comma stands for, without its sign. */
function decimalIn(text: string): number | undefined {
  const [, whole, fraction] = DECIMAL.exec(text) ?? [];
  return fraction === undefined ? undefined : Number(`${whole?.replace(/\D/g, '')}.${fraction}`);
}

/** Its one mark may as well group thousands, as in `1,250`. */
const mayBeWhole = (text: string): boolean => /^[^\d.,]*[1-9]\d{0,2}[.,]\d{3}[^\d.,]*$/.test(text);

const groupsIn = (text: string): string[] => text.match(/\d+/g) ?? [];

/** Whether a one-line field holds what was typed. A mask may add its own formatting, but not so as to change the meaning. */
export function survivesMask(typed: string, held: string): boolean {
  if (typed === held) return true;
  if (typed === '') return /^[\s\p{P}\p{Sc}+]*$/u.test(held);
  if (/\p{L}/u.test(typed + held)) return onlyGainedPunctuation(typed, held);
  const groups = groupsIn(typed);
  const digits = groups.join('');
  if (GROUPED_DIGITS.test(typed) && !DATE.test(typed) && groups.length > 1 && digits.length >= FEWEST_REGROUPED)
    return decimalIn(held) === undefined && onlyGainedPunctuation(typed.replace(/[\s()-]/g, ''), held);
  if (NEGATIVE.test(typed) !== NEGATIVE.test(held)) return false;
  const amount = decimalIn(held);
  if (amount !== undefined && !mayBeWhole(held)) {
    const isWhole = groups.length === 1 ? decimalIn(typed) === undefined : /^\D*[1-9]\d{0,2}(,\d{3})+$/.test(typed);
    return amount === (isWhole ? Number(digits) : decimalIn(typed));
  }
  if (groups.length < 2 || decimalIn(typed) !== undefined) return onlyGainedPunctuation(typed, held);
  // A date, a time or a fraction keeps its parts, whatever stands between them and however they are padded.
  const padded = (parts: string[]): string => parts.map((part) => part.padStart(2, '0')).join();
  return padded(groups) === padded(groupsIn(held)) && amount === undefined;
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
