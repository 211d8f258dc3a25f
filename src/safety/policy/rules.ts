import { TsaaganError } from '../../base/errors.js';
import type { Caller } from '../../engine/call.js';
import type { Session, SharedBrowser } from '../../engine/session/session.js';
import { AllowList } from './allow-list.js';
import type { Pace } from './pace.js';

/** What the user chose at `start`. */
export interface Rules {
  /** Whether consequential actions are held. Left out, they are wherever the browser may hold the user's accounts. */
  confirm?: boolean;
  allow?: AllowList;
  files?: boolean;
  /** For sites that have no pace of their own. */
  pace?: Pace;
}

/** A session that joins a browser without a `start` follows the rules that the browser was started with. */
const chosen = new WeakMap<Session | SharedBrowser, Rules>();

let fromEnvironment: Rules | undefined;

function readEnvironment(): Rules {
  const hosts = process.env.TSG_ALLOWED_HOSTS?.split(/[\s,;]+/).filter(Boolean) ?? [];
  return {
    confirm: process.env.TSG_CONFIRM_CONSEQUENTIAL === '1' || undefined,
    allow: hosts.length > 0 ? new AllowList(hosts) : undefined,
  };
}

export function rulesOf(session: Session): Rules {
  fromEnvironment ??= readEnvironment();
  return chosen.get(session) ?? chosen.get(session.browser) ?? fromEnvironment;
}

export function setRules(session: Session, given: Rules): void {
  const rules: Rules = {
    ...rulesOf(session),
    ...Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined)),
  };
  chosen.set(session, rules);
  if (!chosen.has(session.browser)) chosen.set(session.browser, rules);
}

/** Over these faces the caller is a model, whose word is not the user's. */
export const isModel = ({ face }: Caller): boolean => face === 'mcp' || face === 'agent';

export function requireUser(caller: Caller, what: string): void {
  if (isModel(caller)) {
    throw new TsaaganError('not_allowed', `Only the user can ${what}.`, 'Ask them to do it on the command line.');
  }
}
