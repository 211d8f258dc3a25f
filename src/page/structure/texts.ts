import { cellsOf } from '../../base/rows.js';
import { fieldKindOf, isSecret } from '../dom/fields.js';
import { tidy, UNREAD_TAGS } from '../dom/text.js';
import { childrenOf, is, isElement, isText, isWithin } from '../dom/tree.js';
import { kindOf } from './likeness.js';
import { memoised } from './memo.js';

export interface ItemText {
  text: string;
  holder: Element;
  /** A `label` is a button's or an attribute's, a `value` a field's, and `nested` text is in a list of its own. */
  kind: 'plain' | 'label' | 'value' | 'nested';
}

const BUTTONS = 'button, [role=button]';
const PASSING =
  '[role=menu], [role=tooltip], [role=listbox], [popover], [contenteditable]:not([contenteditable=false])';
const LISTS = 'table, [role=table], [role=grid], [role=tree], [role=treeitem] [role=group], ul, ol, [role=list]';
const MOST_VISITS = 250;
const MOST_NESTED_VISITS = 30;
const LONGEST_TEXT = 2000;

function isList(element: Element): boolean {
  if (element.matches(LISTS))
    return !element.matches('ul, ol') || element.childElementCount > 1 || hasItemParent(element);
  if (element.childElementCount < 3 || !element.firstElementChild?.classList.length) return false;
  const first = [0, 1, 2].map((index) => element.children[index]);
  return first.every((row) => row && row.childElementCount > 1 && kindOf(row) === kindOf(first[0] as Element));
}

function hasItemParent(list: Element): boolean {
  return list.parentElement?.localName === 'li';
}

function heldBy(field: HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement): string {
  if (is(field, 'select')) return field.selectedOptions[0]?.label ?? '';
  return /^lines?$/.test(fieldKindOf(field) ?? '') && field.value && !isSecret(field) ? field.value : '';
}

/** The texts in a node, in order. Text nodes that follow each other are one text. */
export const textsIn = memoised((root: Node): ItemText[] => {
  const texts: ItemText[] = [];
  const add = (raw: string | null, holder: Element, kind: ItemText['kind']): void => {
    const whole = raw && tidy(raw.slice(0, LONGEST_TEXT));
    if (whole) for (const text of whole.includes('|') ? cellsOf(whole) : [whole]) texts.push({ text, holder, kind });
  };
  const read = (element: Element, outer: ItemText['kind'], budget: { visits: number }): void => {
    if (UNREAD_TAGS.has(element.localName) || (element !== root && element.matches(PASSING))) return;
    if (outer !== 'nested' && element !== root && isList(element)) {
      read(element, 'nested', { visits: Math.min(budget.visits, MOST_NESTED_VISITS) });
      return;
    }
    const as = (kind: ItemText['kind']): ItemText['kind'] => (outer === 'nested' ? outer : kind);
    add(element.getAttribute('aria-label') ?? element.getAttribute('title'), element, as('label'));
    if (is(element, 'img')) add(element.alt, element, outer);
    if (is(element, 'input') || is(element, 'select') || is(element, 'textarea')) {
      add(heldBy(element), element, as('value'));
      return;
    }
    const kind = element !== root && element.matches(BUTTONS) ? as('label') : outer;
    let run = '';
    for (const child of childrenOf(element)) {
      if (budget.visits-- <= 0) break;
      if (isText(child)) run += child.data.slice(0, LONGEST_TEXT);
      if (!isElement(child)) continue;
      add(run, element, kind);
      run = '';
      read(child, kind, budget);
    }
    add(run, element, kind);
  };
  if (isElement(root)) read(root, 'plain', { visits: MOST_VISITS });
  else if (isText(root) && root.parentElement) add(root.data, root.parentElement, 'plain');
  return texts;
});

/** Whether the text is the element's own, and so says nothing of what is around it. */
export function isTextOf({ holder }: ItemText, element: Element): boolean {
  return element.contains(holder) || (holder.getRootNode() !== element.getRootNode() && isWithin(holder, element));
}

/** Has a word in it, as a row number, a count or a bullet does not. */
export function isWordy(text: string): boolean {
  return /\p{L}/u.test(text);
}
