import { describe, expect, test } from 'vitest';
import { TsaaganError } from '../../src/base/errors.js';
import { startEngine, useEngine } from './fakes/engine.js';
import { PageFault } from './fakes/page.js';

useEngine();

async function start(guard) {
  const engine = await startEngine({}, guard);
  engine.page.add('button', 'Open');
  engine.page.add('textbox', 'Name', { field: 'line' });
  engine.page.add('button', 'Tray');
  return engine;
}

const everyInput = [
  ['click', { text: 'Open' }, 'click'],
  ['hover', { text: 'Open' }, 'hover'],
  ['type', { label: 'Name', text: 'Ada' }, 'text'],
  ['paste', { label: 'Name', text: 'Ada' }, 'text'],
  ['fill_form', { fields: [{ label: 'Name', value: 'Ada' }] }, 'text'],
  ['press', { keys: 'Escape' }, 'keys'],
  ['scroll', { direction: 'down' }, 'scroll'],
  ['scroll', { text: 'Open' }, 'scroll'],
  ['drag', { from: 'Open', dx: 300 }, 'drag'],
  ['goto', { url: 'shop.example/next' }, 'navigation'],
  ['reload', {}, 'navigation'],
  ['back', {}, 'navigation'],
];

describe.for(everyInput)('%s %j', ([verb, args, intent]) => {
  test('sends nothing that a guard refuses', async () => {
    const asked = [];
    const { browser, page, call } = await start({
      async approve(_act, { input }) {
        asked.push(input);
        throw new TsaaganError('not_allowed', 'Not now.', 'Ask later.');
      },
    });
    expect(await call(verb, args)).toMatchObject({
      code: 'not_allowed',
      verify: { actionTaken: false, effect: 'none' },
    });
    expect([asked, browser.sent, page.scrollTop]).toEqual([[intent], [], 0]);
  });

  test('marks its start by itself, and says that input went out', async () => {
    const { browser, page, call } = await start();
    browser.emit({ kind: 'console', type: 'pageerror', text: 'From before' });
    if (intent === 'navigation') browser.onInput = () => page.load('https://shop.example/next');
    expect(await call(verb, args)).toMatchObject({ ok: true, verify: { actionTaken: true, newConsoleErrors: [] } });
  });
});

test('each key of several is judged, and those after a refusal are not sent', async () => {
  const { browser, call } = await start({
    async approve(_act, { chords }) {
      if (chords[0].key === 'Delete') throw new TsaaganError('not_allowed', 'Not that.', 'Leave it out.');
    },
  });
  expect(await call('press', { keys: 'Tab Delete Tab' })).toMatchObject({ ok: false, verify: { actionTaken: true } });
  expect(browser.sent).toEqual(['press Tab']);
});

test('input that never arrives is a miss, and is not sent again', async () => {
  const { browser, call } = await start();
  browser.delivers = false;
  expect(await call('click', { text: 'Open' })).toMatchObject({ code: 'missed', verify: { actionTaken: true } });
  expect(browser.sent).toEqual(['click']);
});

test('input that the page held back from another element names that element', async () => {
  const { browser, page, call } = await start();
  browser.onInput = () => Object.assign(page.receipt, { presses: 0, strayedTo: 'link "Offer"' });
  expect(await call('click', { text: 'Open' })).toMatchObject({
    code: 'missed',
    error: expect.stringContaining('Offer'),
  });
});

test('a click that ends the page is a success, though no receipt can come', async () => {
  const { browser, page, call } = await start();
  browser.onInput = () => page.load('https://shop.example/next');
  expect(await call('click', { text: 'Open' })).toMatchObject({ ok: true, verify: { urlChanged: true } });
});

test('a page that goes before the input is a failure with nothing sent', async () => {
  const { browser, page, call } = await start();
  page.api.aim = () => {
    throw new PageFault('document_gone');
  };
  expect(await call('click', { text: 'Open' })).toMatchObject({ ok: false, verify: { actionTaken: false } });
  expect(browser.sent).toEqual([]);
});

