import { type CssPoint, centreOf } from '../../base/geometry.js';
import type { PaneState, ScrollPosition } from '../../page/protocol/pointer.js';
import { requireInView } from '../targets/actionability.js';
import { isOpaque, type Target } from '../targets/targets.js';
import type { Act } from './act.js';
import { moveByPicture, pageObserver, pointAt } from './pointing.js';
import type { StepResult } from './step.js';

export type Direction = 'up' | 'down' | 'left' | 'right';
export type Distance = { pixels: number } | { pages: number };

/** How long a wheel turn may take to show, and how long the pane must then rest. */
const STARTING_MS = 600;
const RESTING_MS = 60;

export async function scrollTo(act: Act, target: Target): Promise<StepResult> {
  const permit = await act.input.permit({ input: 'scroll', target });
  await permit.prepare(() => act.ask(target, 'startObserving', { leaving: false }));
  await permit.byCommand(() => requireInView(act, target), 'script');
  return { target, effect: 'changed' };
}

/** Whether the thing to scroll draws itself, so that the DOM has no position for it. */
export function scrollsUnseen({ tab }: Act, target: Target | undefined): boolean {
  return target ? isOpaque(target) : tab.scriptless || tab.top.surface === 'pdf';
}

/** Turns the wheel over a target or a point, for what only pixels show. */
export async function turnWheel(act: Act, over: Target | CssPoint, by: CssPoint): Promise<void> {
  const permit = await act.input.permit({ input: 'scroll', target: 'found' in over ? over : undefined, opaque: true });
  await permit.withDevice(async (device) => {
    await ('found' in over ? pointAt(act, device, over, { press: false }) : moveByPicture(act, device, over));
    await device.wheel(by.x, by.y);
  });
}

export async function wheelUnseen(
  act: Act,
  target: Target | undefined,
  direction: Direction,
  distance: Distance,
): Promise<StepResult> {
  const area = target?.source === 'dom' ? target.found.box : (await act.session.vision.measure(act)).area;
  const horizontal = direction === 'left' || direction === 'right';
  const size = 'pixels' in distance ? distance.pixels : distance.pages * (horizontal ? area.width : area.height) * 0.9;
  const by = { x: 0, y: 0, [horizontal ? 'x' : 'y']: direction === 'up' || direction === 'left' ? -size : size };
  await turnWheel(act, target ?? centreOf(area), by);
  return { target };
}

/** Turns the wheel over the pane. A wheel moves in notches, so what is left of the distance is made up by script. */
export async function scrollBy(
  act: Act,
  target: Target | undefined,
  direction: Direction,
  distance: Distance,
): Promise<StepResult> {
  const place = target ?? { frame: act.tab.top };
  const horizontal = direction === 'left' || direction === 'right';
  const pane = await act.ask(place, 'scroller', { node: target?.found.node, horizontal });
  const { node, point, page, viewport } = pane;
  const spot = target?.point || target?.offset ? target : undefined;
  const takesWheel = spot !== undefined || pane.takesWheel;
  const axis = horizontal ? 'x' : 'y';
  const along = (amount: number): CssPoint => ({ x: 0, y: 0, [axis]: amount });
  const read = (): Promise<ScrollPosition> => act.ask(place, 'scrollPosition', { node });
  const size = 'pixels' in distance ? distance.pixels : distance.pages * page * 0.9;
  const start = await read();
  const limit = horizontal ? start.maxX : start.maxY;
  const wanted = start[axis] + Math.round(direction === 'up' || direction === 'left' ? -size : size);
  // Right-to-left and reversed panes count from zero downwards.
  const goal = Math.min(limit, Math.max(start[axis] < 0 ? -limit : 0, wanted));
  let position = start;
  const permit = await act.input.permit({ input: 'scroll', target });

  const canMove = Math.abs(goal - start[axis]) >= 1;
  if (spot || (point && !place.frame.host && (canMove || takesWheel))) {
    await permit.withDevice(async (device) => {
      if (spot) await pointAt(act, device, spot, { press: false });
      else if (point) await device.moveTo(point, pageObserver(act, viewport));
      const { x, y } = along((takesWheel ? wanted : goal) - start[axis]);
      await device.wheel(x, y);
      let rest = act.deadline.within(canMove ? STARTING_MS : RESTING_MS);
      const redrawing = act.deadline.within(STARTING_MS);
      let drawn: string | undefined;
      await act.deadline.poll(async () => {
        // A list that a script moves has no position, and gets the notches one by one.
        const { content, loading, ...now }: ScrollPosition & Partial<PaneState> = canMove
          ? await read()
          : await act.ask(place, 'paneState', node);
        if (now[axis] !== position[axis] || content !== drawn) rest = act.deadline.within(RESTING_MS);
        [position, drawn] = [now, content];
        return rest.expired || (canMove ? Math.abs(now[axis] - goal) < 1 : redrawing.expired);
      });
    });
    // Something under the pointer took the wheel, and the page will show what it made of it.
    if (takesWheel && position[axis] === start[axis]) return { target };
  }
  if (Math.abs(goal - position[axis]) >= 1 || (goal === start[axis] && wanted < 0)) {
    const by = along((goal === start[axis] ? wanted : goal) - position[axis]);
    const moves = (now: ScrollPosition): boolean => now[axis] !== start[axis];
    position = (await permit.byScript({ frame: place.frame }, 'scrollPosition', { node, by }, moves)) ?? position;
  }
  const details = { position: { ...position, x: Math.round(position.x), y: Math.round(position.y) } };
  if (position[axis] !== start[axis]) return { target, details, effect: 'changed' };
  return { target, details, effect: 'none', warnings: [`Nothing moved: it cannot scroll any further ${direction}.`] };
}
