import { TsaaganError } from '../../base/errors.js';

/** Runs a verb in the self-test's own session. A failure throws. */
export type RunVerb = (action: string, args?: Record<string, unknown>) => Promise<Record<string, unknown>>;

/** By name. Each gives its message when it passes. */
export type Steps = Record<string, () => Promise<string>>;

export function prove(holds: boolean, otherwise: string): void {
  if (!holds) throw new TsaaganError('expectation_failed', otherwise, 'Report this with the whole output of `doctor`.');
}
