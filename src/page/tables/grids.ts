import { boxOf, isRendered } from '../dom/layout.js';
import { tidy } from '../dom/text.js';
import { is, lineageOf } from '../dom/tree.js';
import type { TableColumn } from '../protocol/tables.js';
import { CELLS, linesUp } from '../structure/cells.js';
import { ROWS } from '../structure/items.js';
import { partsOfRow } from '../structure/runs.js';
import { cellSign, cellText, linkIn } from './cell-text.js';
import type { RowContent, Table } from './table.js';

// Tables that are marked up as such, in HTML or by ARIA roles.

const ARIA_GRIDS = '[role=grid], [role=treegrid], [role=table]';
export const GRIDS = `${ARIA_GRIDS}, table:not([role=presentation], [role=none])`;
const HEADER_CELLS = 'th, [role=columnheader]';
const CONTROLS = 'a, button, [role=button], input';
const SORT_MARKS = /\s*[▲▼△▽▴▾↑↓↕⇅]+\s*/g;
const MOST_HEADER_ROWS = 8;

export interface Header extends TableColumn {
  order: number;
  element?: Element;
}

interface Placed {
  cell: Element;
  column: number;
  span: number;
}

/** A grid may be built of several HTML tables, for its header and for its pinned columns. */
export function gridAround(element: Element): Element | undefined {
  const nearest = element.closest(GRIDS) ?? undefined;
  const outer = nearest && is(nearest, 'table') ? nearest.parentElement?.closest(`${ARIA_GRIDS}, ${CELLS}`) : undefined;
  return outer?.matches(ARIA_GRIDS) ? outer : nearest;
}

export function cellsOf(row: Element): Element[] {
  const marked = is(row, 'tr')
    ? [...row.cells]
    : [...row.querySelectorAll(CELLS)].filter((cell) => cell.parentElement?.closest(`${ROWS}, ${CELLS}`) === row);
  return (marked.length > 0 ? marked : [...row.children]).filter((cell) => getComputedStyle(cell).display !== 'none');
}

const spanOf = (cell: Element, way: 'col' | 'row'): number =>
  Number(cell.getAttribute(`aria-${way}span`)) || ((cell as HTMLTableCellElement)[`${way}Span`] ?? 1);

/** Gives each cell its column. One that reaches down is in each of its rows. */
function place(rows: Element[]): Placed[][] {
  let reaching: (Placed & { rowsLeft: number })[] = [];
  return rows.map((row, index) => {
    if (row.parentElement !== rows[index - 1]?.parentElement) reaching = [];
    const placed = reaching.filter(({ rowsLeft }) => rowsLeft > 0);
    const above = placed.toSorted((a, b) => a.column - b.column);
    let column = 0;
    for (const cell of cellsOf(row)) {
      for (const other of above) if (other.column === column) column += other.span;
      column = cell.ariaColIndex ? Number(cell.ariaColIndex) - 1 : column;
      // A `rowspan` of 0 reaches to the end of its section.
      placed.push({ cell, column, span: spanOf(cell, 'col'), rowsLeft: spanOf(cell, 'row') || rows.length });
      column += spanOf(cell, 'col');
    }
    reaching = placed.map((each) => ({ ...each, rowsLeft: each.rowsLeft - 1 }));
    return placed;
  });
}

/** An icon stands for its name, unless it is the box that selects all rows. */
export function headerText(cell: Element): string {
  const shown = tidy(cellText(cell, 'select, input, textarea, [role=menu], svg').replace(SORT_MARKS, ' '));
  return (
    shown ||
    (cell.querySelector('input, [role=checkbox]')
      ? ''
      : cellSign(cell).replace(/^icon=.*/, '') || tidy(cell.querySelector('a')?.textContent ?? ''))
  );
}

/** Where groups of columns are boxes around their columns, and not rows above them. */
function nestedHeaders(cells: Element[]): Header[] {
  return cells
    .filter((cell) => !cell.querySelector(HEADER_CELLS) && isRendered(cell))
    .map((element, order) => {
      const groups = lineageOf(element).filter((box) => cells.includes(box));
      const names = groups.reverse().map((box) => cellText(box, `${HEADER_CELLS}, select, input`));
      return { key: String(order), order, element, name: names.filter(Boolean).join(' ') };
    });
}

