import { closeSync, fdatasyncSync, ftruncateSync, openSync, writeSync } from 'node:fs';
import { FILE_BYTES, inMegabytes, requireStorable } from '../../base/limits.js';
import { replaceFile } from '../../base/replace-file.js';
import { redactor } from '../../safety/secrets/redactor.js';
import { withoutMasks } from './masks.js';
import type { ActionRecord, Step } from './record-file.js';

const ENDING = '\n  ]\n}\n';

const lineOf = (step: object): string => `\n    ${JSON.stringify(step)}`;

/** With a line for each step, and the steps last. */
export function formatRecord(record: ActionRecord): string {
  const { steps, ...head } = withoutMasks(redactor.value(record));
  return `${JSON.stringify(head, null, 2).slice(0, -2)},\n  "steps": [${steps.map(lineOf).join(',')}${ENDING}`;
}

/** Keeps a record on disk as it grows. The file is a whole record after each step, and no step is written twice. */
export class RecordWriter {
  private size = 0;
  private steps = 0;
  private declared = new Set<string>();

  constructor(readonly path: string) {}

  write(record: ActionRecord): void {
    const text = formatRecord(record);
    requireStorable(text, 'The record');
    replaceFile(this.path, text, { mode: 0o600 });
    this.size = Buffer.byteLength(text);
    this.steps = record.steps.length;
    this.declared = new Set(Object.keys(record.variables));
  }

  /** Variables that are new go with the step, as the head of the file has no room for them. */
  append(step: Step, variables: ActionRecord['variables']): void {
    const added = Object.entries(variables).filter(([name]) => !this.declared.has(name));
    const entry = redactor.value({ ...step, variables: added.length > 0 ? Object.fromEntries(added) : undefined });
    const bytes = Buffer.from(`${this.steps > 0 ? ',' : ''}${lineOf(entry)}${ENDING}`);
    const end = this.size - ENDING.length;
    if (end + bytes.length > FILE_BYTES) throw new Error(`a record has at most ${inMegabytes(FILE_BYTES)}`);
    const file = openSync(this.path, 'r+');
    try {
      for (let done = 0; done < bytes.length; ) done += writeSync(file, bytes, done, bytes.length - done, end + done);
      fdatasyncSync(file);
    } catch (error) {
      ftruncateSync(file, this.size);
      writeSync(file, ENDING, end);
      throw error;
    } finally {
      closeSync(file);
    }
    this.size = end + bytes.length;
    this.steps++;
    for (const [name] of added) this.declared.add(name);
  }
}
