import { hasCode, TsaaganError } from '../../../base/errors.js';
import type { ListOption, ListState } from '../../../page/protocol/choices.js';
import type { Found, NodeId } from '../../../page/protocol/core.js';
import { primaryModifier } from '../../keys.js';
import { listed } from '../../session/refs.js';
import { mention } from '../../targets/lines.js';
import type { Target } from '../../targets/targets.js';
import { mismatch } from '../../verify/final-checks.js';
import type { Act } from '../act.js';
import { click } from '../pointing.js';
import type { StepResult } from '../step.js';
import { ListPopup } from './list-popup.js';
import { isSameLabel, labelsShown, showsLabel } from './shown-choice.js';

const TAKING_MS = 1500;
/** Between the levels of a cascade, as in "Asia > Japan". */
export const LEVEL_MARK = /\s+[>/›»]\s+/;

/** Chooses in a list that is not a `<select>`, and reads the choice back. */
class Choosing {
  private readonly popup: ListPopup;
  /** The label of each option that was wanted, which may say more than the caller did. */
  private readonly labels = new Map<string, string>();
  private readonly offered = new Set<string>();
  private multiple = false;
  private before!: ListState;
  /** The last that was seen of its options. */
  private latest?: ListState;
  private begun = 0;

  constructor(
    private readonly act: Act,
    private readonly list: Target,
    private readonly wanted: string[],
    private readonly exact: boolean,
  ) {
    this.popup = new ListPopup(act, list);
  }

  private note(state: ListState): ListState {
    for (const label of state.offered) this.offered.add(label);
    this.multiple ||= state.multiple;
    if (state.popup !== 'closed') this.latest = state;
    return state;
  }

  private namesOf(wanted: string): string[] {
    return [wanted, this.labels.get(wanted) ?? wanted, wanted.split(LEVEL_MARK).at(-1) ?? wanted];
  }

  private shows({ shown }: ListState, wanted: string): boolean {
    return this.namesOf(wanted).some((name) => showsLabel(shown, name, [...this.offered]));
  }

  private isWanted(label: string): boolean {
    return this.wanted.some((wanted) =>
      this.namesOf(wanted).some((name) => showsLabel([label], name, [...this.offered])),
    );
  }

  private async refuse(wanted: string, state: ListState): Promise<never> {
    const offered = [...new Set(state.offered)].map((label) => JSON.stringify(label)).join(', ');
    const candidates = state.matches.map((found) => listed(this.popup.target(found).ref, found));
    if (candidates.length > 1)
      throw new TsaaganError(
        'ambiguous_target',
        `Several options are ${JSON.stringify(wanted)}.`,
        'Click one by its ref.',
        { candidates },
      );
    await this.popup.undoSearch();
    if (this.act.input.sent) await this.popup.close(false);
    const hint = offered ? `It offers ${offered}.` : 'It showed no options. Look with `snapshot`.';
    throw new TsaaganError(
      'not_found',
      `The ${mention(this.list.found)} has no option ${JSON.stringify(wanted)}.`,
      hint,
    );
  }

  /** Opens each level of a cascade but the last, and gives the option in that. */
  private async descend(levels: string[]): Promise<ListState> {
    const opened: NodeId[] = [];
    for (const [index, level] of levels.entries()) {
      const state = await this.popup.until(index && TAKING_MS, ({ matches }) => matches.length > 0, level, opened);
      // The deepest column comes last.
      const option = state.matches.at(-1);
      if (!option || index === levels.length - 1) return { ...state, matches: option ? [option] : [] };
      await click(this.act, this.popup.target(option));
      opened.push(option.node);
    }
    throw new Error('A cascade has at least one level.');
  }

  private async locate(wanted: string): Promise<ListOption> {
    const opened = this.note(await this.popup.open(wanted));
    const levels = wanted.split(LEVEL_MARK);
    const cascades =
      levels.length > 1 && opened.matches.length === 0 && (await this.popup.read(levels[0])).matches.length > 0;
    const state = this.note(await (cascades ? this.descend(levels) : this.popup.find(wanted, opened)));
    const [option, other] = state.matches;
    if (!option || other) return this.refuse(wanted, state);
    this.labels.set(wanted, option.name.replace(/…$/, ''));
    return option;
  }

