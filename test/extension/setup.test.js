import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { until, useSite, useTsaagan } from '../support/index.js';

const site = useSite();
const tsaagan = useTsaagan({ channel: 'extension', start: false });

// These run in order: the person sets their browser up and signs in, and a copy of it is opened afterwards.

test("prepares the person's browser, which is then driven in a tab of ours and left as it was", async () => {
  const prepared = await tsaagan.run('ext-setup');
  expect(prepared).toMatchObject({ ok: true, connected: false, browser: 'Chromium' });
  expect(prepared.steps.join()).toContain(prepared.folder);
  expect(JSON.parse(readFileSync(prepared.manifests[0], 'utf8')).allowed_origins).toHaveLength(1);

  const theirs = site.page('Theirs', { headers: { 'set-cookie': 'who=ada; Max-Age=3600' } });
  const open = (...words) => spawn(tsaagan.browser, words, { env: tsaagan.env, stdio: 'ignore' });
  const browser = open(`--load-extension=${prepared.folder}`, 'about:blank');
  await until('the extension', async () => (await tsaagan.run('ext-setup')).connected);
  open(theirs.url);
  await theirs.opened();

  await tsaagan.start({ launch: false });
  const ours = await tsaagan.open(site.page('<button id="go">Go</button>'));
  await tsaagan.ok('click', { text: 'Go' });
  expect(await ours.clicks()).toEqual(['go']);
  await tsaagan.run('stop');
  await expect.poll(() => ours.isOpen).toBe(false);
  expect(await theirs.eval(() => document.body.textContent)).toBe('Theirs');
  browser.kill('SIGINT');
  await once(browser, 'exit');
});

test('opens a ready browser on a copy of their profile, and removes the copy', async () => {
  const page = site.page(({ headers }) => `Cookie: ${headers.cookie}`);
  const opened = await tsaagan.run('ext-setup', { profile: 'clone', url: page.url, headless: true });
  expect(opened).toMatchObject({ ok: true, connected: true });
  expect(await page.eval(() => document.body.textContent)).toBe('Cookie: who=ada');
  expect(await tsaagan.run('status')).toMatchObject({ mode: 'extension', url: page.url });
  expect(await tsaagan.run('start', { mode: 'extension' })).toMatchObject({ already: true, url: page.url });
  expect(await tsaagan.run('start', { mode: 'extension', launch: false })).toMatchObject({ code: 'bad_usage' });
  await tsaagan.run('stop');
  await expect.poll(() => existsSync(opened.profile)).toBe(false);
});

test.each([
  [{ browser: 'crome' }, 'no_browser', 'Did you mean `chrome`?'],
  [{ browser: '/bin/false', launch: true }, 'browser_gone', 'starts by hand'],
  [{ profile: 'own', launch: true }, 'bad_usage', 'profile=fresh'],
  [{ userdata: join('no', 'such') }, 'file_error', '--user-data-dir'],
])('refuses %j with the next step', async (args, code, hint) => {
  expect(await tsaagan.run('ext-setup', args)).toMatchObject({ ok: false, code, hint: expect.stringContaining(hint) });
});
