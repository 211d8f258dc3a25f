import { fieldKindOf } from '../dom/fields.js';
import { is, lineageOf } from '../dom/tree.js';
import { DIALOGS } from './layers.js';
import { areAlike, areStacked, holdsTwin, kindOf, neighboursOf, outermostAlias } from './likeness.js';
import { memoised } from './memo.js';
import { partsOfRow, runsAround } from './runs.js';
import { type ItemText, isTextOf, isWordy, textsIn } from './texts.js';

// Twenty "Delete" buttons differ only by the item that each sits in: a row, a card, an option.

export const ROWS = 'tr, [role=row]';
export const LISTED = `${ROWS}, li, [role=listitem], [role=treeitem]`;
const FARTHEST = 30;
const MOST_SHAPES = 5000;

export interface Item {
  element: Element;
  /** How it is known to repeat: a sibling has the same control, its markup says so, or a sibling is built like it. */
  evidence: 'twin' | 'markup' | 'likeness';
  /** All that it says, and the part of that by which it is known. */
  texts: ItemText[];
  own: ItemText[];
  neighbours: { element: Element; texts: ItemText[] }[];
}

/** Shapes that were seen to repeat, so that the last item of a list is still an item. */
const repeatedShapes = new Set<string>();

const wordsByKind = memoised((texts: ItemText[]) => {
  const words: Record<ItemText['kind'] | 'all', string[]> = { all: [], plain: [], label: [], value: [], nested: [] };
  for (const { text, kind } of texts) {
    words.all.push(text);
    words[kind].push(text);
  }
  return words;
});

export const wordsOf = (texts: ItemText[], kind: ItemText['kind'] | 'all' = 'all'): string[] =>
  wordsByKind(texts)[kind];

/** How many of an item's neighbours have the text too. */
export function sharersOf({ neighbours }: Item, text: string): number {
  return neighbours.reduce((count, { texts }) => count + Number(wordsOf(texts).includes(text)), 0);
}

/** The plain texts, and of the others those that are this item's alone. Nested lists count only as a last resort. */
function ownTexts(texts: ItemText[], neighbours: ItemText[][], target: Element): ItemText[] {
  const plain = wordsOf(texts, 'plain');
  const tells = plain.some(isWordy) && neighbours.every((other) => wordsOf(other, 'plain').join() !== plain.join());
  const isElsewhere = (text: string): boolean => neighbours.some((other) => wordsOf(other).includes(text));
  // Buttons that only this item has come and go with the pointer.
  const labels = wordsOf(texts, 'label').length;
  const hasUsualLabels = neighbours.some((other) => wordsOf(other, 'label').length === labels);
  const isField = fieldKindOf(target) !== undefined && fieldKindOf(target) !== 'toggle';
  const seen = new Set(plain);
  return texts.filter((each) => {
    const { text, kind, holder } = each;
    if (kind === 'plain') return true;
    if (seen.has(text) || isTextOf(each, target)) return false;
    seen.add(text);
    if (kind === 'nested') return !tells;
    // A label such as "Select Bob" only repeats the row's name.
    const repeats = (): boolean =>
      plain.some((words) => words.length > 2 && !isElsewhere(words) && text.includes(words));
    if (kind === 'label') return !isElsewhere(text) && (!tells || (hasUsualLabels && !repeats()));
    // Filling in one field of a row must not change the meaning of the next.
    return !tells || !(isField || is(holder, 'select') || isElsewhere(text));
  });
}

