import { tolerate } from '../../../base/errors.js';
import type { Target } from '../../targets/targets.js';
import type { Act } from '../act.js';
import type { StepResult } from '../step.js';
import { isoDayIn } from './calendar.js';
import { numbersIn } from './range.js';

const DATE_OR_TIME = /\d[-/.]\s?\d+[-/.]\s?\d|\d{4}-\d\d|\d:\d\d|\d.*\b(19|20)\d\d\b|\p{L}{3}.* (19|20)\d\d$/u;

/** Tells whether it did. */
export async function leaveField(act: Act, target: Target, text: string): Promise<boolean> {
  const permit = await act.input.permit({ input: 'text', target, text });
  const leave = async (): Promise<boolean> =>
    (await act.ask(target, 'commitField', target.found.node)) &&
    act.deadline.until('the field to take its text', () => act.ask(target, 'returnToField', undefined));
  const left = await permit.prepare(() => act.unlessOvertaken(leave()));
  act.dropPrefetchedEffects();
  return left === true;
}

/** A date picker or a spin button shows what is typed at once, but may take it only when the field is left. */
export async function committed(act: Act, target: Target, text: string, entered: StepResult): Promise<StepResult> {
  const { field, role, node, secret } = target.found;
  const [number] = (role === 'spinbutton' && numbersIn(text, 1)) || [];
  const mayWait = role === 'spinbutton' || (text.length < 60 && DATE_OR_TIME.test(text));
  if (!mayWait || secret || field !== 'line' || target.source !== 'dom' || !entered.checks) return entered;
  if (!(await leaveField(act, target, text))) return entered;
  const date = isoDayIn(text);
  const shown =
    date && (await act.unlessOvertaken(act.ask(target, 'showsDate', { ...date, node }).catch(tolerate('stale_ref'))));
  // It may add its unit, or write the date in its own way.
  const meansSame = (held: string): boolean =>
    number === undefined ? shown?.holds === true && held === shown.text : numbersIn(held, 1)?.[0] === number;
  return {
    ...entered,
    value: (await act.unlessOvertaken(target.read(act).catch(tolerate('stale_ref')))) ?? entered.value,
    checks: entered.checks.map((check) => ({ ...check, holds: (held) => check.holds(held) || meansSame(held) })),
  };
}
