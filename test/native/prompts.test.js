import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { channel, useSite, useTsaagan } from '../support/index.js';
import { basicRealm, pages } from '../support/prompts.js';
import { useKeyring } from '../trust/keyring.js';

// The keyring's session bus carries the accessibility tree too.
const keyring = useKeyring();
const site = useSite();

describe('with the accessibility tree, in a browser that speaks German', () => {
  const env = Object.assign(keyring.env, { LANGUAGE: 'de' });
  const tsaagan = useTsaagan({ env, start: { confirm: undefined } });

  test('a permission prompt is named, blamed for what it covers, and granted only once confirmed', async () => {
    const page = await tsaagan.open(site.page(pages.permission));
    const { verify } = await tsaagan.ok('click', { text: 'Notify me' });
    expect(verify).toMatchObject({ effect: 'changed', dialog: { type: 'permission' } });
    expect(verify.dialog.message).toContain(new URL(page.url).host);
    const covered = await tsaagan.call('click', { text: 'Next', timeout: 4000 });
    expect(covered).toMatchObject({ code: 'dialog_open', dialog: { type: 'permission' } });
    const held = await tsaagan.call('handle_dialog', { accept: true });
    expect(held).toMatchObject({ code: 'needs_confirmation', hold: { kind: 'permission' } });
    expect(await page.saw()).toEqual([]);
    await tsaagan.ok('handle_dialog', { accept: true, confirm: true });
    await tsaagan.ok('click', { text: 'Next' });
    expect(await page.saw()).toEqual(['granted', 'next']);
  });

  test('a dismissed prompt decides nothing, and a granted location is for this time only', async () => {
    const page = await tsaagan.open(site.page(pages.permission));
    const state = () => page.eval(`navigator.permissions.query({ name: 'geolocation' }).then(({ state }) => state)`);
    await tsaagan.ok('click', { text: 'Use my location' });
    await tsaagan.ok('handle_dialog', { accept: false });
    expect([await page.saw(), await state()]).toEqual([['refused'], 'prompt']);
    await tsaagan.ok('click', { text: 'Use my location' });
    const { verify } = await tsaagan.ok('handle_dialog', { accept: true, confirm: true });
    expect(verify.dialog.button).toMatch(/Diesmal|dieses Mal/i);
    expect(await state()).toBe('granted');
  });

  test('the print preview is named, takes no answer given in advance, and is cancelled', async () => {
    const page = await tsaagan.open(site.page(pages.print));
    await tsaagan.ok('handle_dialog', { accept: true });
    const { verify } = await tsaagan.ok('click', { text: 'Print receipt', timeout: 30_000 });
    expect(verify.dialog).toEqual({ type: 'print', message: '', ts: expect.any(Number) });
    expect(await tsaagan.call('handle_dialog', { accept: true })).toMatchObject({ hold: { kind: 'print' } });
    await tsaagan.ok('handle_dialog', { accept: false });
    await tsaagan.ok('click', { text: 'Next' });
    expect(await page.saw()).toEqual(['printing', 'closed', 'next']);
  });

  test.runIf(channel === 'native')(
    'printing goes on to the save panel, and the preview of Ctrl+P is cancelled',
    async () => {
      const page = await tsaagan.open(site.page(pages.print));
      await tsaagan.ok('click', { text: 'Print receipt', timeout: 30_000 });
      expect((await tsaagan.ok('handle_dialog', { accept: true, confirm: true })).verify.dialog.type).toBe('file');
      expect((await tsaagan.ok('handle_dialog', { accept: true })).verify.dialog).toMatchObject({
        type: 'file',
        accepted: true,
      });
      await expect.poll(() => readdirSync(join(tsaagan.home, 'downloads'))).toEqual(['Test page.pdf']);
      await page.eval(`addEventListener('beforeprint', () => (window.previewed = true))`);
      await tsaagan.ok('press', { keys: 'Control+p' });
      await expect.poll(() => page.eval('window.previewed')).toBe(true);
      expect((await tsaagan.ok('handle_dialog', { accept: false })).verify.dialog.type).toBe('print');
      await tsaagan.ok('click', { text: 'Next' });
      expect(await page.saw()).toEqual(['printing', 'closed', 'next']);
    },
  );

  test('a dialog of the script is read exactly, and answered', async () => {
    const page = await tsaagan.open(site.page(`<button onclick="saw(prompt('Größe in m²?'))">Ask</button>`));
    const { verify } = await tsaagan.ok('click', { text: 'Ask' });
    expect(verify.dialog).toMatchObject({ type: 'prompt', message: 'Größe in m²?' });
    await tsaagan.ok('handle_dialog', { accept: true, text: '42' });
    expect(await page.saw()).toEqual(['42']);
  });

  test('`login` answers a Basic challenge for its own origin alone', async () => {
    const realm = basicRealm(site, 'ada', 'r1ght pässword');
    const store = (origin) =>
      tsaagan.ok('vault', { op: 'set', service: 'nas', account: 'ada', origin, secret: 'r1ght pässword' });
    const dialog = { type: 'login', message: site.origins.main };
    expect(await tsaagan.call('goto', { url: realm.url })).toMatchObject({ code: 'dialog_open', dialog });
    await store(site.origins.sibling);
    expect(await tsaagan.call('login', { service: 'nas' })).toMatchObject({ code: 'origin_mismatch' });
    await store(site.origins.main);
    expect(await tsaagan.ok('login', { expectText: 'Welcome' })).toMatchObject({ outcome: 'signed_in' });
    expect(realm.offered).toEqual(['ada:r1ght pässword']);
  });

  test('a password that the challenge rejects is sent once', async () => {
    const realm = basicRealm(site, 'ada', 'another', 'foreign');
    await tsaagan.ok('vault', {
      op: 'set',
      service: 'old',
      account: 'ada',
      origin: site.origins.foreign,
      secret: 'outdated',
    });
    await tsaagan.call('goto', { url: realm.url });
    for (const _ of [1, 2]) expect(await tsaagan.call('login')).toMatchObject({ code: 'login_rejected' });
    expect(realm.offered).toEqual(['ada:outdated']);
  });
});

