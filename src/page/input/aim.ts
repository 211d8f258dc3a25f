import { TsaaganError } from '../../base/errors.js';
import { areaOf, type CssPoint, type CssRect, contains } from '../../base/geometry.js';
import { keepBadgeOff } from '../badge/badge.js';
import { showsBusy } from '../dom/busy.js';
import { boxesOf, boxOf, hitAt, onScreenRect, viewport, viewportRect } from '../dom/layout.js';
import { wasJustRestyled } from '../dom/mutations.js';
import { openSelect } from '../dom/open-select.js';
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
function isInTransition(element: Element, properties: RegExp): boolean {
  return lineageOf(element).some((ancestor) =>
    ancestor.getAnimations().some(({ playState, effect }) => {
      const ends = playState === 'running' && Number.isFinite(Number(effect?.getComputedTiming().endTime));
      const frames = ends ? (effect as KeyframeEffect).getKeyframes() : [];
      return frames.some((frame) => Object.keys(frame).some((name) => properties.test(name)));
    }),
  );
}

function isAnimating(element: Element, properties: RegExp): boolean {
  return lineageOf(element).some(wasJustRestyled) || isInTransition(element, properties);
}

/** While a view transition runs, the page is a picture that takes no input. */
function isInViewTransition(element: Element): boolean {
  return lineageOf(element).some((ancestor) => ancestor.matches(':is(:active-view-transition)'));
}

export function describeCover(hit: Element, target: Element): Found {
  const apart = lineageOf(hit).filter((ancestor) => !isWithin(target, ancestor));
  const cover = controlAround(hit) ?? apart.findLast((layer) => getComputedStyle(layer).position !== 'static') ?? hit;
  return { ...describe(cover), markup: markupHint(cover) };
}

function fits(surface: Element, view: CssRect): boolean {
  const [box] = boxesOf(surface);
  if (!box || box.height > view.height / 2 || box.width > view.width) return true;
  return (
    contains(view, { x: box.x + 1, y: box.y + 1 }) &&
    contains(view, { x: box.x + box.width - 1, y: box.y + box.height - 1 })
  );
}

const viewFor = (realPointer?: boolean): CssRect => (realPointer && window === top ? onScreenRect() : viewportRect());

/** The centre clears a sticky header or a pinned column, and the ends clear whatever reaches over the centre. */
const ALIGNMENTS = [
  ['center', 'nearest'],
  ['end', 'nearest'],
  ['start', 'nearest'],
  ['center', 'center'],
  ['center', 'end'],
  ['center', 'start'],
] as const;

function scrollClear(target: Element, scroll: boolean, view: CssRect): ReturnType<typeof findHitPoint> {
  const surfaces = surfacesOf(target);
  const [surface = target] = surfaces;
  let result = fits(surface, view) || !scroll ? findHitPoint(target, surfaces, view) : {};
  for (const [block, inline] of scroll ? ALIGNMENTS : []) {
    if (result.point) break;
    const before = boxOf(surface);
    surface.scrollIntoView({ block, inline, behavior: 'instant' });
    const after = boxOf(surface);
    if (!result.cover || before.x !== after.x || before.y !== after.y) result = findHitPoint(target, surfaces, view);
  }
  // What seems to be off the screen may be on a second one.
  if (result.point || !scroll || areaOf(view) === areaOf(viewportRect())) return result;
  return findHitPoint(target, surfaces);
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

export const aim: PageApi['aim'] = ({
  node,
  meaning,
  press,
  dragging,
  offset,
  point: fixed,
  scroll = true,
  realPointer,
}) => {
  const target = elementOf(node);
  meetScopesAround(target);
  const inert =
    isControlRole(roleOf(target)) && getComputedStyle(target).pointerEvents === 'none' && roleOf(target) === 'button';
  if (press && isDisabled(target)) return { ready: false, obstacle: 'disabled', passing: true };
  // A list that the browser draws holds the mouse. One that the page styles has the focus within, and stays open.
  if (realPointer) openSelect()?.blur();
  const moving = isAnimating(target, MOVING_PROPERTY);
  let { point, cover } = fixed ? { point: fixed, cover: undefined } : scrollClear(target, scroll, viewFor(realPointer));
  if (point && offset) {
    point = offsetPoint(target, offset);
    cover = hitAt(point);
    if (!cover || !(isWithin(cover, target) || doesJobOf(cover, target))) point = undefined;
  }
  if (point) {
    if (!fixed && (press || isInAnotherRow(target, meaning.row))) requireMeaning(target, meaning);
    guardPress(target, press, dragging);
    keepBadgeOff(point, boxOf(target));
    return { ready: true, point, moving, viewport: viewport() };
  }
  if (cover && inert && isWithin(target, cover)) return { ready: false, obstacle: 'disabled', passing: true };
  const inTransition = isInViewTransition(target) || [target, cover].some((each) => each && isInTransition(each, /./));
  if (!cover || isWithin(target, cover))
    return { ready: false, obstacle: 'not_visible', passing: moving, inTransition };
  return {
    ready: false,
    obstacle: 'covered',
    cover: describeCover(cover, target),
    inTransition,
    passing: moving || isAnimating(cover, /./) || [cover, ...unshadowed(cover, 'children')].slice(0, 5).some(showsBusy),
  };
};

/** Aims at an element that has just been found, if that takes no scrolling and no waiting. */
export function aimEarly(found: Found, input: 'os' | 'cdp'): Prefetched['aim'] {
  const target = elementOf(found.node);
  if (!fits(surfacesOf(target)[0] ?? target, viewFor(input === 'os'))) return undefined;
  const aimed = aim({ node: found.node, meaning: found, press: true, scroll: false, realPointer: input === 'os' });
  if (!aimed.ready) return undefined;
  noteEarlyAim(aimed.point, input);
  return { node: found.node, aim: aimed };
}
