import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { refOf, useSite, useTsaagan } from '../support/index.js';
import { execute, loadSdk, pythonEnvironment, repository } from './support.js';

const site = useSite();
const tsaagan = useTsaagan({ start: false });
const form = `<input id="name" aria-label="Name"><input id="city" aria-label="City">
  <select id="size" aria-label="Size"><option>S<option>M</select>
  <button id="save" onclick="saw([...document.querySelectorAll('input, select')].map((field) => field.value)); this.after('Saved')">Save</button>`;
const allGone = () => expect.poll(() => tsaagan.processes()).toEqual([]);

test('the JavaScript SDK has the calls of version 1', async () => {
  const { createTsaagan, Tsaagan } = await loadSdk(tsaagan);
  const page = site.page(form);
  const browser = createTsaagan({ timeoutMs: 40_000 });
  expect([browser instanceof Tsaagan, await browser.alive(), await browser.ready()]).toEqual([true, false, true]);

  await browser.goto(page.url, { expectText: 'Save' });
  const { data } = await browser.snapshot({ full: true });
  const results = [
    await browser.type({ ref: refOf(data.snapshot, '"Name"'), text: 'Ada' }),
    await browser.press('End', {}),
    await browser.fillForm([{ selector: '#city', value: 'Oslo' }], {}),
    await browser.select({ selector: '#size', value: 'M' }),
    await browser.click({ text: 'Save', expectText: 'Saved' }),
    await browser.waitFor({ text: 'Saved' }),
    await browser.assert({ text: 'Saved' }),
    await browser.extract('Saved'),
    await browser.scroll({ direction: 'down' }),
    await browser.consoleLog({ limit: 5 }),
    await browser.network({ limit: 5 }),
    await browser.screenshot(),
    await browser.newTab(site.page('First').url),
    await browser.goto(site.page('Second').url),
    await browser.back(),
    await browser.switchTab(0),
    await browser.closeTab(1),
    await browser.tabs(),
    await browser.recall('example.com'),
    await browser.raw('status'),
  ];
  expect(results.filter(({ ok }) => !ok)).toEqual([]);
  expect(await page.saw()).toEqual([['Ada', 'Oslo', 'M']]);
  expect(results[4]).toMatchObject({ verify: { expectTextFound: true }, cached: false, latencyMs: expect.any(Number) });
  expect(await browser.click({ ref: 'e999' })).toMatchObject({ ok: false, hint: expect.any(String) });

  expect((await browser.totp({ secret: 'GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ', t: 59_000 })).data).toEqual({
    code: '287082',
  });

  const controller = new AbortController();
  const steps = [{ action: 'wait_for', args: { text: 'Never', timeout: 300_000 } }];
  const waiting = browser.batch(steps, { signal: controller.signal, onProgress: () => controller.abort() });
  expect(await waiting).toMatchObject({ ok: false, code: 'cancelled' });

  const guest = new Tsaagan();
  expect((await guest.snapshot()).data.url).toBe(page.url);
  await guest[Symbol.asyncDispose]();
  expect(await browser.alive()).toBe(true);
  await browser[Symbol.asyncDispose]();
  await allGone();
});

test('its types accept right calls and refuse wrong ones', async () => {
  const project = join(tsaagan.folder, 'typed');
  mkdirSync(join(project, 'node_modules'), { recursive: true });
  symlinkSync(repository(''), join(project, 'node_modules/tsaagan'));
  writeFileSync(join(project, 'use.mts'), readFileSync(repository('test/clients/sdk-usage.mts')));
  const flags = ['--noEmit', '--strict', '--module', 'nodenext', '--target', 'esnext'];
  const checked = await execute(repository('node_modules/.bin/tsc'), [...flags, 'use.mts'], { cwd: project }).catch(
    (error) => error,
  );
  expect(checked).toMatchObject({ stdout: '', stderr: '' });
});

test('the Python client has the calls of version 1', async () => {
  const page = site.page(form);
  const script = [repository('test/clients/python_usage.py'), page.url, site.page('Other').url];
  await execute('python3', ['-W', 'error', ...script], { env: pythonEnvironment(tsaagan), cwd: tsaagan.folder });
  expect(await page.saw()).toEqual([['Zoë', 'Oslo', 'M']]);
  expect(existsSync(join(tsaagan.folder, 'shot.png'))).toBe(true);
  await allGone();
});
