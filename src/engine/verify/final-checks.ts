import { TsaaganError } from '../../base/errors.js';
import type { Act } from '../actions/act.js';
import type { FinalCheck } from '../actions/step.js';
import { mention } from '../targets/lines.js';
import type { Target } from '../targets/targets.js';

export function mismatch(target: Target, shown: string): TsaaganError {
  return new TsaaganError(
    'value_mismatch',
    `The ${mention(target.found)} holds ${JSON.stringify(shown)}, which is not what was entered.`,
    'The page limits or rewrites this field. Check the value, and enter what it allows.',
    { verify: { value: shown } },
  );
}

/** Reads, in one call, fields of the document that holds `place`. */
async function recheck(act: Act, place: Target, checks: FinalCheck[]): Promise<void> {
  const nodes = checks.map(({ target }) => target.found.node);
  const early = place.document === place.frame.document ? place.frame.takePrefetched('values') : undefined;
  const values =
    early && nodes.every((node) => early.nodes.includes(node))
      ? nodes.map((node) => early.held[early.nodes.indexOf(node)])
      : await act.unlessOvertaken(act.deadline.until('the page to rest', () => act.ask(place, 'restingValues', nodes)));
  for (const [index, { target, holds, show = String }] of checks.entries()) {
    const value = values?.[index];
    if (typeof value !== 'string' || holds(value)) continue;
    throw mismatch(target, show(value));
  }
}

export async function runFinalChecks(act: Act, checks: FinalCheck[] = []): Promise<void> {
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
