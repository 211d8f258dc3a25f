import { areaOf, type CssPoint } from '../../base/geometry.js';
import { showsBusy } from '../dom/busy.js';
import { boxOf, hitAt, isRendered, viewport, viewportRect, visiblePart } from '../dom/layout.js';
import { is, isFrame, isText, isWithin, lineageOf, queryAll } from '../dom/tree.js';
import { startObserving } from '../effects/effects.js';
import type { Pane, PointerApi } from '../protocol/pointer.js';
import { elementOf, idOf } from '../targets/handles.js';

const MOST_PANES = 4;
/** In CSS pixels. Anything lower is a line of text or a toolbar. */
const LOWEST_PANE = 60;
const FEWEST_ROWS = 4;
/** Pages overlap, so that no row is passed over. */
const PAGE_SHARE = 0.85;

const pageScroller = (): Element => document.scrollingElement ?? document.documentElement;
const isPage = (element: Element): boolean => element === element.ownerDocument.scrollingElement;

function canScroll(element: Element, horizontal: boolean): boolean {
  const overflows = horizontal
    ? element.scrollWidth > element.clientWidth + 1
    : element.scrollHeight > element.clientHeight + 1;
  if (!overflows) return false;
  const overflow = getComputedStyle(element)[horizontal ? 'overflowX' : 'overflowY'];
  if (isPage(element))
    return overflow !== 'hidden' && getComputedStyle(element.ownerDocument.body).overflow !== 'hidden';
  return (
    /auto|scroll/.test(overflow) &&
    !(is(element, 'body') && getComputedStyle(element.ownerDocument.documentElement).overflow === 'visible')
  );
}

function scrollerAround(element: Element | undefined, horizontal: boolean): Element | undefined {
  return element && lineageOf(element).find((ancestor) => canScroll(ancestor, horizontal));
}

function cutsOff(element: Element): boolean {
  return element.clientHeight >= LOWEST_PANE && /hidden|clip/.test(getComputedStyle(element).overflowY);
}

/** A box with no scroll bar that equal rows fill to its foot. A script may move them when the wheel turns. */
function isWheelList(element: Element): boolean {
  if (!cutsOff(element) || element.matches('html, body')) return false;
  const foot = element.getBoundingClientRect().bottom;
  return [element, ...element.querySelectorAll(':scope > *, :scope > * > *, :scope > * > * > *')].some((holder) => {
    if (holder.childElementCount < FEWEST_ROWS || scrollerAround(holder, false) !== scrollerAround(element, false))
      return false;
    const rows = [...holder.children].slice(0, 100).map((row) => row.getBoundingClientRect());
    const height = rows[1]?.height ?? 0;
    const equal = rows.filter((row) => height > 0 && Math.abs(row.height - height) < 1);
    const stacked = new Set(equal.map(({ top }) => top)).size >= Math.max(FEWEST_ROWS, rows.length - 2);
    return stacked && equal.some(({ bottom }) => bottom > foot - height);
  });
}

/** The wheel turns whatever is under the pointer, so this finds a point of `over` where that is the pane. */
function wheelPoint(pane: Element, over: Element, horizontal: boolean): CssPoint | undefined {
  const whole = over === pageScroller();
  if (!whole && !visiblePart(boxOf(over))) over.scrollIntoView({ block: 'nearest', behavior: 'instant' });
  const area = (whole ? undefined : visiblePart(boxOf(over))) ?? viewportRect();
  const steps = [0.5, 0.25, 0.75, 0.03, 0.9];
  return steps
    .flatMap((down) => steps.map((across) => ({ x: area.x + area.width * across, y: area.y + area.height * down })))
    .find((candidate) => {
      const hit = hitAt(candidate);
      if (!hit || over !== pane) return hit && isWithin(hit, over);
      return !hit.matches('iframe, canvas, select, input') && scrollerAround(hit, horizontal) === pane;
    });
}

function paneOf(pane: Element, over: Element, horizontal: boolean): Pane {
  return {
    node: idOf(pane),
    point: wheelPoint(pane, over, horizontal),
    page: horizontal ? over.clientWidth : over.clientHeight,
    viewport: viewport(),
    takesWheel: over !== pane,
  };
}

