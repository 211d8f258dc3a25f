import type { Result } from '../engine/call.js';

/** For a failure to keep something after the action has happened, when its result must still go out. */
export function withWarning(result: Result, warning: string): Result {
  return { ...result, warning: result.warning ? `${result.warning} ${warning}` : warning };
}
