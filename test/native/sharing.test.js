import { spawn } from 'node:child_process';
import sharp from 'sharp';
import { expect, onTestFinished, test } from 'vitest';
import { standInMac } from '../applescript/mac.js';
import { channel, until, useSite, useTsaagan } from '../support/index.js';
import { endChild } from '../support/processes.js';
import { desktopOf } from './desktop.js';

const site = useSite();
const tsaagan = useTsaagan();
const desktop = desktopOf(tsaagan);

const form = `<body style="background:rgb(0,0,255)"><textarea id="note" aria-label="Note"></textarea>
  <button id="go" onclick="document.title += 1">Go</button>`;
const open = () => tsaagan.open(site.page(form));

test('a window that covers the browser gets no input, and gets the focus back after a batch', async () => {
  const page = await open();
  const terminal = await desktop.openTerminal();
  const steps = [
    { action: 'click', args: { text: 'Go' } },
    { action: 'type', args: { label: 'Note', text: 'hello' } },
  ];
  await tsaagan.ok('batch', { steps });
  await expect.poll(desktop.focused).toBe(terminal.window);
  expect(await page.clicks()).toContain('go');
  expect(await page.value('note')).toBe('hello');
  expect(await terminal.received()).toBe('');
});

test('the focus goes back to the person after a second window of the browser was raised', async () => {
  const popup = site.page(form);
  const page = await tsaagan.open(
    site.page(`${form}<button onclick="open('${popup}', '', 'width=400,height=300')">More</button>`),
  );
  const first = (await tsaagan.ok('tabs')).tabs.find(({ active }) => active).id;
  const second = (await tsaagan.ok('click', { text: 'More' })).verify.newTabs[0].id;
  const terminal = await desktop.openTerminal();
  const steps = [second, first].flatMap((id) => [
    { action: 'switch_tab', args: { id } },
    { action: 'click', args: { text: 'Go' } },
  ]);
  await tsaagan.ok('batch', { steps });
  await expect.poll(desktop.focused).toBe(terminal.window);
  for (const each of [popup, page]) expect(await each.clicks()).toContain('go');
  await tsaagan.ok('close_tab', { id: second });
});

test('a window that stays on top is reported, and nothing is pressed', async () => {
  const page = await open();
  const terminal = await desktop.openTerminal();
  await terminal.keepOnTop();
  const result = await tsaagan.call('click', { text: 'Go' });
  expect(result).toMatchObject({ code: 'covered', verify: { actionTaken: false } });
  expect(result.error).toMatch(channel === 'native' ? /XTerm stays on top/ : /stays on top/);
  expect(await page.events('mousedown')).toEqual([]);
  expect(await terminal.received()).toBe('');
});

test('reading and capturing leave the focus alone, and show the page under the other window', async () => {
  await open();
  const terminal = await desktop.openTerminal();
  expect((await tsaagan.ok('snapshot')).snapshot).toContain('button "Go"');
  await tsaagan.ok('extract');
  const { path } = await tsaagan.ok('screenshot');
  const { dominant } = await sharp(path).stats();
  expect([dominant.r < 20, dominant.g < 20, dominant.b > 235]).toEqual([true, true, true]);
  expect(await desktop.focused()).toBe(terminal.window);
});

test('after the person switches tabs, input still goes to the session’s own tab', async () => {
  const page = await open();
  await tsaagan.ok('click', { text: 'Go' });
  await desktop.xdotool('key', 'ctrl+t');
  await until('the tab to be hidden', () => page.eval('document.hidden'));
  await tsaagan.ok('type', { label: 'Note', text: 'still here', timeout: 40_000 });
  expect(await page.value('note')).toBe('still here');
});

test('a page that waits for a frame loads, though its tab was hidden', async () => {
  const page = await open();
  await tsaagan.ok('click', { text: 'Go' });
  await desktop.xdotool('key', 'ctrl+t');
  await until('the tab to be hidden', () => page.eval('document.hidden'));
  const app = site.page(
    `<script>requestAnimationFrame(() => requestAnimationFrame(() => { document.body.append('Ready'); saw(document.hidden) }))</script>`,
  );
  await tsaagan.ok('goto', { url: app.url, expectText: 'Ready' });
  expect(await app.saw()).toEqual([false]);
});

test('after the person opens another window of the browser, input still goes to the session’s own', async () => {
  const page = await open();
  await tsaagan.ok('click', { text: 'Go' });
  await desktop.xdotool('key', 'ctrl+n');
  await until('the new window to get the focus', () => page.eval('!document.hasFocus()'));
  await tsaagan.ok('type', { label: 'Note', text: 'still here', timeout: 40_000 });
  expect(await page.value('note')).toBe('still here');
});

test('a person who keeps moving the mouse is not fought for it', async () => {
  const page = await open();
  const stir = Array(400).fill(['mousemove_relative', '--', 5, 0, 'sleep', 0.05, 'mousemove_relative', '--', -5, 0]);
  const resting = await desktop.xdotool('getmouselocation');
  const person = spawn('xdotool', stir.flat().map(String), { env: tsaagan.env });
  onTestFinished(() => endChild(person));
  await until('the mouse to move', async () => (await desktop.xdotool('getmouselocation')) !== resting);
  expect(await tsaagan.call('click', { text: 'Go' })).toMatchObject({
    code: 'user_active',
    verify: { actionTaken: false },
  });
  expect(await page.events('mousedown')).toEqual([]);
  await endChild(person);
  await tsaagan.ok('click', { text: 'Go' });
  expect(await page.clicks()).toEqual(['go']);
});

test('a person who takes the mouse stops the typing', async () => {
  const page = await open();
  const typing = tsaagan.call('type', { label: 'Note', text: 'x'.repeat(400), slowly: true, timeout: 50_000 });
  await until('the first key', async () => (await page.value('note')) !== '');
  await desktop.xdotool('mousemove_relative', 40, 40);
  expect(await typing).toMatchObject({ code: 'user_active', verify: { actionTaken: true } });
  expect((await page.value('note')).length).toBeLessThan(400);
});

test('a locked screen gets no input', async () => {
  const page = await open();
  if (channel === 'applescript') {
    standInMac(tsaagan.env).faults({ locked: true });
    onTestFinished(() => standInMac(tsaagan.env).faults());
  } else {
    const { x, root } = await desktop.connect();
    const locker = x.AllocID();
    x.CreateWindow(locker, root, 0, 0, 1280, 900, 0, 0, 0, 0, { overrideRedirect: 1 });
    x.MapWindow(locker);
    await x.sync();
  }
  expect(await tsaagan.call('type', { label: 'Note', text: 'secret' })).toMatchObject({ code: 'screen_locked' });
  expect(await page.events()).toEqual([]);
});

test('two sessions that type at once take turns', async () => {
  const pages = { one: site.page(form), two: site.page(form) };
  for (const [session, page] of Object.entries(pages)) await tsaagan.open(page, { session });
  const typeName = (session) => tsaagan.ok('type', { session, label: 'Note', text: session.repeat(30) });
  await Promise.all(Object.keys(pages).map(typeName));
  for (const [session, page] of Object.entries(pages)) expect(await page.value('note')).toBe(session.repeat(30));
});
