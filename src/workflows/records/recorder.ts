import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf, TsaaganError } from '../../base/errors.js';
import { homeFolder } from '../../base/home.js';
import { RECORD_STEPS, requireStorable } from '../../base/limits.js';
import { writeNewFile } from '../../base/output-file.js';
import { replaceFile } from '../../base/replace-file.js';
import type { Call, DaemonCall, Result } from '../../engine/call.js';
import type { Session } from '../../engine/session/session.js';
import type { Verify } from '../../engine/verify/verify.js';
import { redactor } from '../../safety/secrets/redactor.js';
import { withWarning } from '../with-warning.js';
import { type ActionRecord, formatRecord } from './record-file.js';
import { secretsEntered, stepOf, withoutEchoesOf } from './steps.js';

interface Recording {
  path: string;
  record: ActionRecord;
  /** What was entered and is not stored. */
  secrets: string[];
}

declare module '../../engine/session/session.js' {
  interface SessionState {
    recording?: Recording;
  }
}

export function recordingOf(session: Session): Recording | undefined {
  return session.state.recording;
}

/** After each step, so that a session which ends without `record_stop` loses nothing. */
function save({ path, record }: Recording): void {
  const text = formatRecord(redactor.value(record));
  requireStorable(text, 'The record');
  replaceFile(path, text, { mode: 0o600 });
}

export function startRecording(session: Session, name: string, startUrl: string): Recording {
  if (session.state.recording)
    throw new TsaaganError('bad_usage', 'This session is recording already.', 'End that with `record_stop` first.');
  const slug =
    name
      .toLowerCase()
      .match(/[a-z0-9]+/g)
      ?.join('-')
      .slice(0, 60) ?? 'record';
  const record: ActionRecord = {
    version: 2,
    name,
    startedAt: new Date().toISOString(),
    mode: session.driver.mode,
    startUrl,
    variables: {},
    steps: [],
  };
  const recording = { path: join(homeFolder('records'), `${Date.now()}-${slug}.json`), record, secrets: [] };
  save(recording);
  session.state.recording = recording;
  return recording;
}

export async function stopRecording(session: Session, finalUrl: string, path?: string): Promise<Recording> {
  const recording = session.state.recording;
  if (!recording) throw new TsaaganError('bad_usage', 'This session is not recording.', 'Begin with `record_start`.');
  Object.assign(recording.record, {
    stoppedAt: new Date().toISOString(),
    finalUrl: recording.secrets.some((secret) => finalUrl.includes(secret))
      ? finalUrl.replace(/[?#].*/s, '')
      : finalUrl,
  });
  if (path === undefined) save(recording);
  else {
    await writeNewFile(path, formatRecord(redactor.value(recording.record)));
    rmSync(recording.path, { force: true });
  }
  session.state.recording = undefined;
  return { ...recording, path: path ?? recording.path };
}

/** Adds each step that worked to its session's recording. */
export function recordStep(result: Result, call: DaemonCall | Call): Result {
  const recording = 'session' in call ? call.session.state.recording : undefined;
  if (!recording) return result;
  const { steps, variables, startUrl } = recording.record;
  try {
    recording.secrets.push(...secretsEntered(call as Call));
    const taken = stepOf(call as Call, result, variables);
    if (!taken) return result;
    const step = withoutEchoesOf(recording.secrets, taken);
    if (steps.length >= RECORD_STEPS) throw new Error(`a record has at most ${RECORD_STEPS} steps`);
    const from = (result.verify as Verify | undefined)?.urlBefore ?? startUrl ?? '';
    // A replay begins wherever its browser is, so the record opens its own first page.
    if (steps.length === 0 && !['goto', 'new_tab'].includes(step.action) && /^https?:/.test(from))
      steps.push({ action: 'goto', args: { url: from } });
    save({ ...recording, record: { ...recording.record, steps: [...steps, step] } });
    steps.push(step);
    return result;
  } catch (error) {
    return withWarning(result, `This step was not recorded: ${messageOf(error).replace(/\.$/, '')}.`);
  }
}
