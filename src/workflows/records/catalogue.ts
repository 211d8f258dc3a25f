import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { z } from 'zod';
import { asTsaaganError, TsaaganError } from '../../base/errors.js';
import { homePath } from '../../base/home.js';
import { didYouMean } from '../../base/suggest.js';
import { type ActionRecord, DEFAULT_NAME, manualStepsOf, readRecord, type Step } from './record-file.js';

// The records in the state folder, by name. Of several with one name, the latest that was finished counts.

export const listedRecordSchema = z.object({
  name: z.string(),
  site: z.string().optional(),
  steps: z.number(),
  savedAt: z.string(),
  variables: z
    .array(
      z.object({
        name: z.string(),
        for: z.string().describe('The field that it goes into.'),
        default: z.string().optional(),
        required: z.boolean().optional(),
      }),
    )
    .optional(),
  manual: z.array(z.string()).optional().describe('The steps at which a replay stops for the person.'),
  unfinished: z.boolean().optional().describe('It has had no `record_stop`.'),
  path: z.string(),
});

type Stored = { path: string; name: string; savedAt: Date } & (
  | { record: ActionRecord; problem?: undefined }
  | { record?: undefined; problem: TsaaganError }
);

const STAMP = /^\d{13}-/;
const LONGEST_DEFAULT = 100;

/** A name apart from letter case and punctuation, as it is in a file's name too. */
export function slugOf(name: string): string {
  const words = name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['record'];
  return words.join('-');
}

function read(path: string): Stored {
  const stem = basename(path)
    .replace(STAMP, '')
    .replace(/\.json$/i, '');
  const savedAt = statSync(path).mtime;
  try {
    const record = readRecord(path);
    return { path, savedAt, record, name: record.name === DEFAULT_NAME ? stem : record.name };
  } catch (error) {
    return { path, savedAt, name: stem, problem: asTsaaganError(error) };
  }
}

function storedRecords(): Stored[] {
  const folder = homePath('records');
  const paths = (existsSync(folder) ? readdirSync(folder) : []).map((file) => join(folder, file));
  const isUnfinished = ({ record }: Stored): number => Number(Boolean(record?.startedAt && !record.stoppedAt));
  const latest = new Map<string, Stored>();
  const all = paths
    // A link to a record that was saved elsewhere may lead nowhere by now.
    .filter((path) => /\.json$/i.test(path) && existsSync(path))
    .map(read)
    .filter(({ record }) => record?.steps.length !== 0)
    .sort((a, b) => isUnfinished(a) - isUnfinished(b) || Number(b.savedAt) - Number(a.savedAt));
  for (const stored of all) if (!latest.has(slugOf(stored.name))) latest.set(slugOf(stored.name), stored);
  return [...latest.values()];
}

export function recordNamed(name: string): Stored | undefined {
  return storedRecords().find((stored) => slugOf(stored.name) === slugOf(name));
}

/** One that cannot be read is not passed over for an older one of its name. */
export function requireRecordNamed(name: string): { path: string; record: ActionRecord } {
  const stored = recordNamed(name);
  if (stored?.problem) throw stored.problem;
  if (stored) return stored;
  const names = storedRecords().map((each) => each.name);
  throw new TsaaganError(
    'not_found',
    `There is no record named ${JSON.stringify(name)}.`,
    `${didYouMean(name, names)}List them with \`records\`.`,
  );
}

/** For each variable, the first field or argument that it goes into. */
function usesOf(steps: Step[]): Map<string, string> {
  const uses = new Map<string, string>();
  const note = (action: string, args: Step['args']): void => {
    const { role = action, name, column, within, selector, fields } = args;
    const label = name ?? column ?? within ?? selector;
    for (const [key, value] of Object.entries(args)) {
      const isEntry = label !== undefined && /^(text|value|label)$/.test(key);
      for (const [, variable = ''] of key === 'fields' ? [] : String(value).matchAll(/\{\{\s*([^{}\s]+)\s*\}\}/g))
        if (!uses.has(variable)) uses.set(variable, isEntry ? `${role} ${label}` : `${key} of ${action}`);
    }
    for (const field of Array.isArray(fields) ? fields : []) note('field', field ?? {});
  };
  for (const { action, args } of steps) note(action, args);
  return uses;
}

export function describeVariables({ variables, steps }: ActionRecord): z.infer<typeof listedRecordSchema>['variables'] {
  const described = [...usesOf(steps)].flatMap(([name, use]) => {
    if (!Object.hasOwn(variables, name)) return [];
    const value = variables[name];
    const shown = value && value.length > LONGEST_DEFAULT ? `${value.slice(0, LONGEST_DEFAULT)}…` : value;
    return { name, for: use, default: shown || undefined, required: value === null || undefined };
  });
  return described.length > 0 ? described : undefined;
}

/** The latest first. With `query`, those that have each of its words in their name or site. */
export function listRecords(query = ''): { records: z.infer<typeof listedRecordSchema>[]; unreadable: string[] } {
  const stored = storedRecords();
  const words = query.toLowerCase().split(/\s+/);
  const records = stored.flatMap(({ name, path, savedAt, record }) => {
    if (!record) return [];
    const opened = record.steps.find(({ args }) => typeof args.url === 'string')?.args.url;
    const site = URL.parse(String(opened ?? record.startUrl))?.host || undefined;
    if (!words.every((word) => `${name} ${site ?? ''}`.toLowerCase().includes(word))) return [];
    const manual = manualStepsOf(record);
    return {
      name,
      site,
      steps: record.steps.length,
      savedAt: savedAt.toISOString(),
      variables: describeVariables(record),
      manual: manual.length > 0 ? manual : undefined,
      unfinished: (record.startedAt !== undefined && record.stoppedAt === undefined) || undefined,
      path,
    };
  });
  return { records, unreadable: stored.flatMap(({ problem }) => problem?.message ?? []) };
}
