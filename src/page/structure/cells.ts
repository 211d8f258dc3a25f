import { boxOf, isRendered } from '../dom/layout.js';
import { NAME_LIMIT, nameOf } from '../dom/roles.js';
import { textOf } from '../dom/text.js';
import { is, isWithin, lineageOf, parentOf } from '../dom/tree.js';
import { ROWS } from './items.js';
import { memoised } from './memo.js';
import { partsOfRow } from './runs.js';

// A cell is under a column where a person sees it so. That holds with spans, pinned columns and tables made of divs.

export const CELLS = 'td, th, [role=cell], [role=gridcell], [role=rowheader], [role=columnheader]';
const TABLES = '[role=grid], [role=treegrid], [role=table], table';
const HEADERS = 'thead :is(th, td), [role=columnheader]';
const LONGEST_SPAN = 50;

const around = (element: Element, selector: string): Element | undefined =>
  lineageOf(element, 12).find((ancestor) => ancestor.matches(selector));

/** One has the other's middle within its width. */
export function linesUp(cell: Element, header: Element): boolean {
  const [a, b] = [boxOf(cell), boxOf(header)];
  const overlap = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  return overlap > Math.min(a.width, b.width) / 2;
}

/** A table's own headers. A table with a fixed head has them in another table just before it. */
const headersOf = memoised((table: Element): Element[] => {
  const own = (root: Element): Element[] =>
    [...((is(root, 'table') ? root.tHead : root)?.querySelectorAll(HEADERS) ?? [])].filter((header) =>
      isRendered(header),
    );
  if (own(table).length > 0) return own(table);
  const first = [...(table.querySelector(ROWS)?.children ?? [])];
  if (first.slice(1).some((cell) => is(cell, 'th'))) return first;
  const head = lineageOf(table, 5)
    .map((ancestor) => ancestor.previousElementSibling)
    .map((before) => before && (before.matches('table') ? before : before.querySelector('table')))
    .find((other) => other?.querySelector('th') && !other.querySelector('tbody td'));
  return head ? [...head.querySelectorAll('th')] : first;
});

/** The name of the column that an element is under, or ''. */
export function columnOf(element: Element): string {
  const cell = around(element, CELLS);
  const table = cell && around(cell, TABLES);
  const headers = table ? headersOf(table).filter((header) => header.matches('th, thead *, [role=columnheader]')) : [];
  const header = cell && !headers.includes(cell) && headers.findLast((each) => linesUp(cell, each));
  return header ? nameOf(header, 'text') : '';
}

/** The cells of a row, with those of its pinned parts and those that reach down into it. */
function cellsOfRow(row: Element): Element[] {
  const cells = partsOfRow(row).flatMap((part) =>
    [...part.querySelectorAll(CELLS)].filter((cell) => around(cell, ROWS) === part),
  );
  let above = row.previousElementSibling;
  for (let span = 2; above && span < LONGEST_SPAN; span++, above = above.previousElementSibling)
    cells.push(...[...above.children].filter((cell) => (cell as HTMLTableCellElement).rowSpan >= span));
  return cells;
}

/** With no markup for cells, a cell is the outermost element that says no more than its text. */
function plainCellOf(holder: Element): Element {
  const text = textOf(holder, NAME_LIMIT);
  return lineageOf(holder, 6).findLast((ancestor) => textOf(ancestor, NAME_LIMIT) === text) ?? holder;
}

/** The cells that are in the row of `mark` and under the header that `title` is in. */
export function cellsAt(mark: Element, title: Element): Element[] {
  const row = around(mark, ROWS);
  const table = row && around(row, TABLES);
  if (row && table) {
    const header = headersOf(table).find((each) => isWithin(title, each));
    if (!header || isWithin(header, row)) return [];
    return cellsOfRow(row).filter((cell) => isRendered(cell) && linesUp(cell, header));
  }
  const [header, marked] = [plainCellOf(title), boxOf(mark)];
  const common = lineageOf(mark, 8).find((ancestor) => isWithin(header, ancestor));
  if (!common || is(common, 'body') || around(title, CELLS)?.closest('table') || boxOf(header).y >= marked.y) return [];
  const middle = marked.y + marked.height / 2;
  const isCell = (element: Element): boolean => {
    const box = boxOf(element);
    const inLine = box.y <= middle && middle <= box.y + box.height;
    return inLine && box.width <= boxOf(header).width * 1.5 + 8 && linesUp(element, header);
  };
  for (let at = parentOf(mark); at && isWithin(at, common); at = parentOf(at)) {
    const cells = [...at.children].filter(isCell);
    if (cells.length > 0) return cells;
  }
  return [];
}
