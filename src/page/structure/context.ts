import { cellsOf, joinCells } from '../../base/rows.js';
import { fieldKindOf } from '../dom/fields.js';
import { isRendered } from '../dom/layout.js';
import { checksum, clip } from '../dom/text.js';
import { is } from '../dom/tree.js';
import { type Item, itemsAround, LISTED, ROWS, sharersOf, titleOf } from './items.js';
import { memoised, readingOnce } from './memo.js';
import { HEADINGS, subjectAround } from './regions.js';
import { type ItemText, isTextOf, isWordy } from './texts.js';

// What an element's surroundings add to its meaning: the texts of its items, or else the subject of its dialog.

export const TICKING =
  /\b\d+:\d\d:\d\d\b|\b(\d+|an?|a few) ?[a-z]+ ago\b|\bjust now\b|\b\d+ ?(s|secs?|seconds?)\b| ?\(\d+\)$/gi;
/** Such a control does the same whichever page, month or record is shown. */
const STEPPING = /^((go to )?(next|prev(ious)?|first|last)\b|(back|forward|close|cancel)$|[‹›«»<>←→×]+$)/i;
const CELL_LIMIT = 50;
const ROW_LIMIT = 80;
/** A heading over a form with more texts than this makes a section. */
const MOST_IN_CARD = 6;

export const isStepping = memoised((element: Element): boolean => {
  const label = element.getAttribute('aria-label') ?? element.getAttribute('title') ?? element.textContent ?? '';
  return STEPPING.test(label.slice(0, 200).trim());
});

/** A row is known by all its texts. A section, a group of fields or an item around an item is known by its title. */
function knownBy(item: Item, index: number, element: Element): ItemText[] {
  const title = titleOf(item);
  const isShared = title !== undefined && sharersOf(item, title.text) > 0;
  // A group of fields also holds their error messages, which come and go.
  const isGroup = fieldKindOf(element) && (!is(element, 'input') || title?.holder.closest('label, legend'));
  const isRecord =
    item.element.matches(ROWS) ||
    (index === 0 && item.element.matches(LISTED)) ||
    (index === 0 &&
      item.evidence === 'twin' &&
      !isGroup &&
      !(
        item.own.length > MOST_IN_CARD &&
        title?.holder.closest(HEADINGS) &&
        item.element.querySelector('form, textarea')
      ) &&
      !isStepping(element) &&
      !item.texts.some(({ kind }) => kind === 'nested'));
  if (isRecord) return item.own;
  const texts = isShared && item.evidence === 'twin' ? item.own : title ? [title] : [];
  return isStepping(element) ? texts.filter(({ text }) => !/\d/.test(text)) : texts;
}

const subjectOf = memoised((element: Element): ItemText[] =>
  itemsAround(element).some(({ evidence }) => evidence !== 'likeness') || fieldKindOf(element)
    ? []
    : subjectAround(element),
);

/** A ticking time or count is left out, unless it is all that tells an item from its neighbour. */
function steadied(texts: ItemText[], item?: Item): string[] {
  const steady = (some: ItemText[]): string[] => some.map(({ text }) => text.replace(TICKING, ''));
  const [raw, timeless] = [texts.map(({ text }) => text), steady(texts)];
  if (raw.join() === timeless.join()) return raw;
  const isTold =
    item?.neighbours.every((other) => timeless.some((text) => !steady(other.texts).includes(text))) ?? true;
  return isTold ? timeless.filter(Boolean) : raw;
}

/** Checksums of the texts that say what the element is for, the outermost first. */
export const contextOf = memoised((element: Element): string =>
  [
    ...(isStepping(element) ? [] : steadied(subjectOf(element))),
    ...itemsAround(element)
      .map((item, index) => steadied(knownBy(item, index, element), item))
      .reverse()
      .flat(),
  ]
    .map(checksum)
    .join(' '),
);

/** All that the element's items, or its dialog, say now, the outermost first. */
export function textsAround(element: Element): ItemText[] {
  return [
    ...subjectOf(element),
    ...itemsAround(element)
      .toReversed()
      .flatMap(({ texts }) => texts),
  ];
}

