import { fork } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { closeSync, existsSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { distPath } from '../../base/assets.js';
import { Deadline } from '../../base/deadline.js';
import { TsaaganError } from '../../base/errors.js';
import { homeFolder, homePath } from '../../base/home.js';
import { replaceFile } from '../../base/replace-file.js';
import { readUserJson } from '../../base/user-file.js';
import type { Args, Reply } from '../../daemon/wire.js';
import type { ServerSettings } from './goal-server.js';
import { chooseEndpoint } from './providers.js';
import { readOptions, settingsSchema } from './run-goal.js';

const STARTING_MS = 30_000;
const serverFile = (): string => homePath('server.json');
const portSchema = z.object({ port: z.coerce.number().int().min(0).max(65_535).default(39_820) });

/** Sends a request to the server that this state folder last started. Gives nothing if that has gone. */
async function askServer(method: string, route: string): Promise<{ port: number } | undefined> {
  if (!existsSync(serverFile())) return undefined;
  const { port, token } = readUserJson(serverFile(), z.object({ port: z.number(), token: z.string() }));
  const request = fetch(`http://127.0.0.1:${port}${route}`, {
    method,
    headers: { 'x-tsaagan-token': token },
    signal: AbortSignal.timeout(5000),
  });
  const [answer] = await Promise.allSettled([request]);
  return answer.status === 'fulfilled' && answer.value.ok ? { port } : undefined;
}

export async function serve({ stop, port: givenPort, daemon_port, ...args }: Args): Promise<Reply> {
  if (stop !== undefined && stop !== 'false')
    return { ok: true, stopping: (await askServer('POST', '/stop')) !== undefined };
  const run = readOptions(settingsSchema, { ...args, port: daemon_port }, 'serve');
  const { port } = readOptions(portSchema, { port: process.env.TSG_SERVE_PORT || givenPort }, 'serve');
  chooseEndpoint(run);
  const running = await askServer('GET', '/health');
  if (running)
    throw new TsaaganError(
      'bad_usage',
      `A goal server is running on port ${running.port}.`,
      'End it with `tsaagan serve stop`.',
    );

  const settings: ServerSettings = { port, token: process.env.TSG_TOKEN || randomBytes(24).toString('hex'), run };
  const log = join(homeFolder(), 'server.log');
  const output = openSync(log, 'a', 0o600);
  const child = fork(distPath('goal-server.js'), {
    detached: true,
    stdio: ['ignore', output, output, 'ipc'],
    env: { ...process.env, TSAAGAN_HOME: homePath() },
  });
  closeSync(output);
  child.send(settings);
  try {
    const [answer] = (await new Deadline(STARTING_MS).race(
      once(child, 'message'),
      `the goal server to start (see ${log})`,
    )) as [{ port?: number; error?: string }];
    if (answer.port === undefined)
      throw new TsaaganError(
        'bad_usage',
        `Port ${port} cannot be opened: ${answer.error}`,
        'Choose another with port=.',
      );
    replaceFile(serverFile(), `${JSON.stringify({ version: 1, port: answer.port, token: settings.token })}\n`, {
      mode: 0o600,
    });
    const hint = `POST {"goal": "..."} to http://127.0.0.1:${answer.port}/goal, with the token from tokenFile in the x-tsaagan-token header.`;
    return { ok: true, started: true, port: answer.port, pid: child.pid, tokenFile: serverFile(), log, hint };
  } finally {
    if (child.connected) child.disconnect();
    child.unref();
  }
}
