import { fieldKindOf } from '../dom/fields.js';
import { nameOf, roleOf } from '../dom/roles.js';
import { scopesIn } from '../dom/tree.js';
import type { Durable, DurableOptions } from '../protocol/durable.js';
import { columnOf } from '../structure/cells.js';
import { itemsAround, ROWS } from '../structure/items.js';
import { readingOnce } from '../structure/memo.js';
import { dependsOnRow, isRowTitle, regionNames, repeatsOne, rowNames } from './durable-context.js';
import { COUNT, exactMatches, wordsFor } from './exact.js';
import { matchingElements } from './search.js';
import { kindSelector, namingSelectors, placedSelectors } from './selectors.js';

/** Among more equals than this, a place says too little. */
const MOST_COUNTED = 12;

/** The name with its count left open, as in "Inbox (3)", or nothing if it has none. */
function withOpenCount(element: Element, name: string, { asked, entered }: DurableOptions): string | undefined {
  const [number, another] = name.match(/(?<![\p{L}\p{N}#.,/-])\d{1,3}(?![\p{L}\p{N}.,/-])/gu) ?? [];
  if (!number || another || !/\p{L}{2}/u.test(name) || repeatsOne(name, entered)) return undefined;
  if (element.closest(ROWS) || itemsAround(element)[0]?.evidence === 'twin') return undefined;
  const words = asked?.text ?? asked?.name ?? asked?.label;
  const isBadge = (part: Element): boolean =>
    part.textContent?.trim() === number && /badge|count|label|pill|num/i.test(part.getAttribute('class') ?? '');
  const isCount =
    (words !== undefined && !/\d/.test(words)) ||
    name.includes(`(${number})`) ||
    [...element.querySelectorAll('*')].some(isBadge);
  return isCount ? name.replace(new RegExp(`\\b${number}\\b`), COUNT) : undefined;
}

/** What the element may be called, with no context, the likeliest to last first. */
function namesOf(element: Element, options: DurableOptions): Durable[] {
  const role = roleOf(element);
  const words = wordsFor(element).flatMap((whole) => {
    const open = withOpenCount(element, whole, options);
    return [...(open ? [open] : []), whole].map((each) => ({ role, name: each }));
  });
  const bySelector = (selectors: (string | undefined)[]): Durable[] =>
    selectors.flatMap((selector) => (selector === undefined ? [] : { selector }));
  const given = bySelector([options.asked?.selector]);
  const named = bySelector(namingSelectors(element));
  const name = nameOf(element, role);
  // Such a placeholder is an example of a value, and may be made up anew each time.
  if (/\d/.test(name) && name === element.getAttribute('placeholder')) return [...named, ...words];
  if (name) return role === 'text' ? [...given, ...words] : words;
  // A list with no name shows its value, which may be another next time.
  return fieldKindOf(element) ? [...given, ...named, ...words] : [...given, ...words, ...named];
}

/** The queries that may find it, by how little context they have and how well it lasts. */
function* queriesFor(element: Element, options: DurableOptions): Generator<Durable> {
  const { asked } = options;
  const names = namesOf(element, options);
  const [first] = names;
  const kind = { selector: kindSelector(element) };
  const rows = [...new Set(rowNames(element, options))];
  const column = columnOf(element) || undefined;
  const inEach = (places: string[], queries: Durable[]): Durable[] =>
    places.flatMap((within) => queries.map((query) => ({ ...query, within })));
  const isInRow = rows.length > 0 && dependsOnRow(element, first?.name ?? '', options);

  // A cell that was named by its column may hold anything next time.
  if (asked?.column !== undefined) yield* inEach(rows, [{ column: asked.column }]);
  if (!isInRow) yield* names;
  const subjects = first?.name === undefined ? [...names, kind] : names;
  const inRows = inEach(rows, [...subjects, ...(column ? [{ ...(first ?? kind), column }] : [])]);
  if (isInRow || !isRowTitle(element)) yield* inRows;
  const { labels, headings } = regionNames(element);
  const selectors = [asked?.selector ?? [], namingSelectors(element), placedSelectors(element)].flat();
  const refined = selectors.map((selector) => ({ ...(first?.name !== undefined && first), selector }));
  const isTwin = itemsAround(element)[0]?.evidence === 'twin';
  if (rows.length > 0 && (isInRow || isTwin)) yield* inEach(rows.slice(0, 2), refined);
  if (!isInRow) yield* inEach(labels, names);
  if (!isInRow) yield* refined;
  yield* inEach(headings, subjects);
  yield* inRows;
  yield* names;
  // What has words that the search cannot see is still found by its markup.
  yield* [...selectors, ...(/^(div|span)$/.test(kind.selector) ? [] : [kind.selector])].map((selector) => ({
    selector,
  }));
}

/**
 * The query with the least context that finds this element, and no other, on the page as it is now. It is checked by
 * the search that a replay uses. Equals that nothing tells apart are counted.
 */
export function durableOf(element: Element, options: DurableOptions = {}): Durable | undefined {
  return readingOnce(() => {
    const { scopes } = scopesIn();
    const tried = new Set<string>();
    let counted: { query: Durable; among: number } | undefined;
    for (const query of queriesFor(element, options)) {
      if (tried.has(JSON.stringify(query))) continue;
      tried.add(JSON.stringify(query));
      if (counted?.query.name !== undefined && query.name === undefined) continue;
      const equals = exactMatches(query, (each) => matchingElements(each, options.want ?? 'any', scopes));
      const place = equals.findIndex((match) => match.element === element);
      if (place < 0) continue;
      if (equals.length === 1) return query;
      const isCountable = equals.length <= MOST_COUNTED || options.asked?.nth !== undefined;
      if (isCountable && !query.name?.includes(COUNT) && equals.length < (counted?.among ?? Number.POSITIVE_INFINITY))
        counted = { query: { ...query, nth: place + 1 }, among: equals.length };
    }
    return counted?.query;
  });
}