describe('a target that is not ready', () => {
  test.for(['disabled', 'not_visible'])('and stays %s gets no input', async (obstacle) => {
    const { browser, page, call } = await start();
    page.aim = { ready: false, obstacle, passing: false };
    const result = await call('click', { text: 'Open' });
    expect(result).toMatchObject({ code: obstacle, target: { name: 'Open' }, verify: { actionTaken: false } });
    expect(browser.sent).toEqual([]);
  });

  test('is clicked once a passing cover has gone', async () => {
    const { browser, page, call } = await start();
    page.aim = { ready: false, obstacle: 'covered', cover: page.add('dialog', 'Welcome'), passing: true };
    setTimeout(() => Object.assign(page, { aim: undefined }), 300);
    expect(await call('click', { text: 'Open' })).toMatchObject({ ok: true });
    expect(browser.sent).toEqual(['click']);
  });
});

describe('the result says how the input went', () => {
  test('by the device', async () => {
    const { page, call } = await start();
    expect(await call('scroll', { pixels: 300 })).toMatchObject({ via: { input: 'cdp' }, position: { y: 300 } });
    expect(page.scrollTop).toBe(300);
  });

  test('by script, where the wheel had nowhere to turn', async () => {
    const { browser, page, call } = await start();
    const { scroller } = page.api;
    page.api.scroller = (options) => ({ ...scroller(options), point: undefined });
    expect(await call('scroll', { pixels: 300 })).toMatchObject({
      via: { input: 'script' },
      verify: { actionTaken: true },
    });
    expect([browser.sent, page.scrollTop]).toEqual([[], 300]);
  });

  test('not at all, where a script changed nothing', async () => {
    const { call } = await start();
    expect((await call('scroll', { direction: 'up' })).verify).toMatchObject({ actionTaken: false, effect: 'none' });
  });
});

describe('a dialog', () => {
  const ask = (browser) => browser.emit({ kind: 'dialog', dialog: { type: 'confirm', message: 'Go on?' } });

  test('that is open keeps input from the page', async () => {
    const { browser, call } = await start();
    ask(browser);
    expect(await call('click', { text: 'Open' })).toMatchObject({ code: 'dialog_open' });
    expect(browser.sent).toEqual([]);
  });

  test('takes an answer that was given in advance, once', async () => {
    const { browser, call } = await start();
    browser.onInput = (input) => input === 'click' && ask(browser);
    await call('handle_dialog', { accept: true });
    expect((await call('click', { text: 'Open' })).verify.dialog).toMatchObject({ accepted: true });
    expect((await call('click', { text: 'Open' })).verify.dialog).not.toHaveProperty('accepted');
    expect(browser.sent).toEqual(['click', 'accept', 'click']);
  });

  test("that was answered on the way is not the action's own input", async () => {
    const { browser, call } = await start();
    await call('handle_dialog', { accept: false });
    ask(browser);
    expect(await call('click', { text: 'Absent' })).toMatchObject({
      code: 'not_found',
      verify: { actionTaken: false },
    });
    expect(browser.sent).toEqual(['dismiss']);
  });
});

describe('the call log', () => {
  test('of a failure ends with what was waited for', async () => {
    const { page, call } = await start();
    page.aim = { ready: false, obstacle: 'disabled', passing: true };
    expect((await call('click', { text: 'Open' })).log.at(-1)).toMatch(
      /^\d+-\d+ ms: .*"Open" is disabled \(\d+ times\)$/,
    );
  });

  test('of a success comes only when asked for', async () => {
    const { call } = await start();
    expect(await call('click', { text: 'Open' })).not.toHaveProperty('log');
    expect((await call('click', { text: 'Open' }, { debug: true })).log.join('\n')).toMatch(/found .*\n.*input: click/);
  });
});
