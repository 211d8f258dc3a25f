import { TsaaganError } from '../../base/errors.js';
import { type CssPoint, compose, type Mapping, mapPoint, type ScreenPoint } from '../../base/geometry.js';
import type { Aim, Viewport } from '../../page/protocol/core.js';
import type { Act } from '../actions/act.js';
import type { Frame } from '../session/frame.js';
import { listed } from '../session/refs.js';
import { mention } from './lines.js';
import type { Target } from './targets.js';

/** How long an obstacle is given to go away: one that is on its way out, and one that looks set to stay. */
const PASSING_MS = 600;
const STAYING_MS = 60;
/** An animation that has an end is waited out, up to this long. */
const TRANSITION_MS = 5000;
/** After this long, a target that never comes to rest is hit on the move. */
const STILLNESS_MS = 1200;

/** Real input presses only once the page has seen the pointer on the target, so its aim may be this old. */
const CONFIRMED_AIM_MS = 150;

export interface Actionable {
  /** In the top viewport. */
  point: CssPoint;
  /** Where it was seen, if that was in a picture of the window. */
  onScreen?: ScreenPoint;
  viewport: Viewport;
  moving: boolean;
  /** From the target's frame to the top one. */
  mapping: Mapping<'css', 'css'>;
}

export interface AimOptions {
  press: boolean;
  dragging?: boolean;
  scroll?: boolean;
}

export type Obstacle = Extract<Aim, { ready: false }> & { frame: Frame };

function refusal(target: Target, { obstacle, cover, frame }: Obstacle): TsaaganError {
  const subject = `The ${mention(target.found)}`;
  if (obstacle === 'disabled')
    return new TsaaganError(
      'disabled',
      `${subject} is disabled.`,
      'Do what enables it first, such as filling in the form.',
    );
  if (!cover)
    return new TsaaganError(
      'not_visible',
      `${subject} is hidden, or cannot be scrolled into view.`,
      'Open or hover over what holds it, then try again.',
    );
  return new TsaaganError(
    'covered',
    `${subject} is covered by ${mention(cover)}.`,
    'Close or answer what covers it, then try again.',
    {
      cover: listed(frame.tab.session.refs.mint(frame, cover), cover),
    },
  );
}

/** The aim that came with the finding of the target, if it is the one that is wanted. */
function prefetchedAim(
  act: Act,
  { frame, found, point, offset }: Target,
  { press, dragging }: AimOptions,
): Aim | undefined {
  const earlyAim = frame.takePrefetched('aim', act.session.driver.input.can.realPointer ? CONFIRMED_AIM_MS : undefined);
  return earlyAim?.node === found.node && press && !dragging && !point && !offset ? earlyAim.aim : undefined;
}

/** Scrolls the target in and hit-tests it, in its own frame and in each around it. */
export async function checkActionability(
  act: Act,
  target: Target,
  options: AimOptions,
): Promise<Actionable | Obstacle> {
  const aim =
    prefetchedAim(act, target, options) ??
    (await act.ask(target, 'aim', {
      node: target.found.node,
      meaning: target.found,
      point: target.point,
      offset: target.offset,
      realPointer: act.session.driver.input.can.realPointer,
      ...options,
    }));
  if (!aim.ready) return { ...aim, frame: target.frame };
  let { viewport } = aim;
  let mapping: Mapping<'css', 'css'> = { origin: { x: 0, y: 0 }, scale: 1 };
  for (let { host } = target.frame; host; { host } = host.frame) {
    const placed = await act.ask(host, 'placeFrame', {
      node: host.node,
      point: mapPoint(mapping, aim.point),
      reveal: options.scroll !== false,
    });
    if (placed.cover)
      return { ready: false, obstacle: 'covered', cover: placed.cover, passing: true, frame: host.frame };
    mapping = compose(mapping, placed.mapping);
    viewport = placed.viewport;
  }
  return { point: mapPoint(mapping, aim.point), viewport, moving: aim.moving, mapping };
}

export async function awaitActionable(
  act: Act,
  target: Target,
  options: AimOptions,
  since: number,
): Promise<Actionable> {
  // Some of a stated timeout is kept, so that the failure names the obstacle.
  const patience = act.deadline.within(act.deadline.remainingMs * 0.9);
  let transitionMs = 0;
  return act.deadline.until(`the ${mention(target.found)} to be ready`, async () => {
    const seen = await target.locate(act, options);
    const waitedMs = performance.now() - since;
    if (!('obstacle' in seen)) {
      if (seen.moving) act.deadline.note(`the ${mention(target.found)} is moving`);
      return seen.moving && waitedMs < STILLNESS_MS ? undefined : seen;
    }
    act.deadline.note(`the ${mention(target.found)} is ${seen.obstacle.replace('_', ' ')}`);
    if (seen.inTransition) transitionMs = Math.min(waitedMs + STAYING_MS, TRANSITION_MS);
    const graceMs = seen.passing ? (seen.obstacle === 'not_visible' ? STILLNESS_MS : PASSING_MS) : STAYING_MS;
    const waitsOn = act.call.hasExplicitTimeout || target.expected;
    if (!patience.expired && (waitsOn || waitedMs < transitionMs + graceMs)) return undefined;
    throw refusal(target, seen);
  });
}

/** What is set by script must still be something that a person could reach. */
export async function requireReachable(act: Act, target: Target): Promise<void> {
  await awaitActionable(act, target, { press: true }, performance.now());
}

export async function requireInView(act: Act, target: Target): Promise<void> {
  await awaitActionable(act, target, { press: false }, performance.now());
}
