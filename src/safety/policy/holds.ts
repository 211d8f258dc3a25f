import { TsaaganError } from '../../base/errors.js';
import type { DaemonCall } from '../../engine/call.js';
import type { Consequence } from './consequential.js';
import { isModel } from './rules.js';

/** What the person needs to know of an action to allow it. A held call's result has it as `hold`. */
export interface HoldFacts {
  site: string;
  kind: Consequence | 'upload' | 'paste' | 'request';
  payment: boolean;
  control?: string;
  amount?: string;
  recipient?: string;
}

export interface Hold extends HoldFacts {
  /** The action, in words for the person. */
  message: string;
  /** Tells it from every action that the person would want to be asked about anew. */
  identity: string;
}

declare module '../../engine/call.js' {
  interface CallState {
    /** The identities of the holds that were lifted for this call. */
    confirmed?: string[];
  }
}

const HELD_FOR_MS = 10 * 60_000;
const REPEAT = 'If the user wants that, repeat the call with confirm=true.';
const PARTLY_DONE =
  'What came before that step has been done, so do not repeat the call. Send the held step by itself.';

/** By session name: the one action for which a model's `confirm=true` counts. */
const lastHeld = new Map<string | undefined, { identity: string; at: number }>();

/** Throws unless the caller has confirmed. All of `holds` are put as one question, the last being what the call ends in. */
export function requireConfirmation(call: DaemonCall, holds: Hold[], { partlyDone = false } = {}): void {
  const { confirmed = [] } = call.state;
  const open = holds.filter(({ identity }) => !confirmed.includes(identity));
  const last = open.at(-1);
  if (!last) return;
  const identities = open.map(({ identity }) => identity);
  const identity = identities.join('\n');
  const held = lastHeld.get(call.sessionName);
  lastHeld.delete(call.sessionName);
  const justHeld = held?.identity === identity && (call.caller.humanAsked || Date.now() - held.at < HELD_FOR_MS);
  if (call.args.confirm === true && (justHeld || !isModel(call.caller))) {
    call.state.confirmed = [...confirmed, ...identities];
    return;
  }
  lastHeld.set(call.sessionName, { identity, at: Date.now() });
  const { message: _message, identity: _identity, ...hold } = last;
  const message = open.map((each) => each.message).join(' ');
  throw new TsaaganError('needs_confirmation', message, partlyDone ? PARTLY_DONE : REPEAT, {
    needsConfirm: true,
    hold,
  });
}
