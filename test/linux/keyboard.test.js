import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { desktopOf } from '../native/desktop.js';
import { signal, until, useSite, useTsaagan } from '../support/index.js';

const site = useSite();
const tsaagan = useTsaagan({ channel: 'native' });
const desktop = desktopOf(tsaagan);

const awkward = 'Zyqw 019 @#<>{}[]|\\~^` äÖß€é مرحبا 日本語のテキストを入力します漢字仮名 😀';
const open = (html = '') => tsaagan.open(site.page(`<input id="note" aria-label="Note" value="old">${html}`));

test.for(['fr', 'de', 'ara', 'ara,us'])('text replaces the old exactly under the %s layout', async (layout) => {
  await desktop.run('setxkbmap', layout);
  onTestFinished(() => desktop.run('setxkbmap', 'us'));
  const page = await open();
  await tsaagan.ok('type', { label: 'Note', text: awkward });
  expect(await page.value('note')).toBe(awkward);
  expect(await page.events('paste')).toEqual([]);
  await tsaagan.ok('paste', { label: 'Note', text: 'pasted' });
  expect(await page.value('note')).toContain('pasted');
});

test('Caps Lock changes nothing, and stays on', async () => {
  await desktop.xdotool('key', 'Caps_Lock');
  onTestFinished(() => desktop.xdotool('key', 'Caps_Lock'));
  const page = await open();
  await tsaagan.ok('type', { label: 'Note', text: 'Mixed Case ü' });
  expect(await page.value('note')).toBe('Mixed Case ü');
  expect(await desktop.held()).toEqual({ keys: [], mask: 2 });
});

test.for([
  ['text', 'UTF8_STRING', 'Größe\n'.repeat(3000)],
  ['an image', 'image/png', 'the bytes of a picture'],
])('a paste puts back %s that was on the clipboard', async ([, type, copied]) => {
  await desktop.copy(copied, type);
  const page = await open();
  await tsaagan.ok('paste', { label: 'Note', text: awkward });
  expect(await page.value('note')).toContain(awkward);
  expect(await page.events('paste')).toMatchObject([{ id: 'note', trusted: true }]);
  expect(await desktop.clipboard(type)).toBe(copied);
});

test('a paste that the page refuses still puts the clipboard back', async () => {
  await desktop.copy('mine');
  await open('<script>note.onpaste = () => false</script>');
  expect(await tsaagan.call('paste', { label: 'Note', text: 'theirs' })).toMatchObject({ code: 'value_mismatch' });
  expect(await desktop.clipboard()).toBe('mine');
});

test('a paste leaves an empty clipboard empty', async () => {
  const { x } = await desktop.connect();
  x.SetSelectionOwner(0, await promisify(x.InternAtom).call(x, false, 'CLIPBOARD'));
  await x.sync();
  const page = await open();
  await tsaagan.ok('paste', { label: 'Note', text: 'lent' });
  expect(await page.value('note')).toBe('oldlent');
  expect(await desktop.clipboard()).toBeFalsy();
});

test('a click with modifiers leaves nothing held', async () => {
  const page = await open('<button id="go" onclick="document.title = 1">Go</button>');
  await tsaagan.ok('click', { text: 'Go', modifiers: ['Shift'] });
  expect(await page.events('click')).toMatchObject([{ id: 'go', modifiers: ['Shift'] }]);
  expect(await desktop.held()).toEqual({ keys: [], mask: 0 });
});

test('a modifier that the person holds down is waited for', async () => {
  const page = await open();
  await desktop.xdotool('keydown', 'ctrl');
  onTestFinished(() => desktop.xdotool('keyup', 'ctrl'));
  expect(await tsaagan.call('click', { label: 'Note' })).toMatchObject({ code: 'user_active' });
  expect(await page.events('mousedown')).toEqual([]);
});

test('a program that has grabbed the keyboard gets no keys', async () => {
  await open();
  await tsaagan.ok('click', { label: 'Note' });
  const { x, root } = await desktop.connect();
  const keys = [];
  x.on('event', ({ name, keycode }) => name === 'KeyPress' && keys.push(keycode));
  expect(await promisify(x.GrabKeyboard).call(x, root, 0, 0, 1, 1)).toBe(0);
  expect(await tsaagan.call('type', { label: 'Note', text: 'secret' })).toMatchObject({ code: 'focus_lost' });
  await x.sync();
  expect(keys).toEqual([]);
});

test('the next start releases the keys that a killed daemon left down, and stop leaves the layout as it was', async () => {
  const layout = () => desktop.run('xkbcomp', '-w', 0, tsaagan.env.DISPLAY, '-');
  await desktop.run('setxkbmap', 'us');
  const before = await layout();
  await open();
  await tsaagan.ok('type', { label: 'Note', text: '日本語' });
  signal((await tsaagan.cli(['daemon', 'status'])).result.pid, 'SIGKILL');
  await until('the browser to end', () => !tsaagan.processes().some(({ command }) => /--type=/.test(command)));
  // As a kill in the middle of a gesture leaves it.
  await desktop.xdotool('mousedown', 1, ...(tsaagan.channel === 'native' ? ['keydown', 'shift'] : []));
  expect((await desktop.held()).mask).not.toBe(0);
  await tsaagan.start();
  expect(await desktop.held()).toEqual({ keys: [], mask: 0 });
  await tsaagan.run('stop');
  if (tsaagan.channel === 'native') expect(await layout()).toBe(before);
});
