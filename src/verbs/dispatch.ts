import { CallLog } from '../base/call-log.js';
import { Deadline } from '../base/deadline.js';
import { hasCode, TsaaganError, toFailure } from '../base/errors.js';
import type { Call, Caller, DaemonCall, Request, Result } from '../engine/call.js';
import { RESULT_STAGES } from '../engine/hooks.js';
import type { Hub } from '../engine/session/hub.js';
import type { Session } from '../engine/session/session.js';
import { admitCall } from '../safety/policy/page-access.js';
import { supervise } from '../safety/policy/supervision.js';
import { redactor } from '../safety/secrets/redactor.js';
import { verbs } from './table.js';
import { type Validated, validate } from './validate.js';

const DEFAULT_TIMEOUT_MS = 10_000;
const LOG_LINES_ON_FAILURE = 4;

/** Runs a verb whose turn it is. A session verb is given its session. */
async function execute(hub: Hub, caller: Caller, request: Validated, session?: Session): Promise<Result> {
  const { verb, args, timeout } = request;
  const startedAt = performance.now();
  const cancellation = new AbortController();
  // `AbortSignal.any` would keep each call's signal alive for as long as the session's.
  const sources = [caller.signal, session?.signal].filter((signal) => signal !== undefined);
  const cancel = (): void => cancellation.abort(sources.find(({ aborted }) => aborted)?.reason);
  for (const source of sources) source.addEventListener('abort', cancel);
  if (sources.some(({ aborted }) => aborted)) cancel();

  const log = new CallLog();
  const deadline = new Deadline(timeout ?? verb.timeoutMs ?? DEFAULT_TIMEOUT_MS, cancellation.signal, log);
  const base: DaemonCall = {
    hub,
    caller,
    verb: verb.name,
    traits: verb,
    state: {},
    args,
    sessionName: session?.name ?? request.session,
    deadline,
    hasExplicitTimeout: timeout !== undefined,
    dispatch: (another) => dispatch(hub, another, caller),
  };
  // What ends a batch ends its running step.
  const stepCaller = { ...caller, signal: cancellation.signal };
  const call: DaemonCall | Call = session
    ? { ...base, session, targets: [], prepareStep: (step) => prepareStep(hub, stepCaller, step, session) }
    : base;
  let result: Result;
  try {
    deadline.check('the verb to begin');
    const run = async (): Promise<Result> => {
      if ('session' in call) await admitCall(call);
      return { ok: true, ...(await verb.run(call as Call, args)) };
    };
    result = await supervise(call, (reason) => cancellation.abort(reason), run);
  } catch (error) {
    result = toFailure(error);
  } finally {
    for (const source of sources) source.removeEventListener('abort', cancel);
  }
  const ms = Math.round(performance.now() - startedAt);
  hub.noteCall({ verb: verb.name, outcome: result.ok ? 'ok' : result.code, mode: session?.driver.mode, ms, log });
  const lines = caller.debug ? log.lines : result.ok ? [] : log.lines.slice(-LOG_LINES_ON_FAILURE);
  if (lines.length > 0) result.log = lines;
  for (const stage of RESULT_STAGES)
    result = await hub.hooks.resultStages[stage](result, call, performance.now() - startedAt);
  return result;
}

function prepareStep(hub: Hub, caller: Caller, step: Request, session: Session): () => Promise<Result> {
  const request = validate(step, verbs);
  if (request.verb.standsAlone || (request.session ?? session.name) !== session.name) {
    throw new TsaaganError(
      'bad_usage',
      'A step cannot start or stop a session, be a batch, or use another session.',
      'Run that as a call of its own.',
    );
  }
  return () => execute(hub, caller, request, session);
}

/** A `timeout=` covers the wait for the session's turn. The default one begins after it. */
function executeInTurn(hub: Hub, caller: Caller, request: Validated, session: Session): Promise<Result> {
  if (request.timeout === undefined || !session.queue.isLocked())
    return session.queue.runExclusive(() => execute(hub, caller, request, session));
  const deadline = new Deadline(request.timeout, caller.signal);
  return session
    .inTurn(deadline, () => execute(hub, caller, { ...request, timeout: Math.ceil(deadline.remainingMs) }, session))
    .catch((error: unknown) => {
      if (!hasCode(error, 'timeout')) throw error;
      throw new TsaaganError(
        'timeout',
        'It was not run: the session was busy with another verb, or with a `handoff`, for all of its time.',
        'Repeat it when that has ended, or use another session.',
        request.verb.kind === 'act' ? { verify: { actionTaken: false, effect: 'none' } } : {},
      );
    });
}

/** The way in for every face. Never rejects. */
export async function dispatch(hub: Hub, request: Request, caller: Caller): Promise<Result> {
  try {
    const validated = validate(request, verbs);
    if (validated.verb.scope === 'daemon') return await execute(hub, caller, validated);
    const session = await hub.session(validated.session);
    return await executeInTurn(hub, caller, validated, session);
  } catch (error) {
    return redactor.value(toFailure(error));
  }
}