  /** Gives the state once the list shows the choice, by its display or by the option itself. */
  private async pick(wanted: string, adding: boolean): Promise<ListState> {
    let option = await this.locate(wanted);
    const { popup, act } = this;
    // A click on the chosen option may clear it. In a list of one choice, `selected` may mean only that it is lit.
    const { multiple, before } = this;
    if (option.selected && (option.ticked || multiple || before.popup === 'inline' || this.shows(before, wanted)))
      return popup.read(wanted);
    const options = { button: 'left' as const, count: 1 as const, modifiers: adding ? [primaryModifier()] : [] };
    // A list that was still drawing has refused before any press, so it is safe to look again.
    await click(act, popup.target(option), options).catch(async (error: unknown) => {
      if (!hasCode(error, 'stale_ref', 'not_visible')) throw error;
      option = await this.locate(wanted);
      return click(act, popup.target(option), options);
    });
    const isTaken = (state: ListState): boolean =>
      (this.shows(state, wanted) && (state.popup !== 'open' || state.searchBox?.value !== wanted)) ||
      state.matches.some(({ selected, ticked }) => selected && (this.multiple || (ticked && state.popup === 'open')));
    return this.note(await popup.until(TAKING_MS, isTaken, wanted));
  }

  /** Clears whatever is chosen and was not asked for, by its chip or by its option. */
  private async dropOthers(): Promise<void> {
    const { popup, act } = this;
    const extraChip = (state: ListState): Found | undefined =>
      state.chips.find(({ label }) => !this.isWanted(label))?.remover;
    const extraOption = (state: ListState): Found | undefined =>
      state.selected.find(({ name }) => !this.isWanted(name));
    const progressOf = ({ shown, selected }: ListState): string => JSON.stringify([shown, selected.length]);
    for (let state = await popup.read(); ; ) {
      // Only chips that account for all that shows spare us a look at the options.
      const accounted =
        state.chips.length > 0 && state.shown.every((piece) => state.chips.some(({ label }) => label === piece));
      if (!extraChip(state) && !accounted)
        state = await popup.scrollUntil((now) => Boolean(extraOption(now)), this.note(await popup.open()));
      const extra = extraChip(state) ?? (accounted ? undefined : extraOption(state));
      if (!extra) return;
      const before = progressOf(state);
      await click(act, popup.target(extra)).catch(async (error: unknown) => {
        if (!hasCode(error, 'covered') || state.popup !== 'open') throw error;
        await popup.close(false);
        return click(act, popup.target(extra));
      });
      state = this.note(await popup.until(TAKING_MS, (now) => progressOf(now) !== before));
      if (progressOf(state) === before) throw mismatch(this.list, labelsShown(state));
    }
  }

  /** Chips with no cross, whose options the list no longer offers, come off by the keyboard. */
  private async dropBareChips(): Promise<void> {
    const { popup } = this;
    const extraIn = ({ bareChips }: ListState): Found | undefined =>
      bareChips.findLast(({ label }) => !this.isWanted(label));
    let state = await popup.read();
    if (!extraIn(state) || !(this.multiple || state.bareChips.length > 1)) return;
    this.multiple = true;
    for (let extra = extraIn(state); extra; extra = extraIn(state)) {
      const { length } = state.bareChips;
      await popup.erase(extra);
      state = await popup.until(TAKING_MS, ({ bareChips }) => bareChips.length < length);
      if (state.bareChips.length >= length) throw mismatch(this.list, labelsShown(state));
    }
    for (const each of this.wanted) if (!this.isChip(state, each)) await this.pick(each, false);
  }

  private isChip(state: ListState, wanted: string): boolean {
    const labels = [...state.chips, ...state.bareChips].map(({ label }) => label);
    // Before the list has opened, nothing tells that "Pear juice" is an option of its own.
    return labels.some((label) => this.namesOf(wanted).some((name) => isSameLabel(label, name)));
  }

