import { anyWord, plainWords } from '../../base/words.js';
import * as words from './consequence-words.js';

export type Consequence = keyof typeof words.consequenceWords;

/** More words than a control has: a headline or a sentence, unless it is a button. */
const MOST_LABEL_WORDS = 6;
/** Using one of these chooses or edits something, and commits nothing. */
const PASSIVE_ROLE =
  /^(?:textbox|searchbox|combobox|listbox|spinbutton|slider|checkbox|radio|switch|tab|heading|columnheader|treeitem|row)$/;
const CURRENCY =
  '(?:\\p{Sc}|(?<!\\p{L})(?:USD|EUR|GBP|CHF|CAD|AUD|JPY|INR|SEK|NOK|DKK|PLN|BRL|BTC|ETH|kr|zł)(?!\\p{L}))';
const NUMBER = "\\d{1,9}(?:[.,'\\u00a0\\u202f]\\d{1,8}| \\d{3}(?!\\d)){0,4}";
export const MONEY = new RegExp(`${CURRENCY} ?${NUMBER}|${NUMBER} ?${CURRENCY}`, 'u');

const byKind = (table: Record<string, string>): (readonly [Consequence, RegExp])[] =>
  Object.entries(table).map(([kind, source]) => [kind as Consequence, anyWord(source)] as const);

const commands = byKind(words.consequenceWords);
const outcomes = byKind(words.outcomeWords);
const notAnAction = anyWord(words.notAnActionWords);
const spending = anyWord(words.spendingWords);
const aboutTheView = anyWord(words.viewWords);
const harmlessStart = new RegExp(`^(?:${words.harmlessStarts})(?: (?!and |then )\\S+)* $`);
const nounPhrase = anyWord(
  `(?:pay|purchase|transfer|refund|send|charge|wire|publish|buy|sell|deploy|merge|deposit|broadcast) (?:${words.nounEndings})`,
);
const harmlessObject = new RegExp(
  `^(?:(?:${words.fillerWords}) )*(?:${words.harmlessObjects})(?: (?:${words.fillerWords}))*$`,
);

export const isPayment = (consequence: Consequence): boolean => consequence === 'pay' || consequence === 'buy';
export const isPassive = (role: string): boolean => PASSIVE_ROLE.test(role);

/** What using a control with this label commits the user to. Text that OCR read has no role. */
export function consequenceOf(label: string, role = 'text'): Consequence | undefined {
  if (isPassive(role) || (role !== 'dialog' && label.endsWith('?') && !/delete|sure/i.test(label))) return undefined;
  const plain = plainWords(label.slice(0, 200).replace(/[&+]/g, ' and '));
  const isLong = (plain.match(/\p{L}+/gu)?.length ?? 0) > MOST_LABEL_WORDS;
  if (isLong && !/^(?:button|menuitem|dialog)$/.test(role)) return undefined;
  for (const [kind, pattern] of commands) {
    const verb = pattern.exec(plain);
    if (!verb) continue;
    const [before, after] = [plain.slice(0, verb.index), plain.slice(verb.index + verb[0].length)];
    // Only what leads up to the verb can negate it: in "Delete and don't ask again" the rest is no excuse.
    const denial = notAnAction.exec(plain);
    if (role !== 'dialog' && ((denial && denial.index <= verb.index) || harmlessStart.test(before))) continue;
    if (nounPhrase.exec(plain)?.index === verb.index) continue;
    if (kind === 'delete' && !isLong && aboutTheView.test(plain) && !/^(?:delete|destroy|revoke)/.test(verb[0]))
      continue;
    if (harmlessObject.test(`${before.trim()} ${after.trim()}`.trim())) continue;
    return kind !== 'delete' && kind !== 'buy' && MONEY.test(label) ? 'pay' : kind;
  }
  return MONEY.test(label) && spending.test(plain) ? 'buy' : undefined;
}

/** What these words say will happen, as in "Your card will be charged". */
export function outcomeIn(text: string): Consequence | undefined {
  const plain = plainWords(text);
  return outcomes.find(([, pattern]) => pattern.test(plain))?.[0];
}

/** What agreeing to these words commits the user to, and the sentence that says so. Paying comes first. */
export function consequenceOfAgreeing(text: string): { kind: Consequence; sentence: string } | undefined {
  const found = text.split(/(?<=[.!?])\s+|\n/).flatMap((sentence, index) => {
    const plain = plainWords(sentence);
    // A first sentence that opens with the verb is a title or a command, as in "Delete project".
    const asks = sentence.includes('?') || /\btype\b.* to /i.test(sentence);
    const kind =
      (asks ? consequenceOf(sentence.slice(-200), 'dialog') : undefined) ??
      (index === 0 && !/^(?:you|we|your|the)\b/.test(plain)
        ? consequenceOf(plain.split(' ', 3).join(' '))
        : undefined) ??
      outcomeIn(sentence);
    return kind ? { kind, sentence: sentence.trim() } : [];
  });
  return found.find(({ kind }) => isPayment(kind)) ?? found[0];
}
