import { UNDRAWN_LINES } from '../../../base/elision.js';
import type { ControlsApi } from '../../../page/protocol/controls.js';
import type { FieldState } from '../../../page/protocol/core.js';
import type { Chord } from '../../keys.js';
import type { InputDevice } from '../../ports.js';
import type { Target } from '../../targets/targets.js';
import { mismatch } from '../../verify/final-checks.js';
import type { Act } from '../act.js';
import type { Permit } from '../gate.js';
import { DELIVERY_MS } from '../pointing.js';
import { focusLost } from '../pressing.js';
import type { StepResult } from '../step.js';
import { survivesEditor } from '../values.js';
import { CATCH_UP_MS, PlainField } from './plain-field.js';
import { reportEcho } from './terminal.js';
import { plainKey, selectAllKey, type TextField } from './text-entry.js';

type Selected = ReturnType<ControlsApi['selectedText']>;

/** Presses keys in a field whose keys the page counts, and gives what is selected once they have all arrived. */
export async function selectionAfter(
  act: Act,
  device: InputDevice,
  target: Target,
  chords: Chord[],
): Promise<Selected> {
  const { keys } = await act.ask(target, 'receipt', undefined);
  for (const chord of chords) await device.press(chord);
  const arrived = await act.deadline.within(DELIVERY_MS).poll(async () => {
    const receipt = await act.ask(target, 'receipt', undefined);
    return receipt.keys >= keys + chords.length;
  });
  if (!arrived) throw focusLost(target, await act.ask(target, 'fieldState', undefined));
  return act.ask(target, 'selectedText', undefined);
}

/** Whether the DOM holds less than the whole text of a field whose value reads as `value`. */
export function isPartlyDrawn({ found }: Target, value: string): boolean {
  return found.control === 'editor' || value.includes(UNDRAWN_LINES);
}

const withoutEmptyLines = (text: string): string => text.replace(/\n+/g, '\n');

/** A field with a model of its own. What it does not draw is read by selecting all, as a person would copy it. */
export class Editor extends PlainField {
  override takes: TextField['takes'] = 'editor';
  private drawnBefore = '';
  private wasReadable = false;

  override async take(device: InputDevice, permit: Permit, pasting: boolean): Promise<boolean> {
    const { act, target, entry } = this;
    const isEmpty = await super.take(device, permit, pasting);
    const { block, value } = this.before;
    const hidden = target.found.control === 'editor';
    if (hidden) this.drawnBefore = await act.ask(target, 'drawnText', target.found.node);
    if (entry.existing === 'keep' || (entry.existing === 'append' && !isPartlyDrawn(target, value))) return false;
    // In an empty block, the key would select all the other blocks.
    if (block && isEmpty) return true;
    if (!hidden && entry.existing === 'replace') {
      await device.press(selectAllKey());
      // Pasted over a selection, an address would link it, and lines would become new blocks beside it.
      const keepsSelected = /^\S+:\/\/\S+$|^www\.\S+$/.test(entry.text) || (block && entry.text.includes('\n'));
      if (keepsSelected && !isEmpty) await device.press(plainKey('Backspace'));
      return isEmpty;
    }
    const { text, copied } = await selectionAfter(act, device, target, [selectAllKey()]);
    this.wasReadable = text !== null;
    // The browser pastes nothing into an EditContext, so one whose page knows no clipboard needs keys.
    if (hidden && target.found.field === 'rich' && !copied && !/[\n\t]/.test(entry.text)) this.takes = 'keys';
    if (entry.existing === 'append') await selectionAfter(act, device, target, [plainKey('ArrowRight')]);
    this.before = { ...(await act.ask(target, 'fieldState', undefined)), value: text ?? '' };
    return false;
  }

  override async prove(device: InputDevice): Promise<StepResult> {
    const { act, target, entry, after } = this;
    if (!after || after.receipt.strayedTo) return super.prove(device);
    const hidden = target.found.control === 'editor';
    // Selecting all would take the caret from where the caller has put it.
    if (hidden && entry.existing === 'keep') return reportEcho(act, target, entry.text, this.drawnBefore);
    const whole = isPartlyDrawn(target, after.value) && entry.existing !== 'keep' ? await this.readWhole(device) : null;
    if (whole === null && hidden) return reportEcho(act, target, entry.text, this.drawnBefore);
    if (whole !== null && !this.holds(whole)) throw mismatch(target, this.show(whole));
    if (whole !== null) return { target, value: whole.trim() && this.show(whole), effect: 'changed' };

    const result = await super.prove(device);
    const warnings = after.value.includes(UNDRAWN_LINES)
      ? ['The editor draws only part of its text, so only that part was read back.']
      : entry.existing === 'keep' || survivesEditor(this.wanted, after.value)
        ? []
        : ['The editor made a paragraph of each line, and left out the empty lines.'];
    // Pasted lines may have become blocks of their own, which the field no longer holds.
    return { ...result, warnings, checks: after.block ? [] : result.checks };
  }

  protected override isComplete(state: FieldState): boolean {
    return this.target.found.control === 'editor' ? state.pastes > this.before.pastes : this.holds(state.value);
  }

  protected override holds(value: string): boolean {
    if (this.entry.existing === 'keep') return withoutEmptyLines(value).includes(withoutEmptyLines(this.entry.text));
    const isProse = this.target.found.control !== 'editor';
    return survivesEditor(this.wanted, value) || (isProse && survivesEditor(withoutEmptyLines(this.wanted), value));
  }

  /** Null if the editor will not tell. It leaves the caret at the end. */
  private async readWhole(device: InputDevice): Promise<string | null> {
    const { act, target } = this;
    let whole: string | null = null;
    await act.deadline.within(CATCH_UP_MS).poll(async () => {
      const { text } = await selectionAfter(act, device, target, [selectAllKey()]);
      whole = text ?? (this.wasReadable ? '' : null);
      // An edit that is still on its way must not find everything selected.
      if (text && this.takes === 'editor') await selectionAfter(act, device, target, [plainKey('ArrowRight')]);
      return whole !== null && this.holds(whole);
    });
    return whole;
  }
}
