import { afterEach, expect, test } from 'vitest';
import { startEngine, useEngine } from './fakes/engine.js';

useEngine();

const MODEL = { face: 'mcp' };
const HELD = { code: 'needs_confirmation' };
let engine;

async function start(...names) {
  engine = await startEngine({ confirm: true });
  for (const name of names) engine.page.add('button', name);
  return engine;
}

async function grant(text) {
  const { hold } = await engine.call('click', { text });
  expect(await engine.call('grants', { op: 'add', id: hold.grant })).toMatchObject({ ok: true });
  return hold.grant;
}

afterEach(() => engine.call('grants', { op: 'revoke', id: 'all' }));

test('a grant lasts, for that control on that site alone, until it is revoked', async () => {
  await start('Delete draft');
  const id = await grant('Delete draft');
  const { browser, page, call } = await start('Delete draft', 'Delete account');
  expect(await call('click', { text: 'Delete draft' }, MODEL)).toMatchObject({ ok: true, grant: id });
  expect(await call('click', { text: 'Delete account' }, MODEL)).toMatchObject(HELD);
  expect((await call('grants')).grants).toMatchObject([
    { id, site: 'https://shop.example', control: '"Delete draft"' },
  ]);

  for (const [url, origin] of [
    ['https://admin.shop.example/', 'https://admin.shop.example'],
    ['https://shop.example/', 'https://advert.example'],
  ]) {
    page.load(url);
    page.add('button', 'Delete draft', { origin });
    expect(await call('click', { text: 'Delete draft' })).toMatchObject(HELD);
  }

  page.load('https://shop.example/drafts');
  page.add('button', 'Delete draft');
  expect(await call('grants', { op: 'revoke', id: 'op.example' })).toMatchObject({ code: 'not_found' });
  expect(await call('grants', { op: 'revoke', id: 'Shop.Example' })).toMatchObject({ revoked: [{ id }] });
  expect(await call('click', { text: 'Delete draft' })).toMatchObject(HELD);
  expect(browser.sent).toEqual(['click']);
});

test.for(['Pay now', 'Buy now', 'Send $40'])('there is none for %s', async (text) => {
  const { call } = await start(text);
  const held = await call('click', { text });
  expect([held.code, held.hold.grant, held.hint]).toEqual([
    HELD.code,
    undefined,
    expect.not.stringContaining('grants'),
  ]);
});

test('a granted control is held once its form takes a card', async () => {
  const { page, call, browser } = await start('Send');
  await grant('Send');
  const fields = [{ label: 'Card number', markup: '', kind: 'line', value: '4242424242424242' }];
  page.api.controlContext = () => ({
    role: 'button',
    name: 'Send',
    submits: true,
    fields,
    buttons: [],
    text: '',
    widerText: '',
  });
  expect(await call('click', { text: 'Send' })).toMatchObject({ ...HELD, hold: { payment: true } });
  expect(browser.sent).toEqual([]);
});

test.for(['mcp', 'agent'])('none is made by %s, in a batch either', async (face) => {
  const { call } = await start('Delete draft');
  const { hold } = await call('click', { text: 'Delete draft' }, { face });
  const args = { op: 'add', id: hold.grant };
  expect(await call('grants', args, { face })).toMatchObject({ code: 'not_allowed' });
  expect(await call('batch', { steps: [{ action: 'grants', args }] }, { face })).toMatchObject({ ok: false });
  expect((await call('grants')).grants).toEqual([]);
});

test('the person sees what would be sent, and agrees to that text alone', async () => {
  const { page, call, browser } = await start('Send');
  const compose = (text) => {
    const values = { To: 'ana@mail.example', Subject: 'Rent', Message: text };
    const fields = Object.entries(values).map(([label, value]) => ({ label, markup: '', kind: 'line', value }));
    page.api.controlContext = () => ({ role: 'button', name: 'Send', fields, buttons: [], text: '', widerText: '' });
  };
  compose('It is paid.');
  expect((await call('click', { text: 'Send' }, MODEL)).error).toBe(
    '"Send" on shop.example may send something. To: "ana@mail.example". Subject: "Rent". Text: "It is paid.".',
  );
  compose('I am moving out.');
  expect(await call('click', { text: 'Send', confirm: true }, MODEL)).toMatchObject(HELD);
  expect(browser.sent).toEqual([]);
});
