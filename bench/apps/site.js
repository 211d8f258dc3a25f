// What the apps share: their folders, their ports and the test account.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

export const CACHE = process.env.APPS_CACHE ?? '/var/tmp/tsaagan-apps';
const FIRST_PORT = Number(process.env.APPS_PORT ?? 8410);
/** Each first port has data of its own, so several sets can run side by side. */
export const DATA = join(CACHE, `data-${FIRST_PORT}`);
export const ACCOUNT = { user: 'tester', password: 'Test-pass-8410' };

export const addressOf = (offset) => `127.0.0.1:${FIRST_PORT + offset}`;

/** Neither Gitea nor MariaDB is meant to run as root. */
export const UNPRIVILEGED = {
  ...(process.getuid() === 0 && { uid: 65534, gid: 65534 }),
  env: { PATH: process.env.PATH, HOME: DATA, PHP_CLI_SERVER_WORKERS: '4' },
  cwd: '/',
};

export function run(command, args, options = UNPRIVILEGED) {
  return execFileSync(command, args, { encoding: 'utf8', stdio: 'pipe', ...options });
}

export const phpServer = (address, root) => ['php', '-d', 'opcache.enable_cli=1', '-S', address, '-t', root];
