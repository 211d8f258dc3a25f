import { messageOf, tolerate } from '../../base/errors.js';
import type { Call, DaemonCall, Result } from '../../engine/call.js';
import type { Guard } from '../../engine/hooks.js';
import { redactor } from '../secrets/redactor.js';
import { accountsGuard } from './accounts.js';
import { addressGuard } from './addresses.js';
import { record } from './audit.js';
import { confirmationGuard } from './confirmation.js';
import { paceGuard } from './pace-guard.js';
import { withoutForbiddenPage } from './page-access.js';
import { promptGuard } from './prompt-guard.js';
import { adviceOn, knownWall, wallGuard } from './walls.js';

const passwordGuard: Guard = {
  async approve({ deadline }, intent): Promise<void> {
    if (intent.input === 'navigation') redactor.learn(URL.parse(intent.url ?? '')?.password ?? '');
    if (intent.input !== 'text' || !intent.target.found.secret) return;
    redactor.learn(intent.text);
    const { frame, document, found, source } = intent.target;
    if (source !== 'dom') return;
    await frame.call('keepUnsaved', found.node, deadline, { document }).catch(tolerate('stale_ref'));
  },
};

/** The page may have changed while the verb ran, so its result is judged on the way out. */
function judgeReading(result: Result, call: DaemonCall | Call): Result {
  if (!('session' in call)) return result;
  const allowed = withoutForbiddenPage(result, call);
  const tab = call.session.current;
  if (!tab || !allowed.ok || allowed !== result) return allowed;
  const wall = call.verb === 'snapshot' && knownWall(tab);
  return wall ? { ...result, botWall: true, caution: `The page shows ${wall.signal}. ${adviceOn(wall)}` } : result;
}

function audit(result: Result, call: DaemonCall, durationMs: number): Result {
  try {
    if (!call.traits.unaudited) record(result, call, durationMs);
    return result;
  } catch (error) {
    // The action has happened, so its result must still go out.
    return { ...result, auditError: `The audit log could not be written: ${messageOf(error)}` };
  }
}

/** Pace comes last, so that an action which is refused uses no turn. */
export const policyGuards: Guard[] = [
  passwordGuard,
  addressGuard,
  wallGuard,
  confirmationGuard,
  promptGuard,
  accountsGuard,
  paceGuard,
];
export const policyStages = { judgeReading, redact: (result: Result): Result => redactor.value(result), audit };
