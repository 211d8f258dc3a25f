import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, test } from 'vitest';
import { Deadline } from '../../src/base/deadline.js';
import { asOwnEscape, DoubleEscape } from '../../src/engine/double-escape.js';
import { NativeInput } from '../../src/native/input.js';
import { liftStop } from '../../src/safety/policy/stop.js';
import { sleep } from './fakes/clock.js';
import { BROWSER, EDITOR, FakeDesktop } from './fakes/desktop.js';
import { startEngine, useEngine } from './fakes/engine.js';

useEngine();
afterEach(() => {
  liftStop();
  return sleep(2000);
});

const STOPPED = { code: 'stopped_by_user' };
const NEXT = { text: 'Next' };

async function start() {
  const engine = await startEngine();
  engine.page.add('button', 'Next');
  const pressEscape = () => engine.browser.emit({ kind: 'pushed', text: 'badge:{"kind":"escape","agoMs":0}' });
  return { ...engine, escapeTwice: () => [pressEscape(), pressEscape()] };
}

test('a stop ends the step that a batch is waiting in', async () => {
  const { browser, call, escapeTwice } = await start();
  const click = { action: 'click', args: NEXT };
  const batch = call('batch', { steps: [click, { action: 'wait_for', args: { text: 'Never' } }, click] });
  await sleep(3000);
  const stoppedAt = performance.now();
  escapeTwice();
  expect(await batch).toMatchObject({ ...STOPPED, completed: 1 });
  expect([browser.sent, performance.now() - stoppedAt]).toEqual([['click'], 0]);
});

test('a stop ends a replay that would go on after a failure', async () => {
  const { browser, call, escapeTwice } = await start();
  const path = join(process.env.TSAAGAN_HOME, 'three-clicks.json');
  writeFileSync(path, JSON.stringify({ version: 2, steps: Array(3).fill({ action: 'click', args: NEXT }) }));
  browser.onInput = escapeTwice;
  expect(await call('replay', { path, stopOnFailure: false })).toMatchObject(STOPPED);
  expect(browser.sent).toEqual(['click']);
});

test('it holds in a new browser, and no model lifts it', async () => {
  const first = await start();
  await first.call('click', NEXT);
  first.escapeTwice();
  await first.call('stop');
  const { browser, call } = await start();
  for (const face of ['mcp', 'agent'])
    expect(await call('resume', {}, { face })).toMatchObject({ code: 'not_allowed' });
  for (const [verb, args] of [
    ['click', NEXT],
    ['goto', { url: 'shop.example' }],
    ['close_tab', {}],
    ['handoff', {}],
    ['batch', { steps: [{ action: 'resume' }] }],
  ])
    expect(await call(verb, args)).toMatchObject(STOPPED);
  expect(browser.sent).toEqual([]);
  expect((await call('audit', { verb: 'click', n: 1 })).entries).toMatchObject([STOPPED]);
  await call('resume');
  expect(await call('click', NEXT)).toMatchObject({ ok: true });
});

test.for([
  ['a script', 'sdk', 4000, STOPPED],
  ['a script', 'sdk', 6000, { ok: true }],
  ['a run', 'agent', 60_000, STOPPED],
])('Escape twice after an action of %s (%s), %i ms later', async ([, face, ms, outcome]) => {
  const { call, escapeTwice } = await start();
  await call('click', NEXT, { face });
  await sleep(ms);
  escapeTwice();
  expect(await call('click', NEXT, { face })).toMatchObject(outcome);
});

test('reading alone does not listen for Escape', async () => {
  const { call, escapeTwice } = await start();
  await call('snapshot');
  escapeTwice();
  expect(await call('click', NEXT)).toMatchObject({ ok: true });
});

test("among Tsaagan's own Escapes, the person's two are found", async () => {
  const seen = new DoubleEscape();
  const hear = () => seen.completes(performance.now());
  const own = () => asOwnEscape(() => sleep(5)).then(hear);
  expect([await own(), await own(), hear(), await own(), hear()]).toEqual([false, false, false, false, true]);
});

describe('a reserved pointer', () => {
  async function reserve() {
    const desktop = Object.assign(new FakeDesktop(), { front: EDITOR });
    const input = new NativeInput(desktop);
    const taken = [];
    const release = input.reservePointer(({ code }) => taken.push(code));
    const hover = (x) =>
      input.use('tab', new Deadline(10_000), (device) => device.moveTo({ x, y: 9 }, desktop.observer));
    return { desktop, input, taken, release, hover };
  }

  test('is not taken by our own moves, nor before the first of them', async () => {
    const { desktop, taken, release, hover } = await reserve();
    desktop.personActs({ x: 500, y: 500 });
    for (const x of [10, 300, 20]) await hover(x);
    release();
    expect(taken).toEqual([]);
  });

  test('is taken by a move between two actions, and the tab then stays in front', async () => {
    const { desktop, input, taken, release, hover } = await reserve();
    await hover(10);
    desktop.personActs({ x: 500, y: 500 });
    await hover(20);
    release();
    await input.yieldFocus(new Deadline(1000));
    expect([taken, desktop.front]).toEqual([['user_active'], BROWSER]);
  });
});
