import { boxOf, hitAt, viewport, viewportRect, visiblePart } from '../dom/layout.js';
import { is, isFrame, lineageOf } from '../dom/tree.js';
import { startObserving } from '../effects/effects.js';
import type { PageApi } from '../protocol/core.js';
import { elementOf, idOf } from '../targets/handles.js';

function canScroll(element: Element, horizontal: boolean): boolean {
  const overflows = horizontal
    ? element.scrollWidth > element.clientWidth + 1
    : element.scrollHeight > element.clientHeight + 1;
  if (!overflows) return false;
  const overflow = getComputedStyle(element)[horizontal ? 'overflowX' : 'overflowY'];
  if (element === element.ownerDocument.scrollingElement)
    return overflow !== 'hidden' && getComputedStyle(element.ownerDocument.body).overflow !== 'hidden';
  return (
    /auto|scroll/.test(overflow) &&
    !(is(element, 'body') && getComputedStyle(element.ownerDocument.documentElement).overflow === 'visible')
  );
}

function scrollerAround(element: Element | undefined, horizontal: boolean): Element | undefined {
  return element && lineageOf(element).find((ancestor) => canScroll(ancestor, horizontal));
}

/** What should scroll: the pane around the target, the page, or else the pane in the middle of the page. */
export const scroller: PageApi['scroller'] = ({ node, horizontal }) => {
  const page = document.scrollingElement ?? document.documentElement;
  const target = node === undefined ? undefined : elementOf(node);
  const start = target && isFrame(target) ? (target.contentDocument?.scrollingElement ?? target) : target;
  const middle = (): Element | undefined =>
    scrollerAround(hitAt({ x: innerWidth / 2, y: innerHeight / 2 }), horizontal);
  const pane = (start ? scrollerAround(start, horizontal) : canScroll(page, horizontal) ? page : middle()) ?? page;
  if (pane !== page && !visiblePart(boxOf(pane))) pane.scrollIntoView({ block: 'nearest', behavior: 'instant' });

  // The wheel turns whatever is under the pointer, so find a point where that is this pane.
  const area = (pane === page ? undefined : visiblePart(boxOf(pane))) ?? viewportRect();
  const steps = [0.5, 0.25, 0.75, 0.03, 0.9];
  const point = steps
    .flatMap((down) => steps.map((across) => ({ x: area.x + area.width * across, y: area.y + area.height * down })))
    .find((candidate) => {
      const hit = hitAt(candidate);
      return hit && !hit.matches('iframe, canvas, select, input') && scrollerAround(hit, horizontal) === pane;
    });
  return { node: idOf(pane), point, page: horizontal ? pane.clientWidth : pane.clientHeight, viewport: viewport() };
};

export const scrollPosition: PageApi['scrollPosition'] = ({ node, by }) => {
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
