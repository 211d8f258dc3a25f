import { readFileSync } from 'node:fs';
import { afterEach, describe, expect, test } from 'vitest';
import { standInMac } from '../applescript/mac.js';
import { until, useSite, useTsaagan } from '../support/index.js';
import { callAs } from './keyring.js';
import { drawn, heldOutLookAlikes, heldOutWalls, lookAlikes, walls } from './pages/wall-pages.js';

const site = useSite();
const tsaagan = useTsaagan({ display: true, start: { headless: true } });
const pageOf = ({ html, frame, ...options }) =>
  site.page(frame ? `${html}<iframe src="${site.page(frame)}" width=500 height=300></iframe>` : html, options);
const BUTTON = '<button id=go onclick="this.append(1)">Go on</button>';
const handoffBegun = (child) =>
  new Promise((resolve) => child.stderr.on('data', (progress) => String(progress).includes('needs you') && resolve()));

afterEach(() => tsaagan.ok('pace', { set: 'fast', domain: site.origins.main }));

describe('judging', () => {
  const judge = async (page) => {
    // A 429 makes its site wait, so those pages are on one of their own.
    const url = pageOf({ ...page, origin: page.status === 429 ? 'sibling' : 'main' }).url;
    const { wall } = await tsaagan.ok('goto', { url, waitUntil: 'load' });
    return [wall !== undefined, (await tsaagan.ok('detect_captcha')).captcha];
  };
  test.each(Object.entries({ ...walls, ...heldOutWalls }))('a wall: %s', async (_, page) => {
    expect(await judge(page)).toEqual([true, true]);
  });
  test.each(Object.entries({ ...lookAlikes, ...heldOutLookAlikes }))('no wall: %s', async (_, page) => {
    expect(await judge(page)).toEqual([false, false]);
  });
});

test('a wall that comes between two actions stops all input, and slows the site', async () => {
  const page = await tsaagan.open(site.page(`${BUTTON}<input aria-label=Name>`));
  await page.eval((html) => document.body.insertAdjacentHTML('beforeend', html), walls['reCAPTCHA checkbox'].html);
  for (const [verb, args] of [
    ['click', { text: 'Go on' }],
    ['click_xy', { x: 20, y: 15 }],
    ['type', { label: 'Name', text: 'a' }],
    ['press', { keys: 'Tab' }],
  ]) {
    expect(await tsaagan.call(verb, args)).toMatchObject({ code: 'needs_human', verify: { actionTaken: false } });
  }
  expect(await page.events('mousedown', 'keydown')).toEqual([]);
  expect(await tsaagan.ok('snapshot')).toMatchObject({ botWall: true });
  expect(await tsaagan.ok('pace')).toMatchObject({ pace: 'human', why: 'The site showed a reCAPTCHA widget.' });
  expect(await callAs('mcp', tsaagan, 'pace', { set: 'fast' })).toMatchObject({ code: 'not_allowed' });
});

test('a wall that is only drawn is judged from OCR', async () => {
  const page = await tsaagan.open(site.page(drawn('Verify you are human', 'Continue')));
  expect(await tsaagan.call('click', { text: 'Continue', timeout: 40_000 })).toMatchObject({ code: 'needs_human' });
  expect(await page.clicks()).toEqual([]);
});

test('a handoff from headless reopens the session visibly, and ends when the wall is solved', async () => {
  const beside = await tsaagan.open(site.page('Beside'));
  const page = site.page(BUTTON + walls['reCAPTCHA checkbox'].html);
  await tsaagan.ok('new_tab', { url: page.url });
  await page.opened();
  await page.eval("document.cookie = 'visit=7'; sessionStorage.token = 'kept'");
  const { child, done } = tsaagan.spawn(['handoff']);
  await handoffBegun(child);
  await until('the page to be reopened', () => page.loads === 2);
  expect(await page.eval('[document.cookie, /Headless/.test(navigator.userAgent)]')).toEqual(['visit=7', false]);
  expect(await page.eval('sessionStorage.token')).toBe('kept');
  await expect.poll(() => beside.loads).toBe(2);
  await page.eval("document.querySelector('textarea').value = 'token'; document.body.append('Thank you')");
  expect((await done).result).toMatchObject({
    endedBy: 'cleared',
    reopened: true,
    changes: [expect.stringContaining('Thank you')],
  });
  await tsaagan.ok('click', { text: 'Go on' });
  expect(await page.clicks()).toEqual(['go']);
  expect(JSON.parse(readFileSync(`${tsaagan.home}/signed-in.json`, 'utf8')).sites).toEqual([new URL(page.url).host]);
});

test('a handoff runs out with needs_human, and only the user can resume it', async () => {
  const page = await tsaagan.open(site.page(BUTTON + walls['image challenge'].html));
  expect((await tsaagan.cli(['handoff', 'timeout=1000'])).status).toBe(3);
  const { child, done } = tsaagan.spawn(['handoff']);
  await handoffBegun(child);
  expect(await callAs('mcp', tsaagan, 'resume')).toMatchObject({ code: 'not_allowed' });
  await tsaagan.ok('resume');
  expect((await done).result).toMatchObject({ ok: true, endedBy: 'resume' });
  await tsaagan.ok('click', { text: 'Go on' });
  expect(await page.clicks()).toEqual(['go']);
});

describe('with JavaScript from Apple Events off', () => {
  const mac = useTsaagan({ channel: 'applescript' });

  test('a wall is judged from the screen, and stops clicks and keys', { timeout: 120_000 }, async () => {
    standInMac(mac.env).faults({ scriptingOff: true });
    const page = await mac.open(site.page(`<h2>Verify you are human</h2>${BUTTON}`), { expectText: 'Verify' });
    expect(await mac.ok('detect_captcha', { timeout: 40_000 })).toMatchObject({ captcha: true });
    for (const [verb, args] of [
      ['click_xy', { x: 30, y: 80 }],
      ['press', { keys: 'Tab' }],
    ]) {
      expect(await mac.call(verb, { ...args, timeout: 40_000 })).toMatchObject({ code: 'needs_human' });
    }
    expect(await page.events('mousedown', 'keydown')).toEqual([]);
  });
});
