import { TsaaganError } from '../../base/errors.js';
import { type CssPoint, contains } from '../../base/geometry.js';
import { showsBusy } from '../dom/busy.js';
import { boxesOf, boxOf, hitAt, viewport, viewportRect } from '../dom/layout.js';
import { wasJustRestyled } from '../dom/mutations.js';
import { controlAround, isControlRole, isDisabled, roleOf } from '../dom/roles.js';
import { meetScopesAround } from '../dom/scopes.js';
import { unshadowed } from '../dom/shadowing.js';
import { isWithin, lineageOf } from '../dom/tree.js';
import type { Found, PageApi, Prefetched } from '../protocol/core.js';
import { describe, elementOf, markupHint } from '../targets/handles.js';
import { doesJobOf, findHitPoint, surfacesOf } from '../targets/hit-test.js';
import { requireMeaning } from '../targets/recall.js';
import { guardPress, isInAnotherRow, noteEarlyAim } from './guard.js';

const MOVING_PROPERTY =
  /^(transform|translate|scale|rotate|left|right|top|bottom|inset|margin|(max|min)?(width|height))/i;

/** An animation with an end is running on the element or around it. */
function isAnimating(element: Element, properties: RegExp): boolean {
  return lineageOf(element).some(
    (ancestor) =>
      wasJustRestyled(ancestor) ||
      ancestor.getAnimations().some(({ playState, effect }) => {
        const ends = playState === 'running' && Number.isFinite(Number(effect?.getComputedTiming().endTime));
        return (
          ends &&
          (effect as KeyframeEffect)
            .getKeyframes()
            .some((frame) => Object.keys(frame).some((name) => properties.test(name)))
        );
      }),
  );
}

export function describeCover(hit: Element, target: Element): Found {
  const apart = lineageOf(hit).filter((ancestor) => !isWithin(target, ancestor));
  const cover = controlAround(hit) ?? apart.findLast((layer) => getComputedStyle(layer).position !== 'static') ?? hit;
  return { ...describe(cover), markup: markupHint(cover) };
}

function fitsViewport(surface: Element): boolean {
  const [box] = boxesOf(surface);
  const view = viewportRect();
  if (!box || box.height > view.height / 2 || box.width > view.width) return true;
  return (
    contains(view, { x: box.x + 1, y: box.y + 1 }) &&
    contains(view, { x: box.x + box.width - 1, y: box.y + box.height - 1 })
  );
}

function scrollClear(target: Element, surfaces: Element[], scroll: boolean): ReturnType<typeof findHitPoint> {
  const [surface = target] = surfaces;
  let result = fitsViewport(surface) || !scroll ? findHitPoint(target, surfaces) : {};
  // The centre clears a sticky header; the two ends clear whatever is fixed over the centre.
  for (const block of scroll ? (['center', 'end', 'start'] as const) : []) {
    if (result.point) break;
    const before = boxOf(surface);
    surface.scrollIntoView({ block, inline: 'nearest', behavior: 'instant' });
    const after = boxOf(surface);
    if (!result.cover || before.x !== after.x || before.y !== after.y) result = findHitPoint(target, surfaces);
  }
  return result;
}

function offsetPoint(target: Element, offset: CssPoint): CssPoint {
  const box = boxOf(target);
  const point = { x: box.x + offset.x, y: box.y + offset.y };
  if (contains(box, point)) return point;
  const size = `${Math.round(box.width)} by ${Math.round(box.height)}`;
  throw new TsaaganError(
    'bad_usage',
    `The offset ${offset.x},${offset.y} is outside the element, which is ${size}.`,
    'Give a smaller one.',
  );
}

export const aim: PageApi['aim'] = ({ node, meaning, press, dragging, offset, point: fixed, scroll = true }) => {
  const target = elementOf(node);
  meetScopesAround(target);
  const inert =
    isControlRole(roleOf(target)) && getComputedStyle(target).pointerEvents === 'none' && roleOf(target) === 'button';
  if (press && isDisabled(target)) return { ready: false, obstacle: 'disabled', passing: true };
  const surfaces = surfacesOf(target);
  const moving = isAnimating(target, MOVING_PROPERTY);
  let { point, cover } = fixed ? { point: fixed, cover: undefined } : scrollClear(target, surfaces, scroll);
  if (point && offset) {
    point = offsetPoint(target, offset);
    cover = hitAt(point);
    if (!cover || !(isWithin(cover, target) || doesJobOf(cover, target))) point = undefined;
  }
  if (point) {
    if (!fixed && (press || isInAnotherRow(target, meaning.row))) requireMeaning(target, meaning);
    guardPress(target, press, dragging);
    return { ready: true, point, moving, viewport: viewport() };
  }
  if (cover && inert && isWithin(target, cover)) return { ready: false, obstacle: 'disabled', passing: true };
  if (!cover || isWithin(target, cover)) return { ready: false, obstacle: 'not_visible', passing: moving };
  return {
    ready: false,
    obstacle: 'covered',
    cover: describeCover(cover, target),
    passing: moving || isAnimating(cover, /./) || [cover, ...unshadowed(cover, 'children')].slice(0, 5).some(showsBusy),
  };
};

/** Aims at an element that has just been found, if that takes no scrolling and no waiting. */
export function aimEarly(found: Found, input: 'os' | 'cdp'): Prefetched['aim'] {
  const target = elementOf(found.node);
  if (!fitsViewport(surfacesOf(target)[0] ?? target)) return undefined;
  const aimed = aim({ node: found.node, meaning: found, press: true, scroll: false });
  if (!aimed.ready) return undefined;
  noteEarlyAim(aimed.point, input);
  return { node: found.node, aim: aimed };
}
