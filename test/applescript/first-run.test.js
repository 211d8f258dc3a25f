// A new Mac: one browser, which is closed, no permission asked for yet, and an invisible overlay on the screen.
import { readFileSync, realpathSync } from 'node:fs';
import sharp from 'sharp';
import { beforeAll, expect, test } from 'vitest';
import { useSite, useTsaagan } from '../support/index.js';
import { store, useKeyring } from '../trust/keyring.js';
import { standInMac } from './mac.js';

const keyring = useKeyring();
const site = useSite();
const tsaagan = useTsaagan({ channel: 'applescript', start: false, env: keyring.env });
let mac;

/** A person can grant only what has been asked for, and ticks the menu item when told to. */
function playPerson(child) {
  let told = '';
  child.stderr.on('data', (chunk) => (told += chunk));
  const answers = [
    ['accessibility', (log) => log.includes('prompt accessibility') && log.includes('Privacy_Accessibility')],
    ['screenRecording', (log) => log.includes('prompt screenRecording') && log.includes('Privacy_ScreenCapture')],
    ['automation', (log) => log.includes('prompt automation')],
    ['systemEvents', (log) => log.includes('prompt systemEvents')],
    ['scriptingOff', () => told.includes('View > Developer > Allow JavaScript from Apple Events')],
  ];
  const before = mac.log().length;
  const timer = setInterval(() => {
    const log = mac.log().slice(before).join('\n');
    const given = answers
      .filter(([, isAsked]) => isAsked(log))
      .map(([name]) => [name, name === 'scriptingOff' ? false : undefined]);
    mac.faults({ ...mac.state.faults, ...Object.fromEntries(given) });
  }, 200);
  child.once('exit', () => clearInterval(timer));
}

beforeAll(() => {
  tsaagan.env.__CFBundleIdentifier = 'com.googlecode.iterm2';
  mac = standInMac(tsaagan.env);
  mac.makeNew();
});

test('without Accessibility, start does not call the desktop ready, and auto takes another mode', async () => {
  mac.faults({ accessibility: false });
  expect(await tsaagan.start()).toMatchObject({ ready: false, degraded: expect.stringContaining('switch on iTerm') });
  await tsaagan.run('stop');
  expect(await tsaagan.start({ mode: 'auto' })).toMatchObject({
    mode: 'fresh',
    why: expect.stringContaining('Accessibility'),
  });
  await tsaagan.run('stop');
});

test('for Claude Desktop, both install and doctor name node as what needs the permissions', async () => {
  mac.makeNew();
  const node = realpathSync(process.execPath);
  const { path, permissions } = await tsaagan.run('install', { host: 'claude-desktop' });
  expect([path, permissions]).toEqual([
    expect.stringContaining('Application Support/Claude/'),
    expect.stringContaining(node),
  ]);
  const { env } = JSON.parse(readFileSync(path, 'utf8')).mcpServers.tsaagan;
  expect((await tsaagan.cli(['doctor'], { env })).result.hint).toContain(`switch on node (${node})`);
});

if (process.env.FULL) {
  test('without a terminal, setup asks for the permissions, says what is left and does not wait', async () => {
    mac.makeNew();
    const { status, result } = await tsaagan.cli(['setup', 'launch=true']);
    expect([status, result.checks.map(({ name }) => name)]).toEqual([
      3,
      ['accessibility', 'screen-recording', 'file-panel'],
    ]);
    expect(mac.log()).toEqual(expect.arrayContaining(['prompt accessibility', 'prompt screenRecording']));
  });
}

test('setup takes the person through each permission to a passing self-test', { timeout: 300_000 }, async () => {
  mac.makeNew();
  const { child, done } = tsaagan.spawn(['setup', 'wait=60']);
  playPerson(child);
  const { status, result, stderr } = await done;
  expect(status, stderr + result.error).toBe(0);
  expect(stderr).toContain('switch on iTerm');
  const steps = Object.fromEntries(result.checks.map(({ name, message }) => [name, message]));
  expect(steps['selftest-start']).toBe('Attached to Google Chrome.');
  expect(result.checks.filter(({ status }) => status !== 'pass').map(({ name }) => name)).toEqual(['extension']);
  expect(mac.state.faults).toEqual({ scriptingOff: false, overlay: 'click-through' });
});

test("the README's commands then reach a click, a paste, a screenshot and a Keychain login", {
  timeout: 120_000,
}, async () => {
  const run = async (...words) => {
    const { result } = await tsaagan.cli(words);
    expect(result, words.join(' ')).toMatchObject({ ok: true });
    return result;
  };
  const account = site.page('<h1>Your account</h1>');
  const shop =
    site.page(`<body style="background:#0a0"><input id="q" aria-label="Search"><button id="add" onclick="this.after('1 item')">Add to basket</button>
    <form method="post" action="${account}"><input name="user"><input type="password" name="pass"><button>Sign in</button></form>`);

  // Beside the person's Chrome, which is open by now, this is a second process of it.
  expect(await run('start', 'mode=native', 'launch=true')).toMatchObject({ ready: true, browser: 'Google Chrome' });
  expect(mac.state.browsers()).toHaveLength(2);
  await run('goto', shop.url);
  await run('click', 'Add to basket');
  expect(await shop.clicks()).toEqual(['add']);
  await run('paste', 'label=Search', 'text=lämp');
  expect(await shop.value('q')).toBe('lämp');
  const { dominant } = await sharp((await run('screenshot')).path).stats();
  expect(dominant.g - dominant.r).toBeGreaterThan(120);

  await store(tsaagan, { service: 'shop', account: 'ada', origin: site.origins.main }, 'pä55-word');
  await run('login', 'service=shop', 'expectText=Your account');
  const posted = site.requests
    .filter(({ method }) => method === 'POST')
    .map(({ body }) => Object.fromEntries(new URLSearchParams(body)));
  expect(posted).toEqual([{ user: 'ada', pass: 'pä55-word' }]);
});
