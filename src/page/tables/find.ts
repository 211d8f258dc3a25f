import { TsaaganError } from '../../base/errors.js';
import { isRendered } from '../dom/layout.js';
import { brief, UNREAD_TAGS } from '../dom/text.js';
import { childrenOf, isElement, isWithin, queryAll, scopesIn } from '../dom/tree.js';
import type { TableAddress, TablesApi } from '../protocol/tables.js';
import { ROWS } from '../structure/items.js';
import { findBackdrop, isBehind } from '../structure/modal.js';
import { idOf, liveElement } from '../targets/handles.js';
import { select } from '../targets/search.js';
import { cardKindOf, cardsIn, listOf } from './cards.js';
import { GRIDS, gridAround, gridOf, headerText } from './grids.js';
import type { Table } from './table.js';

const FURNITURE =
  'nav, header, footer, aside, select, svg, [role=navigation], [role=menu], [role=menubar], [role=tablist]';
const FEWEST_CARDS = 2;
/** A list beside a table is mostly a menu or a sidebar. */
const LIST_WEIGHT = 1 / 4;
const MOST_OTHERS = 5;
const MOST_COMPARED = 30;

function listsIn(bounds: Element, skipped: Set<Element>): Table[] {
  const lists: Table[] = [];
  const taken = new Set<Element>();
  const pending = [bounds];
  for (const element of pending) {
    const children = [...childrenOf(element)].filter(isElement).filter((child) => !UNREAD_TAGS.has(child.localName));
    const counts = new Map<string, number>();
    for (const kind of children.map(cardKindOf)) counts.set(kind, (counts.get(kind) ?? 0) + 1);
    for (const [kind, count] of counts) {
      if (count < FEWEST_CARDS || children.some((child) => taken.has(child) && cardKindOf(child) === kind)) continue;
      const { root, cards } = cardsIn(element, kind, bounds);
      for (const card of cards) taken.add(card);
      if (!cards.slice(0, 5).some((card) => card.matches(GRIDS) || card.querySelector(GRIDS)))
        lists.push(listOf(root, cards, kind));
    }
    // What repeats inside the cards of a long list shows in its first ones.
    for (const child of children.slice(0, 40))
      if (!skipped.has(child) && !child.matches(FURNITURE) && isRendered(child)) pending.push(child);
  }
  return lists;
}

function tablesIn(bounds: Element): Table[] {
  const marked = [...(bounds.matches(GRIDS) ? [bounds] : []), ...queryAll(GRIDS, scopesIn(bounds).scopes)];
  const grids = marked
    .filter((root) => gridAround(root) === root && isRendered(root))
    .map(gridOf)
    .filter(({ size }) => size > 0);
  const lists = listsIn(bounds, new Set(grids.map(({ root }) => root))).filter(({ size }) => size > 0);
  const isInRow = (table: Table, outer: Table): boolean =>
    outer !== table && outer.rows.slice(0, 50).some((row) => table.rows[0] && isWithin(table.rows[0], row));
  const largest = [...grids, ...lists].sort((a, b) => b.size - a.size).slice(0, MOST_COMPARED);
  // Cards count before the groups that they are in, and before the tags that are in them.
  const outranks = (inner: Table, outer: Table): boolean =>
    inner.size > outer.size || (inner.size > inner.rows.length && inner.size > outer.size / 2);
  const losesTo = (table: Table, other: Table): boolean =>
    isInRow(table, other) ? !outranks(table, other) : isInRow(other, table) && outranks(other, table);
  return [...grids, ...lists].filter(
    (table) => largest.includes(table) && !largest.some((other) => losesTo(table, other)),
  );
}

/** A selector may name a table, a box around one, a part of one, or the cards themselves. */
function tablesNamed(selector: string): Table[] {
  const matches = select(selector).filter((match) => isRendered(match));
  const [first] = matches;
  if (!first) return [];
  const grids = matches.map((match) =>
    match.matches(`${GRIDS}, table`)
      ? (gridAround(match) ?? match)
      : match.matches(`tbody, ${ROWS}`)
        ? gridAround(match)
        : undefined,
  );
  if (grids.every((grid) => grid !== undefined)) return [...new Set(grids)].map(gridOf);
  let root = first.parentElement;
  while (root && !root.contains(matches.at(-1) ?? null)) root = root.parentElement;
  const inner = matches.length > 1 && !first.querySelector(GRIDS) ? [] : matches.flatMap(tablesIn);
  const around = matches.length === 1 ? gridAround(first) : undefined;
  return inner.length > 0 ? inner : around ? [gridOf(around)] : [{ ...listOf(root ?? first, matches), shape: 'named' }];
}

