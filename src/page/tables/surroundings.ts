import { isRendered } from '../dom/layout.js';
import { UNREAD_TAGS } from '../dom/text.js';
import { childrenOf, is, isElement, isWithin, lineageOf } from '../dom/tree.js';
import { GRIDS } from './grids.js';
import type { Table } from './table.js';

const MOST_ELEMENTS = 5000;

function holdsAnother(box: Element, root: Element): boolean {
  const isAnother = (grid: Element): boolean =>
    !isWithin(grid, root) &&
    grid.querySelector('th ~ th, [role=columnheader]') !== null &&
    grid.querySelector('td, [role=cell], [role=gridcell]') !== null &&
    isRendered(grid);
  return [box, ...box.querySelectorAll(GRIDS)].some((each) => each.matches(GRIDS) && isAnother(each));
}

/** What stands between two tables goes with the upper one. */
function siblingsOf(inner: Element, way: 'nextElementSibling' | 'previousElementSibling', root: Element): Element[] {
  const boxes: Element[] = [];
  for (let box = inner[way]; box; box = box[way]) {
    if (holdsAnother(box, root)) return way === 'nextElementSibling' ? boxes : [];
    if (!UNREAD_TAGS.has(box.localName)) boxes.push(box);
  }
  return boxes;
}

/** What lies in and around a table, outside its rows, the nearest first. Each has the number of boxes between. */
export function surroundingsOf({ root, rows }: Table): Map<Element, number> {
  const found = new Map<Element, number>();
  // "Load more" may be in a last row of its own.
  const own = new Set(rows.filter((row, index) => index < rows.length - 1 || row.children.length > 1));
  const add = (element: Element, distance: number): void => {
    if (own.has(element) || found.size > MOST_ELEMENTS || UNREAD_TAGS.has(element.localName)) return;
    found.set(element, distance);
    if (!is(element, 'select')) for (const child of childrenOf(element)) if (isElement(child)) add(child, distance);
  };
  add(root, 0);
  let distance = 0;
  for (const inner of lineageOf(root)) {
    if (is(inner, 'body')) break;
    const boxes = [
      ...siblingsOf(inner, 'nextElementSibling', root),
      ...siblingsOf(inner, 'previousElementSibling', root),
    ];
    distance += Number(boxes.length > 0);
    for (const box of boxes) add(box, distance);
  }
  return found;
}
