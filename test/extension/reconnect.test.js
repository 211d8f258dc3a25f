import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { tolerate } from '../../src/base/errors.js';
import { signal, until, useSite } from '../support/index.js';
import { openTab, soon, useInstallation } from './support.js';

const site = useSite();
const installation = useInstallation();
const { connectExtension, isExtensionConnected } = await import('../../src/chrome/extension/connect.js');
const { setUpOwnBrowser } = await import('../../src/modes/extension-setup.js');

const hosts = () => installation.processes().filter(({ command }) => command.endsWith('host.mjs'));

function upgrade(next) {
  const shipped = join(process.env.TEST_DIST, 'extension');
  const { version, version_name: build } = JSON.parse(readFileSync(join(shipped, 'manifest.json'), 'utf8'));
  for (const name of readdirSync(shipped)) {
    writeFileSync(
      join(shipped, name),
      readFileSync(join(shipped, name), 'utf8').replaceAll(build, next).replace(version, `1.${next.length}`),
    );
    renameSync(join(shipped, name), join(shipped, name.replace(build, next)));
  }
}

async function expectHeard(tab) {
  // A call that is made before this process has noticed the drop is lost with the line.
  await tab.state().catch(tolerate('browser_gone'));
  const text = `said ${tab.events.length}`;
  await tab.visit(site.page(`<script>console.error('${text}')</script>`));
  await expect.poll(() => tab.seen('console').at(-1)?.text).toBe(text);
}

describe("the person's own browser", () => {
  let folder;
  let child;
  let browser;

  /** As its owner would, on the default profile. The first flag stands for "Load unpacked", and only the test uses the port. */
  async function openBrowser() {
    const { TSAAGAN_HOME, ...env } = process.env;
    child = spawn(installation.browser, [`--load-extension=${folder}`, '--remote-debugging-port=0', 'about:blank'], {
      env,
      stdio: 'ignore',
    });
    await until('the extension', isExtensionConnected, 60_000);
  }

  beforeAll(async () => {
    const refusal = await connectExtension({ mode: 'native' }, soon()).catch((error) => error);
    expect(refusal).toMatchObject({ code: 'no_browser', hint: expect.stringContaining('ext-setup') });
    ({ folder } = await setUpOwnBrowser({}));
    const profile = join(process.env.HOME, '.config/chromium/Default');
    mkdirSync(profile, { recursive: true });
    writeFileSync(join(profile, 'Preferences'), JSON.stringify({ extensions: { ui: { developer_mode: true } } }));
    await openBrowser();
    browser = await connectExtension({ mode: 'native' }, soon());
  });
  afterAll(async () => {
    await browser?.close();
    child?.kill();
  });

  test('is found, and is not mistaken for another product', async () => {
    expect([browser.attached, browser.pid, browser.describe()]).toEqual([true, child.pid, { browser: 'Chromium' }]);
    await expect(connectExtension({ mode: 'native', browser: 'edge' }, soon())).rejects.toMatchObject({
      code: 'no_browser',
    });
  });

  test('serves a second daemon, and takes its debugger off when that one ends', async () => {
    const second = await connectExtension({ mode: 'native' }, soon());
    const page = site.page('');
    const tab = await openTab(second);
    await tab.visit(page);
    const attached = await second.attachDebugger(tab.id, soon());
    await attached.send('Emulation.setTimezoneOverride', { timezoneId: 'Asia/Tokyo' });
    const zone = () => page.eval(() => Intl.DateTimeFormat().resolvedOptions().timeZone);
    expect(await zone()).toBe('Asia/Tokyo');
    await second.close();
    await expect.poll(zone).not.toBe('Asia/Tokyo');
    await expectHeard(await openTab(browser));
  });

  test('is still watched after the host is killed', async () => {
    const tab = await openTab(browser);
    const [host] = hosts();
    signal(host.pid, 'SIGKILL');
    await until('a new host', () => hosts().some(({ pid }) => pid !== host.pid));
    await expectHeard(tab);
  });

  test('is still watched after the service worker is stopped', async () => {
    const tab = await openTab(browser);
    const port = Number.parseInt(
      readFileSync(join(process.env.HOME, '.config/chromium/DevToolsActivePort'), 'utf8'),
      10,
    );
    const targets = await (await fetch(`http://127.0.0.1:${port}/json/list`)).json();
    const [host] = hosts();
    await fetch(`http://127.0.0.1:${port}/json/close/${targets.find(({ url }) => url.includes('/worker-')).id}`);
    await until('the host to end', () => hosts().every(({ pid }) => pid !== host.pid));
    await expectHeard(tab);
  });

  test('takes a newer extension when Tsaagan is upgraded, and is still watched', async () => {
    const tab = await openTab(browser);
    upgrade('newer');
    const [host] = hosts();
    await (await connectExtension({ mode: 'native' }, soon())).close();
    await expect.poll(() => hosts().map(({ pid }) => pid === host.pid)).toEqual([false]);
    await expectHeard(tab);
  });

  test('is gone when killed, and back when opened again', async () => {
    const tab = await openTab(browser);
    child.kill('SIGKILL');
    await once(child, 'exit');
    await expect(tab.ask({})).rejects.toMatchObject({ code: 'browser_gone' });
    await expect(tab.ask({})).rejects.toMatchObject({ code: 'browser_gone' });
    await openBrowser();
    await expectHeard(await openTab(browser));
    expect(browser.pid).toBe(child.pid);
  });
});

test("Google's builds, which ignore the flag, get the extension over a pipe, and a profile serves one browser", async () => {
  const branded = join(installation.folder, 'branded', 'google-chrome');
  mkdirSync(join(branded, '..'));
  symlinkSync(installation.browser, branded);
  const options = { mode: 'native', launch: true, browser: branded };
  const browser = await connectExtension(options, soon());
  try {
    expect(installation.processes().find(({ pid }) => pid === browser.pid).command).not.toMatch(
      /load-extension=\S|debugging-port/,
    );
    await expectHeard(await openTab(browser));
    await expect(connectExtension(options, soon())).rejects.toMatchObject({ code: 'profile_locked' });
  } finally {
    await browser.close();
  }
  await browser.gone;
});

test('a profile of our own runs the newer extension after an upgrade', async () => {
  const options = { mode: 'extension', launch: true, headless: true };
  await (await connectExtension(options, soon())).close();
  upgrade('newest');
  const browser = await connectExtension(options, soon());
  try {
    const page = site.page('<p id="word">here</p>');
    const tab = await openTab(browser);
    await tab.visit(page);
    expect(await tab.ask({ text: 'word' })).toBe('here');
  } finally {
    await browser.close();
  }
});
