import { TsaaganError } from '../../base/errors.js';
import type { FieldState } from '../../page/protocol/core.js';
import type { Chord } from '../keys.js';
import { mention } from '../targets/lines.js';
import { focusedTarget, type Target } from '../targets/targets.js';
import { runFinalChecks } from '../verify/final-checks.js';
import type { Act } from './act.js';
import { awaitReceipt, clickWith } from './pointing.js';
import type { StepResult } from './step.js';

export const FOCUS_MS = 700;
const ENTER: Chord = { modifiers: [], key: 'Enter' };

export function focusLost(target: Target, state: FieldState | null): TsaaganError {
  const thief = state?.receipt.strayedTo
    ? ` It went to ${state.receipt.strayedTo}, from which the keys were held back.`
    : '';
  return new TsaaganError(
    'focus_lost',
    `The ${mention(target.found)} ${state ? 'lost' : 'did not take'} the focus.${thief}`,
    'Take a new `snapshot` to see what has it.',
  );
}

/** Presses keys on the target, or wherever the focus is. Each is judged for itself, as the one before may move the focus. */
export async function pressKeys(act: Act, chords: Chord[], target?: Target): Promise<StepResult> {
  let first: Target | undefined;
  for (const [index, chord] of chords.entries()) {
    const focus =
      target && index === 0
        ? { frame: target.frame, target, unreachable: target.source !== 'dom' && target.blind }
        : await focusedTarget(act);
    first ??= focus.target;
    const opaque = focus.unreachable;
    const permit = await act.input.permit({ input: 'keys', target: focus.target, chords: chords.slice(index), opaque });
    await permit.withDevice(async (device) => {
      // Only a click can give the keys to something drawn.
      if (index === 0 && target && target.source !== 'dom' && !act.input.sent) await clickWith(act, device, target);
      const node = index === 0 && target?.source === 'dom' ? target.found.node : undefined;
      // What has just been typed in may have changed by that.
      const meaning = node === undefined || act.input.sent ? undefined : target?.found;
      const place = { frame: focus.frame, document: focus.frame.document };
      const ready = await act.deadline
        .within(FOCUS_MS)
        .poll(async () => (await act.ask(place, 'expectKeys', { node, meaning })).focused);
      if (!ready && target) throw focusLost(target, null);
      if (!ready && !act.session.driver.input.can.typeUnfocused) {
        throw new TsaaganError(
          'focus_lost',
          "The keyboard is in the browser's own controls, not in the page.",
          'Click in the page first, or name a target.',
        );
      }
      await act.unlessOvertaken(device.press(chord));
      if (!focus.unreachable)
        await awaitReceipt(act, place, ({ keys }) => keys > 0, { last: index === chords.length - 1 });
    });
  }
  return { target: first };
}

export function pressEnter(act: Act, target: Target): Promise<StepResult> {
  return pressKeys(act, [ENTER], target);
}

/**
 * Sends a form by `send`, once all that was `entered` is seen to be still there. What entering did is known, so it
 * must not pass for the effect of sending.
 */
export async function submitAfter(
  act: Act,
  entered: StepResult,
  field: Target,
  send: () => Promise<StepResult>,
): Promise<StepResult> {
  await runFinalChecks(act, entered.checks);
  await act.input.pixels?.restart(act.deadline);
  await act.ask(field, 'forgetEffects', undefined);
  const { target } = await send();
  return { ...entered, target: entered.target ?? target, effect: undefined, checks: [] };
}
