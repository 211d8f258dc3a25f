import { describe, expect, test } from 'vitest';
import { startEngine, useEngine } from './fakes/engine.js';

useEngine();

const MODEL = { face: 'mcp' };

async function start(options) {
  const engine = await startEngine(options);
  for (const name of ['Delete account', 'Delete all files', 'Details']) engine.page.add('button', name);
  return engine;
}

describe('a consequential click', () => {
  const remove = { text: 'Delete account' };

  test('is held, and goes once it is confirmed', async () => {
    const { browser, call } = await start({ confirm: true });
    expect(await call('click', remove)).toMatchObject({ code: 'needs_confirmation', verify: { actionTaken: false } });
    expect(browser.sent).toEqual([]);
    expect(await call('click', { ...remove, confirm: true })).toMatchObject({ ok: true, consequential: true });
    expect(browser.sent).toEqual(['click']);
  });

  test('cannot be confirmed by a model before it was held', async () => {
    const { browser, call } = await start({ confirm: true });
    expect(await call('click', { ...remove, confirm: true }, MODEL)).toMatchObject({ code: 'needs_confirmation' });
    expect(browser.sent).toEqual([]);
  });

  test("is not covered by a model's confirmation of another", async () => {
    const { browser, call } = await start({ confirm: true });
    await call('click', remove, MODEL);
    const other = await call('click', { text: 'Delete all files', confirm: true }, MODEL);
    expect([other.code, browser.sent]).toEqual(['needs_confirmation', []]);
  });

  test('stops a batch there', async () => {
    const { browser, call } = await start({ confirm: true });
    const steps = ['Details', 'Delete account', 'Details'].map((text) => ({ action: 'click', args: { text } }));
    expect(await call('batch', { steps })).toMatchObject({ code: 'needs_confirmation', completed: 1 });
    expect(browser.sent).toEqual(['click']);
  });

  test('goes with confirm=off, and is still called consequential', async () => {
    const { call } = await start({ confirm: false });
    expect(await call('click', remove)).toMatchObject({ ok: true, consequential: true });
  });

  test('may be hovered over', async () => {
    const { call } = await start({ confirm: true });
    expect(await call('hover', remove)).toMatchObject({ ok: true });
  });
});

test.for([{ confirm: false }, { allow: ['other.example'] }, { files: true }])(
  'a model cannot start with %j',
  async (rules) => {
    const { call } = await start();
    expect(await call('start', rules, MODEL)).toMatchObject({ ok: false });
  },
);

describe('at a wall', () => {
  test.for([
    ['click', { text: 'Details' }],
    ['press', { keys: 'Enter' }],
  ])('%s goes to the human', async ([verb, args]) => {
    const { browser, page, call } = await start();
    page.wall = { kind: 'captcha', signal: 'a challenge' };
    expect([(await call(verb, args)).code, browser.sent]).toEqual(['needs_human', []]);
  });

  test('the tab can still leave', async () => {
    const { browser, page, call } = await start();
    page.wall = { kind: 'captcha', signal: 'a challenge' };
    browser.onInput = () => Object.assign(page, { wall: null }).load('https://elsewhere.example/');
    expect(await call('goto', { url: 'elsewhere.example' })).toMatchObject({ ok: true });
  });
});

test('a file address is refused by default', async () => {
  const { browser, call } = await start();
  expect([(await call('goto', { url: 'file:///etc/hosts' })).code, browser.sent]).toEqual(['not_allowed', []]);
});

test('a human pace spaces actions out, and the wait does not use up their time', async () => {
  const { page, call } = await start({ pace: 'human' });
  page.url = 'https://paced.example/';
  await call('click', { text: 'Details' });
  const second = await call('click', { text: 'Details', timeout: 200 });
  expect(second).toMatchObject({ ok: true, pace: 'human' });
  expect(second.waitedMs).toBeGreaterThan(200);
});

test('a password that was typed is in no later result, nor in its log', async () => {
  const { page, call } = await start();
  page.add('textbox', 'Password', { field: 'line', secret: true });
  const password = 'k9!Vw-plover';
  const typed = await call('type', { label: 'Password', text: password }, { debug: true });
  page.add('button', password);
  const clicked = await call('click', { text: password }, { debug: true });
  expect(clicked.log.join()).toContain('[secret]');
  expect(JSON.stringify([typed, clicked])).not.toContain(password);
});
