import { MASK, UNDRAWN_LINES } from '../../base/elision.js';
import { TsaaganError } from '../../base/errors.js';
import type { FieldState } from '../../page/protocol/core.js';
import { primaryModifier } from '../keys.js';
import type { InputDevice } from '../ports.js';
import { requireAnswering } from '../session/unresponsive.js';
import { requireReachable } from '../targets/actionability.js';
import { mention } from '../targets/lines.js';
import type { Target } from '../targets/targets.js';
import { mismatch } from '../verify/final-checks.js';
import type { Act } from './act.js';
import type { Permit } from './gate.js';
import { clickWith, DELIVERY_MS } from './pointing.js';
import { FOCUS_MS, focusLost } from './pressing.js';
import type { StepResult } from './step.js';
import { survivesEditor, survivesMask } from './values.js';

export interface Entry {
  text: string;
  /** What becomes of the text that the field holds. `keep` leaves the caret where it is. */
  existing: 'replace' | 'append' | 'keep';
  paste?: boolean;
  secret?: boolean;
  /** Key by key, at a pace that a person can follow. */
  slowly?: boolean;
}

/** Longer text is pasted. */
const LONGEST_TYPED = 500;
/** The debugger's time to insert text grows with the square of its lines. */
const MOST_INSERTED_LINES = 50;
/** Numbers and codes go key by key, since that is what masks and filters listen to. Words need not. */
const WORDS = /\p{Ll}{3}|\p{Lo}{2}/u;
/** How long a field is given to catch up once input has stopped arriving. */
const CATCH_UP_MS = 350;

export const humanKeyPause = (): number => 50 + Math.random() * 70;

export function keyPauseOf({ pacing }: Act, { slowly }: Entry): (() => number) | undefined {
  return slowly ? humanKeyPause : pacing.keyPauseMs;
}

export function notAField(target: Target, kind: string, hint = 'Find the field itself with `snapshot`.'): TsaaganError {
  return new TsaaganError('not_editable', `The ${mention(target.found)} is not ${kind}.`, hint);
}

/** Clicks the field unless it has the keyboard already, and has the page guard the keys. */
async function takeField(
  act: Act,
  permit: Permit,
  device: InputDevice,
  target: Target,
  entry: Entry,
): Promise<FieldState> {
  const caret = entry.existing === 'replace' ? 'all' : entry.existing === 'append' ? 'end' : 'keep';
  const pasting = entry.paste && act.session.driver.input.can.paste ? entry.text.slice(0, 200) : undefined;
  const take = (focus = false): Promise<FieldState | null> =>
    act.ask(target, 'takeKeys', { node: target.found.node, caret, focus, row: target.found.row, pasting });
  const ready = target.found.focused || entry.existing === 'keep' || target.found.readonly ? await take() : null;
  if (ready) return ready;
  // The debugger's keys go to the page whatever window is in front, so a plain field needs no click to get them.
  const { field, role } = target.found;
  if (
    act.session.driver.input.can.typeUnfocused &&
    field !== 'rich' &&
    role !== 'combobox' &&
    !target.frame.host &&
    !keyPauseOf(act, entry)
  ) {
    await requireReachable(act, target);
    const focused = await permit.prepare(() => take(true));
    if (focused) return focused;
  }
  await clickWith(act, device, target);
  const state = await act.deadline.within(FOCUS_MS).poll(take);
  if (!state) throw focusLost(target, null);
  return state;
}

/** Reads the field until it is right, or until input has stopped reaching it. */
async function readBack(
  act: Act,
  target: Target,
  holds: (value: string) => boolean,
  since: FieldState,
): Promise<FieldState | undefined> {
  const progressOf = ({ receipt, value }: FieldState): string => `${receipt.keys} ${receipt.edits} ${value.length}`;
  let progress = progressOf(since);
  let quiet = act.deadline.within(DELIVERY_MS);
  return act.unlessOvertaken(
    act.deadline.until('the field to take the text', async () => {
      const state = await act.ask(target, 'fieldState', undefined, { prefetch: act.prefetchEffects(target) });
      if (progressOf(state) !== progress) quiet = act.deadline.within(CATCH_UP_MS);
      progress = progressOf(state);
      const arrived = progress !== progressOf(since) || state.value !== since.value;
      return ((arrived && holds(state.value)) || quiet.expired) && state;
    }),
  );
}