  /** For a list whose display does not name its choice, such as "2 selected". */
  private async isMarked(wanted: string): Promise<boolean> {
    const { matches } = await this.popup.find(wanted, await this.popup.open(wanted));
    return matches.length > 0 && matches.every(({ selected }) => selected);
  }

  async run(): Promise<StepResult> {
    const { popup, wanted, list } = this;
    const before = this.note(await popup.read());
    this.before = before;
    // A list may leave out the options that are chosen.
    for (const { label } of [...before.chips, ...before.bareChips]) this.offered.add(label);
    for (const each of wanted) {
      this.begun++;
      if (!this.isChip(before, each)) await this.pick(each, false);
    }
    if (wanted.length > 1 && (await popup.read()).popup === 'inline') {
      // Where a plain click replaces the choice, the shortcut key adds to it.
      for (const each of wanted) await this.pick(each, true);
    }
    if (this.exact && this.multiple) await this.dropOthers();
    if (this.exact) await this.dropBareChips();
    let state = await popup.close(!this.multiple);
    const unshown = wanted.filter((each) => !this.shows(state, each));
    let marked = !unshown.some((each) => this.showsAnother(state, each));
    for (const each of unshown) marked &&= await this.isMarked(each);
    if (unshown.length > 0) state = await popup.close(false);
    if (this.exact && this.showsUnwanted(state))
      state = await popup.until(TAKING_MS, (now) => !this.showsUnwanted(now));
    if (this.exact && this.showsUnwanted(state)) throw mismatch(list, this.choiceShown(state));
    const value = unshown.length > 0 && marked ? wanted.join(', ') : this.choiceShown(state);
    if (this.exact && (state.heldCount ?? 0) > wanted.length) throw mismatch(list, `${state.heldCount} options`);
    if (!marked) throw mismatch(list, value);
    const warnings = state.popup === 'open' ? ['The list stays open: neither Escape nor a click closes it.'] : [];
    return { target: list, value, warnings, effect: this.act.input.sent ? 'changed' : 'none' };
  }

  /** Without the list's caption, where that can be told from the choice. */
  private choiceShown(state: ListState): string {
    const options = state.shown.filter((piece) => this.offered.has(piece) || this.isWanted(piece));
    return labelsShown(options.length > 0 ? { ...state, shown: options } : state);
  }

  private showsUnwanted({ shown }: ListState): boolean {
    const levels = this.wanted.flatMap((each) => each.split(LEVEL_MARK));
    return shown.some((piece) => this.offered.has(piece) && !this.isWanted(piece) && !levels.includes(piece));
  }

  /** Whether more remained to be done than the click that was under way. */
  get isUnfinished(): boolean {
    const extras = this.latest?.selected.filter(({ name }) => !this.isWanted(name)) ?? [];
    return this.begun < this.wanted.length || (this.exact && this.multiple && extras.length > 0);
  }

  /** A list of one choice that shows another option has not taken this one. */
  private showsAnother({ shown }: ListState, wanted: string): boolean {
    const others = [...this.offered].filter((label) => !this.namesOf(wanted).includes(label));
    return !this.multiple && others.some((label) => shown.includes(label));
  }
}

/** With `exact`, a list that takes several is left with these alone. */
export async function setList(act: Act, list: Target, wanted: string[], exact: boolean): Promise<StepResult> {
  act.allowMore(wanted.length * 3000);
  const choosing = new Choosing(act, list, wanted, exact);
  const chosen = await act.beforeLastStep(() => act.unlessOvertaken(choosing.run()));
  if (!chosen && choosing.isUnfinished)
    throw new TsaaganError(
      'missed',
      `The page moved on before all the options of the ${mention(list.found)} were set.`,
      'Look at what it holds now, and repeat the call.',
    );
  return chosen ?? { target: list, warnings: ['The page moved on before the choice could be read back.'] };
}
