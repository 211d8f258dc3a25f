import type { TableRow } from '../../page/protocol/tables.js';

// A list that scrolls or grows is seen through windows that overlap. Equal rows are told apart by where they lie.

/** A window may have only some of the columns. */
const repeats = ({ cells }: TableRow, taken: TableRow): boolean =>
  Object.keys(cells).every((key) => cells[key] === taken.cells[key]);

/** The place in `window` of the last row of `taken`, or -1. */
function placeOfLast(taken: TableRow[], window: TableRow[], recycles: boolean): number {
  const last = taken.at(-1) as TableRow;
  const distance = (row: TableRow): number => Math.abs(row.top - last.top) + Math.abs(row.left - last.left);
  const fits = (at: number): boolean =>
    [1, 2, 3].every((back) => {
      const [before, earlier] = [window[at - back], taken.at(-1 - back)];
      return !before || !earlier || repeats(before, earlier);
    });
  const equal = window.flatMap((row, at) => (repeats(row, last) ? [{ row, at }] : []));
  const isSameNode = (row: TableRow): boolean => !recycles && row.node === last.node;
  const known =
    equal.find(({ row }) => isSameNode(row)) ??
    equal.filter(({ row, at }) => distance(row) <= 1 || fits(at)).sort((a, b) => distance(a.row) - distance(b.row))[0];
  if (known) return known.at;
  // A time or a price in the row has changed since.
  const keepsMost = ({ cells }: TableRow): boolean =>
    Object.keys(cells).filter((key) => cells[key] === last.cells[key]).length >= Object.keys(cells).length / 2;
  return window.findIndex((row) => (distance(row) <= 1 || isSameNode(row)) && keepsMost(row));
}

/**
 * The rows of `window` that follow those already taken, or nothing if it cannot be told that none lies between. A
 * grid keeps its focused and its pinned rows drawn wherever it is scrolled, so a jump in the index ends the run,
 * unless the rows touch or `skipsGaps` says that there is nothing to wait for.
 */
export function rowsAfter(
  taken: TableRow[],
  window: TableRow[],
  options: { recycles: boolean; skipsGaps?: boolean },
): TableRow[] | undefined {
  let last = taken.at(-1);
  if (window.length > 0 && window.every(({ index }) => index !== undefined) && (!last || last.index !== undefined)) {
    const run: TableRow[] = [];
    for (const row of window.filter(({ index = 0 }) => index > (last?.index ?? -1))) {
      const gap = last ? row.top - last.top - last.height : 0;
      const isNext =
        row.index === (last?.index ?? 0) + 1 || (options.skipsGaps ? gap > -2 : Math.abs(gap) < 2 && !options.recycles);
      if (last && !isNext) break;
      run.push(row);
      last = row;
    }
    return run.length > 0 || window.some(({ index }) => index === last?.index) ? run : undefined;
  }
  if (!last) return window;
  const at = placeOfLast(taken, window, options.recycles);
  if (at >= 0) return window.slice(at + 1);
  const { top, height } = last;
  return window[0] && Math.abs(window[0].top - top - height) <= 1 ? window : undefined;
}

/** Two windows at one height, with the columns of both. A row that only one has drawn is left for later. */
export function joinColumns(left: TableRow[], right: TableRow[]): TableRow[] {
  const placeOf = ({ index, top }: TableRow): number => index ?? top;
  const others = new Map(right.map((row) => [placeOf(row), row]));
  return left.flatMap((row) => {
    const other = others.get(placeOf(row));
    const links = (row.links ?? other?.links) && { ...row.links, ...other?.links };
    return other ? [{ ...row, cells: { ...row.cells, ...other.cells }, links }] : [];
  });
}
