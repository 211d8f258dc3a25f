import { describe, expect, test } from 'vitest';
import { button, expectFailure, useContract } from './judge.js';

const { site, tsaagan, open, snapshot } = useContract();
const asking = (script) => `<button onclick="${script}">Ask</button>${button('other', 'Other')}`;

/** Apple Events learn of a dialog from the page's silence, and its words from the screen. */
function expectDialog(result, dialog) {
  if (!tsaagan.cannotSee('dialogs')) return expect(result.verify?.dialog, JSON.stringify(result)).toMatchObject(dialog);
  expect(JSON.stringify(result)).toMatch(/dialog/i);
  if (dialog.message) expect(JSON.stringify(result)).toContain(dialog.message);
}

describe('a dialog', () => {
  test.for([
    ['a click', `saw(confirm('Are you sure'))`, 'confirm', { accept: true }, true],
    ['a zero timer', `setTimeout(() => saw(confirm('Are you sure')))`, 'confirm', { accept: false }, false],
    ['a prompt', `saw(prompt('Are you sure', 'old'))`, 'prompt', { accept: true, text: 'Zoë #1' }, 'Zoë #1'],
  ])('from %s is reported, stays open, and gets its answer', async ([, script, type, answer, received]) => {
    const page = await open(asking(script));
    expectDialog(await tsaagan.call('click', { text: 'Ask' }), { type, message: 'Are you sure' });
    expectFailure(await tsaagan.call('click', { text: 'Other' }), 'dialog_open');
    expect(page.log.saw).toEqual([]);
    await tsaagan.ok('handle_dialog', answer);
    expect(await page.saw()).toEqual([received]);
  });

  test('on load is reported by goto', async () => {
    const page = site.page(`<script>alert('Welcome back')</script><h1>Loaded</h1>`);
    const result = await tsaagan.call('goto', { url: page.url });
    expectDialog(result, { type: 'alert', message: 'Welcome back' });
    expect(result).toMatchObject({ url: page.url, verify: { urlAfter: page.url, urlChanged: true } });
    await tsaagan.ok('handle_dialog', { accept: true });
    await tsaagan.ok('wait_for', { text: 'Loaded' });
  });

  test('that follows another is reported too', async () => {
    const page = await open(asking(`saw([confirm('First question'), confirm('Second question')])`));
    await tsaagan.call('click', { text: 'Ask' });
    expectDialog(await tsaagan.call('handle_dialog', { accept: true }), { message: 'Second question' });
    await tsaagan.ok('handle_dialog', { accept: false });
    expect(await page.saw()).toEqual([[true, false]]);
  });

  test('can be answered in advance, once', async () => {
    const page = await open(asking(`saw(confirm('Are you sure'))`));
    expect(JSON.stringify(await tsaagan.ok('handle_dialog', { accept: true }))).toMatch(/next/i);
    await tsaagan.ok('click', { text: 'Ask' });
    expect(await page.saw()).toEqual([true]);
    await tsaagan.call('click', { text: 'Ask' });
    await tsaagan.ok('handle_dialog', { accept: false });
    expect(await page.saw()).toEqual([true, false]);
  });

  test('before leaving keeps the page until it is accepted', async () => {
    const next = site.page('Next page');
    const page = await open(
      `${button('edit', 'Edit')}<script>onbeforeunload = (event) => event.preventDefault()</script>`,
    );
    await tsaagan.ok('click', { text: 'Edit' });
    const stopped = await tsaagan.call('goto', { url: next.url });
    expectDialog(stopped, { type: 'beforeunload' });
    expectFailure(stopped, 'dialog_open');
    await tsaagan.ok('handle_dialog', { accept: false });
    expect([await page.eval('location.href'), next.loads]).toEqual([page.url, 0]);
    await tsaagan.call('goto', { url: next.url });
    await tsaagan.ok('handle_dialog', { accept: true });
    await tsaagan.ok('wait_for', { text: 'Next page' });
  });
});

describe('a page in an endless loop', () => {
  const freeze = async () => {
    const page = site.page('<button onclick="for (;;);">Freeze</button>', { origin: 'foreign' });
    await tsaagan.ok('new_tab', { url: page.url });
    await page.opened();
    const result = await tsaagan.call('click', { text: 'Freeze', timeout: 2000 });
    // To Apple Events a loop and a dialog are the same silence.
    expectFailure(result, 'timeout', ...(tsaagan.cannotSee('dialogs') ? ['dialog_open'] : []));
    expect(result.verify.actionTaken).toBe(true);
    return page;
  };

  test('can be closed', async () => {
    await open('Calm');
    const page = await freeze();
    await tsaagan.ok('close_tab');
    await expect.poll(() => page.isOpen).toBe(false);
    expect(await snapshot()).toContain('Calm');
  });

  test('can be left, even for a page of the same site', async () => {
    await freeze();
    const page = await open(button('next', 'Next'), { origin: 'foreign' });
    await tsaagan.ok('click', { text: 'Next' });
    expect(await page.clicks()).toEqual(['next']);
  });

  test('does not keep the session from stopping', async () => {
    const page = await freeze();
    await tsaagan.ok('stop');
    await expect.poll(() => page.isOpen).toBe(false);
  });
});