// Apple Events see none of a page's requests, and the stand-in's file panel is in no tree.
describe.runIf(channel === 'native')('with no tree', () => {
  const tsaagan = useTsaagan();

  test('a permission prompt is named, and its button found by OCR', async () => {
    const page = await tsaagan.open(site.page(pages.permission));
    const { verify } = await tsaagan.ok('click', { text: 'Notify me' });
    expect(verify.dialog).toMatchObject({ type: 'permission', message: 'Show notifications' });
    await tsaagan.ok('handle_dialog', { accept: true });
    expect(await page.saw()).toEqual(['granted']);
  });

  test('an open panel is only cancelled, and a save panel saves', async () => {
    const page = await tsaagan.open(site.page(pages.pickers));
    expect((await tsaagan.ok('click', { text: 'Open file' })).verify.dialog.type).toBe('file');
    expect(await tsaagan.call('handle_dialog', { accept: true })).toMatchObject({ code: 'dialog_open' });
    await tsaagan.ok('handle_dialog', { accept: false });
    await tsaagan.ok('upload_file', { text: 'Open file', path: tsaagan.file('given.txt', 'hello') });
    expect((await tsaagan.ok('click', { text: 'Export' })).verify.dialog.type).toBe('file');
    await tsaagan.ok('handle_dialog', { accept: true });
    await expect.poll(() => page.saw()).toEqual(['AbortError', 'given.txt', 'note.txt']);
  });

  test('the debugger answers a Basic challenge', async () => {
    await tsaagan.ok('stop');
    const realm = basicRealm(site, 'ada', 'from-env');
    Object.assign(tsaagan.env, { TSG_USER: 'ada', TSG_PASS: 'from-env', TSG_ORIGIN: site.origins.main });
    await tsaagan.start();
    expect(await tsaagan.call('goto', { url: realm.url })).toMatchObject({ dialog: { type: 'login' } });
    await tsaagan.ok('login', { expectText: 'Welcome' });
    expect(realm.offered).toEqual(['ada:from-env']);
  });

  test.for(['base-select', 'auto'])(
    'the open list of a select (%s) takes a click, and blocks no other',
    async (look) => {
      const page = await tsaagan.open(
        site.page(`<style>select, ::picker(select) { appearance: ${look} }</style>
        <label>Pet <select onchange="saw(value)"><option>Cat<option>Dog<option>Eel</select></label>
        <button style="margin-left: 300px" onclick="saw('next')">Next</button>`),
      );
      for (const text of ['Dog', 'Next']) {
        expect((await tsaagan.ok('click', { label: 'Pet' })).verify.effect).toBe('changed');
        await tsaagan.ok('click', { text });
      }
      expect(await page.saw()).toEqual(['Dog', 'next']);
    },
  );
});
