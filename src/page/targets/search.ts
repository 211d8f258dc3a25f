import { TsaaganError } from '../../base/errors.js';
import { fieldFor, fieldKindOf, serves } from '../dom/fields.js';
import { isRendered } from '../dom/layout.js';
import { ariaRoleOf, CONTROL_SELECTOR, isControlRole, nameOf, roleOf, wrappedControl } from '../dom/roles.js';
import { meetScope } from '../dom/scopes.js';
import { textMatcher, textOf } from '../dom/text.js';
import { isWithin, lineageOf, queryAll, scopesIn } from '../dom/tree.js';
import type { PageApi, Query, Want } from '../protocol/core.js';
import { CELLS, columnOf } from '../structure/cells.js';
import { readingOnce } from '../structure/memo.js';
import { cellsNamed } from './by-column.js';
import { BUTTON_INPUTS, byText, type Candidate, holdersOf, isReadable, type Scopes } from './by-text.js';
import { exactMatches } from './exact.js';
import { describe, idOf } from './handles.js';
import { inDocumentOrder, ranked, withoutDoubles } from './ranking.js';
import { narrow } from './within.js';

const LONGEST_READ = 20_000_000;

function watchedScopes(): { scopes: Scopes; frames: Element[] } {
  const { scopes, foreignFrames } = scopesIn();
  for (const scope of scopes) meetScope(scope);
  const shown = foreignFrames.filter((frame) => isRendered(frame) && frame.clientWidth > 3 && frame.clientHeight > 3);
  return { scopes, frames: shown.sort(inDocumentOrder) };
}

export const countText: PageApi['countText'] = (text) => {
  const matcher = textMatcher(text);
  const { scopes, frames } = watchedScopes();
  const holders = holdersOf(matcher, scopes).filter(
    (holder) => isReadable(holder, true) && matcher.holds(textOf(holder, LONGEST_READ)),
  );
  const buttons = queryAll(BUTTON_INPUTS, scopes).filter(
    (input) => isRendered(input) && matcher.holds((input as HTMLInputElement).value),
  );
  return { count: holders.length + buttons.length, foreignFrames: frames.map(idOf) };
};

export function select(selector: string, scopes?: Scopes): Element[] {
  try {
    return queryAll(selector, scopes);
  } catch {
    throw new TsaaganError(
      'bad_usage',
      `${JSON.stringify(selector)} is not a CSS selector.`,
      'Correct it, or use text= or a ref.',
    );
  }
}

function hasRole(element: Element, role: string): boolean {
  const actual = ariaRoleOf(element);
  return (
    actual === role ||
    (role === 'cell' && element.matches(CELLS)) ||
    (role === 'textbox' && actual === 'searchbox') ||
    (['text', 'clickable'].includes(role) && roleOf(element) === role)
  );
}

function candidatesFor(query: Query, want: Want, scopes: Scopes): Candidate[] {
  const text = query.text ?? query.name ?? query.label;
  const role = query.role?.toLowerCase();
  const wanted = query.label !== undefined && want === 'any' ? 'field' : want;
  const usable = (element: Element): boolean =>
    isRendered(element) || (!query.visible && ['toggle', 'file'].includes(fieldKindOf(element) ?? ''));
  let candidates: Candidate[];
  if (query.selector !== undefined) {
    const matcher = text === undefined ? undefined : textMatcher(text);
    const selected = select(query.selector, scopes);
    const shown = selected.filter(usable);
    // A hidden match is kept when it is the only kind, so that the refusal can say that it is hidden.
    candidates = (shown.length > 0 || query.visible ? shown : selected).flatMap((element) => {
      const labels = matcher ? [textOf(element, 5000), nameOf(element, roleOf(element))] : [];
      return !matcher || labels.some(matcher.holdsWords)
        ? [{ element, whole: !matcher || labels.some(matcher.equals) }]
        : [];
    });
  } else if (text !== undefined) {
    const isWanted = (element: Element): boolean =>
      role ? lineageOf(element, 8).some((at) => hasRole(at, role)) : roleOf(element) !== 'text';
    candidates = byText(text, wanted, scopes, isWanted);
    if (role) {
      candidates = candidates.map((candidate) => ({
        ...candidate,
        element: lineageOf(candidate.element, 8).find((at) => hasRole(at, role)) ?? candidate.element,
      }));
    }
  } else {
    const pool = queryAll(role && isControlRole(role) ? CONTROL_SELECTOR : 'body *, :host *', scopes);
    candidates = pool
      .filter((element) => role && hasRole(element, role) && isRendered(element))
      .map((element) => ({ element, whole: true }));
  }
  if (role) candidates = candidates.filter(({ element }) => hasRole(element, role));
  candidates = candidates.map((candidate) => ({
    ...candidate,
    element: fieldFor(candidate.element, wanted) ?? candidate.element,
  }));
  const serving = candidates.filter(({ element }) => serves(element, wanted));
  return serving.length > 0 || query.label !== undefined ? serving : candidates;
}

