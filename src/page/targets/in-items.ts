import { tidy } from '../dom/text.js';
import { is, isWithin, lineageOf, parentOf } from '../dom/tree.js';
import { isShown } from '../structure/context.js';
import { hasFields, type Item, itemsAround } from '../structure/items.js';
import { areAlike, kindOf } from '../structure/likeness.js';
import { Fit, fitOf, type RowName } from './row-name.js';

/** A candidate, and the item by which `within=` reaches it. */
export interface InItem {
  element: Element;
  item: Item;
  fit: Fit;
  /** It is the candidate's innermost item. */
  direct: boolean;
}

const MOST_STORED_TEXTS = 400;

export function holdsText(item: Item, holder: Element): boolean {
  return isWithin(holder, item.element) || item.texts.some((text) => text.holder === holder);
}

/** Whether a text stands in another item of the list that `item` is in. */
export function isInSibling(holder: Element, item: Item): boolean {
  const list = parentOf(item.element);
  const branch = lineageOf(holder).find((ancestor) => parentOf(ancestor) === list);
  if (!branch || holdsText(item, holder)) return false;
  const isLikeIt = kindOf(branch) === kindOf(item.element) && (!is(branch, 'td') || areAlike(branch, item.element));
  return isLikeIt || item.neighbours.some(({ element }) => element === branch);
}

function namedItem(element: Element, name: RowName): InItem | undefined {
  const items = itemsAround(element);
  const texts: string[] = [];
  for (const [index, item] of items.entries()) {
    const details = item.texts.filter(
      (each) => (each.kind !== 'nested' || hasFields(item)) && !item.own.includes(each),
    );
    const isApart = (holder: Element): boolean => items.slice(0, index).some((inner) => isInSibling(holder, inner));
    const said = [...item.own, ...details].filter((each) => isShown(each, element) && !isApart(each.holder));
    texts.push('|', ...said.map(({ text }) => text));
    const fit = fitOf(name, texts);
    if (fit) return { element, item, fit, direct: index === 0 };
  }
  return undefined;
}

/** The candidates whose items have the name. An item's own control comes before those of the items in it. */
export function inNamedItems(candidates: Element[], name: RowName): InItem[] {
  const found = candidates.flatMap((element) => namedItem(element, name) ?? []);
  const direct = found.filter((each) => each.direct);
  return found.filter(
    (each) =>
      each.direct || !direct.some(({ item, fit }) => fit >= each.fit && isWithin(item.element, each.item.element)),
  );
}

/** A stored row may have any text that stood around its control: nested lists and hidden text too. */
export function hasStoredRow(element: Element, name: RowName, isAlone: (ancestor: Element) => boolean): boolean {
  const item = itemsAround(element).find(({ evidence }) => evidence !== 'likeness');
  const alike = itemsAround(element).find(({ evidence }) => evidence === 'likeness');
  const block = item?.element ?? lineageOf(element, 10).findLast((at) => isAlone(at) && !at.matches('body, html'));
  const texts = item?.texts.map(({ text }) => text) ?? [];
  const walker = document.createTreeWalker(block ?? element, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node && texts.length < MOST_STORED_TEXTS; node = walker.nextNode())
    if (!(alike && node.parentElement && isInSibling(node.parentElement, alike)))
      texts.push(tidy(node.nodeValue ?? ''));
  return fitOf(name, texts) === Fit.Whole;
}
