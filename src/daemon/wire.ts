// What the daemon and its clients agree on.

import { readFileSync } from 'node:fs';
import { distPath } from '../base/assets.js';
import type { CallerRules } from '../base/caller-rules.js';
import { TsaaganError } from '../base/errors.js';
import { inMegabytes, REQUEST_BYTES } from '../base/limits.js';
import { socketPath } from '../base/socket-path.js';
import type { Face, Result } from '../engine/call.js';

export type Args = Record<string, unknown>;
export type Reply = Result;

export interface Request {
  action: string;
  args: Args;
}

/** The body of a call. Plain HTTP callers send only `action` and `args`. */
export interface Envelope extends Request {
  /** The folder that relative paths in `args` start from. */
  cwd?: string;
  face?: Face;
  /** The caller's build. A daemon of another build refuses the call. */
  build?: string;
  /** The face has just had this action approved by the human. */
  humanAsked?: boolean;
  /** Asks for the whole call log. */
  debug?: boolean;
  /** The caller's own guards. The reply to an MCP server has `keptRules`, which are those for its next call. */
  rules?: CallerRules;
}

/** With this in `Accept`, `{"progress"}` lines come before the reply. */
export const JSON_LINES = 'application/x-ndjson';
export const STATUS_OTHER_BUILD = 409;
export const STATUS_CLOSING = 503;

export function daemonSocket(): string {
  return socketPath('daemon.sock');
}

export function installedBuild(): string {
  return readFileSync(distPath('build-id.txt'), 'utf8');
}

export function isRecord(value: unknown): value is Args {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function tooLarge(largestBytes: number = REQUEST_BYTES): TsaaganError {
  return new TsaaganError(
    'too_large',
    `The request is larger than ${inMegabytes(largestBytes)}.`,
    'Send it in smaller parts.',
  );
}
