import {
  type CssPoint,
  type CssRect,
  centreOf,
  compose,
  intersection,
  invert,
  type Mapping,
  type Matrix,
  mapPoint,
  mapRect,
} from '../../base/geometry.js';
import type { Viewport } from '../protocol/core.js';
import { isBadge } from './badge-host.js';
import { frameOf, innerScopeOf, is, isFrame, lineageOf, parentOf } from './tree.js';

const SAME: Mapping<'css', 'css'> = { origin: { x: 0, y: 0 }, scale: 1 };

export function viewport(): Viewport {
  const { innerWidth: width, innerHeight: height, devicePixelRatio: pixelRatio } = window;
  return { width, height, pixelRatio, screenX, screenY, outerWidth, outerHeight, scrollX, scrollY };
}

export function viewportRect(): CssRect {
  return { x: 0, y: 0, width: innerWidth, height: innerHeight };
}

/** The part of the viewport that is on the screen and clear of its panels, as near as a page can tell. */
export function onScreenRect(): CssRect {
  const { availLeft = 0, availTop = 0, availWidth, availHeight } = screen as Screen & Record<string, number>;
  // Each of these is at least the zoom.
  const zoom = Math.min(outerWidth / innerWidth, outerHeight / innerHeight, devicePixelRatio);
  const x = (availLeft - screenX) / zoom;
  const y = innerHeight + (availTop - screenY - outerHeight) / zoom;
  return visiblePart({ x, y, width: availWidth / zoom, height: availHeight / zoom }) ?? viewportRect();
}

/** Kept for one call, which may measure thousands of boxes in a frame. */
const matrices = new Map<Element, Matrix | undefined>();

/** How CSS turns an element, unless it only moves it or changes its size. */
function matrixOf(element: Element): Matrix | undefined {
  if (matrices.has(element)) return matrices.get(element);
  const { a, b, c, d } = lineageOf(element)
    .filter(({ ownerDocument }) => ownerDocument === element.ownerDocument)
    .reduce((inner, ancestor) => {
      const { rotate, scale, transform } = getComputedStyle(ancestor);
      const turned = /^\S+deg$/.test(rotate) ? `rotate(${rotate})` : '';
      const scaled = /^-?\d/.test(scale) ? `scale(${scale.split(' ').slice(0, 2).join()})` : '';
      const own = `${turned} ${scaled} ${transform.startsWith('matrix') ? transform : ''}`.trim();
      return own ? new DOMMatrix(own).multiply(inner) : inner;
    }, new DOMMatrix());
  if (matrices.size === 0) queueMicrotask(() => matrices.clear());
  matrices.set(element, b === 0 && c === 0 && ((a === d && a > 0) || a * d === 0) ? undefined : [a, b, c, d]);
  return matrices.get(element);
}

/** From a frame's own viewport to this runtime's. */
export function frameMapping(frame: Element): Mapping<'css', 'css'> {
  const box = frame.getBoundingClientRect();
  const style = getComputedStyle(frame);
  const { offsetWidth: width, offsetHeight: height } = frame as HTMLElement;
  const matrix = matrixOf(frame);
  const scale = box.width / (matrix ? Math.abs(matrix[0]) * width + Math.abs(matrix[2]) * height : width) || 1;
  const x = frame.clientLeft + Number.parseFloat(style.paddingLeft);
  const y = frame.clientTop + Number.parseFloat(style.paddingTop);
  // However it is turned, its centre is that of its box.
  const origin = matrix
    ? mapPoint<'css', 'css'>({ origin: centreOf(box), scale, matrix }, { x: x - width / 2, y: y - height / 2 })
    : { x: box.x + x * scale, y: box.y + y * scale };
  return compose({ origin, scale, matrix }, documentMapping(frame.ownerDocument));
}

export function documentMapping(owner: Document): Mapping<'css', 'css'> {
  const frame = frameOf(owner);
  return frame ? frameMapping(frame) : SAME;
}

export function boxOf(element: Element): CssRect {
  return mapRect<'css', 'css'>(documentMapping(element.ownerDocument), element.getBoundingClientRect());
}

/** One box for each line that an inline element spans. */
export function boxesOf(element: Element): CssRect[] {
  let boxes = [...element.getClientRects()].filter((box) => box.width > 0 && box.height > 0);
  if (boxes.length === 0) {
    const contents = element.ownerDocument.createRange();
    contents.selectNodeContents(element);
    boxes = [...contents.getClientRects()].filter((box) => box.width > 0 && box.height > 0);
  }
  const mapping = documentMapping(element.ownerDocument);
  return boxes.slice(0, 8).map((box) => mapRect<'css', 'css'>(mapping, box));
}

export function visiblePart(box: CssRect): CssRect | undefined {
  return intersection(box, viewportRect());
}

/** Laid out and not hidden, though it may be scrolled away, covered or transparent. */
export function isRendered(element: Element, options: { opaque?: boolean } = {}): boolean {
  if (!element.checkVisibility({ checkVisibilityCSS: true, checkOpacity: options.opaque })) {
    const boxless = is(element, 'option') || getComputedStyle(element).display === 'contents';
    const parent = boxless && !(element as HTMLElement).hidden && parentOf(element);
    return parent ? isRendered(parent, options) : false;
  }
  const frame = frameOf(element.ownerDocument);
  return !frame || isRendered(frame, options);
}

/** Collapsed to nothing with its overflow cut off, as closed accordions and text for screen readers are. */
export function clipsAll(box: CssRect, style: CSSStyleDeclaration): boolean {
  return (box.width <= 1 || box.height <= 1) && style.overflow !== 'visible' && style.display !== 'inline';
}

/** Follows a hit down through shadow roots and same-origin frames. */
export function deepenHit(element: Element, point: CssPoint): Element {
  let hit = element;
  for (;;) {
    const mapping = isFrame(hit) ? frameMapping(hit) : documentMapping(hit.ownerDocument);
    const local = mapPoint(invert(mapping), point);
    const inner = innerScopeOf(hit)?.elementFromPoint(local.x, local.y);
    if (!inner || inner === hit || (inner.getRootNode() === hit.getRootNode() && !isFrame(hit))) return hit;
    hit = inner;
  }
}

export function hitAt(point: CssPoint): Element | undefined {
  const first = document.elementFromPoint(point.x, point.y);
  const hit = isBadge(first) ? document.elementsFromPoint(point.x, point.y).find((each) => !isBadge(each)) : first;
  return hit ? deepenHit(hit, point) : undefined;
}
