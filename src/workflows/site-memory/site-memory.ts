import { existsSync, rmSync } from 'node:fs';
import { z } from 'zod';
import { TsaaganError } from '../../base/errors.js';
import { homeFolder, homePath } from '../../base/home.js';
import { commentsIn } from '../../base/jsonc.js';
import { replaceFile } from '../../base/replace-file.js';
import { readUserJson, readUserText } from '../../base/user-file.js';
import { parseAddress } from '../../engine/url.js';
import { redactor } from '../../safety/secrets/redactor.js';
import { durableSchema } from '../durable-target.js';

// One file for each host, which a person may read and edit. Fields and comments that they add are kept.

const MOST_ENTRIES = 1000;

/** `auto` marks what a model or a page put there, rather than a person. */
const origin = { ts: z.number().optional(), auto: z.boolean().optional() };
export const noteSchema = z.looseObject({ note: z.string(), ...origin });
export const savedTargetSchema = z.looseObject({ ...durableSchema.shape, hits: z.number().optional(), ...origin });

const memorySchema = z.looseObject({
  version: z.literal(1, 'this file is from a newer Tsaagan').default(1),
  selectors: z.record(z.string(), savedTargetSchema).default({}),
  notes: z.array(z.preprocess((note) => (typeof note === 'string' ? { note } : note), noteSchema)).default([]),
});

export type SiteMemory = z.infer<typeof memorySchema>;

/** The host of an address, or of a domain as people type it. */
export function hostOf(address: string): string {
  const { hostname } = parseAddress(address);
  if (hostname) return hostname;
  throw new TsaaganError('bad_usage', 'There is no site to go by.', 'Give domain=, or open a page first.');
}

const fileName = (host: string): string => `${host.replace(/[^\w.-]/g, '_')}.json`;

export function readMemory(host: string): SiteMemory {
  const path = homePath('memory', fileName(host));
  return existsSync(path) ? readUserJson(path, memorySchema) : memorySchema.parse({});
}

/** On disk before it returns, and whole or not at all. A file that cannot be read is left as it is. */
export function changeMemory(host: string, change: (memory: SiteMemory) => void): SiteMemory {
  const memory = readMemory(host);
  change(memory);
  if (memory.notes.length + Object.keys(memory.selectors).length > MOST_ENTRIES) {
    throw new TsaaganError('too_large', `${host} has ${MOST_ENTRIES} entries already.`, 'Drop some with `forget`.');
  }
  homeFolder('memory');
  const path = homePath('memory', fileName(host));
  const comments = existsSync(path) ? commentsIn(readUserText(path)) : [];
  replaceFile(path, [...comments, JSON.stringify(redactor.value(memory), null, 2), ''].join('\n'), { mode: 0o600 });
  return memory;
}

export function eraseMemory(host: string): void {
  rmSync(homePath('memory', fileName(host)), { force: true });
}

export function savedTarget(memory: SiteMemory, key: string): SiteMemory['selectors'][string] | undefined {
  return Object.hasOwn(memory.selectors, key) ? memory.selectors[key] : undefined;
}
