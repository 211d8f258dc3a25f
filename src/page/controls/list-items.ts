import type { CssRect } from '../../base/geometry.js';
import { boxOf, isRendered } from '../dom/layout.js';
import { labelOf } from '../dom/roles.js';
import { isWithin, lineageOf, parentOf } from '../dom/tree.js';

// Which element is the item that a drag moves, and by which part.

const ITEMS =
  'li, [draggable=true], [aria-roledescription], [role=listitem], [role=option], [role=treeitem], [role=tab]';
const ROWS = 'tr, [role=row]';
const CELLS = 'td, th, [role=gridcell], [role=cell], [role=rowheader], [role=slider], [role=separator]';
const PHRASES = 'span, p, a, b, i, em, strong, small, label, h1, h2, h3, h4, h5, h6, button, img, svg, svg *';
const DRAG_CURSOR = /^(grab|grabbing|move|all-scroll)$/;
const HANDLE_NAME = /\b(drag|reorder|grip|handle)\b/i;
const HANDLE_GLYPHS = /^[⠿⣿☰≡⋮⁝∷:↕⇅=\s]{2,}$|^[⠿⣿☰≡∷↕⇅]$/;
const DEEPEST = 10;
/** In CSS pixels. */
const LARGEST_ICON = 64;

const hasDragCursor = (element: Element): boolean => DRAG_CURSOR.test(getComputedStyle(element).cursor);
const saysSomething = (element: Element): boolean =>
  /[\p{L}\p{N}]/u.test(element.textContent ?? '') || element.matches('img, :has(img)');

/** Of one kind, though a state or a stripe may add a class. */
export function areAlike(a: Element, b: Element): boolean {
  if (a.localName !== b.localName || a.role !== b.role) return false;
  const shared = [...a.classList].filter((name) => b.classList.contains(name)).length;
  return (
    shared * 2 >= Math.min(a.classList.length, b.classList.length) &&
    (shared > 0 || a.matches(`${ITEMS}, ${ROWS}`) || a.classList.length + b.classList.length === 0)
  );
}

function isRepeated(element: Element): boolean {
  return [element.previousElementSibling, element.nextElementSibling].some(
    (other) => other && areAlike(element, other),
  );
}

function itemAround(element: Element): Element | undefined {
  const lineage = lineageOf(element, DEEPEST);
  const candidates = lineage.filter((each) => !each.matches(`${CELLS}, body, html`) && saysSomething(each));
  const isInCell = (each: Element): boolean => parentOf(each)?.matches(`${CELLS}, :is(${CELLS}) *`) === true;
  const isSure = (each: Element): boolean =>
    each.matches(`${ITEMS}, ${ROWS}, [role=columnheader]`) ||
    (isRepeated(each) &&
      (hasDragCursor(each) || (each.classList.length > 0 && !each.matches(PHRASES) && !isInCell(each))));
  const sure = candidates.find(isSure);
  // What is dragged may be wrapped in what is repeated.
  const wrapper = sure && lineageOf(sure, 3).find((each) => isRepeated(each) && each.textContent === sure.textContent);
  return wrapper ?? sure ?? candidates.find(isRepeated);
}

/** What a drag works in itself, whatever list it is in: a slider, a port of a diagram, a shape in a drawing. */
function isToolOfItsOwn(source: Element): boolean {
  const drawing = (source as SVGElement).ownerSVGElement;
  return (
    source.matches('[role=slider], [role=separator], input, canvas') ||
    /crosshair|cell|(col|[ew]+)-resize/.test(getComputedStyle(source).cursor) ||
    (drawing ? boxOf(drawing).height > LARGEST_ICON : false)
  );
}

