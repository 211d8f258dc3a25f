import { cellsOf, joinCells } from '../../base/rows.js';
import { fieldKindOf } from '../dom/fields.js';
import { labelOf } from '../dom/roles.js';
import { clip, textMatcher, textOf } from '../dom/text.js';
import { lineageOf } from '../dom/tree.js';
import type { DurableOptions } from '../protocol/durable.js';
import { columnOf } from '../structure/cells.js';
import { isShown, isStepping, rowOf, TICKING, textsAround } from '../structure/context.js';
import { type Item, itemsAround, LISTED, sharersOf, titleOf } from '../structure/items.js';
import { HEADINGS } from '../structure/regions.js';
import { type ItemText, isTextOf, isWordy } from '../structure/texts.js';

// The texts that a stored target's `within` may have, the likeliest to last first.

const LONGEST_CELL = 80;
const MOST_REGIONS = 3;
const IDENTIFIER = /^[^\s/:.,]*\d{3}[^\s/:.,]*$/;
const DATE = /^\d{4}-\d\d-\d\d/;

const isSteady = (text: string): boolean => text.search(TICKING) < 0 && !/^(now|today|yesterday)$/i.test(text);

/** In a row, what a field holds may be all that names it. Elsewhere it is what the job changes. */
const isLasting = ({ kind, holder }: ItemText): boolean => kind !== 'value' || holder.closest(LISTED) !== null;

export function repeatsOne(text: string, values: string[] = []): boolean {
  return values.some((value) => value.length <= text.length && textMatcher(value).holdsWords(text));
}

/** The texts by which a row differs from those beside it. */
function tellingTexts(item: Item, element: Element): ItemText[] {
  const { own, neighbours } = item;
  return own.filter(
    (each) =>
      !isTextOf(each, element) &&
      isShown(each, element) &&
      isSteady(each.text) &&
      isLasting(each) &&
      (neighbours.length === 0 || sharersOf(item, each.text) < neighbours.length),
  );
}

/** What says which record a row is: its title, and the number that it begins with. */
function keyOf(item: Item, element: Element): string[] {
  const texts = tellingTexts(item, element);
  const plain = texts.filter(({ kind }) => kind === 'plain');
  const title =
    texts.find((each) => each === titleOf(item)) ??
    plain.find(({ text }) => isWordy(text) && sharersOf(item, text) === 0) ??
    texts[0];
  const number = plain.slice(0, 1).find(({ text }) => IDENTIFIER.test(text) && !DATE.test(text));
  // With no other row to compare it to, its first words may be those of a link that every row has.
  const unlinked =
    item.neighbours.length === 0 && plain.find(({ text, holder }) => isWordy(text) && !holder.closest('a'));
  return texts.filter((each) => [title, number, unlinked].includes(each)).map(({ text }) => text);
}

/** Its own words are what its row is known by, so the rest of the row only adds what may change. */
export function isRowTitle(element: Element): boolean {
  const [item] = itemsAround(element);
  const title = item && item.evidence !== 'twin' && item.neighbours.length > 0 && titleOf(item);
  return Boolean(title && isTextOf(title, element));
}

/** Names for the element's row. */
export function rowNames(element: Element, { asked, entered }: DurableOptions): string[] {
  const items = itemsAround(element);
  const around = textsAround(element)
    .filter((each) => !isTextOf(each, element) && isShown(each, element) && each.kind !== 'nested' && isLasting(each))
    .toReversed();
  const shortest = (fits: (text: string) => boolean): string[] =>
    around
      .map(({ text }) => text)
      .filter(fits)
      .sort((a, b) => a.length - b.length)
      .slice(0, 1);
  const relied = cellsOf(asked?.within).flatMap((cell) => shortest(textMatcher(cell).holds));
  const echo = shortest((text) => repeatsOne(text, entered));
  const [inner = [], outer = []] = items.slice(0, 2).map((item) => keyOf(item, element));
  // What a job changes mostly stands to the right of what names the row.
  const telling = items[0] ? tellingTexts(items[0], element).map(({ text }) => text) : [];
  const leading = [1, 2, 3].map((count) => [...new Set([...telling.slice(0, count), ...inner])]);
  const isPager = isStepping(element) && !items[0]?.element.matches(LISTED);
  const own = isPager
    ? []
    : [echo, inner, [...outer, ...inner], ...leading, telling.length > 0 ? cellsOf(rowOf(element)) : []];
  const names = [relied, ...own].map((cells) => joinCells(cells.map((cell) => clip(cell, LONGEST_CELL))));
  return [asked?.within ?? '', ...names].filter(Boolean);
}

/**
 * Whether it would mean something else in another row, though it is the only one of its name now: the "Delete" of a
 * list that has one entry, or the "Retry" of the one job that failed.
 */
export function dependsOnRow(element: Element, name: string, { asked, entered }: DurableOptions): boolean {
  const [item] = itemsAround(element);
  if (!item || !(item.evidence === 'twin' || item.element.matches(LISTED))) return false;
  if (asked?.within !== undefined) return true;
  if (asked !== undefined || repeatsOne(name, entered) || isStepping(element)) return false;
  const title = titleOf(item);
  if (!title || isTextOf(title, element) || repeatsOne(name, [title.text])) return false;
  if (item.evidence === 'twin') return true;
  if (fieldKindOf(element) === 'line' && columnOf(element) === '') return false;
  if (item.neighbours.length === 0) return isWordy(title.text) && !element.closest('nav, [role=menu], [role=menubar]');
  return columnOf(element) !== '' && element.matches('button, input, select, [role=button], [role=checkbox]');
}

/** The labels of the regions around the element, and the headings over it. */
export function regionNames(element: Element): { labels: string[]; headings: string[] } {
  const ancestors = lineageOf(element, 15).slice(1);
  const isBefore = (heading: Element): boolean =>
    Boolean(heading.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_FOLLOWING) && !heading.contains(element);
  const lasting = (texts: string[]): string[] =>
    [...new Set(texts)].filter((text) => isWordy(text) && !/\d/.test(text) && text.length < 60).slice(0, MOST_REGIONS);
  const wordsIn = (caption: Element | null | undefined): string => (caption ? textOf(caption, LONGEST_CELL) : '');
  return {
    labels: lasting(ancestors.map((at) => labelOf(at) || wordsIn(at.querySelector(':scope > legend')))),
    headings: lasting(ancestors.map((at) => wordsIn([...at.querySelectorAll(HEADINGS)].findLast(isBefore)))),
  };
}
