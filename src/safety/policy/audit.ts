import { appendFileSync, closeSync, existsSync, fstatSync, openSync, readSync, renameSync, writeSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { z } from 'zod';
import { entriesOfLog } from '../../base/format-version.js';
import { homeFolder, homePath } from '../../base/home.js';
import { withoutQuery } from '../../base/without-query.js';
import type { Proof } from '../../engine/actions/perform.js';
import type { DaemonCall, Result } from '../../engine/call.js';
import { withoutLogin } from '../../engine/url.js';
import { redactor } from '../secrets/redactor.js';

const LARGEST_FILE_BYTES = 5_000_000;
/** The newest first. */
const FILES = ['audit.jsonl', 'audit.1.jsonl', 'audit.2.jsonl', 'audit.3.jsonl'] as const;
/** Arguments that name things. Those that carry content, such as typed text, are never written down. */
const NAMING_ARGUMENTS = [
  'url',
  'ref',
  'selector',
  'label',
  'role',
  'name',
  'within',
  'x',
  'y',
  'index',
  'op',
  'service',
  'account',
  'kind',
  'origin',
  'domain',
  'method',
  'path',
  'mode',
  'accept',
  'submit',
  'confirm',
];

export const auditEntry = z.looseObject({
  version: z.literal(1),
  ts: z.string(),
  verb: z.string(),
  face: z.string(),
  session: z.string().optional(),
  ok: z.boolean(),
  code: z.string().optional(),
  durationMs: z.number(),
});
export type AuditEntry = z.output<typeof auditEntry>;

let size: number | undefined;

/** Queries and user names in addresses often hold tokens. */
const bare = (address: string): string => withoutLogin(withoutQuery(address));

/** Gives the log's size. A line that a full disk cut short is ended first, or it would swallow the next. */
function resume(path: string): number {
  homeFolder();
  const file = openSync(path, 'a+', 0o600);
  try {
    const length = fstatSync(file).size;
    const last = Buffer.from('\n');
    if (length > 0) readSync(file, last, 0, 1, length - 1);
    return String(last) === '\n' ? length : length + writeSync(file, '\n');
  } finally {
    closeSync(file);
  }
}

function append(line: string): void {
  const path = homePath(FILES[0]);
  size ??= resume(path);
  if (size > LARGEST_FILE_BYTES) {
    for (let age = FILES.length - 1; age > 0; age--) {
      const newer = homePath(FILES[age - 1] as string);
      if (existsSync(newer)) renameSync(newer, homePath(FILES[age] as string));
    }
    size = 0;
  }
  const sizeAfter = size + Buffer.byteLength(line);
  size = undefined;
  // Handed to the OS at once, so that a killed daemon loses nothing, but never flushed.
  appendFileSync(path, line, { mode: 0o600 });
  size = sizeAfter;
}

export function namingArgs(call: DaemonCall): Record<string, unknown> {
  const args = NAMING_ARGUMENTS.filter((key) => call.args[key] !== undefined).map((key) => {
    const value = redactor.value(call.args[key]);
    return [key, typeof value === 'string' ? (/^(url|path)$/.test(key) ? bare(value) : value).slice(0, 500) : value];
  });
  return Object.fromEntries(args);
}

export function record(result: Result, call: DaemonCall, durationMs: number): void {
  const { verify, target, consequential, wall, waitedMs } = result as Partial<Proof>;
  const entry: AuditEntry = {
    version: 1,
    ts: new Date().toISOString(),
    verb: call.verb,
    face: call.caller.face,
    session: call.sessionName,
    ok: result.ok,
    code: result.ok ? undefined : result.code,
    durationMs: Math.round(durationMs),
    args: namingArgs(call),
    // An action that was refused before it met the page has only a part of its proof.
    page: verify?.urlBefore && bare(verify.urlBefore).slice(0, 500),
    actionTaken: verify?.actionTaken,
    effect: verify?.effect,
    ...{ target, consequential, wall, waitedMs },
  };
  append(`${JSON.stringify(entry)}\n`);
}

/** The latest entries that pass the test, oldest first. */
export async function readAudit(count: number, passes: (entry: AuditEntry) => boolean): Promise<AuditEntry[]> {
  const entries: AuditEntry[] = [];
  for (const path of FILES.map((name) => homePath(name)).filter(existsSync)) {
    for (const content of entriesOfLog(path, await readFile(path, 'utf8'), 1)) {
      const entry = auditEntry.safeParse(content).data;
      if (entry && passes(entry) && entries.push(entry) === count) return entries.reverse();
    }
  }
  return entries.reverse();
}
