import { appendFileSync, existsSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Deadline } from '../../base/deadline.js';
import { entriesOfLog } from '../../base/format-version.js';
import { homeFolder, homePath } from '../../base/home.js';
import { type RunReport, unprovenClaims } from '../../base/run-report.js';
import { readUserBytes } from '../../base/user-file.js';
import { redactor } from '../../safety/secrets/redactor.js';
import { type ActionRecord, readRecord } from '../records/record-file.js';
import { addEntries, ENTRY_COLUMNS, type Entry, keyOfText, type NewEntry, selectRows } from './brain.js';

const ROTATE_AT_BYTES = 8 * 1024 * 1024;

export type JournalEntry = RunReport & { version: 1; ts: number };

const journalPath = (): string => homePath('agent', 'journal.jsonl');

/** Letter case counts, as a goal may say what to type. */
const procedureKey = (goal: string, startUrl = ''): string => `${goal.replace(/\s+/g, ' ').trim()}\n${startUrl}`;

export async function procedureFor(goal: string, startUrl?: string): Promise<Entry | undefined> {
  const sql = `SELECT ${ENTRY_COLUMNS} FROM entries WHERE kind = 'procedure' AND key = ? ORDER BY ts DESC LIMIT 1`;
  return (await selectRows(sql, [procedureKey(goal, startUrl)]))[0];
}

const inputsIn = ({ steps }: ActionRecord): number =>
  steps.filter(({ action }) => /^(click|type|paste|select|check|press|fill_form|drag|upload_file)/.test(action)).length;

/** A repeat that found the work done, or part of it, has not shown how to do it. */
async function doesLessThanKnown({ goal, startUrl }: RunReport, record: ActionRecord): Promise<boolean> {
  const known = await procedureFor(goal, startUrl);
  try {
    return inputsIn(record) < inputsIn(readRecord(JSON.parse(known?.data ?? '{}').path));
  } catch {
    // There is none, or none that could be replayed.
    return false;
  }
}

export interface Learnt {
  domain: string;
  lesson?: string;
  /** The path of the record of the run. */
  record?: string;
}

/** Files a run in the journal and the brain. Only a success that its proofs bear out becomes a procedure. */
export async function fileRun(
  run: RunReport,
  { domain, lesson, record }: Learnt,
  deadline: Deadline,
): Promise<{ entry: JournalEntry; procedure: boolean; warning?: string }> {
  const verified = run.ok && unprovenClaims(run).length === 0;
  const entries: NewEntry[] = [
    { kind: 'episode', domain, text: `${run.goal}\n${run.result}`.slice(0, 4000), ok: verified, untrusted: true },
  ];
  if (lesson)
    entries.push({ kind: 'lesson', domain, text: lesson, key: keyOfText(lesson), ok: verified, untrusted: true });
  const stored = verified && record !== undefined ? readRecord(record) : undefined;
  // One that needs a password to be typed in, or a step to be done by hand, cannot run by itself.
  const canRun =
    stored !== undefined &&
    stored.steps.length > 0 &&
    stored.steps.every(({ action }) => action !== 'manual') &&
    !Object.values(stored.variables).includes(null);
  const procedure = canRun && !(await doesLessThanKnown(run, stored));
  if (procedure)
    entries.push({
      kind: 'procedure',
      domain,
      text: run.goal,
      key: procedureKey(run.goal, run.startUrl),
      data: { path: record, steps: stored.steps.length },
    });
  const warning = await addEntries(entries, deadline);

  const entry: JournalEntry = redactor.value({ version: 1, ts: Date.now(), ...run });
  const folder = homeFolder('agent');
  if ((statSync(journalPath(), { throwIfNoEntry: false })?.size ?? 0) > ROTATE_AT_BYTES)
    renameSync(journalPath(), join(folder, `journal-${entry.ts}.jsonl`));
  // The line break comes first, so that a line which a kill cut short never swallows the next.
  appendFileSync(journalPath(), `\n${JSON.stringify(entry)}`, { mode: 0o600, flush: true });
  return { entry, procedure, warning };
}

export function latestRuns(count: number): JournalEntry[] {
  const runs: JournalEntry[] = [];
  const text = existsSync(journalPath()) ? readUserBytes(journalPath()).toString() : '';
  for (const entry of entriesOfLog(journalPath(), text, 1)) if (runs.unshift(entry as JournalEntry) === count) break;
  return runs;
}
