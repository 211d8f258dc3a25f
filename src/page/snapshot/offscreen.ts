import type { CssRect } from '../../base/geometry.js';
import { lineageOf } from '../dom/tree.js';

/**
 * Laid out where no scrolling leads: before the start of the page, or past the edge of the window in a part that is
 * `fixed` to it. Menus and drawers wait there until they are opened.
 */
export function isOffscreen(element: Element, box: CssRect, style: CSSStyleDeclaration, fixed: boolean): boolean {
  if (box.width === 0 || box.height === 0) return false;
  const [right, bottom] = [box.x + box.width, box.y + box.height];
  if (right > 0 && bottom > 0 && !(fixed && (box.x >= innerWidth || box.y >= innerHeight))) return false;
  if (!fixed && style.position === 'static' && style.transform === 'none') return false;
  const lineage = lineageOf(element);
  if (lineage.some((at) => at.getAnimations().length > 0)) return false;
  const scrolled = (side: 'scrollLeft' | 'scrollTop'): number => lineage.reduce((sum, at) => sum + at[side], 0);
  return (
    fixed || bottom + scrolled('scrollTop') <= 0 || (style.direction === 'ltr' && right + scrolled('scrollLeft') <= 0)
  );
}

/** What lies in it can be scrolled into view. */
export function scrolls(element: Element, style: CSSStyleDeclaration): boolean {
  return (
    style.overflow !== 'visible' &&
    (element.scrollHeight > element.clientHeight || element.scrollWidth > element.clientWidth)
  );
}
