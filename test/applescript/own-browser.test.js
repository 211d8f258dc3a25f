// Which browser Tsaagan opens for itself, on a Mac whose only browser is the one that the person uses.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeAll, expect, test } from 'vitest';
import { until, useSite, useTsaagan } from '../support/index.js';
import { standInMac } from './mac.js';

const site = useSite();
const tsaagan = useTsaagan({ channel: 'applescript', start: false });
const signIn = () => tsaagan.open(site.page('Signed in', { headers: { 'set-cookie': 'sid=ada; Max-Age=3600' } }));
const startFresh = (args) => tsaagan.start({ mode: 'fresh', launch: undefined, headless: true, ...args });
let mac;

async function cookiesSent() {
  const page = await tsaagan.open(site.page(({ headers }) => headers.cookie ?? 'nobody'));
  return page.eval('document.body.textContent');
}

async function stop() {
  await tsaagan.run('stop');
  await until('the browser to end', () => mac.state.browsers().length === 0);
}

beforeAll(() => {
  mac = standInMac(tsaagan.env);
  const usual = join(mac.env.HOME, 'Library/Application Support/Google/Chrome');
  mkdirSync(usual, { recursive: true });
  writeFileSync(join(usual, 'Local State'), '{}');
});
afterEach(stop);

test('it is the installed one with an idle limit, and a downloaded one only where no sign-ins would be lost', async () => {
  expect(await startFresh()).toMatchObject({ browser: 'Google Chrome', note: expect.stringContaining('closes after') });
  await signIn();
  await stop();

  mac.install('Google Chrome for Testing', `.cache/puppeteer/chrome/mac-150.0.1.2/chrome-mac-${process.arch}`);
  expect(await startFresh()).toMatchObject({ browser: 'Google Chrome' });
  expect(await cookiesSent()).toBe('sid=ada');
  await stop();

  expect(await tsaagan.start()).toMatchObject({
    browser: 'Google Chrome for Testing',
    via: { perception: 'applescript' },
  });
}, 120_000);

const slowCases = {
  async 'an installed browser that the person never opened comes first, and has no idle limit'() {
    mac.install('Chromium');
    const started = await startFresh();
    expect([started.browser, started.note]).toEqual(['Chromium', undefined]);
  },

  async "a clone runs in the person's own browser, which alone can read the cookies"() {
    const userdata = join(tsaagan.folder, 'original');
    await startFresh({ userdata });
    await signIn();
    await stop();
    expect(await startFresh({ mode: 'clone', userdata })).toMatchObject({ browser: 'Google Chrome' });
    expect(await cookiesSent()).toBe('sid=ada');
  },
};
for (const [name, run] of process.env.FULL ? Object.entries(slowCases) : []) test(name, run, 120_000);
