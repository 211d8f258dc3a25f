// The one way to the daemon, for every face.
import { type CallerRules, isModel, rulesFromEnvironment } from '../base/caller-rules.js';
import { Deadline } from '../base/deadline.js';
import { TsaaganError, toFailure } from '../base/errors.js';
import type { Face } from '../engine/call.js';
import { findVerb, unknownVerb } from './catalogue.js';
import { type Answer, type PostOptions, post } from './post.js';
import {
  type Args,
  type Envelope,
  installedBuild,
  type Reply,
  type Request,
  STATUS_CLOSING,
  STATUS_OTHER_BUILD,
} from './wire.js';

const STARTUP_MS = 30_000;

export interface CallOptions extends PostOptions {
  face: Face;
  humanAsked?: boolean;
  /** By default, those of the environment. */
  rules?: CallerRules;
  /** The token of the TCP port that `start port=` opens. */
  token?: string;
}

/** Runs a verb, starting a daemon if the verb needs no browser. Never rejects. */
export async function callDaemon({ action, args }: Request, options: CallOptions): Promise<Reply> {
  try {
    const verb = findVerb(action);
    if (!verb) throw unknownVerb(action);
    const { face, humanAsked, rules = rulesFromEnvironment() } = options;
    const debug = process.env.TSAAGAN_DEBUG === '1' || undefined;
    const envelope = { action: verb.name, args, cwd: process.cwd(), face, humanAsked, debug, rules };
    if (verb.name === 'start') return await start(envelope, options);
    if (verb.scope === 'daemon' && !['stop', 'status'].includes(verb.name)) {
      return await deliver('/', envelope, options, { replace: false });
    }
    const answer = await send('/', envelope, options);
    if (answer && answer.status !== STATUS_CLOSING) return answer.reply;
    if (verb.name === 'stop') return { ok: true, stopping: false, sessions: 0 };
    throw new TsaaganError(
      'not_started',
      'Tsaagan is not running.',
      'Run `tsaagan start`, or `tsaagan start mode=native`.',
    );
  } catch (error) {
    return toFailure(error);
  }
}

/** Makes sure that a daemon of this build runs, with its TCP port open if one is asked for. */
export async function ensureDaemon(port?: unknown, token?: string): Promise<Reply> {
  const opened = await openPort(port, { token });
  if (!opened.ok) return opened;
  return { ...(await deliver('/daemon', { action: 'status', args: {} }, {}, { replace: true })), ...opened };
}

/** Sends a control to a running daemon; `undefined` when there is none. */
export async function controlDaemon(
  action: string,
  args: Args = {},
  options: PostOptions = {},
): Promise<Reply | undefined> {
  return (await send('/daemon', { action, args }, options))?.reply;
}

async function start({ args: { port, ...args }, ...rest }: Envelope, options: CallOptions): Promise<Reply> {
  const opened = await openPort(port, options);
  if (!opened.ok) return opened;
  return { ...opened, ...(await deliver('/', { ...rest, args }, options, { replace: true })) };
}

async function openPort(given: unknown, options: PostOptions & { token?: string }): Promise<Reply> {
  const args = { port: process.env.TSG_PORT || given, token: options.token ?? process.env.TSG_TOKEN };
  if (args.port === undefined) return { ok: true };
  return deliver('/daemon', { action: 'listen', args }, options, { replace: true });
}

/** Gets a request to a daemon, whatever state the last one is in. `replace` ends one of another build. */
async function deliver(
  path: '/' | '/daemon',
  envelope: Envelope,
  options: PostOptions & { face?: Face },
  { replace }: { replace: boolean },
): Promise<Reply> {
  const deadline = new Deadline(STARTUP_MS, options.signal);
  return deadline.until('the daemon to start', async () => {
    const answer = await send(path, envelope, options);
    if (!answer) await (await import('./spawn.js')).spawnDaemon(deadline, isModel(options));
    else if (answer.status === STATUS_OTHER_BUILD && replace) {
      options.onProgress?.(`${answer.reply.error} Replacing it.`);
      await controlDaemon('stop');
    } else if (answer.status !== STATUS_CLOSING) return answer.reply;
    return undefined;
  });
}

function send(path: '/' | '/daemon', envelope: Envelope, options: PostOptions): Promise<Answer | undefined> {
  // Read on each call: a long-lived client outlives an upgrade, and must match the daemon that it would start.
  return post(path, { ...envelope, build: installedBuild() }, options);
}
