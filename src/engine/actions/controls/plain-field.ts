import { MASK } from '../../../base/elision.js';
import type { FieldState } from '../../../page/protocol/core.js';
import type { InputDevice } from '../../ports.js';
import { requireAnswering } from '../../session/unresponsive.js';
import { requireReachable } from '../../targets/actionability.js';
import type { Target } from '../../targets/targets.js';
import { mismatch } from '../../verify/final-checks.js';
import type { Act } from '../act.js';
import type { Permit } from '../gate.js';
import { clickWith, DELIVERY_MS } from '../pointing.js';
import { FOCUS_MS, focusLost } from '../pressing.js';
import type { StepResult } from '../step.js';
import { survivesMask } from '../values.js';
import { type Entry, keyPauseOf, type TextField } from './text-entry.js';

/** How long a field is given to catch up once input has stopped arriving. */
export const CATCH_UP_MS = 350;
export const MOVED_ON = 'The page moved on before the field could be read back.';

/** An input or a text area that holds its own text. */
export class PlainField implements TextField {
  takes: TextField['takes'] = 'any';
  protected before!: FieldState;
  /** Nothing if the page went before it could be read. */
  protected after?: FieldState;

  constructor(
    protected readonly act: Act,
    protected readonly target: Target,
    protected readonly entry: Entry,
  ) {}

  /** Clicks the field unless it has the keyboard already, and has the page guard the keys. */
  async take(device: InputDevice, permit: Permit, pasting: boolean): Promise<boolean> {
    this.before = await this.focus(device, permit, pasting);
    return this.before.value === '';
  }

  async confirm(): Promise<void> {
    const now = await this.act.ask(this.target, 'fieldState', undefined);
    if (now.receipt.strayedTo || !now.focused) throw focusLost(this.target, now);
  }

  /** Reads the field until it is right, or until input has stopped reaching it. */
  async landed(): Promise<void> {
    const { act, target, before } = this;
    const progressOf = ({ receipt, value }: FieldState): string => `${receipt.keys} ${receipt.edits} ${value.length}`;
    let progress = progressOf(before);
    let quiet = act.deadline.within(DELIVERY_MS);
    this.after = await act.unlessOvertaken(
      act.deadline.until('the field to take the text', async () => {
        const state = await act.ask(target, 'fieldState', undefined, { prefetch: act.prefetchEffects(target) });
        if (progressOf(state) !== progress) quiet = act.deadline.within(CATCH_UP_MS);
        progress = progressOf(state);
        const arrived = progress !== progressOf(before) || state.value !== before.value;
        return ((arrived && this.isComplete(state)) || quiet.expired) && state;
      }),
    );
  }

  async prove(_device: InputDevice): Promise<StepResult> {
    const { act, target, after } = this;
    if (!after) {
      requireAnswering(act.tab);
      return { target, warnings: [MOVED_ON] };
    }
    const value = this.show(after.value);
    if (!this.holds(after.value))
      throw after.receipt.strayedTo ? focusLost(target, after).with({ verify: { value } }) : mismatch(target, value);
    const check = { target, holds: (held: string) => this.holds(held), show: (held: string) => this.show(held) };
    return { target, value, effect: 'changed', checks: [check] };
  }

  protected get wanted(): string {
    return this.entry.existing === 'append' ? this.before.value + this.entry.text : this.entry.text;
  }

  protected isComplete(state: FieldState): boolean {
    return this.holds(state.value);
  }

  protected holds(value: string): boolean {
    const { entry, wanted } = this;
    if (entry.existing === 'keep') return value.includes(entry.text);
    return this.target.found.field === 'line' && !entry.secret ? survivesMask(wanted, value) : value === wanted;
  }

  protected show(value: string): string {
    if (this.entry.secret && value) return MASK;
    return value.length > 500 ? `${value.slice(0, 500)}…` : value;
  }

  private async focus(device: InputDevice, permit: Permit, pastes: boolean): Promise<FieldState> {
    const { act, target, entry } = this;
    const { node, row, field, role, control, focused, readonly } = target.found;
    const { can } = act.session.driver.input;
    const caret = entry.existing === 'replace' ? 'all' : entry.existing === 'append' ? 'end' : 'keep';
    const pasting = pastes && can.paste ? entry.text.slice(0, 200) : undefined;
    const take = (focus = false): Promise<FieldState | null> =>
      act.ask(target, 'takeKeys', { node, caret, focus, row, pasting });
    const ready = focused || entry.existing === 'keep' || readonly ? await take() : null;
    if (ready) return ready;
    // The debugger's keys go to the page whatever window is in front, so a plain field needs no click to get them.
    const isPlain = field !== 'rich' && role !== 'combobox' && control !== 'editor';
    if (can.typeUnfocused && isPlain && !target.frame.host && !keyPauseOf(act, entry)) {
      await requireReachable(act, target);
      const state = await permit.prepare(() => take(true));
      if (state) return state;
    }
    await clickWith(act, device, target);
    // A field that is shrunk to nothing was clicked by its widget, perhaps between the parts that pass the focus on.
    const isUnseen = isPlain && target.found.box.height <= 3;
    const state = (await act.deadline.within(FOCUS_MS).poll(take)) ?? (isUnseen ? await take(true) : null);
    if (!state) throw focusLost(target, null);
    return state;
  }
}
