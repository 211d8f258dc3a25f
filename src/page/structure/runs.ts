import { is, isElement } from '../dom/tree.js';
import { kindOf } from './likeness.js';
import { memoised } from './memo.js';
import { textsIn } from './texts.js';

// Items that are more than one element. In a list with no wrappers, an item is a run of siblings around one twin.

type Direction = 'previousSibling' | 'nextSibling';

const GRIDS = '[role=grid], [role=treegrid], [role=table]';
const LONGEST_RUN = 12;
const MOST_SCANNED = 40;

const shapeOf = (node: Node): string => `${kindOf(node)} ${isElement(node) ? node.childElementCount : ''}`;

/** The nodes with text on one side of a twin, nearest first, up to the next twin or the end of the line. */
function beside(twin: Element, direction: Direction, isTwin: (sibling: Element) => boolean): Node[] {
  const nodes: Node[] = [];
  let node = twin[direction];
  for (let step = 0; node && step < LONGEST_RUN; step++, node = node[direction]) {
    if (isElement(node) && (isTwin(node) || is(node, 'hr') || (is(node, 'br') && nodes.length > 0))) break;
    if (isElement(node) && node.matches('table, ul, ol, [role=grid]')) break;
    if (textsIn(node).length > 0) nodes.push(node);
  }
  return nodes;
}

/** Gives the run of each twin. The list's ends show on which side of its twin an item's text stands. */
export function runsAround(twins: Element[], isTwin: (sibling: Element) => boolean): (twin: Element) => Node[] {
  const lengthOn = (direction: Direction): number => {
    const [start, inward] =
      direction === 'previousSibling'
        ? (['firstElementChild', 'nextElementSibling'] as const)
        : (['lastElementChild', 'previousElementSibling'] as const);
    let end = twins[0]?.parentElement?.[start];
    for (let step = 0; end && step < MOST_SCANNED && !isTwin(end); step++) end = end[inward];
    const other = twins.find((twin) => twin !== end);
    if (!end || !other || !isTwin(end)) return 0;
    const [outer, inner] = [beside(end, direction, isTwin), beside(other, direction, isTwin)];
    const differs = outer.findIndex((node, index) => !inner[index] || shapeOf(node) !== shapeOf(inner[index]));
    return differs < 0 ? outer.length : differs;
  };
  const [before, after] = [lengthOn('previousSibling'), lengthOn('nextSibling')];
  return (twin) => [
    ...beside(twin, 'previousSibling', isTwin).slice(0, before).reverse(),
    twin,
    ...beside(twin, 'nextSibling', isTwin).slice(0, after),
  ];
}

const rowsByIndex = memoised((grid: Element): Map<string | null, Element[]> => {
  const rows = new Map<string | null, Element[]>();
  for (const row of grid.querySelectorAll('[role=row][aria-rowindex]'))
    if (row.closest(GRIDS) === grid && !rows.get(row.ariaRowIndex)?.push(row)) rows.set(row.ariaRowIndex, [row]);
  return rows;
});

/** A grid with pinned columns may draw each row in several parts. */
export function partsOfRow(row: Element): Element[] {
  const grid = row.hasAttribute('aria-rowindex') && row.closest(GRIDS);
  return (grid && rowsByIndex(grid).get(row.ariaRowIndex)) || [row];
}
