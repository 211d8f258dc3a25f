import { tolerate } from '../../../base/errors.js';
import { type Target, targetOf } from '../../targets/targets.js';
import { mismatch } from '../../verify/final-checks.js';
import type { Act } from '../act.js';
import { click } from '../pointing.js';
import type { StepResult } from '../step.js';
import { notAField } from '../typing.js';

export type Checked = boolean | 'mixed';

const TAKING_MS = 1500;

const stateOf = ({ found }: Target): Checked | undefined => (found.mixed ? 'mixed' : found.checked);

/** The box as it is now, which a re-render may have replaced. One that left with its row is nothing. */
async function current(act: Act, box: Target): Promise<Target | undefined> {
  if (box.current) return box.current(act);
  const found =
    (await act.ask(box, 'inspect', box.found.node).catch(tolerate('stale_ref'))) ??
    (await act
      .ask(box, 'recall', { meaning: box.found, url: box.frame.url, want: 'toggle', heal: true })
      .catch(tolerate('stale_ref', 'ambiguous_target')));
  return found && targetOf(box.frame, found);
}

/** Clicks once, and waits for another state. */
async function advance(act: Act, box: Target): Promise<Target | undefined> {
  await click(act, box);
  let now: Target | undefined = box;
  const changed = act.deadline.within(TAKING_MS).poll(async () => {
    now = await current(act, box);
    return !now || stateOf(now) !== stateOf(box);
  });
  return (await act.unlessOvertaken(changed.then(Boolean))) === undefined ? undefined : now;
}

/** Clicks a box until it has the state. One that is right already is left alone. */
export async function setChecked(act: Act, target: Target, checked: Checked): Promise<StepResult> {
  const { field, role } = target.found;
  if (field !== 'toggle') throw notAField(target, 'a checkbox, a radio button or a switch');
  const value = String(checked);
  if (stateOf(target) === checked) return { target, value, effect: 'none' };
  if (role === 'radio' && checked !== true)
    throw notAField(target, 'something that can be cleared', 'Choose another radio button of its group.');
  const passed = new Set<Checked | undefined>();
  let box: Target | undefined = target;
  while (box && stateOf(box) !== checked) {
    if (passed.has(stateOf(box))) throw mismatch(target, String(stateOf(box)));
    passed.add(stateOf(box));
    box = await advance(act, box);
  }
  if (box?.current) return { target, value, effect: 'changed' };
  return box
    ? { target, value, checks: [{ target: box, holds: (held) => checked === 'mixed' || held === value }] }
    : { target };
}
