import type { CssPoint } from '../../base/geometry.js';
import { requireInView } from '../targets/actionability.js';
import type { Target } from '../targets/targets.js';
import type { Act } from './act.js';
import { isBlind, pageWitness } from './pointing.js';

export type Direction = 'up' | 'down' | 'left' | 'right';
export type Distance = { pixels: number } | { pages: number };

export interface ScrollPosition extends CssPoint {
  maxX: number;
  maxY: number;
}

/** How long a wheel turn may take to show, and how long the pane must then rest. */
const STARTING_MS = 600;
const RESTING_MS = 60;

export async function scrollTo(act: Act, target: Target): Promise<void> {
  act.target = target;
  await act.markStart();
  await act.ask(target, 'startObserving', { leaving: false });
  act.scripted = true;
  await requireInView(act, target);
  act.sent = true;
  act.knownEffect = true;
}

/** Whether the thing to scroll draws itself, so that the DOM has no position for it. */
export function scrollsUnseen({ tab }: Act, target: Target | undefined): boolean {
  return target
    ? Boolean(target.drawn) || isBlind(target) || target.found.role === 'canvas'
    : tab.scriptless || tab.top.surface === 'pdf';
}

export function wheelUnseen(
  act: Act,
  target: Target | undefined,
  direction: Direction,
  distance: Distance,
): Promise<void> {
  act.target = target;
  const horizontal = direction === 'left' || direction === 'right';
  return act.session.vision.wheel(act, target, ({ width, height }) => {
    const size = 'pixels' in distance ? distance.pixels : distance.pages * (horizontal ? width : height) * 0.9;
    return { x: 0, y: 0, [horizontal ? 'x' : 'y']: direction === 'up' || direction === 'left' ? -size : size };
  });
}

/** Turns the wheel over the pane. A wheel moves in notches, so what is left of the distance is made up by script. */
export async function scrollBy(
  act: Act,
  target: Target | undefined,
  direction: Direction,
  distance: Distance,
): Promise<ScrollPosition> {
  const place = target ?? { frame: act.tab.top };
  const horizontal = direction === 'left' || direction === 'right';
  const { node, point, page, viewport } = await act.ask(place, 'scroller', { node: target?.found.node, horizontal });
  const axis = horizontal ? 'x' : 'y';
  const along = (amount: number): CssPoint => ({ x: 0, y: 0, [axis]: amount });
  const read = (by?: CssPoint): Promise<ScrollPosition> => act.ask(place, 'scrollPosition', { node, by });
  const size = 'pixels' in distance ? distance.pixels : distance.pages * page * 0.9;
  const start = await read();
  const limit = horizontal ? start.maxX : start.maxY;
  const wanted = start[axis] + Math.round(direction === 'up' || direction === 'left' ? -size : size);
  // Right-to-left and reversed panes count from zero downwards.
  const goal = Math.min(limit, Math.max(start[axis] < 0 ? -limit : 0, wanted));
  let position = start;
  act.target = target;
  await act.markStart();

  if (point && !place.frame.host && Math.abs(goal - start[axis]) >= 1) {
    await act.withDevice(async (device) => {
      await device.moveTo(point, pageWitness(act, viewport));
      const { x, y } = along(goal - start[axis]);
      await device.wheel(x, y);
      let rest = act.deadline.within(STARTING_MS);
      await act.deadline.poll(async () => {
        const now = await read();
        if (now[axis] !== position[axis]) rest = act.deadline.within(RESTING_MS);
        position = now;
        return Math.abs(now[axis] - goal) < 1 || rest.expired;
      });
    });
  }
  if (Math.abs(goal - position[axis]) >= 1 || (goal === start[axis] && wanted < 0)) {
    position = await read(along((goal === start[axis] ? wanted : goal) - position[axis]));
    act.scripted ||= !act.sent;
  }
  act.knownEffect = position[axis] !== start[axis];
  act.sent ||= act.knownEffect;
  if (!act.knownEffect) act.warnings.push(`Nothing moved: it cannot scroll any further ${direction}.`);
  return { x: Math.round(position.x), y: Math.round(position.y), maxX: position.maxX, maxY: position.maxY };
}
