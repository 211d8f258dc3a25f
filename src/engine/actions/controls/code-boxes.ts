import { MASK } from '../../../base/elision.js';
import { TsaaganError, tolerate } from '../../../base/errors.js';
import type { FieldState } from '../../../page/protocol/core.js';
import { mention } from '../../targets/lines.js';
import type { Target } from '../../targets/targets.js';
import { mismatch } from '../../verify/final-checks.js';
import type { Act } from '../act.js';
import { DELIVERY_MS } from '../pointing.js';
import { FOCUS_MS, focusLost } from '../pressing.js';
import type { StepResult } from '../step.js';
import { CATCH_UP_MS, MOVED_ON, PlainField } from './plain-field.js';
import { type Entry, keyPauseOf, plainKey } from './text-entry.js';

/**
 * Enters a code with a box for each character. A page sends the code as soon as every box is full, so the old one is
 * cleared first, and each key waits for the focus that the one before has moved.
 */
export async function enterCode(act: Act, boxes: Target[], entry: Entry): Promise<StepResult> {
  const first = boxes[0] as Target;
  const characters = [...(entry.text.length > boxes.length ? entry.text.replace(/[\s-]/g, '') : entry.text)];
  if (characters.length > boxes.length) {
    const message = `The code has ${characters.length} characters, and there are ${boxes.length} boxes from the ${mention(first.found)} on.`;
    throw new TsaaganError('bad_usage', message, 'Check the code, and name the first box.');
  }
  const code = characters.join('');
  const show = (value: string): string => (entry.secret && value ? MASK : value);
  const permit = await act.input.permit({ input: 'text', target: first, text: code });
  const keyPauseMs = keyPauseOf(act, entry);
  act.allowMore(boxes.length * 500);
  const state = (): Promise<FieldState> => act.ask(first, 'fieldState', undefined);

  return permit.withDevice(async (device) => {
    let movesOn = true;
    const send = async (box: Target, character: string): Promise<void> => {
      const { node } = box.found;
      const taken = await act.deadline
        .within(FOCUS_MS)
        .poll(() => act.ask(box, 'takeKeys', { node, caret: 'all', focus: true, row: '', alone: true }));
      if (!taken) throw focusLost(box, null);
      await (character
        ? device.type(character, { keyPauseMs, secret: entry.secret })
        : device.press(plainKey('Backspace')));
      if (box === boxes.at(-1) && character) return;
      const arrived = await act.deadline.within(DELIVERY_MS).poll(async () => {
        const now = await state();
        return (now.receipt.keys > 0 || now.receipt.strayedTo !== undefined) && now;
      });
      if (!arrived || arrived.receipt.strayedTo) throw focusLost(box, arrived ?? null);
      const took = await act.deadline
        .within(CATCH_UP_MS)
        .poll(async () => Boolean((await state()).value) === Boolean(character));
      if (!took) throw mismatch(first, show((await first.read(act)) ?? ''));
      if (character && movesOn)
        movesOn = Boolean(await act.deadline.within(CATCH_UP_MS).poll(async () => !(await state()).focused));
    };

    await new PlainField(act, first, entry).take(device, permit, false);
    for (const box of boxes.toReversed()) if (box.found.value) await send(box, '');
    for (const [index, character] of characters.entries()) await send(boxes[index] as Target, character);

    const holds = (value: string): boolean => value.toUpperCase() === code.toUpperCase();
    let held: string | undefined;
    const reading = act.deadline.within(DELIVERY_MS).poll(async () => {
      held = await first.read(act).catch(tolerate('stale_ref'));
      return held === undefined || holds(held);
    });
    if (!(await act.unlessOvertaken(reading.then(() => held !== undefined))))
      return { target: first, warnings: [MOVED_ON] };
    if (!holds(held ?? '')) throw mismatch(first, show(held ?? ''));
    return { target: first, value: show(held ?? ''), effect: 'changed', checks: [{ target: first, holds, show }] };
  });
}
