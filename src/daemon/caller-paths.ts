import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { sameWord } from '../base/suggest.js';
import { findVerb, type VerbOutline } from './catalogue.js';
import { isRecord, type Request } from './wire.js';

/** Makes the path arguments of a call absolute, in the steps of a batch too: the daemon's folder is not the caller's. */
export function resolvePaths({ action, args }: Request, cwd: string): Request {
  const verb = findVerb(action);
  if (!verb) return { action, args };
  const entries = Object.entries(args).map(([key, value]) => [key, resolveArgument(verb, key, value, cwd)]);
  return { action, args: Object.fromEntries(entries) };
}

function resolveArgument(verb: VerbOutline, key: string, value: unknown, cwd: string): unknown {
  const name = sameWord(key, Object.keys(verb.args)) ?? key;
  const absolute = (path: unknown): unknown =>
    typeof path === 'string' && path !== '' ? resolve(cwd, path.replace(/^~(?=$|[/\\])/, homedir)) : path;

  if (name === 'steps' && Array.isArray(value)) return value.map((step) => resolveStep(step, cwd));
  if (name === 'browser' && typeof value === 'string' && /[/\\]/.test(value)) return absolute(value);
  if (!verb.paths.includes(name)) return value;
  if (Array.isArray(value)) return value.map(absolute);
  if (verb.args[name] !== 'list' || typeof value !== 'string') return absolute(value);
  // A comma separates files, unless it is part of the name of one that exists.
  const paths = existsSync(String(absolute(value))) ? [value] : value.split(',').map((path) => path.trim());
  return paths.filter(Boolean).map(absolute);
}

function resolveStep(step: unknown, cwd: string): unknown {
  if (!isRecord(step) || typeof step.action !== 'string' || !isRecord(step.args)) return step;
  return { ...step, ...resolvePaths({ action: step.action, args: step.args }, cwd) };
}
