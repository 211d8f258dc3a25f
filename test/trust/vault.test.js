import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { useSite, useTsaagan } from '../support/index.js';
import { callAs, store, useKeyring } from './keyring.js';

const SEED = 'JBSWY3DPEHPK3PXP';
const KEY = 'key_7Hq2mVx9Lp4Rt8Wz';
const keyring = useKeyring();
const site = useSite();
const tsaagan = useTsaagan({ env: keyring.env });
const listed = async (service) => (await tsaagan.ok('vault', { op: 'list', service })).items;

test('the kinds coexist for one account, and no verb prints one', async () => {
  const account = { service: 'bank', account: 'ada' };
  await store(tsaagan, { ...account, origin: 'Bank.example/login,id.bank.example' }, ' pä ss$ ');
  await tsaagan.ok('vault', { op: 'set', ...account, kind: 'totp', secret: SEED });
  await tsaagan.ok('vault', { op: 'set', ...account, kind: 'api', origin: 'api.bank.example', secret: KEY });
  expect(['', ':totp', ':api'].map((suffix) => keyring.read(`tsaagan:bank${suffix}`, 'ada'))).toEqual([
    ' pä ss$ ',
    SEED,
    KEY,
  ]);
  const origins = ['https://bank.example', 'https://id.bank.example'];
  const items = [
    { ...account, kind: 'password', origins },
    { ...account, kind: 'totp', origins },
    { ...account, kind: 'api', origins: ['https://api.bank.example'] },
  ];
  const confirmation = { ok: true, exists: true, service: 'bank', backend: 'Secret Service', items };
  expect(await tsaagan.call('vault', { op: 'get', service: 'BANK' })).toEqual(confirmation);
  expect(await tsaagan.call('keychain', { service: 'tsaagan:bank' })).toEqual(confirmation);
  expect(await callAs('mcp', tsaagan, 'vault', { op: 'delete', service: 'bank' })).toMatchObject({
    code: 'not_allowed',
  });
  await tsaagan.ok('vault', { op: 'delete', service: 'bank' });
  expect([await listed('bank'), keyring.read('tsaagan:bank', 'ada')]).toEqual([[], null]);
});

test.each([
  [{ kind: 'totp', origin: 'a.example', secret: 'not a seed!' }, 'not base32'],
  [{ secret: 'pw' }, 'needs the origin'],
  [{ origin: '*.a.example', secret: 'pw' }, 'not the origin'],
  [{ origin: 'a.example', secret: '' }, 'empty'],
])('%j is refused, and nothing is stored', async (args, cause) => {
  const result = await tsaagan.call('vault', { op: 'set', service: 'bad', ...args });
  expect([result.code, result.error, await listed('bad')]).toEqual(['bad_usage', expect.stringContaining(cause), []]);
});

test('an export is imported by a path from the working folder', async () => {
  tsaagan.file(
    'export.csv',
    `Title;URL;Username;Password;OTPAuth\r\nShop;https://www.shop.example/in;ada;"s;1";${SEED}\r\nApp;;ada;x;\r\n`,
  );
  const { result } = await tsaagan.cli(['vault', 'import', 'export.csv']);
  expect(result).toMatchObject({ imported: 1, skipped: [{ line: 3, reason: 'It has no web address.' }] });
  expect(keyring.read('tsaagan:shop.example', 'ada')).toBe('s;1');
});

test('an import leaves a stored password that differs, unless told to overwrite', async () => {
  const path = tsaagan.file(
    'old.csv',
    'url,username,password\nhttps://shop.example,ada,older\nhttps://b.example,bo,pw-b\n',
  );
  expect(await tsaagan.ok('vault', { op: 'import', path })).toMatchObject({
    imported: 1,
    kept: ['ada (shop.example)'],
  });
  expect(keyring.read('tsaagan:shop.example', 'ada')).toBe('s;1');
  expect(await tsaagan.ok('vault', { op: 'import', path, overwrite: true })).toMatchObject({ imported: 2 });
  expect(keyring.read('tsaagan:shop.example', 'ada')).toBe('older');
});

