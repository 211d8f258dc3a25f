import { TsaaganError } from '../../base/errors.js';
import { rawValueOf } from '../dom/fields.js';
import { boxOf, isRendered } from '../dom/layout.js';
import { nameOf } from '../dom/roles.js';
import { meetScopesAround } from '../dom/scopes.js';
import { quote, textMatcher, textOf, tidy } from '../dom/text.js';
import { lineageOf, queryAll, type scopesIn } from '../dom/tree.js';
import { startObserving } from '../effects/effects.js';
import { guardKeys } from '../input/guard.js';
import type { PageApi } from '../protocol/core.js';
import { describe, elementOf, mention } from '../targets/handles.js';
import { announceEdit, requireEditable } from './editing.js';

const OPTION = '[role=option], [role=menuitemradio], [role=treeitem]';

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

/** The browser draws a select's menu outside the page, where no choice can be confirmed before it is made. */
export const chooseOptions: PageApi['chooseOptions'] = ({ node, wanted, by }) => {
  const select = elementOf(node) as HTMLSelectElement;
  requireEditable(select);
  if (wanted.length > 1 && !select.multiple)
    throw new TsaaganError('bad_usage', `The ${mention(select)} takes one option.`, 'Give one value.');
  const chosen = wanted.map((text) => optionFor(select, text, by));
  const labels = [...select.options].filter((option) => chosen.includes(option)).map(({ label }) => tidy(label));
  meetScopesAround(select);
  guardKeys([select]);
  startObserving(select);
  for (const option of select.options)
    if (select.multiple || chosen.includes(option)) option.selected = chosen.includes(option);
  announceEdit(select);
  return labels.join(', ');
};

/** The options of an ARIA list, which may be drawn anywhere in the page. */
function optionsOf(list: Element): Element[] {
  const root = list.getRootNode() as Document | ShadowRoot;
  const ids = `${list.getAttribute('aria-controls') ?? ''} ${list.getAttribute('aria-owns') ?? ''}`.split(/\s+/);
  const popups = [list, ...ids.flatMap((id) => (id && root.getElementById(id)) || [])];
  const shown = (scopes?: ReturnType<typeof scopesIn>['scopes']): Element[] =>
    queryAll(OPTION, scopes).filter((option) => isRendered(option));
  const own = shown([...popups, ...(root.nodeType === Node.DOCUMENT_NODE ? [] : [(root as ShadowRoot).host])]);
  if (own.length > 0 || list.getAttribute('aria-expanded') === 'false' || popups.length > 1) return own;
  const floats = (option: Element): boolean =>
    lineageOf(option).some((at) => /absolute|fixed/.test(getComputedStyle(at).position));
  return shown().filter(floats);
}

export const listOptions: PageApi['listOptions'] = ({ node, wanted }) => {
  const options = optionsOf(elementOf(node));
  const matcher = textMatcher(wanted);
  const label = (option: Element): string => nameOf(option, 'option');
  const byLabel = options.filter((option) => matcher.equals(label(option)));
  const byValue = options.filter((option) =>
    ['data-value', 'value'].some((name) => option.getAttribute(name) === wanted),
  );
  return {
    matches: (byLabel.length > 0 ? byLabel : byValue).slice(0, 8).map(describe),
    offered: options.slice(0, 30).map(label),
  };
};

/** Everything that the widget shows as its choice: its value, the text drawn around it, and its selected options. */
export const shownChoice: PageApi['shownChoice'] = (node) => {
  const list = elementOf(node);
  const selected = optionsOf(list).filter((option) => option.matches('[aria-selected=true], [aria-checked=true]'));
  if (list.getAttribute('role') === 'listbox') return selected.map((option) => nameOf(option, 'option')).join(', ');
  const compact = (at: Element): boolean =>
    boxOf(at).height < 120 && !queryAll(OPTION, [at]).some((option) => isRendered(option));
  const drawn = lineageOf(list, 4)
    .filter(compact)
    .map((at) => textOf(at, 300));
  return (
    [rawValueOf(list), ...drawn, selected.map((option) => nameOf(option, 'option')).join(', ')].find(Boolean) ?? ''
  );
};
