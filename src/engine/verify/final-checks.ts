import { TsaaganError } from '../../base/errors.js';
import type { Act, FinalCheck } from '../actions/act.js';
import { mention } from '../targets/lines.js';
import type { Target } from '../targets/targets.js';

export function mismatch(target: Target, shown: string): TsaaganError {
  return new TsaaganError(
    'value_mismatch',
    `The ${mention(target.found)} holds ${JSON.stringify(shown)}, which is not what was entered.`,
    'The page limits or rewrites this field. Check the value, and enter what it allows.',
  );
}

/** Has the field read again once the page has settled, as a script may take the value back. */
export function recheckLater(
  act: Act,
  target: Target,
  holds: FinalCheck['holds'],
  show: FinalCheck['show'] = String,
): void {
  act.finalChecks.push({ target, holds, show });
}

/** Reads, in one call, fields of the document that holds `place`. */
async function recheck(act: Act, place: Target, checks: FinalCheck[]): Promise<void> {
  const nodes = checks.map(({ target }) => target.found.node);
  const early = place.document === place.frame.document ? place.frame.takePrefetched('values') : undefined;
  const values =
    early && nodes.every((node) => early.nodes.includes(node))
      ? nodes.map((node) => early.held[early.nodes.indexOf(node)])
      : await act.unlessOvertaken(act.deadline.until('the page to rest', () => act.ask(place, 'restingValues', nodes)));
  for (const [index, { target, holds, show }] of checks.entries()) {
    const value = values?.[index];
    if (typeof value !== 'string' || holds(value)) continue;
    act.value = show(value);
    throw mismatch(target, act.value);
  }
}

export async function runFinalChecks(act: Act): Promise<void> {
  const checks = act.finalChecks.splice(0);
  const places = new Map(checks.map(({ target }) => [target.document, target]));
  await Promise.all(
    [...places].map(([document, place]) =>
      recheck(
        act,
        place,
        checks.filter(({ target }) => target.document === document),
      ),
    ),
  );
}
