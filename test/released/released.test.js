// `state` and `keychain.json` were written by the released version (commit 8738921). They are never regenerated.
import { copyFileSync, cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sqlite from 'node-sqlite3-wasm';
import { beforeAll, describe, expect, test } from 'vitest';
import { useTsaagan } from '../support/index.js';
import { useKeyring } from '../trust/keyring.js';
import { SHOP, shopRoute } from './shop.js';

const sample = (name) => new URL(name, import.meta.url);
const keyring = useKeyring();
const tsaagan = useTsaagan({ env: Object.assign(keyring.env, { TSG_ENABLE_EVAL: '1' }), start: false });
const stored = (...names) => join(tsaagan.home, ...names);
const fileIn = (folder, ending) =>
  stored(
    folder,
    readdirSync(stored(folder)).find((name) => name.endsWith(ending)),
  );
const inPage = async (js) => (await tsaagan.ok('eval', { js })).value;

beforeAll(async () => {
  cpSync(sample('state'), tsaagan.home, { recursive: true });
  for (const { service, account, secret } of JSON.parse(readFileSync(sample('keychain.json'))))
    keyring.write(service, account, secret);
  await tsaagan.start();
  await tsaagan.ok('route', shopRoute);
});

describe('what the released version stored', () => {
  test('the audit log', async () => {
    const { entries } = await tsaagan.ok('audit', { n: 100 });
    const lines = readFileSync(sample('state/audit.jsonl'), 'utf8').trim().split('\n');
    expect(entries.slice(0, lines.length)).toEqual(lines.map((line) => JSON.parse(line)));
  });

  test('the vault index and the names of its keychain items', async () => {
    const { items } = await tsaagan.ok('vault', { op: 'get', service: 'shop' });
    expect(items).toEqual(
      ['password', 'totp', 'api'].map((kind) => ({ service: 'shop', account: 'ada', kind, origins: [SHOP] })),
    );
  });

  test('pace, signed-in sites and fallback sites', async () => {
    expect(await tsaagan.ok('pace', { domain: 'slow.example' })).toMatchObject({ pace: 'slow', perDay: 40 });
    expect(await tsaagan.ok('fallback')).toMatchObject({ off: ['bank.example'] });
    await tsaagan.ok('route', { ...shopRoute, url: 'https://other.example/*' });
    await tsaagan.ok('goto', { url: 'https://other.example/list' });
    await tsaagan.ok('type', { label: 'Password', text: 'another-0ne' });
    expect(JSON.parse(readFileSync(stored('signed-in.json'))).sites).toEqual(['shop.example', 'other.example']);
  });

  test('site memory', async () => {
    await tsaagan.ok('goto', { url: `${SHOP}/list` });
    expect((await tsaagan.ok('recall')).notes).toMatchObject([{ note: 'Keep saves a draft.' }]);
    await tsaagan.ok('click', { key: 'keep' });
    expect(await inPage('sent.length')).toBe(1);
  });

  test('a record', async () => {
    await tsaagan.ok('replay', { path: fileIn('records', 'plain.json') });
    expect(await inPage('sent')).toEqual([['Kettle', '', '']]);
  });

  test('a record in which it masked an ordinary word asks for that word, and never types the mask', async () => {
    const path = fileIn('records', 'keep.json');
    await tsaagan.ok('goto', { url: `${SHOP}/list` });
    expect(await tsaagan.call('replay', { path })).toMatchObject({
      code: 'bad_usage',
      hint: expect.stringContaining('var.city='),
    });
    expect(await inPage('item.value + city.value')).toBe('');
    await tsaagan.ok('replay', { path, var: { city: 'Manchester' } });
    expect(await inPage("JSON.stringify(sent) === JSON.stringify([['Teapot', 'Manchester', 'Manchester1987!']])")).toBe(
      true,
    );
  });

  test.each(['sealed', 'plain'])('a %s saved state', async (name) => {
    await tsaagan.ok('reset', { confirm: true });
    await tsaagan.ok('route', shopRoute);
    await tsaagan.ok('state_load', { name });
    expect(await inPage('[document.cookie, localStorage.theme]')).toEqual(['cart=7', 'dark']);
  });

  test('the journal and a trace', async () => {
    expect((await tsaagan.ok('journal')).runs).toMatchObject([{ goal: 'Keep a kettle', ok: true }]);
    expect(await tsaagan.ok('trace', { path: fileIn('traces', '.json') })).toMatchObject({
      claimed: 'success',
      problems: [],
    });
  });

  test('the brain, which after a stop is whole in its one file', async () => {
    expect(JSON.stringify(await tsaagan.ok('brain', { op: 'recall', query: 'teapots' }))).toContain('under Kitchen');
    await tsaagan.ok('brain', { op: 'learn', query: 'Kettles too', domain: 'shop.example' });
    await tsaagan.run('stop');
    copyFileSync(stored('brain.db'), join(tsaagan.folder, 'copy.db'));
    const copy = new sqlite.Database(join(tsaagan.folder, 'copy.db'));
    copy.exec('PRAGMA locking_mode = EXCLUSIVE');
    const kinds = copy.all('SELECT kind FROM entries ORDER BY id').map(({ kind }) => kind);
    copy.close();
    expect(kinds).toEqual(['lesson', 'episode', 'procedure', 'lesson']);
  });
});

test.each([
  ['vault index', () => stored('vault-index.json'), 'vault'],
  ['journal', () => stored('agent', 'journal.jsonl'), 'journal'],
  ['trace', () => fileIn('traces', '.json'), 'trace'],
  ['list of fallback sites', () => stored('fallback.json'), 'fallback'],
  ['audit log', () => stored('audit.jsonl'), 'audit'],
])('a newer %s is named as newer, and left alone', async (_, pathOf, verb) => {
  const path = pathOf();
  const newer = readFileSync(path, 'utf8').replace(/"version": ?\d/g, '"version": 9');
  writeFileSync(path, newer);
  expect(await tsaagan.run(verb, verb === 'trace' ? { path } : {})).toMatchObject({
    code: 'file_error',
    error: expect.stringContaining(`${path} is from a newer Tsaagan`),
  });
  expect(readFileSync(path, 'utf8')).toBe(newer);
});
