import { distance } from 'fastest-levenshtein';
import { isRendered } from '../dom/layout.js';
import { CONTROL_SELECTOR, nameOf, roleOf } from '../dom/roles.js';
import { queryAll } from '../dom/tree.js';
import type { PageApi, Query, Want } from '../protocol/core.js';
import { CELLS, columnOf } from '../structure/cells.js';
import { rowOf } from '../structure/context.js';
import { ROWS } from '../structure/items.js';
import { readingOnce } from '../structure/memo.js';
import { describe } from './handles.js';
import { matchingElements } from './search.js';

// What a search that found nothing may have meant, so that the next call can succeed.

const MOST_COMPARED = 500;
const MOST_LISTED = 4;
const LEAST_LIKENESS = 0.4;

/** From 0 to 1: how much of each word of `wanted` is in some word of `text`, less a little for words to spare. */
function likeness(wanted: string, text: string): number {
  const wordsOf = (words: string): string[] =>
    words
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.slice(0, 20) ?? [];
  const [asked, present] = [wordsOf(wanted), wordsOf(text)];
  const scores = asked.map((word) =>
    Math.max(0, ...present.map((other) => 1 - distance(word, other) / Math.max(word.length, other.length))),
  );
  const sum = scores.reduce((total, score) => total + (score > 0.55 ? score : 0), 0);
  return sum / Math.max(1, asked.length) - Math.max(0, present.length - asked.length) * 0.02;
}

function mostLike(wanted: string, elements: Element[], textOf: (element: Element) => string, least: number): Element[] {
  return elements
    .slice(0, MOST_COMPARED)
    .map((element) => ({ element, score: likeness(wanted, textOf(element)) }))
    .filter(({ score }) => score >= least)
    .sort((a, b) => b.score - a.score)
    .map(({ element }) => element);
}

const nameOfElement = (element: Element): string => nameOf(element, roleOf(element));

function nearestElements(query: Query, want: Want): Element[] {
  const { within, column, role, nth, selector } = query;
  const text = query.text ?? query.name ?? query.label;
  const matching = (other: Query, wanted = want): Element[] => [...matchingElements(other, wanted).keys()];
  const equals = nth === undefined ? [] : matching(query);
  if (equals.length > 0) return equals;
  if (within !== undefined) {
    const inRow = matching({ selector: column === undefined ? CONTROL_SELECTOR : CELLS, within, visible: true }, 'any');
    if (inRow.length > 0) return mostLike(column ?? text ?? '', inRow, column ? columnOf : nameOfElement, -1);
    if (column !== undefined && text === undefined)
      return mostLike(within, queryAll(ROWS), nameOfElement, LEAST_LIKENESS - 0.2);
    const elsewhere = matching({ ...query, within: undefined, column: undefined });
    if (elsewhere.length > 0) return mostLike(within, elsewhere, rowOf, -1);
  }
  if (text === undefined || selector !== undefined) return [];
  const otherRoles = role !== undefined || query.label !== undefined ? matching({ text }, 'any') : [];
  const controls = queryAll(`${CONTROL_SELECTOR}, [onclick]`).filter((control) => isRendered(control));
  return [...new Set([...otherRoles, ...mostLike(text, controls, nameOfElement, LEAST_LIKENESS)])];
}

export const nearest: PageApi['nearest'] = ({ query, want }) =>
  readingOnce(() =>
    nearestElements(query, want)
      .slice(0, MOST_LISTED)
      .map((element) => ({ ...describe(element), column: (query.column && columnOf(element)) || undefined })),
  );
