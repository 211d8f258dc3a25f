import type { FieldState } from '../../../page/protocol/core.js';
import type { InputDevice } from '../../ports.js';
import type { Target } from '../../targets/targets.js';
import type { Act } from '../act.js';
import type { Permit } from '../gate.js';
import { focusLost } from '../pressing.js';
import type { StepResult } from '../step.js';
import { PlainField } from './plain-field.js';
import type { TextField } from './text-entry.js';

/** A shell on another machine echoes this late. */
const ECHO_MS = 1000;

/** Lines wrap anywhere, so white space is left out. */
function timesIn(drawn: string, text: string): number {
  return drawn.replace(/\s/g, '').split(text.replace(/\s/g, '')).length - 1;
}

/** For what cannot be read back: says whether the text shows once more than it did in `drawnBefore`. */
export async function reportEcho(act: Act, target: Target, text: string, drawnBefore: string): Promise<StepResult> {
  const shows = await act.unlessOvertaken(
    act.deadline.within(ECHO_MS).poll(async () => {
      const drawn = await act.ask(target, 'drawnText', target.found.node);
      return drawn !== drawnBefore && timesIn(drawn, text) > timesIn(drawnBefore, text);
    }),
  );
  const warning = shows
    ? 'The text went in at the caret and shows there. What else it holds could not be read back.'
    : 'The keys arrived, but the text does not show and cannot be read back. Look before going on.';
  return { target, warnings: [warning], effect: shows ? 'changed' : undefined };
}

/** Takes keys and keeps no text. Nothing is selected first, as every shortcut means something to the program in it. */
export class Terminal extends PlainField {
  override takes: TextField['takes'] = 'keys';
  private drawnBefore = '';

  override async take(device: InputDevice, permit: Permit): Promise<boolean> {
    await super.take(device, permit, false);
    this.drawnBefore = await this.act.ask(this.target, 'drawnText', this.target.found.node);
    return true;
  }

  override async prove(device: InputDevice): Promise<StepResult> {
    const { act, target, after, entry } = this;
    // A field that is only named like a terminal keeps its text.
    if (!after || after.value === entry.text) return super.prove(device);
    if (after.receipt.strayedTo || after.receipt.keys + after.receipt.edits === 0) throw focusLost(target, after);
    return reportEcho(act, target, entry.text, this.drawnBefore);
  }

  protected override isComplete({ receipt }: FieldState): boolean {
    return receipt.keys >= [...this.entry.text].length;
  }
}
