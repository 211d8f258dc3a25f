// A Mac on which the only browser is the one that the person uses.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeAll, expect, test } from 'vitest';
import { until, useSite, useTsaagan } from '../support/index.js';
import { standInMac } from './mac.js';

const site = useSite();
const tsaagan = useTsaagan({ channel: 'applescript', start: false, env: { TSAAGAN_BROWSER: 'chrome' } });
const copyId = (use) => `tsaagan.${use}.com.google.Chrome`;
let mac;
let chrome;

const running = () => mac.state.browsers().map(({ bundleId }) => bundleId);
const signings = () => mac.log().filter((line) => line === 'spawn codesign').length;
const copies = () => join(tsaagan.home, 'browsers.noindex', copyId('debugged'));
const startFresh = () => tsaagan.run('start', { headless: true, timeout: 80_000 });

beforeAll(async () => {
  mac = standInMac(tsaagan.env);
  chrome = await mac.openBrowser();
});
afterEach(async () => {
  mac.faults();
  await tsaagan.run('stop');
  await until("only the person's browser to be left", () => running().length === 1);
});

test.for([
  ...(process.env.FULL ? [['cannot be made', 'fails', /could not be copied.*Code Signing/s]] : []),
  ['will not run', 'refused', /ended while it was starting/],
])("when a copy %s, start says what to do and leaves the person's bundle alone", async ([, signing, cause]) => {
  mac.faults({ signing });
  const { error, hint } = await startFresh();
  expect([error, hint]).toEqual([expect.stringMatching(cause), expect.stringContaining('Chrome for Testing')]);
  expect(mac.log().filter((line) => line === 'spawn Google Chrome')).toHaveLength(signing === 'fails' ? 0 : 1);
  expect(running()).toEqual(['com.google.Chrome']);
});

test('start opens a copy of the present version under another id, and Apple Events still reach the person', async () => {
  mac.updateBrowser('Google Chrome');
  expect(await startFresh()).toMatchObject({ ok: true, browser: 'Google Chrome' });
  expect(running().sort()).toEqual(['com.google.Chrome', copyId('debugged')]);
  expect(await tsaagan.call('start', { session: 'person', mode: 'native' })).toMatchObject({ pid: chrome.pid });

  const [version, ...older] = readdirSync(copies());
  expect(older).toEqual([]);
  const plist = JSON.parse(readFileSync(join(copies(), version, 'Google Chrome.app/Contents/Info.plist'), 'utf8'));
  expect(plist).toMatchObject({ CFBundleURLTypes: [], CrProductDirName: copyId('debugged') });
});

const slowCases = {
  async 'native mode launches a copy to itself, and drives it by Apple Events'() {
    await tsaagan.start();
    expect(running().sort()).toEqual(['com.google.Chrome', copyId('native')]);
    const page = await tsaagan.open(site.page('<button id="go">Go</button>'));
    await tsaagan.ok('click', { text: 'Go' });
    expect(await page.clicks()).toEqual(['go']);
  },

  async 'a clone runs in the copy, which is not made again, with cookies that only the original could read'() {
    const userdata = join(tsaagan.folder, 'original');
    const cookies = ['sid=ada; Max-Age=3600; HttpOnly', '__Host-id=7; Max-Age=3600; Secure; Path=/'];
    await tsaagan.start({ mode: 'fresh', launch: undefined, headless: true, userdata });
    await tsaagan.open(site.page('Signed in', { headers: { 'set-cookie': cookies } }));
    await tsaagan.run('stop');
    await until('the browser to end', () => running().length === 1);
    writeFileSync(join(userdata, 'Local State'), '{}');

    const before = signings();
    await tsaagan.start({ mode: 'clone', launch: undefined, headless: true, userdata });
    expect([running().sort(), signings()]).toEqual([['com.google.Chrome', copyId('debugged')], before]);
    const page = await tsaagan.open(site.page(({ headers }) => headers.cookie ?? 'nobody'));
    expect((await page.eval('document.body.textContent')).split('; ').sort()).toEqual(['__Host-id=7', 'sid=ada']);
  },
};
for (const [name, run] of process.env.FULL ? Object.entries(slowCases) : []) test(name, run, 120_000);
