import {
  areaOf,
  type CssPoint,
  type CssRect,
  centreOf,
  contains,
  distance,
  intersection,
  mapPoint,
} from '../../base/geometry.js';
import { fieldKindOf, rawValueOf } from '../dom/fields.js';
import { drawingAreaOf } from '../dom/hidden-input.js';
import { boxesOf, boxOf, documentMapping, hitAt, isRendered, viewportRect } from '../dom/layout.js';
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
import { is, isLive, isWithin, lineageOf, parentOf } from '../dom/tree.js';
import { itemsAround } from '../structure/items.js';
import { textsIn } from '../structure/texts.js';

const GRID = [0.5, 0.3, 0.7, 0.12, 0.88];
const SINGLE_ACTION = /^(button|link|option|menuitem\w*|tab|checkbox|radio|switch)$/;
const MOST_PARTS = 12;

/** A card's picture and its title lead to one place. The links of two rows may share an address and not a job. */
function isSameLink(link: HTMLAnchorElement, target: HTMLAnchorElement): boolean {
  if (link.href !== target.href || /#$|^javascript:/.test(target.href)) return false;
  const isInAnotherItem = itemsAround(target).some(
    ({ element, evidence }) => evidence !== 'likeness' && !isWithin(link, element),
  );
  return !isInAnotherItem && link.getAttribute('onclick') === target.getAttribute('onclick');
}

function labelsOf(element: Element): Element[] {
  return fieldKindOf(element) ? [...((element as HTMLInputElement).labels ?? [])] : [];
}

/** It is there only to give something a size. */
const isSpacer = (control: Element): boolean =>
  control.ariaHidden === 'true' && getComputedStyle(control).pointerEvents === 'none';

/** A placeholder, a drawn tick or a value that lies over a field, inside the widget that the two make up. */
function decorates(hit: Element, field: Element): boolean {
  const widget = lineageOf(field, 4).find((ancestor) => isWithin(hit, ancestor));
  if (!widget || is(widget, 'body') || is(widget, 'form') || getComputedStyle(hit).position === 'fixed') return false;
  const others = [...widget.querySelectorAll(CONTROL_SELECTOR)].filter(
    (control) => control !== field && !isWithin(hit, control) && isRendered(control) && !isSpacer(control),
  );
  // A field that is shrunk to nothing says nothing of the size of its widget.
  const { height } = boxOf(field);
  return others.length === 0 && boxOf(widget).height <= (height > 3 ? Math.max(height, 20) : 50) + 40;
}

/** A field that lies over its own decoration, or unseen over the button that is drawn in its place. */
function isFieldOver(hit: Element, target: Element): boolean {
  if (!hit.matches('input, select, textarea') || !fieldKindOf(hit) || fieldKindOf(target)) return false;
  return (!controlAround(target) || Number(getComputedStyle(hit).opacity) < 0.1) && decorates(target, hit);
}

/** Whether a click that lands on `hit` does what a click on `target` should, and nothing else. */
export function doesJobOf(hit: Element, target: Element): boolean {
  const control = controlAround(hit);
  if (isWithin(hit, target)) {
    // A card's own "Delete" button is not the card.
    const inner = lineageOf(hit).slice(0, lineageOf(hit).indexOf(target));
    const rival = inner.find((element) => isControlRole(ariaRoleOf(element)) || element.hasAttribute('onclick'));
    const wrapped = rival && (rival.getRootNode() as ShadowRoot).host === target;
    if (!rival || wrapped || fieldKindOf(target) === 'list' || is(target, 'select')) return true;
    const shared =
      textOf(rival, NAME_LIMIT) === textOf(target, NAME_LIMIT) && rival.getRootNode() !== target.getRootNode();
    return shared || (wrappedControl(target)?.contains(rival) ?? false);
  }
  if (labelsOf(target).some((label) => isWithin(hit, label) && !(control && isWithin(control, label)))) return true;
  if (control && is(target, 'label')) return target.control === control;
  if (control && is(control, 'a') && is(target, 'a')) return isSameLink(control, target);
  if (drawingAreaOf(target)?.contains(hit)) return !control || isWithin(target, control);
  if (fieldKindOf(target)) return (!control || isWithin(target, control)) && decorates(hit, target);
  if (isFieldOver(hit, target)) return true;
  if (isControlRole(roleOf(target))) return false;
  // A ripple or a highlight over the words of a button is the same button.
  const isBlank = !hit.textContent?.trim() && !hit.closest('svg') && !hit.hasAttribute('onclick');
  if (isBlank && control && control === controlAround(target) && SINGLE_ACTION.test(ariaRoleOf(control))) return true;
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
  const area = drawingAreaOf(target);
  if (area) return [area];
  // A tree's item spans the tree, and may hold its children, but often only its words take a click.
  const title = ariaRoleOf(target) === 'treeitem' && textsIn(target).find(({ kind }) => kind === 'plain')?.holder;
  if (title && title !== target && isRendered(title)) return [title, target];
  if (box.width > 3 && box.height > 3) return [target, ...labels];
  const wrapper = fieldKindOf(target) && parentOf(target);
  return [...labels, ...(wrapper ? [wrapper] : []), target];
}

function gridOver(box: CssRect): CssPoint[] {
  return GRID.flatMap((down) =>
    GRID.map((across) => ({ x: box.x + box.width * across, y: box.y + box.height * down })),
  );
}

/** Along the strokes of a drawing, and on the parts of anything else. In whole pixels, as a real pointer moves. */
function paintedPoints(target: Element): CssPoint[] {
  const parts = [target, ...Array.prototype.slice.call(target.querySelectorAll('*'), 0, MOST_PARTS)] as Element[];
  const points = parts.flatMap((part) => {
    const shape = part as SVGGeometryElement;
    const matrix = 'getPointAtLength' in part && isRendered(part) && shape.getScreenCTM();
    const length = matrix ? shape.getTotalLength() : 0;
    if (!matrix || length === 0) return areaOf(boxOf(part)) > 0 ? centreOf(boxOf(part)) : [];
    const mapping = documentMapping(part.ownerDocument);
    return [...GRID, 0.4, 0.6, 0.2, 0.8].map((share) =>
      mapPoint<'css', 'css'>(mapping, shape.getPointAtLength(length * share).matrixTransform(matrix)),
    );
  });
  return points.flatMap(({ x, y }) =>
    [Math.round, Math.floor, Math.ceil].map((whole) => ({ x: whole(x), y: whole(y) })),
  );
}

/** A point that hits the target, well inside the part that shows; or else what is in the way. */
export function findHitPoint(
  target: Element,
  surfaces: Element[],
  view: CssRect = viewportRect(),
): { point?: CssPoint; cover?: Element } {
  let cover: Element | undefined;
  const hits = (point: CssPoint): boolean => {
    const hit = hitAt(point);
    const good = hit !== undefined && doesJobOf(hit, target);
    if (!good) cover ??= hit;
    return good;
  };
  const painted = (): CssPoint | undefined =>
    paintedPoints(target).find((point) => contains(view, point) && hits(point));
  // The middle of a stroke is surer than wherever a grid happens to touch it.
  const shape = target.localName === 'g' ? (target.firstElementChild ?? target) : target;
  const isStroke =
    'getPointAtLength' in shape && (shape.localName === 'line' || getComputedStyle(shape).fill === 'none');
  const onStroke = isStroke && painted();
  if (onStroke) return { point: onStroke };
  for (const box of surfaces.flatMap(boxesOf)) {
    const shown = intersection(box, view);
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
  const point = surfaces.includes(target) ? painted() : undefined;
  return point ? { point } : { cover };
}

const lettersOf = (text: string | null | undefined): string => text?.replace(/[^\p{L}\p{N}]/gu, '') ?? '';

/** What the first click of two has put in the target's place: a copy, an editor of its text, or a frame around it. */
export function successorAt(hit: Element, target: Element): Element | undefined {
  const text = lettersOf(target.textContent);
  if (fieldKindOf(hit) && text && lettersOf(rawValueOf(hit)) === text) return hit;
  if (isLive(target)) {
    const [box, over] = [boxOf(target), boxOf(hit)];
    const fits = areaOf(intersection(box, over)) > 0.7 * Math.max(areaOf(box), areaOf(over));
    return fits && !controlAround(hit) && !hit.textContent?.trim() ? target : undefined;
  }
  return lineageOf(hit, 6).find(
    (copy) =>
      (text || copy.localName === target.localName) && lettersOf(copy.textContent) === text && doesJobOf(hit, copy),
  );
}
