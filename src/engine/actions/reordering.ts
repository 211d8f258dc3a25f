import { TsaaganError } from '../../base/errors.js';
import { type CssPoint, distance, type Mapping, mapPoint } from '../../base/geometry.js';
import type { DropSlot, Placement } from '../../page/protocol/pointer.js';
import type { InputDevice } from '../ports.js';
import { mention } from '../targets/lines.js';
import type { Target } from '../targets/targets.js';
import type { Act } from './act.js';
import type { StepResult } from './step.js';

/** For steering the item to its place, and for one animation of the list. */
const STEERING_MS = 5000;
const ANIMATION_MS = 800;
/** A list may ignore the pointer for this long after it has moved an item, or before it first does. */
const DWELL_MS = 300;
/** As a share of an item. */
const CORRECTION = 0.25;
const MOST_CORRECTIONS = 6;
/** How long the new order may take to show after the drop. */
const LANDING_MS = 1500;

/** Moves the held item until the list makes room for it at the other's place, or shows nothing of the kind. */
export async function carryToSlot(
  act: Act,
  device: InputDevice,
  source: Target,
  mapping: Mapping<'css', 'css'>,
): Promise<void> {
  const read = (): Promise<DropSlot> => act.ask(source, 'dropSlot', undefined);
  const steering = act.deadline.within(Math.min(STEERING_MS, act.deadline.remainingMs * 0.7));
  let slot = await read();
  let corrections = 0;
  let dwell: typeof steering | undefined;
  for (let move = 0; !steering.expired; move++) {
    const { point, step } = slot;
    // A list hears only of moves, so no two go to one point.
    const aim = (axis: 'x' | 'y'): number => point[axis] + step[axis] * CORRECTION * corrections + (move % 2);
    const goal: CssPoint = { x: aim('x'), y: aim('y') };
    await device.dragTo(mapPoint(mapping, goal));
    dwell ??= act.deadline.within(DWELL_MS);
    await steering.within(ANIMATION_MS).poll(async () => {
      slot = await read();
      return !slot.moving;
    });
    // Near an edge, the list scrolls by itself.
    if (distance(slot.point, point) > 2) dwell = undefined;
    else if (slot.offBy === 0 && move > 0) return;
    else if (dwell.expired) {
      if (!slot.offBy || Math.abs(corrections) >= MOST_CORRECTIONS) return;
      act.deadline.note(`the list made room ${slot.offBy} place(s) off`);
      corrections -= Math.sign(slot.offBy);
      dwell = undefined;
    }
  }
}

/** Fails unless the dropped item has taken the other's place, or the page made something else of the drop. */
export async function provePlacement(act: Act, source: Target): Promise<StepResult> {
  let latest: Placement | undefined;
  const landing = act.deadline.within(LANDING_MS).poll(async () => {
    const earlier = latest;
    latest = await act.ask(source, 'placement', undefined);
    const isSteady = !latest.moving && latest.outcome === earlier?.outcome;
    return isSteady && (latest.outcome === 'placed' || (latest.outcome === 'absorbed' && !latest.declared));
  });
  if (!(await act.unlessOvertaken(landing.then(() => true))) || !latest) return {};
  const { outcome, declared, order } = latest;
  if (outcome === 'placed') return { effect: 'changed', details: { order } };
  const { expectText, expectGone, expectUrl } = act.call.args;
  const meansOtherwise = (expectText ?? expectGone ?? expectUrl) !== undefined;
  if (outcome === 'absorbed' || (outcome === 'unmoved' && (meansOtherwise || !declared))) {
    const warnings = outcome === 'unmoved' && !meansOtherwise ? ['The order is unchanged.'] : [];
    return { warnings, details: declared ? { order } : {} };
  }
  const [what, hint] =
    outcome === 'unmoved'
      ? [
          'did not move',
          'It may need a longer hold=MS, or its handle as `from`. If the drop is not meant to reorder, add expectText=.',
        ]
      : ['landed in another place', 'See `order`. The list may not allow that place, or may sort itself.'];
  throw new TsaaganError('missed', `The ${mention(source.found)} ${what}.`, hint, { order });
}
