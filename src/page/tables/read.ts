import { showsBusy } from '../dom/busy.js';
import { isRendered } from '../dom/layout.js';
import { checksum } from '../dom/text.js';
import { is, isWithin, lineageOf } from '../dom/tree.js';
import type { RowPlace, ScrollAxis, TableRow, TablesApi, TableView } from '../protocol/tables.js';
import { CELLS } from '../structure/cells.js';
import { partsOfRow } from '../structure/runs.js';
import { elementOf, idOf, liveElement } from '../targets/handles.js';
import { cellText, withoutHover } from './cell-text.js';
import { tableAt } from './find.js';
import type { Table } from './table.js';

/** No virtual list draws so many rows, and so many are read at once. */
const SLICE = 1000;
const WAITING =
  '[aria-busy=true], [role=progressbar], progress, [class*=load i], [class*=spin i], [class*=processing i], [class*=skeleton i]';
const PLACEHOLDERS = '[class*=skeleton i], [class*=row-loading i]';

/** A row is no other for having aged. */
const steadySum = (text: string): string => checksum(text.replace(/(\d+|an?|a few) ?[a-z]+ ago|just now/gi, ''));

const isPage = (element: Element): boolean => element === element.ownerDocument.scrollingElement;

/** A box that hides its overflow counts too, as grids draw scroll bars of their own. */
function paneAround(row: Element, horizontal: boolean): Element {
  const page = row.ownerDocument.scrollingElement ?? row.ownerDocument.documentElement;
  const scrolls = (box: Element): boolean => {
    const excess = horizontal ? box.scrollWidth - box.clientWidth : box.scrollHeight - box.clientHeight;
    if (excess <= 1 || box.clientHeight === 0) return false;
    const overflow = getComputedStyle(box)[horizontal ? 'overflowX' : 'overflowY'];
    if (is(box, 'body') && getComputedStyle(box.ownerDocument.documentElement).overflow === 'visible') return false;
    return isPage(box) || /auto|scroll/.test(overflow) || (overflow === 'hidden' && excess > 20);
  };
  return lineageOf(row).slice(1).find(scrolls) ?? page;
}

/** Where the content of a pane begins, in the viewport. */
function originOf(pane: Element): { x: number; y: number } {
  const { x, y } = isPage(pane) ? { x: 0, y: 0 } : pane.getBoundingClientRect();
  return { x: x - pane.scrollLeft, y: y - pane.scrollTop };
}

/** A row with `display: contents`, or with cells that are placed one by one, has no height of its own. */
function rectOf(row: Element): DOMRect {
  const rect = row.getBoundingClientRect();
  const cell = rect.height === 0 && getComputedStyle(row).overflow === 'visible' ? row.firstElementChild : null;
  return cell ? rectOf(cell) : rect;
}

/** Blank room before and after the drawn rows, in the box that holds them and little else. */
function verticalAxis(table: Table, pane: Element, shown: Element[], rowHeight: number): ScrollAxis {
  const { scrollTop: at, scrollHeight, clientHeight: size } = pane;
  const axis = { node: idOf(pane), at, max: scrollHeight - size, size, undrawnBefore: false, undrawnAfter: false };
  const [first] = shown;
  if (!first || table.rows.length > SLICE || axis.max <= 1) return axis;
  const rects = shown.map(rectOf);
  const [top, bottom] = [Math.min(...rects.map((rect) => rect.top)), Math.max(...rects.map((rect) => rect.bottom))];
  const words = first.parentElement?.textContent.length ?? 0;
  const holder =
    lineageOf(first).findLast(
      (box) =>
        isWithin(box, pane) &&
        !isPage(box) &&
        !is(box, 'body') &&
        (isWithin(box, table.root) || box.textContent.length <= words),
    ) ?? first;
  const { y } = holder === pane ? originOf(pane) : holder.getBoundingClientRect();
  const end = y + holder.scrollHeight;
  const head = holder.querySelector('thead')?.getBoundingClientRect().height ?? 0;
  const slack = rowHeight * (1.5 + table.headerRows);
  const paneEnd = originOf(pane).y + scrollHeight;
  return {
    ...axis,
    undrawnBefore: at > 0 && top - y > slack + head,
    undrawnAfter:
      Math.min(end, paneEnd) - bottom > (isPage(pane) ? size : 20) + rowHeight * (0.9 + table.footer.length),
  };
}

function horizontalAxis(
  { root }: Table,
  row: Element | undefined,
  rows: TableRow[],
  named: number,
): TableView['horizontal'] {
  const counts = rows.flatMap(({ cells, spanning }) => (spanning ? [] : [Object.keys(cells).length]));
  const columns = Math.max(named, Number(root.ariaColCount));
  if (!row?.querySelector(CELLS) || Math.max(...counts) >= columns || (is(row, 'tr') && !root.ariaColCount))
    return undefined;
  const pane = paneAround(row, true);
  const { scrollLeft: at, scrollWidth, clientWidth } = pane;
  if (scrollWidth - clientWidth <= 1) return undefined;
  const left = originOf(pane).x + at;
  const cells = partsOfRow(row).flatMap((part) => [...part.querySelectorAll(CELLS)]);
  const rects = cells.map((cell) => cell.getBoundingClientRect());
  const isCovered = (share: number): boolean =>
    rects.some(({ x, right }) => x - 2 <= left + clientWidth * share && left + clientWidth * share <= right + 2);
  const isPinned = (cell: Element): boolean =>
    lineageOf(cell, 3).some((box) => pane.contains(box) && getComputedStyle(box).position === 'sticky');
  const pinned = cells.filter(isPinned).reduce((sum, cell) => sum + cell.clientWidth, 0);
  return {
    node: idOf(pane),
    at,
    max: scrollWidth - clientWidth,
    size: Math.max(clientWidth / 4, clientWidth - pinned),
    columns,
    hasGap: ![0.02, 0.25, 0.5, 0.75, 0.95].every(isCovered) || new Set(counts).size > 1,
  };
}

