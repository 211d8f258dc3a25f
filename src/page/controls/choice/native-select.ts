import { TsaaganError } from '../../../base/errors.js';
import { meetScopesAround, onEvent, onScope } from '../../dom/scopes.js';
import { quote, textMatcher, tidy } from '../../dom/text.js';
import { activeElement } from '../../dom/tree.js';
import { startObserving } from '../../effects/effects.js';
import { guardedFields, guardKeys } from '../../input/guard.js';
import type { Choice, ChoiceApi } from '../../protocol/choices.js';
import { describe, elementOf, mention } from '../../targets/handles.js';
import { announceEdit, requireEditable } from '../editing.js';

// The browser draws a select's menu outside the page, where no choice can be checked before it is made. So the menu
// stays shut, and the keys are those that a closed select takes: the first letters of an option.

const MOST_KEYS = 32;
const MOST_CLICKED = 20;

/** The option that keys are on their way to. */
let awaited: { select: HTMLSelectElement; option: HTMLOptionElement; reached: boolean } | undefined;

function optionFor(select: HTMLSelectElement, wanted: string, by: 'label' | 'either'): HTMLOptionElement {
  const options = [...select.options];
  const matcher = textMatcher(wanted);
  const tests = [
    (option: HTMLOptionElement): boolean => by === 'either' && option.value === wanted,
    (option: HTMLOptionElement): boolean => tidy(option.label) === wanted,
    (option: HTMLOptionElement): boolean => matcher.equals(tidy(option.label)),
    (option: HTMLOptionElement): boolean => by === 'either' && matcher.equals(option.value),
  ];
  const [option, ...others] = tests.map((test) => options.filter(test)).find((found) => found.length > 0) ?? [];
  const listed = (list: HTMLOptionElement[]): string =>
    list
      .slice(0, 30)
      .map(({ label, value }) => `${quote(tidy(label))} (${quote(value)})`)
      .join(', ');
  if (!option)
    throw new TsaaganError(
      'not_found',
      `The ${mention(select)} has no option ${JSON.stringify(wanted)}.`,
      `It offers ${listed(options)}.`,
    );
  if (others.some(({ value }) => value !== option.value)) {
    throw new TsaaganError(
      'ambiguous_target',
      `Several options are ${JSON.stringify(wanted)}.`,
      `Choose by value: ${listed([option, ...others])}.`,
    );
  }
  if (option.matches(':disabled'))
    throw new TsaaganError('disabled', `The option ${JSON.stringify(wanted)} is disabled.`, 'Choose another.');
  return option;
}

function resolve({ node, wanted, by }: Choice): { select: HTMLSelectElement; chosen: HTMLOptionElement[] } {
  const select = elementOf(node) as HTMLSelectElement;
  requireEditable(select);
  if (wanted.length > 1 && !select.multiple)
    throw new TsaaganError('bad_usage', `The ${mention(select)} takes one option.`, 'Give one value.');
  const named = wanted.map((text) => optionFor(select, text, by));
  return { select, chosen: [...select.options].filter((option) => named.includes(option)) };
}

const labelsOf = (options: Iterable<HTMLOptionElement>): string =>
  [...options].map(({ label }) => tidy(label)).join(', ');

/** A prefix that only this option has, or else its first letter, which goes through all that share it. */
function keysFor(select: HTMLSelectElement, option: HTMLOptionElement): string | undefined {
  const labels = [...select.options].flatMap((each) =>
    each.matches(':disabled') ? [] : tidy(each.label).toLowerCase(),
  );
  // A space could open the menu.
  const [word = ''] = /^[\p{L}\p{N}]\S*/u.exec(tidy(option.label).toLowerCase()) ?? [];
  const sharing = (prefix: string): number => labels.filter((label) => label.startsWith(prefix)).length;
  const prefixes = [...word].map((_, index, letters) => letters.slice(0, index + 1).join(''));
  const [first] = prefixes;
  const own = first === word[1] ? undefined : prefixes.find((prefix) => sharing(prefix) === 1);
  const keys = own ?? first?.repeat(sharing(first));
  return keys && keys.length <= MOST_KEYS ? keys : undefined;
}

export const planSelect: ChoiceApi['planSelect'] = (choice) => {
  const { select, chosen } = resolve(choice);
  const holds = [...select.options].every((option) => option.selected === chosen.includes(option));
  const plan = { labels: labelsOf(chosen), holds };
  if (select.multiple || select.size > 1)
    return chosen.length > MOST_CLICKED ? plan : { ...plan, options: chosen.map(describe) };
  return { ...plan, keys: chosen[0] && keysFor(select, chosen[0]) };
};

export const awaitSelectKeys: ChoiceApi['awaitSelectKeys'] = (choice) => {
  const { select, chosen } = resolve(choice);
  // The browser adds letters to those of the last second, unless the focus has left in between.
  if (activeElement() === select) select.blur();
  select.focus({ preventScroll: true });
  meetScopesAround(select);
  guardKeys([select]);
  awaited = chosen[0] && { select, option: chosen[0], reached: false };
  return document.hasFocus() && activeElement() === select;
};

export const selectArrived: ChoiceApi['selectArrived'] = (choice) => {
  const reached = awaited?.select === elementOf(choice.node) ? awaited.reached : planSelect(choice).holds;
  awaited = undefined;
  return reached;
};

export const chooseOptions: ChoiceApi['chooseOptions'] = (choice) => {
  const { select, chosen } = resolve(choice);
  awaited = undefined;
  meetScopesAround(select);
  guardKeys([select]);
  startObserving(select);
  for (const option of select.options)
    if (select.multiple || chosen.includes(option)) option.selected = chosen.includes(option);
  announceEdit(select);
  return labelsOf(chosen);
};

function isAwaited(event: Event): boolean {
  return event.isTrusted && awaited !== undefined && guardedFields().includes(awaited.select);
}

// As with the menu, the page hears nothing of the letters, nor of the options on the way.
onEvent(['keydown', 'keypress', 'keyup'], (event) => {
  if (!isAwaited(event)) return;
  event.stopImmediatePropagation();
  if (awaited?.reached) event.preventDefault();
});
onScope((scope) => {
  const filter = (event: Event): void => {
    if (!awaited || !isAwaited(event)) return;
    if (awaited.option.selected) awaited.reached = true;
    else event.stopImmediatePropagation();
  };
  for (const name of ['input', 'change'])
    ((scope as Document).defaultView ?? scope).addEventListener(name, filter, true);
});
