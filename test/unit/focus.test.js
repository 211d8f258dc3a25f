import { beforeEach, describe, expect, test } from 'vitest';
import { Deadline } from '../../src/base/deadline.js';
import { NativeInput } from '../../src/native/input.js';
import { sleep, useFakeClock } from './fakes/clock.js';
import { BROWSER, EDITOR, FakeDesktop } from './fakes/desktop.js';

useFakeClock();

const ENTER = { modifiers: [], key: 'Enter' };
let desktop;
let input;
const use = (action, deadline = new Deadline(10_000)) => input.use('tab', deadline, action);
const pressEnter = () => use((device) => device.press(ENTER));

beforeEach(async () => {
  // The last test's own input must not be taken for this one's.
  await sleep(1000);
  desktop = new FakeDesktop();
  input = new NativeInput(desktop);
});

describe('before any input', () => {
  test.for([
    ['another application', { front: EDITOR }],
    ['another tab', { tabSelected: false }],
  ])('the tab is brought ahead of %s', async ([, state]) => {
    Object.assign(desktop, state);
    await pressEnter();
    expect(desktop).toMatchObject({ front: BROWSER, tabSelected: true, sent: ['press Enter'] });
  });

  test.for([
    ['screen_locked', { locked: true }],
    ['focus_lost', { front: EDITOR, raisable: false }],
  ])('%s sends nothing', async ([code, state]) => {
    Object.assign(desktop, state);
    await expect(pressEnter()).rejects.toMatchObject({ code });
    expect(desktop.sent).toEqual([]);
  });

  test('a person who has just typed is given a moment', async () => {
    desktop.personActs();
    const startedAt = performance.now();
    await pressEnter();
    expect(performance.now() - startedAt).toBeGreaterThanOrEqual(600);
    expect(desktop.sent).toEqual(['press Enter']);
  });

  test('a person who keeps typing keeps the keyboard', async () => {
    const busy = Object.assign(desktop, { front: EDITOR });
    for (let at = 100; at < 4000; at += 100) setTimeout(() => busy.personActs(), at);
    busy.personActs();
    await expect(pressEnter()).rejects.toMatchObject({ code: 'user_active' });
    expect(busy).toMatchObject({ front: EDITOR, sent: [] });
  });

  test("our own input is not taken for the person's", async () => {
    const startedAt = performance.now();
    await pressEnter();
    await pressEnter();
    expect(performance.now() - startedAt).toBe(0);
  });
});

describe('in the middle of a text', () => {
  const typeThreeWords = (options) =>
    use((device) => device.type('one two three', { keyPauseMs: () => 80, ...options }));

  test.for([
    ['another application takes the keyboard', 'focus_lost', () => Object.assign(desktop, { front: EDITOR })],
    [
      'another window of the browser does',
      'focus_lost',
      () => Object.assign(desktop, { front: { ...BROWSER, id: '2' } }),
    ],
    ['the screen locks', 'screen_locked', () => Object.assign(desktop, { locked: true })],
    ['the person presses a key', 'user_active', () => desktop.personActs()],
    ['the person moves the mouse', 'user_active', () => desktop.personActs({ x: 300, y: 300 })],
  ])('no key follows once %s', async ([, code, happen]) => {
    setTimeout(happen, 230);
    await expect(typeThreeWords()).rejects.toMatchObject({ code });
    expect(desktop.sent).toEqual(['type o', 'type n']);
  });

  test('a page that selects another tab is noticed', async () => {
    setTimeout(() => Object.assign(desktop, { tabSelected: false }), 100);
    await expect(typeThreeWords()).rejects.toMatchObject({ code: 'focus_lost' });
    expect(desktop.sent.length).toBeLessThan(5);
  });

  test('keys that may have gone astray are owned up to', async () => {
    desktop.afterInput = () => Object.assign(desktop, { front: EDITOR });
    await expect(typeThreeWords()).rejects.toMatchObject({ code: 'focus_lost', details: { astray: true } });
    expect(desktop.sent).toHaveLength(1);
  });

  test('a cancellation ends it', async () => {
    const cancellation = new AbortController();
    setTimeout(() => cancellation.abort(), 200);
    const typing = use(
      (device) => device.type('abcdef', { keyPauseMs: () => 80 }),
      new Deadline(5000, cancellation.signal),
    );
    await expect(typing).rejects.toMatchObject({ code: 'cancelled' });
    expect(desktop.sent).toEqual(['type a', 'type b']);
  });

  test('the page is asked before each space, which could answer a dialog', async () => {
    await use((device) => device.type('one two', { betweenBursts: async () => void desktop.sent.push('asked') }));
    expect(desktop.sent).toEqual(['type one', 'asked', 'type  two']);
  });
});

test('a key may open another window of the browser', async () => {
  desktop.afterInput = () => Object.assign(desktop, { front: { ...BROWSER, id: 'pop-up' } });
  await pressEnter();
  expect(desktop.sent).toEqual(['press Enter']);
});

test('a device is of no use after its action', async () => {
  const kept = await use(async (device) => ({ device }));
  await expect(kept.device.press(ENTER)).rejects.toMatchObject({ code: 'cancelled' });
  expect(desktop.sent).toEqual([]);
});

test('two sessions never mix their input', async () => {
  await Promise.all(['ab', 'cd'].map((text) => use((device) => device.type(text, { keyPauseMs: () => 50 }))));
  expect(desktop.sent).toEqual(['type a', 'type b', 'type c', 'type d']);
});

test.for(['lands', 'fails'])('the clipboard is put back after a paste that %s', async (outcome) => {
  let pasted;
  const landed = async () => {
    pasted = desktop.clipboard;
    if (outcome === 'fails') throw new Error('No answer');
  };
  await Promise.allSettled([use((device) => device.insert('new text', landed))]);
  expect([pasted, desktop.clipboard]).toEqual(['new text', 'copied earlier']);
});

describe('afterwards the focus', () => {
  beforeEach(async () => {
    desktop.front = EDITOR;
    await pressEnter();
  });

  test('goes back to the application that had it', async () => {
    await input.yieldFocus(new Deadline(1000));
    expect(desktop.front).toBe(EDITOR);
  });

  test('stays where the person has moved it', async () => {
    desktop.front = { id: 'mail-1', name: 'Mail' };
    await input.yieldFocus(new Deadline(1000));
    expect(desktop.front.name).toBe('Mail');
  });
});
