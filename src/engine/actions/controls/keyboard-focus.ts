import type { InputDevice } from '../../ports.js';
import { requireReachable } from '../../targets/actionability.js';
import type { Target } from '../../targets/targets.js';
import type { Act } from '../act.js';
import { FOCUS_MS, focusLost } from '../pressing.js';

/**
 * Gives the keyboard to a control that a click would change or open, and has the page guard the keys that `use` sends.
 * `text` is what they will enter.
 */
export async function withKeyboard<T>(
  act: Act,
  target: Target,
  text: string,
  use: (device: InputDevice) => Promise<T>,
): Promise<T> {
  const { node } = target.found;
  const permit = await act.input.permit({ input: 'text', target, text });
  return permit.withDevice(async (device) => {
    await requireReachable(act, target);
    const take = (): Promise<unknown> => act.ask(target, 'takeKeys', { node, caret: 'keep', focus: true, row: '' });
    if (!(await permit.prepare(() => act.deadline.within(FOCUS_MS).poll(take)))) throw focusLost(target, null);
    return use(device);
  });
}