function requireTypable(target: Target, entry: Entry): void {
  const { field } = target.found;
  if (field !== 'line' && field !== 'lines' && field !== 'rich') {
    throw notAField(
      target,
      'a text field',
      field === 'select' || field === 'list' ? 'Use `select`.' : field === 'toggle' ? 'Use `check`.' : undefined,
    );
  }
  if (field === 'line' && /[\n\t]/.test(entry.text)) {
    throw new TsaaganError(
      'bad_usage',
      `The ${mention(target.found)} takes one line, and the text has a line break or a tab.`,
      'Leave it out. To press Enter afterwards, add submit=true.',
    );
  }
}

async function setByScript(act: Act, permit: Permit, target: Target, text: string): Promise<StepResult> {
  await requireReachable(act, target);
  const held = await permit.byScript(target, 'setValue', { node: target.found.node, value: text });
  return { target, value: held, checks: [{ target, holds: (value) => value === held }] };
}

/** Puts text in a field, and fails unless the field then holds it. */
export async function enterText(act: Act, target: Target, given: Entry): Promise<StepResult> {
  const entry = { ...given, text: given.text.replace(/\r\n?/g, '\n') };
  const { text } = entry;
  const { field } = target.found;
  if (field !== 'scripted' && !(target.enter && field)) requireTypable(target, entry);
  const permit = await act.input.permit({ input: 'text', target, text });
  if (field === 'scripted') return setByScript(act, permit, target, text);
  const enter = target.enter?.bind(target);
  if (enter) return permit.withDevice((device) => enter(act, device, entry));

  const secret = Boolean(entry.secret || target.found.secret);
  const keyPauseMs = keyPauseOf(act, entry);
  // Keys for a line break could submit, and an editor would pair brackets and indent.
  const keysMislead = /[\n\t]/.test(text) || (field === 'rich' && !keyPauseMs);
  const paste = !secret && (entry.paste || keysMislead || (text.length > LONGEST_TYPED && !keyPauseMs));
  const lines = text.split('\n').length;
  const byScript = paste && lines > MOST_INSERTED_LINES && !act.session.driver.input.can.paste;
  const inputMs = paste ? lines * 25 : text.length * (keyPauseMs ? 250 : 10);
  act.allowMore(inputMs);
  const show = (value: string): string =>
    secret && value ? MASK : value.length > 500 ? `${value.slice(0, 500)}…` : value;

  return permit.withDevice(async (device): Promise<StepResult> => {
    const before = await takeField(act, permit, device, target, { ...entry, paste });
    const wanted = entry.existing === 'append' ? before.value + text : text;
    const holds = (value: string): boolean => {
      if (entry.existing === 'keep') return value.includes(text);
      if (field === 'line') return secret ? value === wanted : survivesMask(wanted, value);
      return field === 'rich' ? survivesEditor(wanted, value) : value === wanted;
    };
    if (text === '' && (entry.existing !== 'replace' || before.value === ''))
      return { target, effect: 'none', value: show(before.value) };
    // An editor keeps its own selection, and may draw only part of its text.
    if (field === 'rich' && entry.existing === 'replace')
      await device.press({ modifiers: [primaryModifier()], key: 'a' });

    let state: FieldState | undefined;
    const landed = async (): Promise<void> => {
      state = await readBack(act, target, holds, before);
    };
    const betweenBursts = async (): Promise<void> => {
      const now = await act.ask(target, 'fieldState', undefined);
      if (now.receipt.strayedTo || !now.focused) throw focusLost(target, now);
    };
    // A narrow field may be one box of a code, which moves the focus on with each key.
    const insertText = !keyPauseMs && target.found.box.width > target.found.box.height * 3 && WORDS.test(text);
    if (text === '') await device.press({ modifiers: [], key: 'Backspace' });
    else if (byScript) await permit.byScript(target, 'pasteLines', { node: target.found.node, text });
    else if (paste) await device.insert(text, landed);
    else await act.tab.unlessInterrupted(device.type(text, { keyPauseMs, secret, betweenBursts, insertText }));
    if (text === '' || byScript || !paste) await landed();

    if (!state) {
      requireAnswering(act.tab);
      return { target, warnings: ['The page moved on before the field could be read back.'] };
    }
    const value = show(state.value);
    if (!holds(state.value))
      throw state.receipt.strayedTo ? focusLost(target, state).with({ verify: { value } }) : mismatch(target, value);
    const warnings = state.value.includes(UNDRAWN_LINES)
      ? ['The editor draws only part of its text, so only that part was read back.']
      : [];
    return { target, value, warnings, effect: 'changed', checks: [{ target, holds, show }] };
  });
}
