import { fieldKindOf } from '../dom/fields.js';
import { controlAround, nameOf, roleOf } from '../dom/roles.js';
import { isWithin, scopesIn } from '../dom/tree.js';
import type { Query } from '../protocol/core.js';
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
  if (element.closest(ROWS)) return undefined;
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
  const words = wordsFor(element).map((whole) => ({ role, name: withOpenCount(element, whole, options) ?? whole }));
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
function* queriesFor(element: Element, rows: string[], isInRow: boolean, options: DurableOptions): Generator<Durable> {
  const { asked } = options;
  const names = namesOf(element, options);
  const [first] = names;
  const kind = { selector: kindSelector(element) };
  const column = columnOf(element) || undefined;
  const inEach = (places: string[], queries: Durable[]): Durable[] =>
    places.flatMap((within) => queries.map((query) => ({ ...query, within })));

  // A cell that was named by its column may hold anything next time.
  if (asked?.column !== undefined) yield* inEach(rows, [{ column: asked.column }]);
  // So may a plain text in a row that is chosen by a variable.
  const chosen = rows.slice(0, 1).filter((row) => repeatsOne(row, options.entered));
  if (column && first?.role === 'text' && !repeatsOne(first.name ?? '', options.entered))
    yield* inEach(chosen, [{ column }]);
  const subjects = first?.name === undefined ? [...names, kind] : names;
  if (!isInRow) yield* kind.selector.includes('.') ? subjects : names;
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
  yield* wordsFor(element).map((name) => ({ role: roleOf(element), name }));
  // What has words that the search cannot see is still found by its markup.
  yield* [...selectors, ...(/^(div|span)$/.test(kind.selector) ? [] : [kind.selector])].map((selector) => ({
    selector,
  }));
}

/** Whether a click on one is a click on the other, as with a label and the wrapper that says nothing else. */
function isAlias(match: Element, element: Element): boolean {
  const [words] = wordsFor(element);
  return words !== undefined && (isWithin(match, element) || isWithin(element, match)) && wordsFor(match)[0] === words;
}

/**
 * The query with the least context that finds this element, and no other, on the page as it is now. It is checked by
 * the search that a replay uses. Equals that nothing tells apart are counted.
 */
export function durableOf(given: Element, options: DurableOptions = {}): Durable | undefined {
  const { want = 'any', asked, hasOffset } = options;
  const takesAlias = want === 'any' && !hasOffset && asked?.selector === undefined && asked?.column === undefined;
  const control = takesAlias && roleOf(given) === 'text' ? controlAround(given) : undefined;
  const element = control && !fieldKindOf(control) ? control : given;
  return readingOnce(() => {
    const { scopes } = scopesIn();
    const rows = [...new Set(rowNames(element, options))];
    const [words] = wordsFor(element);
    const isInRow = rows.length > 0 && dependsOnRow(element, words ?? '', options);
    // A place in a list is no stand-in for words or a row, as lists change.
    const mayCount = ({ name, within }: Durable, among: number): boolean =>
      asked?.nth !== undefined ||
      (among <= MOST_COUNTED && (words === undefined || name !== undefined) && (!isInRow || within !== undefined));
    const tried = new Set<string>();
    let counted: { query: Durable; among: number } | undefined;
    for (const query of queriesFor(element, rows, isInRow, options)) {
      if (tried.has(JSON.stringify(query))) continue;
      tried.add(JSON.stringify(query));
      if (counted?.query.name !== undefined && query.name === undefined) continue;
      const find = (each: Query): Map<Element, boolean> => matchingElements(each, want, scopes);
      const equals = exactMatches(query, find).map((match) => match.element);
      const isCell = query.column !== undefined && (query.name ?? query.selector) === undefined;
      const standsFor = (match: Element): boolean => isAlias(match, element) || (isCell && isWithin(element, match));
      const place = equals.findIndex((match) => match === element || (takesAlias && standsFor(match)));
      if (place < 0) continue;
      if (equals.length === 1) return query;
      if (mayCount(query, equals.length) && equals.length < (counted?.among ?? Number.POSITIVE_INFINITY))
        counted = { query: { ...query, nth: place + 1 }, among: equals.length };
    }
    return counted?.query;
  });
}
