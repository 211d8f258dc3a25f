import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { sameWord } from '../base/suggest.js';
import { coerceObject } from '../verbs/coerce.js';
import type { Verb } from '../verbs/define.js';
import { verbs } from '../verbs/table.js';
import { isRecord, type Request } from './wire.js';

/** Makes a call's path arguments absolute, in the steps of a batch too: the daemon's folder is not the caller's. */
export function resolvePaths({ action, args }: Request, cwd: string): Request {
  const verb = verbs.find(({ name }) => sameWord(action, [name]));
  if (!verb) return { action, args };
  const entries = Object.entries(args).map(([key, value]) => [key, resolveArgument(verb, key, value, cwd)]);
  return { action, args: Object.fromEntries(entries) };
}

function resolveArgument({ name: verb, args, paths = [] }: Verb, key: string, given: unknown, cwd: string): unknown {
  const name = sameWord(key, Object.keys(args.shape)) ?? key;
  const read = (): unknown => coerceObject({ [name]: given }, args.shape, verb)[name];
  const absolute = (path: unknown): unknown =>
    typeof path === 'string' && path !== '' ? resolve(cwd, path.replace(/^~(?=$|[/\\])/, homedir)) : path;

  if (verb === 'batch' && name === 'steps')
    return (read() as unknown[] | undefined)?.map((step) => resolveStep(step, cwd));
  if (name === 'browser' && typeof given === 'string' && /[/\\]/.test(given)) return absolute(given);
  if (!paths.includes(name)) return given;
  const value = read();
  if (!Array.isArray(value)) return absolute(value);
  // A comma separates files, unless it is part of the name of one that exists.
  return (typeof given === 'string' && existsSync(String(absolute(given))) ? [given] : value).map(absolute);
}

function resolveStep(step: unknown, cwd: string): unknown {
  if (!isRecord(step) || typeof step.action !== 'string' || !isRecord(step.args)) return step;
  return { ...step, ...resolvePaths({ action: step.action, args: step.args }, cwd) };
}