function isBusy({ root, rows }: Table): boolean {
  const around = lineageOf(root, 4).findLast((box) => !is(box, 'body') && !is(box, 'html')) ?? root;
  const last = rows.at(-1);
  const signs = rows.length > SLICE ? [] : [...around.querySelectorAll(WAITING)].slice(0, 50);
  const ends = [last, last?.firstElementChild, last?.nextElementSibling, root.nextElementSibling];
  // A spinner in a cell tells of that row's record, and not of the table.
  const isOfTable = (sign: Element): boolean => !rows.some((row) => row.children.length > 1 && row.contains(sign));
  return (
    [...lineageOf(root, 4), ...signs, ...ends].some((each) => each && showsBusy(each) && isOfTable(each)) ||
    signs.some(
      (sign) => sign.matches(PLACEHOLDERS) && isWithin(sign, root) && !sign.textContent.trim() && isRendered(sign),
    )
  );
}

/** One row for the parts that share an index, in the order in which they are shown. */
function inOrder(rows: TableRow[], isPositioned: boolean): TableRow[] {
  if (
    rows.some(({ index }) => index === undefined) ||
    (new Set(rows.map(({ index }) => index)).size === 1 && rows.length > 4)
  )
    return (isPositioned ? rows.toSorted((a, b) => a.top - b.top) : rows).map((row) => ({ ...row, index: undefined }));
  const byIndex = new Map<number | undefined, TableRow>();
  for (const row of rows) {
    const part = byIndex.get(row.index);
    const filled = Object.entries(row.cells).filter(([key, text]) => text || !part?.cells[key]);
    byIndex.set(
      row.index,
      part
        ? {
            ...part,
            cells: { ...part.cells, ...Object.fromEntries(filled) },
            links: (part.links ?? row.links) && { ...part.links, ...row.links },
          }
        : row,
    );
  }
  return [...byIndex.values()].sort((a, b) => (a.index ?? 0) - (b.index ?? 0));
}

export function viewOf(table: Table, from: RowPlace | undefined, links: boolean): Omit<TableView, 'address'> {
  const all = table.rows;
  const marked = from?.node === undefined ? undefined : liveElement(from.node);
  const markedAt = marked ? all.lastIndexOf(marked) : -1;
  const start =
    from && all.length > SLICE / 4 ? Math.max(0, Math.min(markedAt < 0 ? from.at : markedAt, all.length - 1) - 3) : 0;
  const slice = all.slice(start, start + SLICE).map((row, offset) => ({ row, at: start + offset, rect: rectOf(row) }));
  const shown = slice.filter(
    ({ row, rect }) => rect.height > 0 && isRendered(row) && !(row.ariaHidden === 'true' && !row.textContent.trim()),
  );
  const elements = shown.map(({ row }) => row);
  const { columns, contents } = withoutHover(elements, () => table.read(elements, links));
  const kept = shown.flatMap((each, index) => (contents[index] ? [{ ...each, content: contents[index] }] : []));
  // The first and the last may be pinned outside what scrolls.
  const panes = [0.5, 0.1]
    .map((share) => kept[Math.floor(kept.length * share)]?.row)
    .map((row) => paneAround(row ?? table.root, false));
  const pane =
    panes.find(
      (each) => each.clientHeight > 0 && /auto|scroll/.test(getComputedStyle(each).overflowY) && !isPage(each),
    ) ?? (panes[0] as Element);
  const origin = originOf(pane);
  const sample = kept[0]?.row;
  const isPositioned = Boolean(
    sample && getComputedStyle(sample).position === 'absolute' && kept.every(({ rect }) => rect.x === kept[0]?.rect.x),
  );
  const rows = inOrder(
    kept.map(({ row, at, rect, content }) => ({
      node: idOf(row),
      at,
      index: row.ariaRowIndex ? Number(row.ariaRowIndex) : undefined,
      top: Math.round(rect.y - origin.y),
      left: Math.round(rect.x - origin.x),
      height: Math.round(rect.height),
      ...content,
    })),
    isPositioned,
  );
  const rowCount = Number(table.root.ariaRowCount);
  return {
    columns,
    rows,
    drawn: all.length,
    end: start + slice.length,
    hasMoreDrawn: start + SLICE < all.length,
    start: steadySum(
      all
        .slice(0, 3)
        .map(({ textContent }) => textContent)
        .join(),
    ),
    content: steadySum(JSON.stringify(rows.map(({ cells }) => cells))),
    footer: table.footer
      .filter((row) => cellText(row))
      .map((row) => [...row.children].map((cell) => cellText(cell)).join(' | ')),
    rowCount: rowCount > 0 ? { least: rowCount - table.headerRows - table.footer.length, most: rowCount } : undefined,
    vertical: verticalAxis(
      table,
      pane,
      kept.map(({ row }) => row),
      rows[0]?.height ?? 0,
    ),
    horizontal: horizontalAxis(
      table,
      kept.slice(kept.length / 4).find(({ row }) => pane.contains(row))?.row,
      rows,
      columns.length,
    ),
    busy: isBusy(table),
    hidden: document.hidden,
  };
}

export const readTable: TablesApi['readTable'] = ({ address, from, links }) => {
  const table = document.readyState === 'loading' ? undefined : tableAt(address);
  return table ? { address: { ...address, node: idOf(table.root) }, ...viewOf(table, from, links) } : null;
};

export const scrollTable: TablesApi['scrollTable'] = ({ node, x, y }) =>
  elementOf(node).scrollTo({ left: x, top: y, behavior: 'instant' });
