import type { Call, DaemonCall, Result } from '../../engine/call.js';
import type { Session } from '../../engine/session/session.js';
import { namingArgs } from '../../safety/policy/audit.js';

export interface TrailEntry {
  ts: number;
  action: string;
  args: Record<string, unknown>;
  ok: boolean;
  durationMs: number;
  result: Record<string, unknown>;
}

export const MOST_KEPT = 1000;
const LONGEST_TEXT = 2000;
/** The proof, and not the bulk of what was read. */
const KEPT_FIELDS = [
  'ok',
  'error',
  'code',
  'warning',
  'caution',
  'target',
  'via',
  'verify',
  'url',
  'passed',
  'checks',
  'path',
  'rows',
  'screenshot',
];

declare module '../../engine/session/session.js' {
  interface SessionState {
    trail?: TrailEntry[];
  }
}

export function trailOf(session: Session): TrailEntry[] {
  return session.state.trail ?? [];
}

/** The session in whose report the call belongs, if it does in any. */
function sessionFor(result: Result, call: DaemonCall | Call): Session | undefined {
  if (!('session' in call)) return call.verb === 'handoff' ? call.hub.find(call.sessionName) : undefined;
  // A replay also stops at a step that worked but did something else, and at one that is for the person.
  const isUntold = result.failedStep !== undefined && trailOf(call.session).at(-1)?.result.code !== result.code;
  return !call.traits.aboutSteps || (call.verb === 'replay' && isUntold) ? call.session : undefined;
}

/** An outlet, after the redactor: keeps a session's latest actions for its report. */
export function extendTrail(result: Result, call: DaemonCall | Call, durationMs: number): Result {
  const session = sessionFor(result, call);
  if (!session) return result;
  const kept = Object.fromEntries(
    KEPT_FIELDS.filter((field) => field in result).map((field) => [field, result[field]]),
  );
  if (call.verb === 'extract') kept.text = result.text;
  // Copied through JSON, as a slice would keep the whole of its string alive.
  const brief = JSON.stringify(kept, (_, value) => (typeof value === 'string' ? value.slice(0, LONGEST_TEXT) : value));
  const trail = trailOf(session);
  trail.push({
    ts: Date.now(),
    action: call.verb,
    args: namingArgs(call),
    ok: result.ok,
    durationMs: Math.round(durationMs),
    result: JSON.parse(brief),
  });
  if (trail.length > MOST_KEPT) trail.shift();
  session.state.trail = trail;
  return result;
}