/** Some grids number their headers from the first that is drawn, and their cells from the first of all. */
function overItsCells(header: Placed, cells: Element[]): Placed {
  if (!header.cell.ariaColIndex || header.span > 1) return header;
  const { x, width } = boxOf(header.cell);
  const under = cells.filter(
    (cell) => cell.ariaColIndex && Math.abs(boxOf(cell).x - x) + Math.abs(boxOf(cell).width - width) < 4,
  );
  const columns = under.map((cell) => Number(cell.ariaColIndex) - 1);
  return columns.includes(header.column) ? header : { ...header, column: columns[0] ?? header.column };
}

/** A column under a group is named by both, as in "2026 Sales". `cells` are those of a row below. */
export function headersIn(rows: Element[], cells: Element[] = []): Header[] {
  const all = rows.flatMap((row) => [...row.querySelectorAll(HEADER_CELLS)]);
  if (all.some((cell) => cell.querySelector(HEADER_CELLS))) return nestedHeaders(all);
  const columns = new Map<number, { names: Set<string>; element: Element }>();
  const placed = place(rows).map((row) => row.map((header) => overItsCells(header, cells)));
  for (const { cell, column, span } of placed.flatMap((row) =>
    row.length === 1 && row[0]?.span !== 1 && placed.length > 1 ? [] : row,
  )) {
    for (let order = column; order < column + span; order++)
      columns.set(order, {
        element: cell,
        names: (columns.get(order)?.names ?? new Set<string>()).add(headerText(cell)),
      });
  }
  return [...columns]
    .map(([order, { names, element }]) => ({
      key: String(order),
      order,
      element,
      name: [...names].filter(Boolean).join(' '),
    }))
    .sort((a, b) => a.order - b.order);
}

function isHeaderRow(row: Element): boolean {
  if (row.parentElement?.localName === 'thead' || row.querySelector('[role=columnheader]')) return true;
  const cells: Element[] = is(row, 'tr') ? [...row.cells] : [];
  return (
    cells.some((cell) => is(cell, 'th') && cell.scope !== 'row') &&
    cells.slice(1).some((cell) => is(cell, 'th')) &&
    cells.every((cell) => cell.localName === 'th' || cell.textContent.trim() === '')
  );
}

/** Old pages make a header of ordinary cells in bold. */
function looksLikeHeader(row: Element, next?: Element): boolean {
  const isBold = (cell: Element): boolean =>
    Number(getComputedStyle(cell.querySelector('b, strong') ?? cell).fontWeight) >= 600;
  const allBold = (each: Element): boolean => cellsOf(each).every((cell) => !cell.textContent.trim() || isBold(cell));
  return next !== undefined && cellsOf(row).length > 1 && allBold(row) && !allBold(next);
}

/** The header of a table with a fixed head, which is in another table just before it. */
export function headerRowsBefore(body: Element): Element[] {
  const head = lineageOf(body, 6)
    .map((ancestor) => ancestor.previousElementSibling)
    .map((before) => before && (before.matches('table') ? before : before.querySelector('table')))
    .find((other) => other?.querySelector('th') && !other.querySelector('tbody td'));
  return head ? [...head.querySelectorAll('tr')] : [];
}

/** A grid that draws only some of its cells, and numbers none, leaves it to the eye where they belong. */
function placeByEye(placed: Placed[], headers: Header[]): Placed[] {
  const isPinned = (cell?: Element): boolean => Boolean(cell && getComputedStyle(cell).position === 'sticky');
  return placed.flatMap((each) => {
    const under = headers.filter(({ element }) => element && linesUp(each.cell, element));
    const header = under.find(({ element }) => isPinned(element) === isPinned(each.cell)) ?? under[0];
    return header ? [{ ...each, column: header.order }] : [];
  });
}

