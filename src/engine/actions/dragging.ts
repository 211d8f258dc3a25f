import { TsaaganError } from '../../base/errors.js';
import { type CssPoint, mapPoint } from '../../base/geometry.js';
import type { DragStart } from '../../page/protocol/pointer.js';
import type { InputDevice } from '../ports.js';
import { requireAnswering } from '../session/unresponsive.js';
import { type Actionable, awaitActionable, requireInView } from '../targets/actionability.js';
import { type Target, targetOf } from '../targets/targets.js';
import type { Act } from './act.js';
import { pointAt, pressOn } from './pointing.js';
import { carryToSlot, provePlacement } from './reordering.js';
import type { StepResult } from './step.js';

export type DropPlace = { target: Target } | { point: CssPoint } | { by: CssPoint };

/** A list may lift an item only once it has been held, and need not show that it has. */
const HOLD_MS = 550;
/** Past any drag threshold, in CSS pixels. */
const LIFTING_MOVE = 12;

const isElement = ({ source, blind, point, offset }: Target): boolean =>
  source === 'dom' && !blind && !point && !offset;

async function beginDrag(act: Act, source: Target, to: DropPlace): Promise<DragStart> {
  if (!isElement(source)) return { isItem: false, reorders: false };
  const other = 'target' in to && isElement(to.target) && to.target.frame === source.frame ? to.target : undefined;
  return act.ask(source, 'beginDrag', { source: source.found.node, destination: other?.found.node });
}

/** Nothing for a target that is out of view or covered. */
async function endOf(act: Act, to: DropPlace, start: CssPoint, scroll: boolean): Promise<CssPoint | undefined> {
  if ('point' in to) return to.point;
  if ('by' in to) return { x: start.x + to.by.x, y: start.y + to.by.y };
  const seen = await to.target.locate(act, { press: false, scroll });
  return 'obstacle' in seen ? undefined : seen.point;
}

function requireInside({ x, y }: CssPoint, { width, height }: { width: number; height: number }): void {
  if (x >= 0 && y >= 0 && x < width && y < height) return;
  const message = `The drag would end outside the viewport, which is ${width} by ${height}.`;
  throw new TsaaganError('bad_usage', message, 'Give a point inside it.');
}

/** A place that does not fit on the screen with the source is scrolled to once the drag is under way. */
async function scrollToEnd(act: Act, device: InputDevice, to: DropPlace, { point }: Actionable): Promise<CssPoint> {
  const end = await endOf(act, to, point, true);
  if (end) return end;
  await device.dragTo(point);
  throw new TsaaganError(
    'missed',
    'The place to drop on could not be reached during the drag.',
    'Scroll until both ends show, then try again.',
  );
}

/** With `holdMs`, holds for just that long before it moves. */
export async function drag(act: Act, source: Target, to: DropPlace, holdMs?: number): Promise<StepResult> {
  const permit = await act.input.permit({ input: 'drag', target: source });
  if ('target' in to) await act.input.permit({ input: 'drag', target: to.target });
  act.allowMore(holdMs ?? 0);
  const reordered = await permit.withDevice(async (device) => {
    if ('target' in to) await requireInView(act, to.target);
    await awaitActionable(act, source, { press: true }, performance.now());
    const { handle, isItem, reorders } = await beginDrag(act, source, to);
    const grip = handle ? targetOf(source.frame, handle) : source;
    // A handle may show only under the pointer.
    if (handle) await pointAt(act, device, source, { press: false });
    const start = await awaitActionable(act, grip, { press: true }, performance.now());
    const planned = await endOf(act, to, start.point, false);
    // A page that takes no script can tell neither its size nor where the pointer is.
    const pictured = act.tab.scriptless ? await act.session.vision.measure(act) : undefined;
    if (planned) requireInside(planned, pictured?.area ?? start.viewport);
    // A press and a release on one element are a click to the page.
    const { box } = grip.found;
    const stays = ({ x, y }: CssPoint): boolean =>
      Math.abs(x - start.point.x) <= box.width / 2 && Math.abs(y - start.point.y) <= box.height / 2;
    if (planned && stays(planned)) await act.input.permit({ input: 'click', target: grip });

    const from = await pressOn(act, device, grip);
    if (holdMs !== undefined) await act.deadline.pause(Math.min(holdMs, act.deadline.remainingMs));
    else if (isItem) await act.deadline.within(HOLD_MS).poll(() => act.ask(source, 'isLifted', undefined));
    const { x, y } = from.point;
    if (!planned) await device.dragTo({ x, y: y + (y > 20 ? -LIFTING_MOVE : LIFTING_MOVE) });
    if (reorders) await carryToSlot(act, device, source, from.mapping);
    else {
      const end = planned ?? (await scrollToEnd(act, device, to, from));
      if (pictured?.toScreen && device.dragToScreen) await device.dragToScreen(mapPoint(pictured.toScreen, end));
      else await device.dragTo(end);
    }
    requireAnswering(act.tab);
    await act.unlessOvertaken(device.buttonUp());
    if (!source.blind)
      act.input.unconfirmed = async (later) => (await later.ask(source, 'receipt', undefined)).presses > 0;
    return reorders;
  });
  return { target: source, ...(reordered && (await provePlacement(act, source))) };
}
