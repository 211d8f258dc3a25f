import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { afterEach, expect, onTestFinished, test } from 'vitest';
import { until, useSite, useTsaagan } from '../support/index.js';
import { browsersOf, unusedPort } from './support.js';

const site = useSite();
const tsaagan = useTsaagan({ start: false });

async function stop() {
  await tsaagan.run('stop');
  await until('every process to end', () => tsaagan.processes().length === 0);
}
afterEach(stop);

const signInPage = () =>
  site.page('<script>localStorage.setItem("user", "Ada")</script>', {
    headers: { 'set-cookie': 'sid=ada; Max-Age=3600; HttpOnly' },
  });

async function whoAmI() {
  const page = await tsaagan.open(site.page(({ headers }) => headers.cookie ?? 'nobody'));
  return page.eval(() => [document.body.textContent, localStorage.getItem('user')]);
}

function fingerprint(folder) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .map(
      (path) => `${path} ${statSync(path).mtimeMs} ${createHash('sha256').update(readFileSync(path)).digest('hex')}`,
    );
}

test('a clone is signed in, private and removed, and its original is unchanged', async () => {
  const userdata = join(tsaagan.folder, 'original');
  await tsaagan.start({ userdata });
  await tsaagan.open(signInPage());
  await stop();
  const before = fingerprint(userdata);

  const unknown = await tsaagan.run('start', { mode: 'clone', userdata, profile: 'Defualt' });
  expect(unknown).toMatchObject({ code: 'bad_usage', hint: expect.stringContaining('`Default`') });
  const { profile } = await tsaagan.start({ mode: 'clone', userdata, profile: 'default' });
  expect(await whoAmI()).toEqual(['sid=ada', 'Ada']);
  expect(statSync(profile).mode & 0o077).toBe(0);
  await tsaagan.ok('reset', { confirm: true });
  expect(await whoAmI()).toEqual(['nobody', null]);
  await stop();

  expect(existsSync(profile)).toBe(false);
  expect(fingerprint(userdata)).toEqual(before);
});

test('the usual profile lasts, is refused while it is open, and is not the ephemeral one', async () => {
  const { profile: kept } = await tsaagan.start();
  await tsaagan.open(signInPage());
  const second = await tsaagan.cli(['start', 'headless=true', `userdata=${kept}`], {
    env: { TSAAGAN_HOME: join(tsaagan.folder, 'other') },
  });
  expect(second.result).toMatchObject({ code: 'profile_locked', hint: expect.stringContaining('ephemeral') });
  await stop();

  const { profile } = await tsaagan.start({ ephemeral: true });
  expect(await whoAmI()).toEqual(['nobody', null]);
  await stop();
  expect(existsSync(profile)).toBe(false);

  await tsaagan.start();
  expect(await whoAmI()).toEqual(['sid=ada', 'Ada']);
});

test('pages go through a proxy that asks for a login, and keep the time zone in foreign frames', async () => {
  const relayed = [];
  const proxy = createServer(({ url, headers }, response) => {
    if (headers['proxy-authorization'] !== `Basic ${btoa('ada:p@ss-word')}`) {
      return response.writeHead(407, { 'proxy-authenticate': 'Basic realm="proxy"' }).end();
    }
    relayed.push(url);
    response.writeHead(200, { 'content-type': 'text/html' }).end('By proxy');
  }).listen(0, '127.0.0.1');
  onTestFinished(() => proxy.close().closeAllConnections());
  await once(proxy, 'listening');

  const started = await tsaagan.start({
    proxy: `ada:p%40ss-word@127.0.0.1:${proxy.address().port}`,
    timezone: 'asia/tokyo',
    channel: 'chromium',
  });
  await tsaagan.ok('goto', { url: 'http://shop.test/', expectText: 'By proxy' });
  expect(relayed).toContain('http://shop.test/');
  expect(JSON.stringify([started, browsersOf(tsaagan)])).not.toContain('ss-word');

  const zone = '<script>saw(new Date(0).getHours())</script>';
  const frame = site.page(zone, { origin: 'foreign' });
  const page = await tsaagan.open(site.page(`${zone}<iframe src="${frame}"></iframe>`));
  await frame.opened();
  await expect.poll(async () => [await page.saw(), await frame.saw()]).toEqual([[9], [9]]);
});