function readRows(
  rows: Element[],
  placedRows: Placed[][],
  headers: Header[],
  links: boolean,
): ReturnType<Table['read']> {
  const columns = new Map<number, TableColumn>(headers.map(({ key, name, order }) => [order, { key, name, order }]));
  const holdsData = new Set<number>();
  const contents = rows.map((row, index): RowContent | undefined => {
    const own = placedRows[index] ?? [];
    const first = own[0];
    if (!first) return undefined;
    const isLoose = !is(row, 'tr') && !first.cell.ariaColIndex && own.length !== headers.length && headers.length > 0;
    const spanning =
      own.length === 1 && (first.span > 1 || (isLoose && boxOf(first.cell).width > boxOf(row).width * 0.9));
    const content: RowContent = { cells: {}, ...(spanning && { spanning }) };
    for (const { cell, column } of isLoose && !spanning ? placeByEye(own, headers) : own) {
      const known = columns.get(column) ?? { key: String(column), name: '', order: column };
      columns.set(column, known);
      const text = cellText(cell) || (known.name && cell.firstElementChild ? cellSign(cell) : '');
      content.cells[column] = text;
      if (!known.name && text && cellText(cell, CONTROLS)) holdsData.add(column);
      const link = links && linkIn(cell);
      if (link) content.links = { ...content.links, [column]: link };
    }
    const isSpacer =
      own.length === 1 && columns.size > 1 && !first.cell.ariaColIndex && !Object.values(content.cells).some(Boolean);
    return isSpacer ? undefined : content;
  });
  const described = [...columns].map(([order, column]) => ({
    ...column,
    controls: !column.name && !holdsData.has(order),
  }));
  return { columns: described, contents };
}

export function gridOf(root: Element): Table {
  const isPlain = is(root, 'table') && !root.querySelector(GRIDS);
  const all = [...root.querySelectorAll(ROWS)].filter(
    (row) => isPlain || root.closest(GRIDS) !== root || gridAround(row) === root || row.closest('table') === root,
  );
  const isFooter = (row: Element): boolean => row.parentElement?.localName === 'tfoot';
  const isRepeated = all.length < 400 || root.querySelector('tbody th ~ th') !== null;
  const heads = all.filter((row, index) => (index < MOST_HEADER_ROWS || isRepeated) && isHeaderRow(row));
  const firstBody = all.find((row) => !heads.includes(row) && !isFooter(row) && row.children.length > 1);
  let headRows = heads.filter(
    (row) =>
      !isFooter(row) && (row.hasAttribute('aria-rowindex') || !firstBody || all.indexOf(row) < all.indexOf(firstBody)),
  );
  if (headRows.length === 0) headRows = headerRowsBefore(root);
  if (headRows.length === 0 && firstBody && looksLikeHeader(firstBody, all[all.indexOf(firstBody) + 1]))
    headRows = [firstBody];
  const headers = headersIn(
    headRows.filter((row) => getComputedStyle(row).display !== 'none'),
    firstBody ? partsOfRow(firstBody).flatMap(cellsOf) : [],
  );
  const headTexts = new Set(headRows.map(({ textContent }) => textContent.replace(/\s/g, '')));
  const left = new Set([...headRows, ...heads.filter((row) => headTexts.has(row.textContent.replace(/\s/g, '')))]);
  const repeatsHeader = (row: Element): boolean =>
    headers.length > 0 && headersIn([row]).every(({ name }, at) => name === headers[at]?.name);
  const rows = all.filter((row) => !left.has(row) && !isFooter(row));
  const width = Math.max(headers.length, firstBody ? cellsOf(firstBody).length : 1);
  const isLayout = headers.length === 0 && root.querySelector(`${GRIDS}, form`) !== null;
  return {
    root,
    shape: root.ariaColCount
      ? `grid ${root.ariaColCount}`
      : `grid ${headers.map(({ name }) => name).join('|') || width}`,
    rows,
    size: isLayout
      ? 0
      : Math.max(rows.length, Number(root.ariaRowCount), headers.length > 0 ? 0.1 : 0) * (Math.min(width, 8) - 0.7),
    hasColumns: headers.length > 0 || width > 2,
    headerRows: new Set(headRows.map((row) => row.ariaRowIndex ?? row)).size,
    footer: all.filter((row) => isFooter(row) && !left.has(row) && !repeatsHeader(row)),
    read(some, links): ReturnType<Table['read']> {
      // A cell may reach down from a row that is not among these.
      const before =
        root.querySelector('[rowspan]') && some[0] ? rows.slice(0, rows.indexOf(some[0])).slice(-1000) : [];
      return readRows(some, place([...before, ...some]).slice(before.length), headers, links);
    },
  };
}
