import {
  type CssPoint,
  type CssRect,
  compose,
  intersection,
  invert,
  type Mapping,
  mapPoint,
  mapRect,
} from '../../base/geometry.js';
import type { Viewport } from '../protocol/core.js';
import { frameOf, innerScopeOf, is, isFrame, parentOf } from './tree.js';

const SAME: Mapping<'css', 'css'> = { origin: { x: 0, y: 0 }, scale: 1 };

export function viewport(): Viewport {
  const { innerWidth: width, innerHeight: height, devicePixelRatio: pixelRatio } = window;
  return { width, height, pixelRatio, screenX, screenY, outerWidth, outerHeight, scrollX, scrollY };
}

export function viewportRect(): CssRect {
  return { x: 0, y: 0, width: innerWidth, height: innerHeight };
}

/** From a frame's own viewport to this runtime's. */
export function frameMapping(frame: Element): Mapping<'css', 'css'> {
  const box = frame.getBoundingClientRect();
  const style = getComputedStyle(frame);
  const scale = box.width / (frame as HTMLElement).offsetWidth || 1;
  const x = box.x + (frame.clientLeft + Number.parseFloat(style.paddingLeft)) * scale;
  const y = box.y + (frame.clientTop + Number.parseFloat(style.paddingTop)) * scale;
  return compose({ origin: { x, y }, scale }, documentMapping(frame.ownerDocument));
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
  const hit = document.elementFromPoint(point.x, point.y);
  return hit ? deepenHit(hit, point) : undefined;
}
