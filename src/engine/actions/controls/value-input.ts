import { tolerate } from '../../../base/errors.js';
import type { InputDevice } from '../../ports.js';
import { requireReachable } from '../../targets/actionability.js';
import type { Target } from '../../targets/targets.js';
import type { Act } from '../act.js';
import { DELIVERY_MS } from '../pointing.js';
import type { StepResult } from '../step.js';
import { withKeyboard } from './keyboard-focus.js';
import { MOVED_ON } from './plain-field.js';
import { plainKey } from './text-entry.js';

async function pressAll(act: Act, device: InputDevice, target: Target, keys: string[]): Promise<void> {
  act.allowMore(keys.length * 60);
  for (const key of keys) await (key.length === 1 ? device.type(key) : device.press(plainKey(key)));
  await act.deadline.within(DELIVERY_MS).poll(async () => {
    const receipt = await act.ask(target, 'receipt', undefined);
    return receipt.keys >= keys.length || receipt.strayedTo;
  });
}

/**
 * Sets the browser's own date, time, range or colour input. Real input tries keys first: `step`, or those that spell a
 * date. Their form depends on the browser's language, so a script sets the value where they did not.
 */
export async function setInputValue(
  act: Act,
  target: Target,
  text: string,
  step?: (device: InputDevice) => Promise<unknown>,
): Promise<StepResult> {
  const { node } = target.found;
  const warnings: string[] = [];
  const result = (value?: string): StepResult => ({
    target,
    value,
    warnings,
    checks: [{ target, holds: (held) => held === value }],
  });
  if (act.session.driver.input.can.realPointer) {
    const { value, keys } = await act.ask(target, 'planValue', { node, value: text });
    const send = step ?? (keys && ((device: InputDevice) => pressAll(act, device, target, keys)));
    if (send) {
      const sending = withKeyboard(act, target, text, send).catch(tolerate('focus_lost', 'stale_ref'));
      const held = await act.unlessOvertaken(sending.then(() => target.read(act)));
      if (held === undefined) return { target, warnings: [MOVED_ON] };
      if (held === value) return { ...result(value), effect: 'changed' };
      warnings.push('Keys did not bring it to the value, so a script set it.');
    }
  }
  const permit = await act.input.permit({ input: 'text', target, text });
  await requireReachable(act, target);
  return result(await permit.byScript(target, 'setValue', { node, value: text }));
}
