import type { ErrorCode, Failure } from '../../base/errors.js';
import type { Call } from '../../engine/call.js';
import type { Verify } from '../../engine/verify/verify.js';

// A call that failed may have changed the page all the same, and the steps after it may rest on that.

/** These leave nothing that a later step could rest on. */
const WITHOUT_TRACE: ErrorCode[] = ['navigation_failed', 'login_rejected', 'script_error'];
const EXPECTATIONS = ['expectText', 'expectGone', 'expectUrl'];

export interface Remains {
  /** The arguments of the part that is known to have worked. */
  args?: Call['args'];
  /** Whether something else may have changed, which no step can repeat. */
  hole: boolean;
}

export function remainsOf({ args, traits }: Call, failure: Failure): Remains {
  const verify = failure.verify as Partial<Verify> | undefined;
  if (!verify?.actionTaken || traits.leavesPage || WITHOUT_TRACE.includes(failure.code)) return { hole: false };
  const plain = Object.fromEntries(Object.entries(args).filter(([key]) => !EXPECTATIONS.includes(key)));
  const changed = verify.effect !== 'none';
  if (failure.code === 'expectation_failed') return { args: changed ? plain : undefined, hole: false };
  const { submit, ...entry } = plain;
  const wasNotSent = failure.code === 'form_invalid' || failure.code === 'needs_confirmation';
  if (Array.isArray(args.fields) && Array.isArray(failure.fields)) {
    const filled = failure.fields.filter(({ ok }) => ok).length;
    const fields = args.fields.slice(0, filled);
    const isUntouched = ['not_found', 'ambiguous_target', 'stale_ref', 'disabled'].includes(failure.code);
    return { args: filled > 0 ? { ...entry, fields } : undefined, hole: !wasNotSent && !(filled > 0 && isUntouched) };
  }
  if (wasNotSent && submit) return { args: entry, hole: false };
  return { hole: changed && failure.code !== 'form_invalid' };
}
