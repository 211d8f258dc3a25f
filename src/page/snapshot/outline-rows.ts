import { iconHint } from '../dom/hints.js';
import { isRendered } from '../dom/layout.js';
import { textOf } from '../dom/text.js';
import { lineageOf } from '../dom/tree.js';
import { CELLS } from '../structure/cells.js';
import { ROWS } from '../structure/items.js';
import { labelShown } from './outline-items.js';
import type { Context, Entry, OutlineWriter } from './outline-writer.js';

const HEADERS = 'th:not([scope=row]), [role=columnheader]';
const LONGEST_ROW = 600;
const WIDEST_SPAN = 20;

function cellsOf(row: Element): Element[] {
  const cells = [...row.querySelectorAll(CELLS)].filter((cell) => cell.closest(ROWS) === row && isRendered(cell));
  return cells.sort((a, b) => Number(a.ariaColIndex) - Number(b.ariaColIndex));
}

/** One text for each column, empty ones too. Nothing, if some text lies in no cell. */
function columnsOf(cells: Element[], lines: Entry[], header: boolean): string[] | undefined {
  const held = new Map(cells.map((cell): [Element, Entry[]] => [cell, []]));
  for (const line of lines) {
    const cell = lineageOf(line.element, 20).find((at) => held.has(at));
    if (cell) held.get(cell)?.push(line);
    else if (line.role === 'text') return undefined;
  }
  return [...held].flatMap(([cell, own]) => {
    const labels = own.map((line) => (header && line.role === 'button' ? line.name : labelShown(line)));
    // A label's text is left to its control's line, which may be in another column.
    const label = cells.length > 2 ? cell.querySelector('label') : null;
    if (label?.control && !cell.contains(label.control)) labels.unshift(textOf(label, LONGEST_ROW));
    const said = labels.filter((label, index) => label && !labels.slice(0, index).includes(label)).join(' ');
    const icon = !said && own.length === 0 && iconHint(cell);
    const span = Math.min((cell as HTMLTableCellElement).colSpan ?? 1, WIDEST_SPAN);
    return [icon ? `[${icon}]` : said, ...Array<string>(span - 1).fill('')];
  });
}

/** The row's line has the text of its cells. Its controls follow. */
export function writeRow(writer: OutlineWriter, row: Element, context: Context): void {
  writer.flush();
  const states = row.ariaSelected === 'true' ? ['selected'] : undefined;
  const entry = writer.add(row, context, { role: 'row', name: '', states, addressable: true });
  const inside = writer.nested(row, context);
  if (inside.some((line) => line.role === 'row')) return;
  const cells = cellsOf(row);
  const texts = inside.filter((line) => line.role === 'text');
  entry.header = cells.length > 1 && cells.filter((cell) => cell.matches(HEADERS)).length > cells.length / 2;
  const all = columnsOf(cells, inside, entry.header) ?? texts.map((line) => line.name);
  // A table of one row is there for layout, and has no columns to keep to.
  const columns = row.closest('table')?.rows.length === 1 ? all.filter(Boolean) : all;
  const value = columns
    .slice(0, columns.findLastIndex(Boolean) + 1)
    .join(' | ')
    .replace(/ {2,}/g, ' ')
    .trim();
  if (value.length > LONGEST_ROW) return;
  entry.value = value;
  writer.drop(texts, context);
}
