import { type CssPoint, type CssRect, centreOf, distance } from '../../base/geometry.js';
import { fieldKindOf } from '../dom/fields.js';
import { boxesOf, boxOf, hitAt, isRendered, visiblePart } from '../dom/layout.js';
import {
  ariaRoleOf,
  CONTROL_SELECTOR,
  controlAround,
  isControlRole,
  NAME_LIMIT,
  roleOf,
  wrappedControl,
} from '../dom/roles.js';
import { textOf } from '../dom/text.js';
import { is, isWithin, lineageOf, parentOf } from '../dom/tree.js';

const GRID = [0.5, 0.3, 0.7, 0.12, 0.88];

function labelsOf(element: Element): Element[] {
  return fieldKindOf(element) ? [...((element as HTMLInputElement).labels ?? [])] : [];
}

/** A placeholder, a drawn tick or a value that lies over a field, inside the widget that the two make up. */
function decorates(hit: Element, field: Element): boolean {
  const widget = lineageOf(field, 4).find((ancestor) => isWithin(hit, ancestor));
  if (!widget || is(widget, 'body') || is(widget, 'form') || getComputedStyle(hit).position === 'fixed') return false;
  const others = [...widget.querySelectorAll(CONTROL_SELECTOR)].filter(
    (control) => control !== field && isRendered(control),
  );
  return others.length === 0 && boxOf(widget).height <= Math.max(boxOf(field).height, 20) + 40;
}

/** Whether a click that lands on `hit` does what a click on `target` should, and nothing else. */
export function doesJobOf(hit: Element, target: Element): boolean {
  const control = controlAround(hit);
  if (isWithin(hit, target)) {
    // A card's own "Delete" button is not the card.
    const inner = lineageOf(hit).slice(0, lineageOf(hit).indexOf(target));
    const rival = inner.find((element) => isControlRole(ariaRoleOf(element)) || element.hasAttribute('onclick'));
    const wrapped = rival && (rival.getRootNode() as ShadowRoot).host === target;
    if (!rival || wrapped || fieldKindOf(target) === 'list') return true;
    const shared =
      textOf(rival, NAME_LIMIT) === textOf(target, NAME_LIMIT) && rival.getRootNode() !== target.getRootNode();
    return shared || (wrappedControl(target)?.contains(rival) ?? false);
  }
  if (labelsOf(target).some((label) => isWithin(hit, label) && !(control && isWithin(control, label)))) return true;
  if (control && is(target, 'label')) return target.control === control;
  if (control && is(control, 'a') && is(target, 'a'))
    return control.href === target.href && !/#$|^javascript:/.test(target.href);
  if (fieldKindOf(target)) return (!control || isWithin(target, control)) && decorates(hit, target);
  if (isControlRole(roleOf(target))) return false;
  // A caption that lets the pointer through stands for what lies under it.
  const group = parentOf(target);
  const passes = getComputedStyle(target).pointerEvents === 'none';
  return (
    passes &&
    group !== undefined &&
    !is(group, 'body') &&
    (isWithin(hit, parentOf(group) ?? group) || isWithin(target, hit)) &&
    !is(hit, 'body')
  );
}

/** What to point at for an element: itself, and the labels that stand in for a hidden or tiny input. */
export function surfacesOf(target: Element): Element[] {
  const box = boxOf(target);
  const labels = labelsOf(target).filter((label) => isRendered(label));
  if (!isRendered(target)) return labels;
  if (box.width > 3 && box.height > 3) return [target, ...labels];
  const wrapper = fieldKindOf(target) && parentOf(target);
  return [...labels, ...(wrapper ? [wrapper] : []), target];
}

function gridOver(box: CssRect): CssPoint[] {
  return GRID.flatMap((down) =>
    GRID.map((across) => ({ x: box.x + box.width * across, y: box.y + box.height * down })),
  );
}

/** A point that hits the target, well inside the part that shows; or else what is in the way. */
export function findHitPoint(target: Element, surfaces: Element[]): { point?: CssPoint; cover?: Element } {
  let cover: Element | undefined;
  const hits = (point: CssPoint): boolean => {
    const hit = hitAt(point);
    const good = hit !== undefined && doesJobOf(hit, target);
    if (!good) cover ??= hit;
    return good;
  };
  for (const box of surfaces.flatMap(boxesOf)) {
    const shown = visiblePart(box);
    if (!shown) continue;
    if (hits(centreOf(shown))) return { point: centreOf(shown) };
    const clear = gridOver(shown).filter(hits);
    const middle = {
      x: clear.reduce((sum, point) => sum + point.x, 0) / clear.length,
      y: clear.reduce((sum, point) => sum + point.y, 0) / clear.length,
    };
    const [point] = clear.sort((a, b) => distance(a, middle) - distance(b, middle));
    if (point) return { point };
  }
  return { cover };
}
