import { execFileSync, spawn } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onMac } from './channels.js';
import { until } from './processes.js';

const loopbackOnly = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--no-pings',
  '--no-first-run',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE *.localhost, EXCLUDE 127.0.0.1',
];

/** With no graphics card, emulating one costs more than drawing in software. */
const plainDrawing = onMac ? [] : ['--disable-gpu'];

function installedBrowser() {
  if (process.env.TSAAGAN_BROWSER) return process.env.TSAAGAN_BROWSER;
  if (onMac) return '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome';
  return execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
}

/** Writes a `chromium` into `folder` that runs the installed browser with no way out of the machine. */
export function writeBrowserScript(folder, flags = []) {
  const words = [
    installedBrowser(),
    ...loopbackOnly,
    ...plainDrawing,
    ...(process.getuid() === 0 ? ['--no-sandbox'] : []),
    ...flags,
  ];
  const quoted = words.map((word) => `'${word.replaceAll("'", "'\\''")}'`);
  const path = join(folder, 'chromium');
  mkdirSync(folder, { recursive: true });
  writeFileSync(path, `#!/bin/sh\nexec ${quoted.join(' ')} "$@"\n`, { mode: 0o755 });
  return path;
}

/** Opens a browser as its user would, with remote debugging on, and gives the endpoint. */
export async function openDebuggableBrowser({ executable, profile, env, flags = [] }) {
  const options = [`--user-data-dir=${profile}`, '--remote-debugging-port=0', '--window-size=1200,850', ...flags];
  spawn(executable, [...options, 'about:blank'], { env, stdio: 'ignore' });
  const portFile = join(profile, 'DevToolsActivePort');
  const readPort = () => existsSync(portFile) && Number.parseInt(readFileSync(portFile, 'utf8'), 10);
  return `http://127.0.0.1:${await until('the browser to listen', readPort, 60_000)}`;
}
