import { execFileSync, spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { channel, signal } from '../support/index.js';
import { button, expectFailure, useContract } from './judge.js';

const { tsaagan, open } = useContract({ start: false });
const running = (pattern) => tsaagan.processes().filter(({ command }) => pattern.test(command));
const daemons = () => running(/dist\/daemon\.js/);
const browsers = () => running(/--user-data-dir=/).filter(({ command }) => !/--type=|crashpad/.test(command));
const form = `<input id="name" aria-label="Name">${button('save', 'Save')}`;

async function expectWorking() {
  const page = await open(form);
  await tsaagan.ok('type', { label: 'Name', text: 'again' });
  await tsaagan.ok('click', { text: 'Save' });
  expect(await page.value('name')).toBe('again');
  expect((await page.events('click')).at(-1)).toMatchObject({ id: 'save', modifiers: [] });
  return page;
}

/** Starts typing that takes many seconds, and returns once its first key has arrived. */
async function startLongTyping() {
  const page = await open(form);
  const typing = tsaagan.spawn(['type_human', 'label=Name', `text=${'SLOW '.repeat(60)}`, 'timeout=120000']);
  await expect.poll(() => page.value('name')).not.toBe('');
  return { page, ...typing };
}

// These run in order: each leaves the installation as the next one finds it.

test('before `start`, a verb says what to do and opens nothing', async () => {
  const run = await tsaagan.cli(['click', 'Save']);
  expectFailure(run.result, 'not_started');
  expect([run.status, run.result.hint, browsers()]).toEqual([1, expect.stringContaining('start'), []]);
});

test('a browser that is not there is a clear error', async () => {
  const args = channel === 'live' ? { mode: 'live', cdp: `${tsaagan.folder}/none` } : await tsaagan.startArgs();
  expectFailure(await tsaagan.run('start', { ...args, browser: `${tsaagan.folder}/none` }), 'no_browser', 'bad_usage');
});

test('two `start`s at once give one daemon and one browser, with private state', async () => {
  await tsaagan.startArgs();
  await Promise.all([tsaagan.start(), tsaagan.start()]);
  await expect.poll(() => [daemons().length, browsers().length]).toEqual([1, 1]);
  const page = await expectWorking();
  expect(await tsaagan.run('status')).toMatchObject({
    ready: true,
    mode: (await tsaagan.startArgs()).mode,
    session: 'default',
    url: page.url,
    via: tsaagan.via,
  });
  expect(statSync(tsaagan.home).mode & 0o777).toBe(0o700);
});

test('a typed password is in no file of ours', async () => {
  const page = await open('<input type="password" id="secret" aria-label="Password">');
  await tsaagan.ok('type', { label: 'Password', text: 'never-on-d1sk' });
  expect(await page.value('secret')).toBe('never-on-d1sk');
  expect(String(spawnSync('grep', ['-rlsF', 'never-on-d1sk', tsaagan.home]).stdout)).toBe('');
  expect(String(execFileSync('ps', ['axww']))).not.toContain('never-on-d1sk');
});

test('interrupting the CLI stops its input', async () => {
  const { page, child, done } = await startLongTyping();
  child.kill('SIGINT');
  await done;
  await tsaagan.ok('snapshot');
  expect((await page.value('name')).length).toBeLessThan(300);
  await expectWorking();
});

test('a killed browser ends a wait with a clear error, and the next `start` works', async () => {
  await open(form);
  const waiting = tsaagan.call('wait_for', { text: 'Never', timeout: 50_000 });
  await tsaagan.ok('status');
  for (const { pid } of browsers()) signal(pid, 'SIGKILL');
  expectFailure(await waiting, 'browser_gone');
  expectFailure(await tsaagan.run('click', { text: 'Save' }), 'browser_gone', 'not_started');
  await expect.poll(browsers).toEqual([]);
  await tsaagan.start();
  await expectWorking();
});

test('`stop` interrupts what is running, and closes only what Tsaagan opened', async () => {
  const { page, done } = await startLongTyping();
  expect(await tsaagan.run('stop')).toMatchObject({ ok: true });
  expectFailure((await done).result, 'cancelled');
  await expect.poll(() => page.isOpen).toBe(false);
  if (channel === 'live') await expect.poll(() => [daemons().length, browsers().length]).toEqual([0, 1]);
  else await expect.poll(() => tsaagan.processes()).toEqual([]);
});
