import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { openDebuggableBrowser } from '../support/browser.js';
import { until, useSite, useTsaagan } from '../support/index.js';
import { askBrowser, debuggedTabs } from './support.js';

const site = useSite();
const tsaagan = useTsaagan({ channel: 'live', start: false });
let profile;
let cdp;

const openAsUser = async (page) => {
  await askBrowser(cdp, 'Target.createTarget', { url: page.url, newWindow: true });
  await page.opened();
  return page;
};
const stop = async () => {
  await tsaagan.run('stop');
  await until('the debugger to leave', async () => (await debuggedTabs(cdp)).length === 0);
};

beforeAll(async () => {
  profile = join(tsaagan.folder, 'profile');
  mkdirSync(join(profile, 'Default'), { recursive: true });
  const download = { default_directory: join(tsaagan.folder, 'their-downloads') };
  writeFileSync(join(profile, 'Default/Preferences'), JSON.stringify({ download }));
  cdp = await openDebuggableBrowser({ executable: tsaagan.browser, profile, env: tsaagan.env });
  tsaagan.options.start = { cdp };
});

test("the person's tabs, dialogs and download folder are left alone", async () => {
  const other = await openAsUser(site.page('Other', { origin: 'foreign' }));
  const front = await openAsUser(site.page('Reading'));

  await tsaagan.start();
  expect((await tsaagan.ok('snapshot')).url).toBe(front.url);
  const ours = await tsaagan.open(site.page('<a href="/download?name=a.txt&size=2">Get</a>'));
  await tsaagan.ok('click', { text: 'Get' });
  const { downloads } = await tsaagan.ok('downloads', { wait: true });
  expect(downloads).toMatchObject([{ path: join(tsaagan.folder, 'their-downloads/a.txt') }]);
  expect(readFileSync(downloads[0].path, 'utf8')).toBe('xx');

  // Chrome itself dismisses the dialog of a tab that is not in front.
  const asking = await openAsUser(site.page('Asking', { origin: 'foreign' }));
  await asking.eval('void setTimeout(() => saw(saw("asking") ?? confirm("Keep?")))');
  await until('the dialog', () => asking.log.saw.length > 0);
  expect((await tsaagan.ok('tabs')).tabs.map(({ url }) => url)).toEqual(
    expect.arrayContaining([other.url, asking.url]),
  );
  expect((await tsaagan.ok('snapshot')).url).toBe(ours.url);
  expect((await debuggedTabs(cdp)).sort()).toEqual([front.url, ours.url].sort());
  expect((await tsaagan.call('reset')).code).toBe('needs_confirmation');

  await stop();
  await until('our tab to close', () => !ours.isOpen);
  expect(asking).toMatchObject({ isOpen: true, log: { saw: ['asking'] } });
  expect(front).toMatchObject({ isOpen: true, loads: 1 });
});

test('a browser is found by its user data folder, and a session that ends leaves its tab at once', async () => {
  const page = await openAsUser(site.page('Found'));
  expect(await tsaagan.run('start', { mode: 'live', userdata: profile, timeout: 80_000 })).toMatchObject({
    url: page.url,
  });
  const ours = await tsaagan.open(site.page('Ours'), { session: 'other' });
  await tsaagan.ok('stop', { session: 'default' });
  await expect.poll(() => debuggedTabs(cdp)).toEqual([ours.url]);
  await stop();
});

test("`reset` in a person's browser clears only the open site", async () => {
  const signedIn = (origin) =>
    site.page('<script>document.cookie = "sid=1"; localStorage.user = "Ada"</script>', { origin });
  const held = (page) => page.eval(() => [document.cookie, localStorage.getItem('user')]);
  const theirs = await openAsUser(signedIn('foreign'));
  await tsaagan.start();
  const ours = await tsaagan.open(signedIn('main'));
  await tsaagan.ok('reset', { confirm: true });
  await expect.poll(() => held(ours)).toEqual(['', null]);
  expect(await held(theirs)).toEqual(['sid=1', 'Ada']);
  await stop();
});

test('an endpoint that serves only a socket gets one connection for all sessions, and its key is never shown', async () => {
  const [port, path] = readFileSync(join(profile, 'DevToolsActivePort'), 'utf8').split('\n');
  const opened = [];
  const relay = createServer((_, response) => response.writeHead(404).end()).listen(0, '127.0.0.1');
  relay.on('upgrade', ({ url, headers }, client) => {
    opened.push(url);
    const browser = connect(Number(port), '127.0.0.1');
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    browser.write(`GET ${path} HTTP/1.1\r\n${lines.join('')}\r\n`);
    client.on('error', () => browser.destroy()).pipe(browser);
    browser.on('error', () => client.destroy()).pipe(client);
  });
  onTestFinished(() => relay.close());
  await once(relay, 'listening');

  const started = await tsaagan.start({ cdp: `localhost:${relay.address().port}?key=hush` });
  for (const session of ['one', 'two']) await tsaagan.open(site.page(session), { session });
  expect(opened).toEqual(['/devtools/browser?key=hush']);
  expect(JSON.stringify(started)).not.toContain('hush');
  await stop();
});
