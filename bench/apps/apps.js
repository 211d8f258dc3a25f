// Real apps on loopback, to try Tsaagan on. Needs Debian and micromamba.
//   node bench/apps/apps.js install    as root, once
//   node bench/apps/apps.js reset      starts them with new sample data
//   node bench/apps/apps.js stop
// APPS_CACHE names their folder, and APPS_PORT the first of their four ports.

import { spawn } from 'node:child_process';
import { existsSync, mkdirSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gitea } from './gitea.js';
import { jupyterlab } from './jupyterlab.js';
import { mariadb } from './mariadb.js';
import { phpmyadmin } from './phpmyadmin.js';
import { ACCOUNT, DATA, run, UNPRIVILEGED } from './site.js';
import { wordpress } from './wordpress.js';

const APPS = [mariadb, wordpress, phpmyadmin, gitea, jupyterlab];
const pidFile = ({ name }) => join(DATA, `${name}.pid`);

async function until(what, attempt) {
  for (const end = Date.now() + 60_000; Date.now() < end; await sleep(200)) {
    if (await (async () => attempt())().catch(() => false)) return;
  }
  throw new Error(`Gave up waiting for ${what}. The logs are in ${DATA}.`);
}

function install() {
  const packages = APPS.flatMap((app) => app.packages);
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  run('apt-get', ['install', '-y', '--no-install-recommends', ...packages], { env });
  for (const app of APPS) app.install?.();
}

async function stop() {
  for (const app of APPS.filter((each) => existsSync(pidFile(each)))) {
    const pid = Number(readFileSync(pidFile(app), 'utf8'));
    // The number may have gone to another program since.
    const isRunning = () => existsSync(`/proc/${pid}`) && readFileSync(`/proc/${pid}/cmdline`, 'utf8').includes(DATA);
    if (isRunning()) process.kill(-pid);
    await until(`${app.name} to stop`, () => !isRunning());
  }
}

async function reset() {
  await stop();
  rmSync(DATA, { recursive: true, force: true });
  mkdirSync(DATA, { recursive: true });
  if (UNPRIVILEGED.uid) run('chown', [String(UNPRIVILEGED.uid), DATA], {});
  for (const app of APPS) {
    app.prepare();
    const log = openSync(join(DATA, `${app.name}.log`), 'w');
    const [command, ...args] = app.command;
    const server = spawn(command, args, { ...UNPRIVILEGED, detached: true, stdio: ['ignore', log, log] });
    server.unref();
    writeFileSync(pidFile(app), String(server.pid));
    await until(`${app.name} to start`, app.check ?? (() => fetch(app.url, { redirect: 'manual' })));
    await app.seed();
    if (app.url) console.log(`${app.name}: ${app.url} as ${ACCOUNT.user}, password ${ACCOUNT.password}`);
  }
}

const command = { install, reset, stop }[process.argv[2]];
if (command) await command();
else {
  console.error('Usage: node bench/apps/apps.js install | reset | stop');
  process.exitCode = 2;
}