function itemAt(container: Element, target: Element, depth: number, isInnermost: boolean): Item | undefined {
  const isTwin = (sibling: Element): boolean => holdsTwin(sibling, container, target, depth);
  const twins = neighboursOf(container, depth < 3 ? 8 : 3, isTwin);
  const { parentElement: list } = container;
  const shape = (): string => `${target.localName} ${depth} ${kindOf(container)} ${list && kindOf(list)}`;
  const listed = depth > 0 && container.matches(LISTED);
  if (twins.length > 0 && depth > 0 && repeatedShapes.size < MOST_SHAPES) repeatedShapes.add(shape());
  let siblings = twins;
  if (twins.length === 0) {
    if (depth === 0 || !(listed || isInnermost) || container.matches('td, th, [role=cell], [role=gridcell], tbody'))
      return undefined;
    siblings = neighboursOf(container, 3, (sibling) =>
      listed ? sibling.localName === container.localName : areAlike(container, sibling),
    );
    const wasRepeated =
      !container.previousElementSibling && !container.nextElementSibling && repeatedShapes.has(shape());
    if (!listed && siblings.length === 0 && !wasRepeated) return undefined;
  }
  const read = (textsOf: (element: Element) => ItemText[]): Item => {
    const neighbours = siblings.map((element) => ({ element, texts: textsOf(element) }));
    const texts = textsOf(container);
    const others = neighbours.map((neighbour) => neighbour.texts);
    const evidence = twins.length > 0 ? 'twin' : listed ? 'markup' : 'likeness';
    return { element: container, evidence, texts, own: ownTexts(texts, others, target), neighbours };
  };
  let item = read(container.hasAttribute('aria-rowindex') ? (row) => partsOfRow(row).flatMap(textsIn) : textsIn);
  const standsApart = (twin: Element): boolean => twin.nextSibling !== container && twin.previousSibling !== container;
  if (twins.length > 0 && !differsFromNeighbours(item) && twins.every(standsApart)) {
    const runOf = runsAround([container, ...twins], (sibling) => sibling === container || isTwin(sibling));
    item = read((twin) => runOf(twin).flatMap(textsIn));
  }
  return item.own.some((each) => !isTextOf(each, target)) ? item : undefined;
}

function differsFromNeighbours({ own, neighbours }: Item): boolean {
  return neighbours.some(({ texts }) => own.some(({ text }) => !wordsOf(texts).includes(text)));
}

/** The items that an element lies in, the innermost first. */
export const itemsAround = memoised((element: Element): Item[] => {
  const target = outermostAlias(element);
  const items: Item[] = [];
  for (const [depth, container] of lineageOf(target, FARTHEST).entries()) {
    if (is(container, 'body') || (depth > 0 && container.matches(DIALOGS))) break;
    const item = itemAt(container, target, depth, items.length === 0);
    if (item) items.push(item);
  }
  // The cells of a row and the lines of a card are alike too.
  const [first, second] = items;
  const isRow = ({ element: row, neighbours: [other] }: Item): boolean =>
    row.classList.length > 0 && other !== undefined && areStacked(row, other.element);
  return first?.evidence === 'likeness' && second && !isRow(first) ? items.slice(1) : items;
});

/** Its first words that no neighbour has, such as a person's name, or else the first that not all have. */
export const titleOf = memoised((item: Item): ItemText | undefined => {
  const { own, neighbours } = item;
  const sharers = ({ text }: ItemText): number => sharersOf(item, text);
  const words = own.filter(({ text }) => isWordy(text));
  const telling = (each: ItemText): boolean => sharers(each) < neighbours.length;
  const unique = words.filter((each) => each.kind === 'plain' && sharers(each) === 0);
  const standsOut = ({ holder }: ItemText): boolean => holder.matches('h1, h2, h3, h4, h5, h6, b, strong, th');
  return unique.slice(0, 3).find(standsOut) ?? unique[0] ?? words.find(telling) ?? own.find(telling) ?? own[0];
});

/** Lines that begin alike in each item, such as "Email" and "Phone", are its fields and not a list in it. */
export function hasFields({ texts, neighbours }: Item): boolean {
  const first = texts.find(({ kind }) => kind === 'nested');
  if (!first || neighbours.length === 0 || first.holder.closest('th, thead, [role=columnheader]')) return false;
  return neighbours.every((other) => wordsOf(other.texts, 'nested')[0] === first.text);
}
