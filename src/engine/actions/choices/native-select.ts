import type { Choice, SelectPlan } from '../../../page/protocol/choices.js';
import { primaryModifier } from '../../keys.js';
import { requireReachable } from '../../targets/actionability.js';
import { type Target, targetOf } from '../../targets/targets.js';
import type { Act } from '../act.js';
import type { Permit } from '../gate.js';
import { awaitReceipt, clickWith } from '../pointing.js';
import type { StepResult } from '../step.js';

/** Says whether real input was tried. */
async function sendRealInput(
  act: Act,
  permit: Permit,
  target: Target,
  choice: Choice,
  plan: SelectPlan,
): Promise<boolean> {
  const { keys, options } = plan;
  if (!act.session.driver.input.can.realPointer || !(keys ?? options)) return false;
  return permit.withDevice(async (device) => {
    for (const [index, option] of (options ?? []).entries()) {
      const modifiers = index > 0 ? [primaryModifier()] : [];
      await clickWith(act, device, targetOf(target.frame, option), { button: 'left', count: 1, modifiers });
    }
    if (keys === undefined) return true;
    if (!(await permit.prepare(() => act.ask(target, 'awaitSelectKeys', choice, { subject: target.found }))))
      return false;
    await act.unlessOvertaken(device.type(keys));
    await awaitReceipt(act, target, (receipt) => receipt.keys >= [...keys].length || receipt.edits >= [...keys].length);
    return true;
  });
}

/** Sets a `<select>` by real input where there is any and it leads there, and otherwise by script. */
export async function setSelect(act: Act, target: Target, wanted: string[], by: Choice['by']): Promise<StepResult> {
  const choice = { node: target.found.node, wanted, by };
  const permit = await act.input.permit({ input: 'choice', target });
  await requireReachable(act, target);
  const plan = await act.ask(target, 'planSelect', choice);
  const done = { target, value: plan.labels, checks: [{ target, holds: (value: string) => value === plan.labels }] };
  if (plan.holds) return { ...done, effect: 'none' };
  if (await sendRealInput(act, permit, target, choice, plan)) {
    const arrived = await act.unlessOvertaken(act.ask(target, 'selectArrived', choice));
    if (arrived !== false) return { ...done, effect: 'changed' };
  }
  await permit.byScript(target, 'chooseOptions', choice);
  return done;
}