test('a saved state is encrypted with a key in the keychain, and a changed one is refused', async () => {
  const page = await tsaagan.open(site.page(({ headers }) => `Cookies: ${headers.cookie}`));
  await tsaagan.ok('cookies', { set: 'sid=live-cookie' });
  const { path } = await tsaagan.ok('state_save', { name: 'shop' });
  const { sealed, ...rest } = JSON.parse(readFileSync(path, 'utf8'));
  expect([rest, atob(sealed).includes('live-cookie')]).toEqual([{ version: 1 }, false]);
  await tsaagan.ok('cookies', { delete: 'sid' });
  await tsaagan.open(site.page('Elsewhere'));
  await tsaagan.ok('state_load', { name: 'shop' });
  expect(await page.eval('document.body.textContent')).toBe('Cookies: sid=live-cookie');
  writeFileSync(path, JSON.stringify({ version: 1, sealed: `AAAA${sealed.slice(4)}` }));
  expect(await tsaagan.call('state_load', { name: 'shop' })).toMatchObject({ code: 'file_error' });
});

describe('the API layer', () => {
  const requestsTo = (path) => site.requests.filter((request) => request.path === path);

  test('a key is captured from the page, sent to its origin, and never returned', async () => {
    await tsaagan.open(site.page(`<p>Your new key: <code>${KEY}</code></p>`));
    expect(
      JSON.stringify(await tsaagan.ok('vault', { op: 'capture', service: 'tool', selector: 'code' })),
    ).not.toContain(KEY);
    expect((await tsaagan.ok('snapshot')).snapshot).toContain('[secret]');
    site.route('/echo', ({ headers, body }, response) =>
      response.end(JSON.stringify({ got: headers.authorization, body })),
    );
    const answer = await tsaagan.run('api', { service: 'tool', path: 'echo', method: 'post', body: { a: 1 } });
    expect(answer).toMatchObject({ status: 200, json: { got: 'Bearer [secret]', body: '{"a":1}' } });
    expect(requestsTo('/echo')[0].headers.authorization).toBe(`Bearer ${KEY}`);

    await tsaagan.open(site.page('<code>key_another_0123456789</code>'));
    expect((await tsaagan.call('vault', { op: 'capture', service: 'tool', selector: 'code' })).hint).toContain(
      'overwrite',
    );
    expect(keyring.read('tsaagan:tool', 'default')).toBe(KEY);
  });

  test('a key follows no redirect and goes to no other origin', async () => {
    const elsewhere = `${site.origins.sibling}/elsewhere`;
    site.route('/moved', (_, response) => response.writeHead(302, { location: elsewhere }).end());
    await tsaagan.ok('vault', { op: 'set', service: 'anthropic', kind: 'api', origin: site.origins.main, secret: KEY });
    const call = (url) => tsaagan.call('api', { service: 'anthropic', url });
    expect(await call(`${site.origins.main}/moved`)).toMatchObject({
      code: 'request_failed',
      status: 302,
      location: elsewhere,
    });
    expect(await call(elsewhere)).toMatchObject({ code: 'origin_mismatch' });
    expect([requestsTo('/moved')[0].headers['x-api-key'], requestsTo('/elsewhere')]).toEqual([KEY, []]);
  });

  test('providers are listed, and known by their own sites only', async () => {
    expect((await tsaagan.cli(['api', 'providers'])).result.providers).toHaveLength(13);
    expect(await tsaagan.ok('api', { detect: 'dashboard.stripe.com/x' })).toMatchObject({
      found: true,
      service: 'stripe',
    });
    expect(await tsaagan.ok('api', { detect: 'https://stripe.com.example' })).toMatchObject({ found: false });
  });
});

describe('a keychain that is', () => {
  const set = (timeout) =>
    tsaagan.call('vault', { op: 'set', service: 'late', origin: 'a.example', secret: 'pw', timeout });

  test('not answering holds up nothing else', async () => {
    process.kill(keyring.pid, 'SIGSTOP');
    onTestFinished(() => process.kill(keyring.pid, 'SIGCONT'));
    const stuck = set(1500);
    expect(await listed('late')).toEqual([]);
    expect(await stuck).toMatchObject({ code: 'needs_human', error: expect.stringContaining('prompt') });
  });

  test('locked is named as the cause', async () => {
    keyring.lock();
    expect([(await set()).error, await listed('late')]).toEqual([expect.stringContaining('locked'), []]);
  });

  test('missing is an error, with no other store', async () => {
    const home = join(tsaagan.folder, 'bare');
    const env = { TSAAGAN_HOME: home, DBUS_SESSION_BUS_ADDRESS: `unix:path=${join(tsaagan.folder, 'no-bus')}` };
    const { result } = await tsaagan.cli(['vault', 'set', 'service=a', 'origin=a.example'], { input: KEY, env });
    expect(result).toMatchObject({ code: 'unsupported', error: expect.stringContaining('No keychain') });
    expect(existsSync(join(home, 'vault-index.json'))).toBe(false);
    expect(readFileSync(join(home, 'audit.jsonl'), 'utf8')).not.toContain(KEY);
  });
});
