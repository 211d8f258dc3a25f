// The Apple Events channel by itself, on the shipped bridge, with a small runtime whose calls a test can count.
import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, afterEach, beforeAll, beforeEach, expect, test, vi } from 'vitest';
import { Deadline } from '../../src/base/deadline.js';
import { tolerate } from '../../src/base/errors.js';
import { Bridge } from '../../src/native/macos/bridge-pool.js';
import { AppleEventsChannel } from '../../src/native/macos/channel.js';
import { until, useSite, useTsaagan } from '../support/index.js';
import { standInMac } from './mac.js';
import { askBrowser } from './stand-in/browser/client.js';

vi.mock('../../src/base/assets.js', () => ({ distPath: (name) => join(process.env.TEST_DIST, name) }));

function runtime() {
  globalThis.__tsaagan ??= {
    call(request) {
      if (request === 'throw') throw new RangeError('out of range');
      if (request === 'count') document.body.dataset.count = Number(document.body.dataset.count ?? 0) + 1;
      if (request === 'pageGlobal') return typeof globalThis.saw;
      return request === 'address' ? location.href : request;
    },
  };
}

const site = useSite();
const installation = useTsaagan({ channel: 'applescript', start: false });
const [pageBridge, system] = [new Bridge(), new Bridge()];
const soon = (ms = 30_000, signal = undefined) => new Deadline(ms, signal);
let mac;
let pid;
let channel;
let tab;

const run = (request, deadline = soon()) => channel.run(tab, 'top', request, deadline);
const inBrowser = (request) => askBrowser(pid, request, mac.state);
const counted = (page) => page.eval('document.body.dataset.count ?? "0"');

async function visit(page) {
  await channel.navigate(tab, page.url, soon());
  await until('the page', async () => (await run('address').catch(tolerate('document_gone'))) === page.url);
  await page.opened();
  return page;
}

/** Blocks the page, as a dialog does, until the returned function is called. */
async function block(page) {
  let held;
  site.route('/gate', (_, response) => {
    held = response;
  });
  await page.eval(() => {
    const request = new XMLHttpRequest();
    request.open('GET', '/gate', false);
    setTimeout(() => request.send(), 20);
  });
  await until('the page to block', () => held);
  return () => held.end();
}

beforeAll(async () => {
  const dist = join(installation.folder, 'dist');
  mkdirSync(dist);
  copyFileSync('dist/macos-bridge.js', join(dist, 'macos-bridge.js'));
  writeFileSync(join(dist, 'page.js'), `(${runtime})()`);
  mac = standInMac(installation.env);
  for (const [name, value] of Object.entries({ ...mac.env, TEST_DIST: dist })) vi.stubEnv(name, value);
  await import('./stand-in/preload.js');
  ({ pid } = await mac.openBrowser());
  channel = new AppleEventsChannel({ bundleId: 'com.google.Chrome', pid }, pageBridge, system);
});
afterAll(() => Promise.all([pageBridge.close(), system.close()]));
beforeEach(async () => {
  tab = await channel.openTab(undefined, soon());
});
afterEach(() => channel.closeTab(tab, soon()).catch(tolerate('tab_gone')));

test('any text goes into the page and back unchanged, however the reads cut it', async () => {
  await visit(site.page('Echo'));
  const hostile = ['"); throw 1; ("', '\\', '\n\u2028', '\ud83d', '日本語😀'.repeat(5000)].map((text) => [text]);
  const echoes = fc.asyncProperty(fc.string({ unit: 'binary' }), async (text) => (await run(text)) === text);
  await fc.assert(echoes, { seed: 1, numRuns: 20, examples: hostile });
});

test("the runtime cannot see the page's own globals", async () => {
  const page = await visit(site.page('Isolated'));
  expect([await run('pageGlobal'), await page.eval('typeof saw')]).toEqual(['undefined', 'function']);
});

test('an exception in the page, which Chrome would hide, is a failure with its message', async () => {
  await expect(run('throw')).rejects.toThrow('RangeError: out of range');
});

test.for([
  ['timed out', 'timeout', () => soon(300)],
  ['was cancelled', 'cancelled', () => soon(30_000, AbortSignal.timeout(300))],
])('a script whose call %s does nothing when the page wakes', async ([, code, deadline]) => {
  const page = await visit(site.page('Blocked'));
  const release = await block(page);
  const leaseEnds = Date.now() + 1100;
  await expect(run('count', deadline())).rejects.toMatchObject({ code });
  await until('the script to expire', () => Date.now() > leaseEnds);
  release();
  expect(await run('awake')).toBe('awake');
  expect(await counted(page)).toBe('0');
});

test('a call that outwaits a blocked page runs once, and meanwhile other tabs answer', async () => {
  const blocked = tab;
  const page = await visit(site.page('Blocked', { origin: 'foreign' }));
  const release = await block(page);
  const leaseEnds = Date.now() + 1100;
  const waiting = run('count');
  tab = await channel.openTab(blocked, soon());
  await visit(site.page('Free'));
  await until('the first script to expire', () => Date.now() > leaseEnds);
  release();
  await waiting;
  expect(await counted(page)).toBe('1');
  await channel.closeTab(blocked, soon());
});

test('a call that is lost with its document fails without waiting for the deadline', async () => {
  await block(await visit(site.page('Blocked', { origin: 'foreign' })));
  const before = mac.log().length;
  const lost = expect(run('count')).rejects.toMatchObject({ code: 'document_gone' });
  const sent = () =>
    mac
      .log()
      .slice(before)
      .filter((line) => line === 'event execute').length;
  await until('the call, and the idle one that follows it up, to go out', () => sent() >= 2);
  await channel.navigate(tab, site.page('Next').url, soon());
  await lost;
});

test('while a navigation is pending, the tab shows the new address and scripts still run in the old page', async () => {
  const page = await visit(site.page('Old'));
  await channel.navigate(tab, `${site.origins.main}/hang`, soon());
  expect((await channel.tabs(soon())).find(({ id }) => id === tab).url).toBe(`${site.origins.main}/hang`);
  expect(await run('address')).toBe(page.url);
});

test('a discarded tab is said to be asleep, and answers once it is selected', async () => {
  const page = await visit(site.page('Sleeper'));
  const other = await channel.openTab(tab, soon());
  tab = String((await inBrowser({ name: 'discard', tabId: Number(tab) })).id);
  await expect(run('address', soon(600))).rejects.toMatchObject({ code: 'timeout', message: /Memory Saver/ });
  await channel.activateTab(tab, soon());
  expect(await run('address')).toBe(page.url);
  await channel.closeTab(other, soon());
});

test('a tab is followed into another window, and is gone once closed', async () => {
  const page = await visit(site.page('Mover'));
  await inBrowser({ name: 'tearOff', tabId: Number(tab) });
  expect(await run('address')).toBe(page.url);
  expect((await channel.windows(soon())).map(({ tabId }) => tabId === tab)).toEqual([true, false]);
  await channel.closeTab(tab, soon());
  await until('the tab to close', async () => !(await channel.tabIds(soon())).includes(tab));
  await expect(run('address')).rejects.toMatchObject({ code: 'tab_gone' });
});

test("the browser's own pages are refused, though Chrome would script them", async () => {
  await channel.navigate(tab, 'chrome://version', soon());
  await expect.poll(() => run('address').catch(({ code }) => code)).toBe('restricted_page');
});
