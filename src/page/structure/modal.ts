import { centreOf } from '../../base/geometry.js';
import { boxOf, hitAt, visiblePart } from '../dom/layout.js';
import { is, isWithin, lineageOf } from '../dom/tree.js';
import { DIALOGS } from './layers.js';

function isBackdrop(element: Element): boolean {
  if (is(element, 'dialog') && element.matches(':modal')) return true;
  const style = getComputedStyle(element);
  if ((style.position !== 'fixed' && style.position !== 'absolute') || Number(style.zIndex) < 0) return false;
  const shown = visiblePart(boxOf(element));
  if (!shown || shown.width * shown.height < innerWidth * innerHeight * 0.9) return false;
  // A clear layer hides nothing from a reader, unless it belongs to a dialog.
  const painted = style.backgroundColor !== 'rgba(0, 0, 0, 0)' && style.opacity !== '0';
  return (
    painted ||
    element.matches(DIALOGS) ||
    element.querySelector(`:scope > :is(${DIALOGS}):not(dialog, .modal)`) !== null
  );
}

/** The layer that lies over the whole viewport, if there is one. */
export function findBackdrop(): Element | undefined {
  const hit = hitAt({ x: 2, y: innerHeight - 20 });
  return hit && lineageOf(hit).find((element) => element.ownerDocument === document && isBackdrop(element));
}

/** Drawn in front of the backdrop, at least at its centre. */
export function showsOver(element: Element, backdrop: Element): boolean {
  if (element === backdrop) return true;
  const shown = visiblePart(boxOf(element));
  const hit = shown && !isWithin(backdrop, element) && hitAt(centreOf(shown));
  return Boolean(hit && isWithin(hit, element));
}

export function isBehind(element: Element, backdrop: Element | undefined): boolean {
  if (!backdrop) return false;
  const mayShow = (ancestor: Element): boolean =>
    ancestor === element || getComputedStyle(ancestor).position !== 'static';
  return !lineageOf(element).some(
    (ancestor) => ancestor === backdrop || (mayShow(ancestor) && showsOver(ancestor, backdrop)),
  );
}