/** A cell stands for the field that is wanted in it, or for the one control that it holds. */
function inCells(query: Query & { within: string; column: string }, want: Want, scopes: Scopes): Candidate[] {
  const cells = cellsNamed(query.within, query.column, scopes);
  if ((query.text ?? query.name ?? query.label ?? query.selector ?? query.role) !== undefined)
    return candidatesFor(query, want, scopes).filter(({ element }) => cells.some((cell) => isWithin(element, cell)));
  return cells.map((cell) => ({
    element: (want === 'any' ? wrappedControl(cell) : fieldFor(cell, want)) ?? cell,
    whole: true,
  }));
}

function inScope(query: Query, want: Want, scopes: Scopes): Candidate[] {
  const { within, column } = query;
  if (within !== undefined && column !== undefined) return inCells({ ...query, within, column }, want, scopes);
  const candidates = candidatesFor(query, want, scopes);
  if (within === undefined || candidates.length === 0) return candidates;
  const { elements, byItems } = narrow(
    [...new Set(candidates.map(({ element }) => element))],
    within,
    query.exact ?? false,
    scopes,
  );
  const kept = new Set(elements);
  // A region's bounds are less sure than a row's, so a longer label in it does not win over the very one outside it.
  const needsWhole = !byItems && candidates.some(({ element, whole }) => whole && isControlRole(ariaRoleOf(element)));
  return candidates.filter(({ element, whole }) => kept.has(element) && (whole || !needsWhole));
}

/** Each element that fits the query, and whether it does so whole. */
export function matchingElements(query: Query, want: Want, scopes: Scopes = scopesIn().scopes): Map<Element, boolean> {
  const matches = new Map<Element, boolean>();
  for (const { element, whole } of inScope(query, want, scopes))
    matches.set(element, whole || (matches.get(element) ?? false));
  return query.selector === undefined ? withoutDoubles(matches) : matches;
}

export const search: PageApi['search'] = ({ query, want, limit }) =>
  readingOnce(() => {
    const { scopes, frames } = watchedScopes();
    const find = (asked: Query): Map<Element, boolean> => matchingElements(asked, want, scopes);
    const all = query.exact ? undefined : find(query);
    const best = all ? ranked(all, query, query.nth === undefined ? limit : all.size) : exactMatches(query, find);
    const { nth } = query;
    const equals = best.filter(({ rank }) => rank === best[0]?.rank);
    // The engine counts on through the frames that are out of reach here.
    const chosen =
      nth === undefined ? best.slice(0, limit) : equals.slice(frames.length > 0 || window !== top ? 0 : nth - 1, nth);
    const matches = chosen.map(({ element, rank, whole }) => ({
      ...describe(element),
      column: (query.column !== undefined && columnOf(element)) || undefined,
      rank,
      whole,
      framesBefore: frames.filter((frame) => inDocumentOrder(frame, element) < 0).length,
    }));
    return { matches, count: nth === undefined && all ? all.size : equals.length, foreignFrames: frames.map(idOf) };
  });
