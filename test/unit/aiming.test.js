import { describe, expect, test } from 'vitest';
import { Deadline } from '../../src/base/deadline.js';
import { NativeInput } from '../../src/native/input.js';
import { useFakeClock } from './fakes/clock.js';
import { FakeDesktop } from './fakes/desktop.js';

useFakeClock();

const CLICK = { button: 'left', count: 1, modifiers: [] };
const TARGET = { x: 620, y: 90 };

function screen(settings = {}) {
  const desktop = Object.assign(new FakeDesktop(), settings);
  const input = new NativeInput(desktop);
  const use = (action) => input.use('tab', new Deadline(10_000), action);
  const clickAt = (point, options) =>
    use(async (device) => {
      await device.moveTo(point, desktop.observer, options);
      await device.click(CLICK);
    });
  return { desktop, use, clickAt };
}

function expectClickAt(desktop, { x, y }) {
  expect(desktop.sent.at(-1)).toBe('click');
  expect(Math.hypot(desktop.inPage.x - x, desktop.inPage.y - y)).toBeLessThan(2 / Math.min(1, desktop.scale));
}

describe.for([
  ['where it was guessed', {}],
  ['above docked developer tools', { origin: { x: 100, y: 130 }, size: { width: 800, height: 350 } }],
  ['beside a side panel on the left', { origin: { x: 250, y: 150 }, size: { width: 650, height: 600 } }],
  ['zoomed in', { scale: 1.25, pixelRatio: 1.25, size: { width: 640, height: 480 } }],
  ['zoomed out', { scale: 0.5, pixelRatio: 0.5, size: { width: 1600, height: 1200 } }],
  ['on a display whose units are two pixels', { pixelRatio: 2 }],
  [
    'on a display left of the main one',
    { origin: { x: -900, y: 150 }, bounds: { x: -900, y: 50, width: 800, height: 700 } },
  ],
  ['on a machine that shows moves late', { lagMs: 200, origin: { x: 100, y: 120 } }],
])('a viewport %s', ([, settings]) => {
  test('is hit where it was meant', async () => {
    const { desktop, clickAt } = screen(settings);
    await clickAt(TARGET);
    expectClickAt(desktop, TARGET);
  });

  test('is hit in a part that cannot see the pointer', async () => {
    const { desktop, clickAt } = screen({ ...settings, hides: ({ x, y }) => x > 560 && y < 120 });
    await clickAt(TARGET, { unseen: true });
    expectClickAt(desktop, TARGET);
  });
});

test('a mapping that the page has confirmed takes one move the next time', async () => {
  const { desktop, clickAt } = screen();
  await clickAt(TARGET);
  const before = desktop.moves;
  await clickAt({ x: 40, y: 500 });
  expect(desktop.moves - before).toBe(1);
  expectClickAt(desktop, { x: 40, y: 500 });
});

test('a bar that pushes the page down between two clicks does not shift the second', async () => {
  const { desktop, clickAt } = screen();
  await clickAt(TARGET);
  desktop.origin = { x: 100, y: 190 };
  await clickAt({ x: 40, y: 300 });
  expectClickAt(desktop, { x: 40, y: 300 });
});

test('a page that never sees the pointer gets no click', async () => {
  const { desktop, clickAt } = screen({ hides: ({ x }) => x > 600 });
  await expect(clickAt(TARGET)).rejects.toMatchObject({ code: 'covered' });
  expect(desktop.sent).toEqual([]);
});

test("another application's window over the target is got out of the way", async () => {
  const { desktop, clickAt } = screen({ cover: 'Editor' });
  await clickAt(TARGET);
  expectClickAt(desktop, TARGET);
});

test('a window that stays on top is named, and gets no click', async () => {
  const { desktop, clickAt } = screen({ cover: 'Video call', coverStays: true });
  await expect(clickAt(TARGET)).rejects.toMatchObject({
    code: 'covered',
    message: expect.stringContaining('Video call'),
  });
  expect(desktop.sent).toEqual([]);
});

test('a glide takes its time, in many moves, and ends on the target', async () => {
  const { desktop, clickAt } = screen();
  const startedAt = performance.now();
  await clickAt(TARGET, { glideMs: 350 });
  expect(performance.now() - startedAt).toBeGreaterThan(300);
  expect(desktop.moves).toBeGreaterThan(20);
  expectClickAt(desktop, TARGET);
});

test('the wheel turns by screen units', async () => {
  const { desktop, use } = screen({ scale: 2, pixelRatio: 2, size: { width: 400, height: 300 } });
  await use(async (device) => {
    await device.moveTo({ x: 200, y: 150 }, desktop.observer);
    await device.wheel(0, 100);
  });
  expect(desktop.sent).toEqual(['wheel 0,200']);
});

test('a drag that fails on the way is let go where it began', async () => {
  const { desktop, use } = screen();
  const dragging = use(async (device) => {
    await device.moveTo(TARGET, desktop.observer);
    await device.buttonDown();
    await device.dragTo({ x: 100, y: 400 });
    throw new Error('The place has gone.');
  });
  await expect(dragging).rejects.toThrow('has gone');
  expect(desktop).toMatchObject({ buttonHeld: false, inPage: TARGET });
});
