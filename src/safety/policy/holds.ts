import { TsaaganError } from '../../base/errors.js';
import type { DaemonCall } from '../../engine/call.js';
import type { Consequence } from './consequential.js';
import { type GrantScope, offerGrant } from './grants.js';
import { isModel } from './rules.js';

/** What the person needs to know of an action to allow it. A held call's result has it as `hold`. */
export interface HoldFacts {
  site: string;
  kind: Consequence | 'upload' | 'paste' | 'request' | 'permission' | 'print';
  payment: boolean;
  control?: string;
  amount?: string;
  recipient?: string;
  /** What `grants add` takes, to allow this control on this site always. */
  grant?: string;
}

export interface Hold extends HoldFacts {
  /** The action, in words for the person. */
  message: string;
  /** Tells it from every action that the person would want to be asked about anew. */
  identity: string;
  /** More for the person to check, which the result of an action that goes ahead need not repeat. */
  content?: string;
  /** Where the person may answer "always". */
  scope?: GrantScope;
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
  const { message: _message, identity: _identity, content: _content, scope, ...facts } = last;
  const message = open.map((each) => each.message + (each.content ?? '')).join(' ');
  const grant = scope && open.length === 1 ? offerGrant(scope) : undefined;
  const always =
    grant && !isModel(call.caller) ? ` They can allow it always with \`tsaagan grants add ${grant}\`.` : '';
  throw new TsaaganError('needs_confirmation', message, (partlyDone ? PARTLY_DONE : REPEAT) + always, {
    needsConfirm: true,
    hold: { ...facts, grant },
  });
}
