import { tolerate } from '../../../base/errors.js';
import type { Target } from '../../targets/targets.js';
import type { Act } from '../act.js';
import type { StepResult } from '../step.js';
import { numbersIn } from './range.js';

const DATE_OR_TIME = /\d[-/.]\s?\d+[-/.]\s?\d|\d{4}-\d\d|\d:\d\d|\d.*\b(19|20)\d\d\b|\p{L}{3}.* (19|20)\d\d$/u;

/** A date picker or a spin button shows what is typed at once, but may take it only when the field is left. */
export async function committed(act: Act, target: Target, text: string, entered: StepResult): Promise<StepResult> {
  const { field, role, node, secret } = target.found;
  const [number] = (role === 'spinbutton' && numbersIn(text, 1)) || [];
  const mayWait = role === 'spinbutton' || (text.length < 60 && DATE_OR_TIME.test(text));
  if (!mayWait || secret || field !== 'line' || target.source !== 'dom' || !entered.checks) return entered;
  const permit = await act.input.permit({ input: 'text', target, text });
  const left = await permit.prepare(() => act.unlessOvertaken(act.ask(target, 'commitField', node)));
  if (!left) return entered;
  act.dropPrefetchedEffects();
  // It may add its unit.
  const isNumber = (held: string): boolean => number !== undefined && numbersIn(held, 1)?.[0] === number;
  return {
    ...entered,
    value: (await act.unlessOvertaken(target.read(act).catch(tolerate('stale_ref')))) ?? entered.value,
    checks: entered.checks.map((check) => ({ ...check, holds: (held) => check.holds(held) || isNumber(held) })),
  };
}
