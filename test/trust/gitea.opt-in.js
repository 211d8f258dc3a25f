// Needs a Gitea executable: GITEA=/path/to/gitea npx vitest run -c test/trust/gitea.config.js

import { execFileSync, spawn } from 'node:child_process';
import { chownSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { TOTP } from 'otpauth';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { freePort } from '../apps/node-red.js';
import { until, useTsaagan } from '../support/index.js';
import { endChild } from '../support/processes.js';
import { store, useKeyring } from './keyring.js';

const NOBODY = 65534;
const ACCOUNT = 'ada';
const PASSWORD = 'Tea-for-2&more';
const keyring = useKeyring();
const tsaagan = useTsaagan({ channel: 'native', env: keyring.env });
let url;
let folder;
let server;
let log = '';

const settings = (port) => `[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = http://127.0.0.1:${port}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
[security]
INSTALL_LOCK = true
[service]
ENABLE_CAPTCHA = true
CAPTCHA_TYPE = image
[cron.update_checker]
ENABLED = false
`;

/** Turns two-factor on through Gitea's own forms, with no browser. Gives the seed. */
async function enrol() {
  const cookies = new Map();
  const send = async (path, fields) => {
    const response = await fetch(url + path, {
      method: fields ? 'POST' : 'GET',
      body: fields && new URLSearchParams({ _csrf: decodeURIComponent(cookies.get('_csrf') ?? ''), ...fields }),
      headers: { cookie: [...cookies].map((cookie) => cookie.join('=')).join('; ') },
      redirect: 'manual',
    });
    for (const cookie of response.headers.getSetCookie()) cookies.set(...cookie.split(';')[0].split('=', 2));
    return response.text();
  };
  const ENROL = 'user/settings/security/two_factor/enroll';
  await send('user/login');
  await send('user/login', { user_name: ACCOUNT, password: PASSWORD });
  const [seed] = (await send(ENROL)).match(/\b[A-Z2-7]{32,}\b/);
  // The code before the current one, which Gitea would not take twice.
  await send(ENROL, { passcode: new TOTP({ secret: seed }).generate({ timestamp: Date.now() - 30_000 }) });
  return seed;
}

beforeAll(async () => {
  if (!process.env.GITEA) throw new Error('Set GITEA to the path of a Gitea executable.');
  const port = await freePort();
  url = `http://127.0.0.1:${port}/`;
  folder = mkdtempSync(join(tmpdir(), 'gitea-'));
  // Gitea does not run as root.
  const owner =
    process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : { uid: process.getuid(), gid: process.getgid() };
  const config = join(folder, 'app.ini');
  writeFileSync(config, settings(port));
  for (const path of [folder, config]) chownSync(path, owner.uid, owner.gid);
  const place = ['--work-path', folder, '--config', config];
  const options = { ...owner, cwd: folder, env: { PATH: process.env.PATH, HOME: folder, USER: 'gitea' } };
  const user = [
    '--username',
    ACCOUNT,
    '--password',
    PASSWORD,
    '--email',
    'ada@example.com',
    '--must-change-password=false',
  ];
  execFileSync(process.env.GITEA, [...place, 'migrate'], options);
  execFileSync(process.env.GITEA, [...place, 'admin', 'user', 'create', ...user], options);
  server = spawn(process.env.GITEA, [...place, 'web'], options);
  server.stdout.on('data', (data) => {
    log += data;
  });
  await until('Gitea to listen', () => log.includes('Starting new Web server'), 90_000);
}, 240_000);
afterAll(async () => {
  if (server) await endChild(server, 'SIGKILL');
  if (folder) rmSync(folder, { recursive: true, force: true });
});

test('native mode signs in to Gitea with two-factor on', { timeout: 180_000 }, async () => {
  await store(tsaagan, { service: 'gitea', account: ACCOUNT, origin: url }, PASSWORD);
  await store(tsaagan, { service: 'gitea', kind: 'totp' }, await enrol());
  await tsaagan.ok('goto', { url: `${url}user/login` });
  const steps = ['user', 'pass', 'submit', 'totp', 'submit'];
  expect(await tsaagan.run('login', { service: 'gitea' })).toMatchObject({ ok: true, steps, via: { input: 'os' } });
  // Gitea sends anyone else back to its sign-in page.
  expect((await tsaagan.ok('goto', { url: `${url}user/settings` })).url).toBe(`${url}user/settings`);
});

test("Gitea's sign-up CAPTCHA is a wall", async () => {
  // Another name for the same server, on which nobody is signed in.
  const signUp = `${url.replace('127.0.0.1', 'localhost')}user/sign_up`;
  expect((await tsaagan.ok('goto', { url: signUp, waitUntil: 'load' })).wall).toEqual({
    kind: 'captcha',
    signal: 'an image challenge',
  });
  expect(await tsaagan.call('type', { selector: '#user_name', text: 'x' })).toMatchObject({ code: 'needs_human' });
});
