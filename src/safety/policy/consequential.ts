import { anyWord, plainWords } from '../../base/words.js';
import {
  assentWords,
  consequenceWords,
  fillerWords,
  harmlessObjects,
  notAnActionWords,
  viewWords,
} from './consequence-words.js';

export type Consequence = keyof typeof consequenceWords;

/** More words than a control has: a headline or a sentence, unless it is a button. */
const MOST_LABEL_WORDS = 6;
/** Using one of these chooses or edits something, and commits nothing. */
const PASSIVE_ROLE =
  /^(?:textbox|searchbox|combobox|listbox|spinbutton|slider|checkbox|radio|switch|tab|heading|columnheader)$/;

const consequences = Object.entries(consequenceWords).map(
  ([kind, words]) => [kind as Consequence, anyWord(words)] as const,
);
const notAnAction = anyWord(notAnActionWords);
const aboutTheView = anyWord(viewWords);
const harmless = new RegExp(`^(?:(?:${fillerWords}) )*(?:${harmlessObjects})(?: (?:${fillerWords}))*$`);

const assent = new RegExp(`^(?:${assentWords})$`);

export const isAssent = (label: string): boolean => assent.test(plainWords(label));

/** What using a control with this label commits the user to. Text that OCR read has no role. */
export function consequenceOf(label: string, role = 'text'): Consequence | undefined {
  if (PASSIVE_ROLE.test(role)) return undefined;
  const words = plainWords(label.slice(0, 200));
  const isLong = (words.match(/\p{L}+/gu)?.length ?? 0) > MOST_LABEL_WORDS;
  if (isLong && !/^(?:button|menuitem|dialog)$/.test(role)) return undefined;
  for (const [kind, pattern] of consequences) {
    const verb = pattern.exec(words);
    if (!verb) continue;
    const [before, after] = [words.slice(0, verb.index), words.slice(verb.index + verb[0].length)];
    // Only what leads up to the verb can negate it: in "Delete and don't ask again" the rest is no excuse.
    const denial = notAnAction.exec(words);
    if (denial && denial.index <= verb.index && role !== 'dialog') continue;
    if (kind === 'delete' && !isLong && aboutTheView.test(words)) continue;
    if (!harmless.test(`${before.trim()} ${after.trim()}`.trim())) return kind;
  }
  return undefined;
}