function candidates(selector: string | undefined): Table[] {
  if (selector !== undefined) return tablesNamed(selector);
  const [all, backdrop] = [tablesIn(document.body ?? document.documentElement), findBackdrop()];
  const inFront = all.filter(({ root }) => !isBehind(root, backdrop));
  return inFront.length > 0 ? inFront : all;
}

/** The table at an address, as it is now. */
export function tableAt({ selector, node, shape, ordinal = 0 }: TableAddress): Table | undefined {
  const root = node === undefined ? undefined : liveElement(node);
  if (root && isRendered(root) && shape?.startsWith('grid')) return gridOf(root);
  const [, list, kind = ''] = shape?.split(' ') ?? [];
  if (root && list && isRendered(root)) {
    // A page of one card has nothing that repeats.
    const first = [root, ...root.querySelectorAll(':scope > *, :scope > * > *')].find(
      (each) =>
        `${each.localName}.${each.classList[0] ?? ''}` === list &&
        [...each.children].some((child) => cardKindOf(child) === kind),
    );
    if (first) return { ...listOf(root, cardsIn(first, kind, root).cards), shape: shape as string };
  }
  const same = candidates(selector).filter((table) => table.shape === shape);
  if (same.length > 0 || !list || shape?.startsWith('grid')) return same[ordinal];
  const lone = queryAll(list.replace(/\.(.*)/, (_, name) => (name ? `.${CSS.escape(name)}` : '')))
    .filter((each) => isRendered(each) && !each.closest(FURNITURE) && `${list}${kind}`.match(/\.\w/))
    .map((each) => cardsIn(each, kind))
    .find(({ cards }) => cards.length > 0);
  return lone && { ...listOf(lone.root, lone.cards), shape: shape as string };
}

function selectorOf(element: Element): string {
  if (element.id) return `#${CSS.escape(element.id)}`;
  const parent = element.parentElement;
  const classed = element.localName + (element.classList[0] ? `.${CSS.escape(element.classList[0])}` : '');
  if (!parent || select(classed).length === 1) return classed;
  return `${selectorOf(parent)} > :nth-child(${[...parent.children].indexOf(element) + 1})`;
}

function mention({ root, rows }: Table): string {
  const start = root.querySelector(`caption, ${ROWS}`) ?? rows[0] ?? root;
  return `selector=${JSON.stringify(selectorOf(root))} (${rows.length} rows: ${brief(headerText(start), 60)})`;
}

export const findTable: TablesApi['findTable'] = ({ selector }) => {
  const all = candidates(selector);
  const hasGrid = all.some(({ hasColumns }) => hasColumns);
  const sizeOf = ({ size, hasColumns }: Table): number => size * (hasGrid && !hasColumns ? LIST_WEIGHT : 1);
  const [best, ...rest] = all.toSorted((a, b) => sizeOf(b) - sizeOf(a));
  const foreignFrames = scopesIn().foreignFrames.map(idOf);
  if (!best) return { size: 0, others: [], foreignFrames };
  const others = rest
    .filter((table) => table.hasColumns || sizeOf(table) > sizeOf(best) / 3)
    .filter(({ rows }) => rows.length > 0)
    .slice(0, MOST_OTHERS);
  if (others[0] && sizeOf(others[0]) > sizeOf(best) / 2) {
    const choices = [best, ...others].map(mention).join('; ');
    throw new TsaaganError(
      'ambiguous_target',
      `The page has several tables: ${choices}.`,
      'Name one with its selector=.',
    );
  }
  const ordinal = all.filter(({ shape }) => shape === best.shape).indexOf(best);
  return {
    address: { selector, node: idOf(best.root), shape: best.shape, ordinal },
    size: sizeOf(best),
    others: others.map(mention),
    foreignFrames,
  };
};
