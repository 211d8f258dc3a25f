import { rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { TsaaganError } from '../../base/errors.js';
import { homeFolder } from '../../base/home.js';
import { RECORD_STEPS } from '../../base/limits.js';
import { writeNewFile } from '../../base/output-file.js';
import { withoutQuery } from '../../base/without-query.js';
import type { Face } from '../../engine/call.js';
import type { Session } from '../../engine/session/session.js';
import { recordNamed, slugOf } from './catalogue.js';
import { type ActionRecord, RECORD_VERSION, type Step } from './record-file.js';
import { formatRecord, RecordWriter } from './record-writer.js';
import { withoutEchoesOf } from './steps.js';

export interface Recording {
  path: string;
  record: ActionRecord;
  /** What was entered and is not stored. */
  secrets: string[];
  writer: RecordWriter;
  /** The steps of calls that failed, by the element that each was for. Another try at it takes their place. */
  unfinished: Map<Step, string>;
  /** The step for a secret that is being pressed a key at a time. */
  pressing?: { step: Step; text: string };
}

declare module '../../engine/session/session.js' {
  interface SessionState {
    recording?: Recording;
  }
}

export function recordingOf(session: Session): Recording | undefined {
  return session.state.recording;
}

export function startRecording(session: Session, name: string, startUrl: string, face?: Face): Recording {
  if (session.state.recording)
    throw new TsaaganError('bad_usage', 'This session is recording already.', 'End that with `record_stop` first.');
  const by = face === 'mcp' ? face : undefined;
  const namesake = by && recordNamed(name);
  // The person would run the model's steps in the belief that they are their own.
  if (namesake && namesake.record?.by !== by)
    throw new TsaaganError(
      'not_allowed',
      `The user has a record named ${JSON.stringify(name)}.`,
      'Choose another name.',
    );
  const record: ActionRecord = {
    version: RECORD_VERSION,
    name,
    startedAt: new Date().toISOString(),
    mode: session.driver.mode,
    by,
    startUrl,
    variables: {},
    steps: [],
  };
  const path = join(homeFolder('records'), `${Date.now()}-${[...slugOf(name)].slice(0, 60).join('')}.json`);
  const recording = { path, record, secrets: [], writer: new RecordWriter(path), unfinished: new Map() };
  recording.writer.write(record);
  session.state.recording = recording;
  return recording;
}

export async function stopRecording(session: Session, finalUrl: string, path?: string): Promise<Recording> {
  const recording = session.state.recording;
  if (!recording) throw new TsaaganError('bad_usage', 'This session is not recording.', 'Begin with `record_start`.');
  Object.assign(recording.record, {
    stoppedAt: new Date().toISOString(),
    finalUrl: recording.secrets.some((secret) => finalUrl.includes(secret)) ? withoutQuery(finalUrl) : finalUrl,
  });
  if (path === undefined) recording.writer.write(recording.record);
  else {
    await writeNewFile(path, formatRecord(recording.record));
    rmSync(recording.path, { force: true });
    // So that its name still finds it, with whatever is changed in it there.
    symlinkSync(path, recording.path);
  }
  session.state.recording = undefined;
  return { ...recording, path: path ?? recording.path };
}

/** Saves at once, so that a session which ends without `record_stop` loses nothing. Gives the step as it is kept. */
export function addStep(recording: Recording, taken: Step, fromUrl = recording.record.startUrl ?? ''): Step {
  const { steps, variables } = recording.record;
  if (steps.length >= RECORD_STEPS) throw new Error(`a record has at most ${RECORD_STEPS} steps`);
  const step = withoutEchoesOf(recording.secrets, taken);
  // A replay begins wherever its browser is, so the record opens its own first page.
  if (steps.length === 0 && !['goto', 'new_tab'].includes(step.action) && /^https?:/.test(fromUrl))
    addStep(recording, { action: 'goto', args: { url: fromUrl } });
  recording.writer.append(step, variables);
  steps.push(step);
  return step;
}

/** Writes the whole record anew, to change steps that it has already. */
export function rewriteSteps(recording: Recording, taken: Step[]): void {
  const steps = taken.map((step) => withoutEchoesOf(recording.secrets, step));
  recording.writer.write({ ...recording.record, steps });
  recording.record.steps = steps;
}