/** Whether the texts of a context are all still around the element. More may have come, but no words if `strict`. */
export function holdsContext(element: Element, context: string, strict: boolean): boolean {
  const now = contextOf(element);
  if (now === context) return true;
  const [item] = itemsAround(element);
  if (context === '') return !strict && !itemsAround(element).some(({ evidence }) => evidence === 'twin');
  const sums = context.split(' ');
  const sumsOf = ({ text }: ItemText): string[] => [checksum(text), checksum(text.replace(TICKING, ''))];
  const isKnown = (text: ItemText): boolean => sumsOf(text).some((sum) => sums.includes(sum));
  const isNew = (text: ItemText): boolean => !isKnown(text) && sumsOf(text).some((sum) => now.split(' ').includes(sum));
  const around = textsAround(element).filter(({ kind }) => kind !== 'nested');
  // "Ann" has not merely been added to when the row says "Bob, reports to Ann".
  const title = item && item.neighbours.length > 0 ? titleOf(item) : undefined;
  const first = item?.own.find(({ text }) => isWordy(text) && sharersOf(item, text) === 0) ?? title;
  if (title?.kind === 'plain' && isNew(title) && first && isNew(first)) return false;
  const isShared = item && title && sharersOf(item, title.text) > 0;
  if ((strict || isShared) && around.some((text) => text.kind === 'plain' && isNew(text))) return false;
  let found = 0;
  for (const text of around) if (sumsOf(text).includes(sums[found] ?? '')) found++;
  return found === sums.length;
}

export function isShown({ holder }: ItemText, element: Element): boolean {
  return isRendered(holder) || !isRendered(element);
}

/** A short name for the element's row, which `within=` takes. */
export const rowOf = memoised((element: Element): string => {
  const [inner, ...outer] = itemsAround(element);
  const title = inner && titleOf(inner);
  const isAction = (item: Item, { text, holder }: ItemText): boolean =>
    item.neighbours.length > 0 && sharersOf(item, text) === item.neighbours.length && holder.closest('a') !== null;
  // An outer item is named where the inner one could be taken for another's.
  const isNeeded = (item: Item): boolean =>
    (item.element.matches(ROWS) && inner?.evidence !== 'twin') ||
    (item.evidence === 'twin' &&
      item.neighbours.some(({ element: other }) => other.textContent?.includes(title?.text ?? '')));
  const ranked = [
    ...subjectOf(element).map((each) => ({ each, rank: 1 })),
    ...[...outer.filter(isNeeded).reverse(), ...(inner ? [inner] : [])].flatMap((item) => {
      const heading = titleOf(item);
      return (
        item === inner && item.own.length <= MOST_IN_CARD ? item.own : knownBy(item, item === inner ? 0 : 1, element)
      )
        .filter((each) => !isAction(item, each))
        .map((each) => ({ each, rank: each === heading ? 0 : 1 + sharersOf(item, each.text) }));
    }),
  ]
    .filter(({ each }) => /[\p{L}\p{N}]/u.test(each.text) && !isTextOf(each, element) && isShown(each, element))
    .filter(({ each }, index, all) => all.findIndex((other) => other.each.text === each.text) === index)
    .map(({ each, rank }) => ({ text: clip(each.text, CELL_LIMIT), rank }));
  let room = ROW_LIMIT;
  const kept = ranked
    .toSorted((a, b) => a.rank - b.rank)
    .filter(({ text, rank }) => {
      room -= text.length + 3;
      return room >= -3 || rank === 0;
    });
  return joinCells(ranked.filter((each) => kept.includes(each)).map(({ text }) => text));
});

/** Typing and hovering may add to a row and change its details, but its first words and its title stay. */
export function hasLeftRow(element: Element, row: string, ownValue = ''): boolean {
  return readingOnce(() => {
    const steady = (text: string): string => clip(text, CELL_LIMIT).replace(TICKING, '');
    const words = cellsOf(row).filter(isWordy).map(steady);
    // A row may be named after what its field holds.
    if (words.length === 0 || cellsOf(rowOf(element)).includes(ownValue.trim())) return false;
    const present = textsAround(element).map(({ text }) => steady(text));
    const lost = words.filter((word) => !present.includes(word));
    const [item] = itemsAround(element);
    const title = item && titleOf(item);
    return (
      lost.includes(words[0] as string) ||
      (lost.length > 0 && title !== undefined && !words.includes(steady(title.text)))
    );
  });
}