/** Items of a list stand in a row or a column. The nodes of a diagram are placed freely. */
function isLinedUp(item: Element): boolean {
  if (getComputedStyle(item).position !== 'absolute') return true;
  const box = boxOf(item);
  const others = itemsIn(parentOf(item) ?? item, item).filter((other) => other !== item);
  const touches = ({ x, y, width, height }: CssRect): boolean =>
    (Math.abs(x - box.x) < 2 && Math.abs(y - box.y) < Math.max(height, box.height) * 1.5) ||
    (Math.abs(y - box.y) < 2 && Math.abs(x - box.x) < Math.max(width, box.width) * 1.2);
  return others.length === 0 || others.map(boxOf).some(touches);
}

/** The item that holds each end of a drag. There is a second only if it is of the first one's kind. */
export function itemsOf(source: Element, destination?: Element): [item?: Element, other?: Element] {
  if (isToolOfItsOwn(source)) return [];
  const [first, second] = [itemAround(source), destination && itemAround(destination)];
  if (first && (!isLinedUp(first) || (destination && isWithin(destination, first) && !second))) return [];
  const like = (item: Element | undefined, inner: Element | undefined): Element | undefined =>
    item &&
    inner &&
    lineageOf(inner, DEEPEST).find((each) => areAlike(each, item) && !isWithin(item, each) && !isWithin(each, item));
  const other = like(first, destination);
  if (other && second && (second === other || !isWithin(second, other))) return [first, other];
  // A card that is alone in its column is known by its likeness to the other.
  const item = like(second, source);
  if (item && (!first || isWithin(item, first))) return [item, second];
  return [first, other];
}

/** The one part by which an item is dragged, unless `source` is fit for that itself. */
export function handleOf(item: Element, source: Element): Element | undefined {
  const isHandle = (element: Element): boolean =>
    hasDragCursor(element) ||
    element.matches('[draggable=true], [aria-roledescription]') ||
    HANDLE_NAME.test(labelOf(element)) ||
    HANDLE_GLYPHS.test(element.textContent?.trim() ?? '');
  const inner = lineageOf(source).filter((each) => each !== item && isWithin(each, item));
  if (hasDragCursor(source) || /resize/.test(getComputedStyle(source).cursor) || inner.some(isHandle)) return undefined;
  const parts = [...item.querySelectorAll('*')].slice(0, 200).filter((part) => boxOf(part).width > 0 && isHandle(part));
  // In a tree or a column, the first is the item's own, and the others are those of the items in it.
  return parts.find((part) => !isWithin(source, part) && itemAround(parentOf(part) ?? part) === item);
}

/** Whether the markup or the cursor says that it is meant to be moved within a list. */
export function isDeclared(item: Element): boolean {
  return item.matches(ITEMS) || hasDragCursor(item);
}

/** The items of a list as a reader meets them, which need not be their order in the document. */
export function itemsIn(list: Element, like: Element): Element[] {
  return [...list.children]
    .filter((child) => areAlike(child, like) && isRendered(child) && getComputedStyle(child).position !== 'fixed')
    .map((child) => ({ child, box: boxOf(child) }))
    .sort(({ box: a }, { box: b }) => (Math.abs(a.y - b.y) < Math.min(a.height, b.height) / 2 ? a.x - b.x : a.y - b.y))
    .map(({ child }) => child);
}

export function listsLike(list: Element, root: ParentNode): Element[] {
  // Bare boxes are all alike.
  if (list.matches('div:not([class], [role])')) return [];
  return [...root.querySelectorAll(list.localName)].filter((each) => areAlike(each, list) && boxOf(each).height > 0);
}

/** The other list of a board that `element` is, is in, or stands for, as the heading of a column does. */
export function listNamedBy(element: Element, home: Element): Element | undefined {
  const column = lineageOf(element, DEEPEST).findLast((each) => !isWithin(home, each));
  if (!column || isWithin(element, home)) return undefined;
  const lists = listsLike(home, column.parentNode ?? column).filter((list) => isWithin(list, column));
  const around = lists.findLast((list) => isWithin(element, list));
  const isBoard = lineageOf(home, DEEPEST).some(
    (each) => each.parentNode === column.parentNode && areAlike(each, column),
  );
  return around ?? (isBoard && lists.length === 1 ? lists[0] : undefined);
}
