import { spawn } from 'node:child_process';
import { closeSync, openSync, renameSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { distPath } from '../base/assets.js';
import { RULE_VARIABLES } from '../base/caller-rules.js';
import type { Deadline } from '../base/deadline.js';
import { messageOf, TsaaganError } from '../base/errors.js';
import { homeFolder, homePath } from '../base/home.js';

/** A call leaves little garbage, and V8's usual room for it would be a fifth of the daemon's memory. */
const SMALL_NURSERY = '--max-semi-space-size=2';
const LARGEST_LOG_BYTES = 1024 * 1024;

/** Starts a daemon, and resolves once it listens or has found that another one does. */
export async function spawnDaemon(deadline: Deadline, forModel: boolean): Promise<void> {
  const log = openLog();
  const child = spawn(process.execPath, [SMALL_NURSERY, distPath('daemon.js')], {
    cwd: homePath(),
    env: daemonEnvironment(forModel),
    detached: true,
    windowsHide: true,
    stdio: ['ignore', log, log, 'ipc'],
  });
  closeSync(log);
  const outcome = new Promise<boolean>((settle, reject) => {
    child.once('message', () => settle(true));
    child.once('exit', (code) => settle(code === 0));
    child.once('error', reject);
  });
  try {
    if (await deadline.race(outcome, 'the daemon to start')) return;
    throw new TsaaganError('internal', 'The daemon could not start.', `The cause is in ${homePath('daemon.log')}.`);
  } finally {
    if (child.connected) child.disconnect();
    child.unref();
  }
}

/** The caller's, with paths that stay right from another folder. A model's guards come with its calls, and bind no other. */
function daemonEnvironment(forModel: boolean): NodeJS.ProcessEnv {
  const browser = process.env.TSAAGAN_BROWSER ?? '';
  return {
    ...process.env,
    ...(forModel && Object.fromEntries(RULE_VARIABLES.map((name) => [name, undefined]))),
    TSAAGAN_HOME: homePath(),
    ...(/[/\\]/.test(browser) && { TSAAGAN_BROWSER: resolve(browser) }),
  };
}

function openLog(): number {
  try {
    homeFolder();
    const path = homePath('daemon.log');
    if ((statSync(path, { throwIfNoEntry: false })?.size ?? 0) > LARGEST_LOG_BYTES) renameSync(path, `${path}.old`);
    return openSync(path, 'a', 0o600);
  } catch (error) {
    const hint = 'Set TSAAGAN_HOME to a folder that you can write to.';
    throw new TsaaganError('file_error', `The state folder cannot be used: ${messageOf(error)}`, hint);
  }
}
