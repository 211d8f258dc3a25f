import { TsaaganError } from '../../../base/errors.js';
import type { RangeState } from '../../../page/protocol/controls.js';
import type { InputDevice } from '../../ports.js';
import { mention } from '../../targets/lines.js';
import type { Target } from '../../targets/targets.js';
import { mismatch } from '../../verify/final-checks.js';
import type { Act } from '../act.js';
import { DELIVERY_MS } from '../pointing.js';
import { focusLost } from '../pressing.js';
import { combined, type StepResult } from '../step.js';
import { withKeyboard } from './keyboard-focus.js';
import { CATCH_UP_MS } from './plain-field.js';
import { plainKey } from './text-entry.js';
import { setInputValue } from './value-input.js';

/** A value that is further away than this many keys is not stepped to. */
const MOST_KEYS = 1500;
/** Keys between two readings, which correct for uneven steps. */
const BURST = 25;
const MOST_MISSES = 4;
/** A minus that follows a number is the dash of a span. A comma before three digits groups thousands. */
const NUMBER = /(?:(?<!\d\s*)-)?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?/g;

const same = (a: number | undefined, b: number): boolean =>
  a !== undefined && Math.abs(a - b) < 1e-9 * (1 + Math.abs(b));

/** The numbers in a text such as `40%`, `20, 80` or `-5 to 5`. */
export function numbersIn(text: string, count: number): number[] | undefined {
  const read = (pattern: RegExp): number[] =>
    (text.replace(/(?<!\d|\.)\.(?=\d)/g, '0.').match(pattern) ?? []).map((number) =>
      Number(number.replaceAll(',', '')),
    );
  return [read(NUMBER), read(/(?:(?<!\d\s*)-)?\d+(?:\.\d+)?/g)].find(({ length }) => length === count);
}

export function requireWithin(target: Target, { min, max }: RangeState, goal: number): void {
  if (goal >= (min ?? goal) && goal <= (max ?? goal)) return;
  const limits = [min !== undefined && `at least ${min}`, max !== undefined && `at most ${max}`].filter(Boolean);
  const message = `The ${mention(target.found)} cannot hold ${goal}.`;
  throw new TsaaganError('bad_usage', message, `Give ${limits.join(' and ')}.`);
}

/** Steps towards `goal`, and gives the value that it came to. What each key does is measured, as widgets differ. */
async function stepTo(act: Act, device: InputDevice, thumb: Target, goal: number): Promise<number | undefined> {
  const read = (): Promise<RangeState> => act.ask(thumb, 'rangeOf', thumb.found.node);
  let state = await read();
  /** Gives how far the keys moved it. */
  const press = async (key: string, times = 1): Promise<number> => {
    const before = state;
    act.allowMore(times * 60 + CATCH_UP_MS);
    for (let sent = 0; sent < times; sent++) await device.press(plainKey(key));
    const arrived = await act.deadline.within(DELIVERY_MS).poll(async () => (await read()).keys >= before.keys + times);
    if (!arrived) throw focusLost(thumb, await act.ask(thumb, 'fieldState', undefined));
    await act.deadline.within(CATCH_UP_MS).poll(async () => {
      state = await read();
      return state.now !== before.now;
    });
    return (state.now ?? 0) - (before.now ?? 0);
  };
  const left = (): number => goal - (state.now ?? 0);
  /** Gives the size of the pair's step, once it is as near as that step can bring it. */
  const approach = async ([more, less]: [string, string], mostKeys: number): Promise<number> => {
    const tried = left() > 0 ? more : less;
    const other = tried === more ? less : more;
    const moved = (await press(tried)) || -(await press(other));
    const keyFor = (): string => (Math.sign(moved) === Math.sign(left()) ? tried : other);
    let step = Math.abs(moved);
    // Steps may differ along the track, so bursts start short, and start again after going too far.
    for (let burst = 1, misses = 0; step > 0 && misses < MOST_MISSES && !same(state.now, goal); ) {
      const before = left();
      const needed = Math.round(Math.abs(before) / step);
      if (burst > 1 && (needed === 0 || needed > mostKeys)) break;
      const times = Math.max(1, Math.min(needed, burst));
      step = Math.abs(await press(keyFor(), times)) / times;
      const passed = Math.sign(left()) !== Math.sign(before);
      if (passed || Math.abs(left()) >= Math.abs(before)) misses++;
      burst = passed && times > 1 ? 1 : Math.min(burst * 2, BURST);
    }
    return step;
  };

  const arrows: [string, string] = state.upright ? ['ArrowUp', 'ArrowDown'] : ['ArrowRight', 'ArrowLeft'];
  if (state.now === undefined) await press(arrows[0]);
  if (same(state.now, goal)) return state.now;
  const step = await approach(arrows, BURST);
  if (step === 0 || Math.abs(left()) <= step * BURST) return state.now;
  await approach(['PageUp', 'PageDown'], MOST_KEYS);
  if (!same(state.now, goal)) await approach(arrows, MOST_KEYS);
  return state.now;
}

async function setThumb(act: Act, thumb: Target, goal: number): Promise<StepResult> {
  const byKeys = (device: InputDevice): Promise<number | undefined> => stepTo(act, device, thumb, goal);
  if (thumb.found.field === 'scripted') return setInputValue(act, thumb, String(goal), byKeys);
  return withKeyboard(act, thumb, String(goal), async (device) => {
    const start = await act.ask(thumb, 'rangeOf', thumb.found.node);
    requireWithin(thumb, start, goal);
    if (same(start.now, goal)) return { target: thumb, value: String(goal), effect: 'none' };
    const reached = await byKeys(device);
    const value = (await thumb.read(act)) ?? '';
    if (same(reached, goal))
      return { target: thumb, value, effect: 'changed', checks: [{ target: thumb, holds: (held) => held === value }] };
    const back = start.now === undefined ? reached : await stepTo(act, device, thumb, start.now);
    throw new TsaaganError(
      'value_mismatch',
      `The ${mention(thumb.found)} does not step to ${goal}. It came to ${reached}, and is now at ${back}.`,
      'Give a value on one of its steps, or `drag` it.',
      { verify: { value: String(back) } },
    );
  });
}

/** Sets a slider or a spinbutton, or both thumbs of a slider, by the arrow keys. */
export async function setRange(act: Act, target: Target, thumbs: Target[], text: string): Promise<StepResult> {
  const goals = numbersIn(text, thumbs.length);
  if (!goals || goals.some((goal, index) => goal < (goals[index - 1] ?? goal))) {
    const form = thumbs.length > 1 ? 'two numbers, the lower first, such as "20, 80"' : 'one number';
    throw new TsaaganError('bad_usage', `The ${mention(target.found)} takes ${form}.`, 'Write decimals with a point.');
  }
  const [lower, upper] = thumbs as [Target, Target?];
  const [low, high] = goals as [number, number];
  if (!upper) return setThumb(act, lower, low);
  const read = async (thumb: Target): Promise<number> => (await act.ask(thumb, 'rangeOf', thumb.found.node)).now ?? 0;
  const moves = [() => setThumb(act, lower, low), () => setThumb(act, upper, high)];
  const steps: StepResult[] = [];
  // The thumbs must not meet on the way.
  for (const move of high > (await read(upper)) ? moves.reverse() : moves) steps.push(await act.beforeLastStep(move));
  const held = [await read(lower), await read(upper)];
  if (!same(held[0], low) || !same(held[1], high)) throw mismatch(target, held.join(', '));
  return { ...combined(steps), target, value: held.join(', ') };
}
