import { lineageOf, parentOf } from '../dom/tree.js';
import { rowOf } from '../structure/context.js';
import { itemsAround, LISTED, ROWS } from '../structure/items.js';
import { neighboursOf } from '../structure/likeness.js';
import { partsOfRow } from '../structure/runs.js';
import type { Scopes } from './by-text.js';
import { hasStoredRow, holdsText, type InItem, inNamedItems, isInSibling } from './in-items.js';
import { aboutSubject, type Index, type InRegion, inLabelled, nearText } from './in-regions.js';
import { type Mention, mentionsOf } from './mentions.js';
import { Fit, rowName } from './row-name.js';

// `within=` names an item by its own text, or a region by its caption. It never reaches into a sibling of either.

const FEW = 40;
const MANY = 200;

function indexByAncestor(candidates: Element[]): Index {
  const index: Index = new Map();
  for (const candidate of candidates)
    for (let at: Element | undefined = candidate; at; at = parentOf(at))
      if (!index.get(at)?.push(candidate)) index.set(at, [candidate]);
  return index;
}

/** On a large page, only the items of these are worth reading. */
function candidatesNear(mentions: Mention[], index: Index): Element[] {
  const isSmall = (block: Element): boolean => (index.get(block)?.length ?? 0) <= FEW || block.matches(LISTED);
  const blocks = mentions.flatMap(({ element }) => {
    const block = lineageOf(element).findLast(isSmall) ?? element;
    return [
      block,
      ...partsOfRow(element.closest(ROWS) ?? block),
      ...neighboursOf(block, 8, (sibling) => index.has(sibling) && isSmall(sibling)),
    ];
  });
  return [...new Set([...new Set(blocks)].flatMap((block) => index.get(block) ?? []))];
}

/** A row that has the name and lacks the control is not made up for by a heading, or by a longer name. */
function isOverruled({ element, fit }: InRegion, isItem: boolean, elsewhere: Mention[]): boolean {
  return elsewhere.some((mention) => {
    const isInOtherRow = itemsAround(element).some((item) => isInSibling(mention.element, item));
    if (fit === Fit.Whole) return !isItem && mention.whole && isInOtherRow;
    return mention.whole ? isInOtherRow || mention.element.closest(ROWS) !== null : !isItem && isInOtherRow;
  });
}

/** What was printed for a row names that row, whichever others have the same words. */
function inPrintedRow(within: string, near: Element[], inItems: InItem[]): Element[] {
  const printed = near.length <= MANY ? near.filter((element) => rowOf(element) === within) : [];
  const rows = printed.map((element) => itemsAround(element)[0]?.element);
  return [...printed, ...inItems.flatMap(({ element, item }) => (rows.includes(item.element) ? element : []))];
}

/** The candidates that `within` reaches, and whether by their items alone. With `exact`, its cells must be there whole. */
export function narrow(
  candidates: Element[],
  within: string,
  exact: boolean,
  scopes: Scopes,
): { elements: Element[]; byItems: boolean } {
  const name = rowName(within);
  const index = indexByAncestor(candidates);
  const mentions = mentionsOf(name.clues, scopes);
  const near = candidates.length <= FEW ? candidates : candidatesNear(mentions, index);
  const inItems = inNamedItems(near, name);
  const elsewhere = mentions
    .slice(0, inItems.length > MANY ? 0 : MANY)
    .filter(({ element }) => !inItems.some(({ item }) => holdsText(item, element)));
  const inRegions = [
    ...elsewhere.flatMap(({ element }) => nearText(element, name, index)),
    ...inLabelled(name, index, new Set(inItems.map(({ item }) => item.element))),
    ...aboutSubject(near, name),
  ];
  const least = exact || [...inItems, ...inRegions].some(({ fit }) => fit === Fit.Whole) ? Fit.Whole : Fit.Part;
  // A cell of a name with several is no name of a row by itself, and a table's head is none of its rows.
  const rivals = name.cells.length > 1 ? [] : elsewhere.filter(({ element }) => !element.closest('thead, caption'));
  const standing = (found: InRegion[], isItem: boolean): Element[] =>
    found
      .filter(
        (each) =>
          each.fit >= least && !(rivals.length * found.length < MANY * FEW && isOverruled(each, isItem, rivals)),
      )
      .map(({ element }) => element);
  const [byItem, byRegion] = [standing(inItems, true), standing(inRegions, false)];
  const printed = inPrintedRow(within, near, inItems);
  const elements = [...(printed.length > 0 ? printed : byItem), ...byRegion];
  if (elements.length > 0 || !exact)
    return { elements, byItems: byRegion.every((element) => byItem.includes(element)) };
  const isAlone = (ancestor: Element): boolean => index.get(ancestor)?.length === 1;
  return { elements: near.filter((element) => hasStoredRow(element, name, isAlone)), byItems: true };
}
