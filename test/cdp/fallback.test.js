import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { standInMac } from '../applescript/mac.js';
import { until, useSite, useTsaagan } from '../support/index.js';
import { debuggedTabs } from './support.js';

const site = useSite();

/** Each load has its own title, so a PDF shows which tab it came from. */
function numberedPage() {
  const page = site.page(
    () => `<script>document.title = 'Load ${page.loads}'</script><button id="b" onclick="saw(document.title)">Go</button>
    <script>console.error('early')</script><a href="/download?name=a.txt&size=4">Get</a>`,
    { headers: { 'set-cookie': 'sid=1; HttpOnly' } },
  );
  return page;
}

function endpointOf(dataDir) {
  return `http://127.0.0.1:${Number.parseInt(readFileSync(join(dataDir, 'DevToolsActivePort'), 'utf8'), 10)}`;
}

/** The stand-in Mac keeps a debugger of its own in a blank tab. */
const debuggedPages = async (endpoint) => (await debuggedTabs(endpoint)).filter((url) => url !== 'about:blank');

const printedTitle = async (tsaagan) =>
  readFileSync((await tsaagan.ok('pdf')).path, 'latin1').match(/\/Title \((.*?)\)/)[1];

/** `endpoint` is how the test sees which tabs a debugger is in. */
function fallsBack(tsaagan, endpoint) {
  test('pdf and cookies work on the same one of two like tabs, and the next click is OS input', async () => {
    const page = await tsaagan.open(numberedPage());
    await tsaagan.ok('new_tab', { url: page.url });
    const twins = (await tsaagan.ok('tabs')).tabs.filter(({ url }) => url === page.url);
    for (const [index, { id }] of twins.entries()) {
      await tsaagan.ok('switch_tab', { id });
      expect(await printedTitle(tsaagan)).toBe(`Load ${index + 1}`);
      expect(await tsaagan.ok('cookies')).toMatchObject({
        cookies: [{ name: 'sid', httpOnly: true }],
        via: { perception: 'cdp' },
      });
      await expect.poll(() => debuggedPages(endpoint())).toEqual([]);
      expect((await tsaagan.ok('click', { text: 'Go' })).via.input).toBe('os');
    }
    expect(await page.saw()).toEqual(['Load 1', 'Load 2']);
    expect(page.loads).toBe(2);
  });

  test('the logs reach back before the debugger came, and a route keeps it until unroute', async () => {
    const page = await tsaagan.open(numberedPage());
    expect((await tsaagan.ok('console_log')).entries).toMatchObject([{ text: 'early' }]);
    expect((await tsaagan.ok('network', { static: false })).requests).toMatchObject([{ url: page.url, status: 200 }]);
    await tsaagan.ok('route', { url: '/mocked', body: 'mock' });
    expect(await page.eval(async () => (await fetch('/mocked')).text())).toBe('mock');
    expect(await debuggedPages(endpoint())).toEqual([page.url]);
    await tsaagan.ok('unroute', { all: true });
    await expect.poll(() => debuggedPages(endpoint())).toEqual([]);
  });

  test('a download is listed', async () => {
    await tsaagan.open(numberedPage());
    await tsaagan.ok('click', { text: 'Get' });
    const { downloads } = await tsaagan.ok('downloads', { wait: true });
    expect(downloads.map(({ path }) => readFileSync(path, 'utf8'))).toEqual(['xxxx']);
  });

  // A route would keep the debugger in the tab, so its absence afterwards shows that none attached.
  async function expectRefused(session) {
    for (const [verb, args] of [['pdf'], ['cookies'], ['route', { url: '/x', abort: true }]]) {
      const failure = await tsaagan.call(verb, { ...args, session });
      expect(failure).toMatchObject({ code: 'unsupported', error: expect.stringContaining('fallback') });
    }
    expect(await debuggedPages(endpoint())).toEqual([]);
  }

  test('fallback=off holds for a site', async () => {
    await tsaagan.open(numberedPage());
    await tsaagan.ok('fallback', { set: 'off', domain: site.origins.main });
    await expectRefused();
    await tsaagan.open(site.page('Other', { origin: 'foreign', title: 'Other' }));
    expect(await printedTitle(tsaagan)).toBe('Other');
    await tsaagan.ok('fallback', { set: 'on', domain: '127.0.0.1' });
  });

  test('a route that holds the debugger can be removed, but not added to, once the site is off', async () => {
    await tsaagan.open(numberedPage());
    await tsaagan.ok('route', { url: '/first', abort: true });
    await tsaagan.ok('fallback', { set: 'off', domain: '127.0.0.1' });
    expect((await tsaagan.call('route', { url: '/second', abort: true })).code).toBe('unsupported');
    await tsaagan.ok('unroute', { all: true });
    await expect.poll(() => debuggedPages(endpoint())).toEqual([]);
    await tsaagan.ok('fallback', { set: 'on', domain: '127.0.0.1' });
  });

  test('fallback=off holds for a session', async () => {
    await tsaagan.start({ session: 'strict', fallback: 'off' });
    await tsaagan.open(numberedPage(), { session: 'strict' });
    await expectRefused('strict');
  });
}

describe("by the extension's debugger", () => {
  const tsaagan = useTsaagan({
    channel: 'native',
    browserFlags: ['--remote-debugging-port=0'],
    start: { mode: 'auto' },
  });
  let status;
  beforeAll(async () => {
    status = await tsaagan.ok('status');
  });

  test('mode=auto is native on a ready desktop', () =>
    expect(status).toMatchObject({ mode: 'native', why: expect.stringContaining('ready') }));
  fallsBack(tsaagan, () => endpointOf(status.profile));
});

describe("by the person's endpoint, through the macOS bridge", () => {
  const tsaagan = useTsaagan({ channel: 'applescript', start: false });
  let dataDir;

  test('with no endpoint, the error names the step that opens one', async () => {
    await tsaagan.start();
    await tsaagan.open(numberedPage());
    expect(await tsaagan.call('pdf')).toMatchObject({
      code: 'unsupported',
      hint: expect.stringMatching(/ext-setup.*chrome:\/\/inspect/),
    });
    await tsaagan.run('stop');
    await until('the browser to end', () => tsaagan.processes().length === 0);
  });

  describe('with one', () => {
    beforeAll(async () => {
      ({ dataDir } = await standInMac(tsaagan.env).openBrowser({ args: ['--remote-debugging-port=0'] }));
      tsaagan.options.start = { launch: false };
      await tsaagan.start();
    });
    fallsBack(tsaagan, () => endpointOf(dataDir));

    test("a fresh browser beside the person's takes none of its events, and takes the Mac's editing chords", async () => {
      const session = 'fresh';
      expect(await tsaagan.start({ session, mode: 'fresh', headless: true })).toMatchObject({
        browser: 'Google Chrome',
      });
      const page = await tsaagan.open(site.page('<input id="field" value="old">'), { session });
      await tsaagan.ok('press', { session, selector: '#field', keys: 'Cmd+A x' });
      expect(await page.value('field')).toBe('x');
      const theirs = await tsaagan.open(numberedPage());
      await tsaagan.ok('click', { text: 'Go' });
      expect(await theirs.clicks()).toEqual(['b']);
    });
  });
});
