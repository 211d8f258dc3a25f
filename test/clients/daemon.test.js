import { once } from 'node:events';
import { cpSync, existsSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { afterEach, describe, expect, test } from 'vitest';
import { signal, useSite, useTsaagan } from '../support/index.js';
import { execute, repository } from './support.js';

const site = useSite();
const tsaagan = useTsaagan({ start: false });
const daemons = () => tsaagan.processes().filter(({ command }) => command.endsWith('daemon.js'));
const cli = async (words, env) => (await tsaagan.cli(words, { env })).result;
const serve = (env) => cli(['daemon', 'start', 'port=0'], env);

afterEach(async () => {
  await cli(['stop']);
  await expect.poll(daemons).toEqual([]);
});

test('`stop`, `status` and verbs that need a browser start no daemon', async () => {
  expect(await cli(['stop'])).toEqual({ ok: true, stopping: false, sessions: 0 });
  expect(await cli(['status'])).toMatchObject({ ok: false, code: 'not_started' });
  expect(await cli(['snapshot'])).toMatchObject({ ok: false, code: 'not_started' });
  expect(existsSync(tsaagan.home)).toBe(false);
});

test('a failed `start` leaves no daemon whose environment the next one would inherit', async () => {
  expect(await cli(['start', 'headless'], { TSAAGAN_BROWSER: './absent' })).toMatchObject({ ok: false });
  expect(await cli(['daemon', 'status'])).toMatchObject({ running: false });
});

test('starts that race over the socket of a killed daemon give one daemon', async () => {
  signal((await serve()).pid, 'SIGKILL');
  await expect.poll(daemons).toEqual([]);
  expect(statSync(tsaagan.socketPath).isSocket()).toBe(true);

  const replies = await Promise.all([serve(), serve(), serve(), serve()]);
  expect(replies.map(({ pid }) => pid)).toEqual(Array(4).fill(daemons()[0].pid));
  await expect.poll(daemons).toHaveLength(1);
});

test('the socket is in the state folder even when its path is too long for one', async () => {
  const env = { TSAAGAN_HOME: join(tsaagan.folder, 'long '.repeat(30), 'state') };
  const { pid } = await serve(env);
  expect(statSync(join(env.TSAAGAN_HOME, 'daemon.sock')).mode & 0o777).toBe(0o600);
  expect(await cli(['daemon', 'status'], env)).toMatchObject({ pid });
  await cli(['stop'], env);
});

test('a state folder that cannot be made is named', async () => {
  const env = { TSAAGAN_HOME: join(tsaagan.file('plain-file', ''), 'state') };
  expect(await cli(['start'], env)).toMatchObject({ code: 'file_error', error: expect.stringContaining('plain-file') });
});

test('on SIGTERM it closes its browser and removes its socket', async () => {
  await tsaagan.start();
  signal(daemons()[0].pid, 'SIGTERM');
  await expect.poll(() => tsaagan.processes()).toEqual([]);
  expect(existsSync(tsaagan.socketPath)).toBe(false);
});

test('a daemon of another build is refused by verbs and replaced by `start`', async () => {
  const old = join(tsaagan.folder, 'old');
  for (const part of ['bin', 'dist', 'package.json']) cpSync(repository(part), join(old, part), { recursive: true });
  symlinkSync(repository('node_modules'), join(old, 'node_modules'));
  writeFileSync(join(old, 'dist/build-id.txt'), '1.9.0+old');
  await execute(process.execPath, [join(old, 'bin/tsaagan.js'), 'daemon', 'start', 'port=0'], { env: tsaagan.env });
  expect(daemons()).toMatchObject([{ command: expect.stringContaining(old) }]);

  expect(await cli(['snapshot'])).toMatchObject({ code: 'not_started', error: expect.stringContaining('1.9.0+old') });
  await tsaagan.start();
  await expect.poll(daemons).toMatchObject([{ command: expect.not.stringContaining(old) }]);
});

describe('the TCP port', () => {
  async function post(port, { body = '{"action":"status"}', method = 'POST', path, ...headers }) {
    const sent = request({ host: '127.0.0.1', port, method, path, headers, agent: false }).end(body);
    const [response] = await once(sent, 'response');
    return { status: response.statusCode, ...(await json(response)) };
  }

  test('serves only programs that hold the token', async () => {
    const { port, tokenFile } = await serve();
    expect(statSync(tokenFile).mode & 0o777).toBe(0o600);
    const token = { 'x-tsaagan-token': readFileSync(tokenFile, 'utf8') };
    const cases = [
      [200, token],
      [401, {}],
      [401, { 'x-tsaagan-token': 'guess' }],
      [403, { ...token, origin: 'null' }],
      [403, { ...token, origin: `http://127.0.0.1:${port}` }],
      [403, { ...token, host: 'localhost.example.com' }],
      [405, { ...token, method: 'GET', body: '' }],
      [400, { ...token, body: '{"action":' }],
      [400, { ...token, body: '{"action":"click","args":[]}' }],
      [404, { ...token, body: '{"action":"clik"}' }],
      [404, { ...token, path: '/daemon', body: '{"action":"listen"}' }],
      [413, { ...token, connection: 'keep-alive', body: ' '.repeat(8 * 1024 * 1024 + 1) }],
    ];
    const statuses = [];
    for (const [, options] of cases) statuses.push((await post(port, options)).status);
    expect(statuses).toEqual(cases.map(([status]) => status));
  });

  test('opens with TSG_PORT and TSG_TOKEN, and drives the browser', async () => {
    const { port } = await cli(['start', 'headless'], { TSG_PORT: '0', TSG_TOKEN: 'chosen' });
    const page = site.page('<button id="go">Go</button>');
    const call = (action, args) => post(port, { 'x-tsaagan-token': 'chosen', body: JSON.stringify({ action, args }) });
    await call('goto', { url: page.url });
    expect(await call('click', { text: 'Go' })).toMatchObject({ status: 200, ok: true });
    expect(await call('click', { text: 'Absent', timeout: 200 })).toMatchObject({ status: 200, ok: false });
    expect(await page.clicks()).toEqual(['go']);
    expect(await cli(['start', `port=${port + 1}`])).toMatchObject({ code: 'bad_usage' });
  });

  test('says so when it is taken', async () => {
    const { port } = new URL(site.origins.main);
    expect(await cli(['start', `port=${port}`])).toMatchObject({ error: expect.stringContaining('EADDRINUSE') });
  });
});