test('eight sessions fill in a form side by side, in one browser, with no cross-talk', async () => {
  const sessions = Array.from({ length: 8 }, (_, n) => `agent${n}`);
  const form = `<form method="post" action="/reply"><label>Name <input name="name"></label>
    <label>Note <textarea name="note"></textarea></label><button onclick="return confirm(form.name.value)">Register</button></form>`;
  await tsaagan.start();
  await Promise.all(
    sessions.map(async (session) => {
      const step = (verb, args) => tsaagan.ok(verb, { ...args, session, timeout: 50_000 });
      const { url } = site.page(form);
      await step('goto', { url });
      await step('fill_form', {
        fields: [
          { label: 'Name', value: session },
          { label: 'Note', value: `from-${session}` },
        ],
      });
      expect((await step('tabs')).tabs).toMatchObject([{ url }]);
      expect((await step('network', { static: false })).requests).toMatchObject([{ url }]);
      expect((await step('click', { text: 'Register' })).verify.dialog.message).toBe(session);
      await step('handle_dialog', { accept: true });
    }),
  );
  const posted = () => site.requests.filter(({ method }) => method === 'POST').map(({ body }) => body);
  await expect.poll(() => posted().sort()).toEqual(sessions.map((session) => `name=${session}&note=from-${session}`));
  expect(browsersOf(tsaagan)).toHaveLength(1);
}, 120_000);

test('mode=auto is fresh where there is no desktop, and says why', async () => {
  const started = await tsaagan.run('start', { mode: 'auto', timeout: 80_000 });
  expect(started).toMatchObject({ mode: 'fresh', headless: true, why: expect.stringMatching(/display/i) });
  expect(await tsaagan.open(site.page('Hello'))).toMatchObject({ loads: 1 });
});

test('a bad start names its cause, and leaves no process or profile behind', async () => {
  const everyday = join(tsaagan.env.HOME, '.config/chromium');
  mkdirSync(everyday, { recursive: true });
  const port = await unusedPort();
  const unsandboxed = join(tsaagan.folder, 'unsandboxed');
  writeFileSync(unsandboxed, '#!/bin/sh\necho "No usable sandbox! Try --no-sandbox." >&2; exit 1', { mode: 0o755 });
  const cases = [
    [{ browser: unsandboxed, ephemeral: true }, 'no_browser', /^(?!.*--no-sandbox).*install chromium-sandbox/],
    [{ browser: '/bin/false', ephemeral: true }, 'browser_gone', /ended while it was starting/],
    [{ browser: 'netscape' }, 'no_browser', /netscape/],
    [{ proxy: 'ftp://127.0.0.1' }, 'bad_usage', /ftp/],
    [{ proxy: `127.0.0.1:${port}` }, 'navigation_failed', /proxy.*ECONNREFUSED/],
    [{ timezone: 'Europe/Pariss' }, 'bad_usage', /Europe\/Paris`/],
    [{ headless: false }, 'no_display', /headless=true/],
    [{ userdata: everyday }, 'not_allowed', /mode=clone/],
    [{ mode: 'clone', userdata: tsaagan.folder }, 'file_error', /no browser profile/],
    [{ mode: 'live', cdp: `ws://127.0.0.1:${port}/?key=hush` }, 'no_browser', /^(?!.*hush).*ECONNREFUSED/],
    [{ mode: 'live', cdp: site.origins.main }, 'no_browser', /No browser could be reached/],
    [{ mode: 'live', userdata: everyday }, 'no_browser', /chrome:\/\/inspect/],
    [{ mode: 'live', cdp: port, proxy: `127.0.0.1:${port}` }, 'bad_usage', /no effect in live mode/],
  ];
  for (const [args, code, words] of cases) {
    const failure = await tsaagan.run('start', args);
    expect({ args, code: failure.code, text: `${failure.error} ${failure.hint}` }).toEqual({
      args,
      code,
      text: expect.stringMatching(words),
    });
  }
  expect(browsersOf(tsaagan)).toEqual([]);
  expect(readdirSync(join(tsaagan.home, 'profiles-temporary'))).toEqual([]);
}, 120_000);