/** The nearest thing that scrolls, and what inside it may take the wheel first. */
function scrollersAround(node: number | undefined, horizontal: boolean): { pane: Element; inner?: Element } {
  const page = pageScroller();
  const target = node === undefined ? undefined : elementOf(node);
  if (!target && canScroll(page, horizontal)) return { pane: page };
  const named = target && isFrame(target) ? (target.contentDocument?.scrollingElement ?? target) : target;
  const start = named ?? hitAt({ x: innerWidth / 2, y: innerHeight / 2 });
  const pane = scrollerAround(start, horizontal) ?? page;
  const inside = start ? lineageOf(start).filter((ancestor) => !isWithin(pane, ancestor)) : [];
  return { pane, inner: inside.find((box) => isWheelList(box) || (box === target && cutsOff(box))) };
}

const scroller: PointerApi['scroller'] = ({ node, horizontal }) => {
  const { pane, inner } = scrollersAround(node, horizontal);
  return paneOf(pane, inner ?? pane, horizontal);
};

const searchablePanes: PointerApi['searchablePanes'] = ({ node }) => {
  const around = node === undefined ? undefined : scrollersAround(node, false);
  const named = node === undefined ? undefined : elementOf(node);
  const inside = (named ? [...named.querySelectorAll('*')] : queryAll('*'))
    .filter((box) => box.clientHeight >= LOWEST_PANE && (canScroll(box, false) || isWheelList(box)) && isRendered(box))
    // A list of its own is likelier to hold more than the page around it, and one with a scroll bar is safer to move.
    .map((box) => ({
      box,
      rank: canScroll(box, false) ? Number(isPage(box)) : 2,
      area: areaOf(visiblePart(boxOf(box))),
    }))
    .sort((a, b) => a.rank - b.rank || b.area - a.area)
    .map(({ box }) => box);
  const boxes = around && inside.length === 0 ? [around.inner ?? around.pane] : inside.slice(0, MOST_PANES);
  return boxes.map((box) => ({
    node: idOf(box),
    page: box.clientHeight,
    viewport: viewport(),
    takesWheel: !canScroll(box, false) && !isPage(box),
  }));
};

const scrollPosition: PointerApi['scrollPosition'] = ({ node, by }) => {
  const pane = elementOf(node);
  startObserving();
  if (by) pane.scrollBy({ left: by.x, top: by.y, behavior: 'instant' });
  return {
    x: pane.scrollLeft,
    y: pane.scrollTop,
    maxX: pane.scrollWidth - pane.clientWidth,
    maxY: pane.scrollHeight - pane.clientHeight,
  };
};

function hashOf(text: string): number {
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = (Math.imul(hash, 31) + text.charCodeAt(at)) | 0;
  return hash;
}

const paneState: PointerApi['paneState'] = (node) => {
  const pane = elementOf(node);
  const all = pane.querySelectorAll('*');
  const last = Array.prototype.slice.call(all, -30) as Element[];
  // With no scroll position, the rows themselves tell whether it moved.
  const shift = canScroll(pane, false) || !last[0] ? 0 : boxOf(last[0]).y - boxOf(pane).y;
  return {
    ...scrollPosition({ node }),
    content: `${hashOf(pane.textContent ?? '')} ${Math.round(shift)}`,
    loading: [pane, ...last].some(showsBusy),
  };
};

const scrollPastDrawn: PointerApi['scrollPastDrawn'] = (node) => {
  const pane = elementOf(node);
  const top = isPage(pane) ? 0 : pane.getBoundingClientRect().top;
  const lines = [...pane.querySelectorAll('*')]
    .filter(({ firstChild }) => firstChild && isText(firstChild) && firstChild.data.trim())
    .map((element) => element.getBoundingClientRect().top - top)
    .sort((a, b) => a - b);
  const page = pane.clientHeight * PAGE_SHARE;
  // A long blank stretch may be rows that are yet to be drawn.
  const drawnTo = lines.reduce(
    (reached, line) => (line - reached < page / 2 ? Math.max(reached, line) : reached),
    page,
  );
  scrollPosition({ node, by: { x: 0, y: Math.max(page, drawnTo - (pane.clientHeight - page)) } });
  return paneState(node);
};

export const scrolling = { scroller, searchablePanes, scrollPosition, paneState, scrollPastDrawn };
