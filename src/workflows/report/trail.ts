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

/** An outlet, after the redactor: keeps a session's latest actions for its report. */
export function extendTrail(result: Result, call: DaemonCall | Call, durationMs: number): Result {
  if (!('session' in call) || call.traits.aboutSteps) return result;
  const kept = Object.fromEntries(
    KEPT_FIELDS.filter((field) => field in result).map((field) => [field, result[field]]),
  );
  if (call.verb === 'extract') kept.text = result.text;
  // Copied through JSON, as a slice would keep the whole of its string alive.
  const brief = JSON.stringify(kept, (_, value) => (typeof value === 'string' ? value.slice(0, LONGEST_TEXT) : value));
  const trail = trailOf(call.session);
  trail.push({
    ts: Date.now(),
    action: call.verb,
    args: namingArgs(call),
    ok: result.ok,
    durationMs: Math.round(durationMs),
    result: JSON.parse(brief),
  });
  if (trail.length > MOST_KEPT) trail.shift();
  call.session.state.trail = trail;
  return result;
}
