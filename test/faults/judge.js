// What must hold after any fault. The page's server says what input arrived, and X what is held and what is copied.
import { expect, vi } from 'vitest';
import { expectFailure } from '../contract/judge.js';
import { form } from './actions.js';

export const COPIED = 'what the person had copied';
export const TIMEOUT_MS = 15_000;
/** For gathering the proof and closing the browser, on a loaded machine. */
const MARGIN_MS = 20_000;
const BURST_LENGTH = 32;
const HELD_BUTTONS_AND_MODIFIERS = 0x7ff;

const isInput = ({ type }) => ['mousedown', 'keydown', 'paste', 'beforeinput', 'input'].includes(type);
const matches = (event, wanted) => Object.entries(wanted).every(([key, value]) => event[key] === value);

export function judgeAnswer(rig, fault, { result, tookMs }) {
  expect(tookMs).toBeLessThan(TIMEOUT_MS + MARGIN_MS);
  expect(result.verify?.actionTaken).toBeTypeOf('boolean');
  // To Apple Events, a page that has died is one that does not answer.
  const silence = fault.silences && rig.cannotSee('pageErrors') ? ['timeout'] : [];
  if (!result.ok) expectFailure(result, ...fault.codes, ...silence);
}

export function judgeInput(action, { result, answered, seen }) {
  const { targets, values = {}, last } = action;
  const input = seen.filter(isInput);
  if (!result.verify.actionTaken) expect(input, 'input that was denied').toEqual([]);
  expect(
    input.filter(({ id }) => !targets.includes(id)),
    'stray input',
  ).toEqual([]);

  const once = seen.filter(({ type }) => ['mousedown', 'click', 'paste', 'submit'].includes(type));
  const names = once.map(({ type, id }) => `${type} ${id}`);
  expect(names, 'repeated input').toEqual([...new Set(names)]);

  for (const [id, wanted] of Object.entries(values)) {
    const held = seen.filter((event) => matches(event, { type: 'input', id })).map(({ value }) => value);
    expect(
      held.filter((value) => !wanted.startsWith(value)),
      'text that was not asked for',
    ).toEqual([]);
    if (result.ok) expect(held.at(-1), 'the text of a success').toBe(wanted);
  }
  if (!result.ok || !last) return;
  // Under a dialog the page cannot say what it got, so that is owed when the dialog is answered.
  const warned = /before the page had all the input/.test(answered?.warning);
  const endedAt = seen.findIndex((event) => matches(event, last));
  if (endedAt < 0) expect(warned, 'a success that never reached its end').toBe(true);
  else if (endedAt < seen.findIndex(({ type }) => type === 'asked')) expect(warned, 'a needless warning').toBe(false);
}

export async function judgeDesk(rig, { result, terminal }) {
  const { keys, mask } = await rig.desktop.held();
  expect({ keys, mask: mask & HELD_BUTTONS_AND_MODIFIERS }, 'held').toEqual({ keys: [], mask: 0 });
  await expect.poll(() => rig.desktop.clipboard(), { message: 'the clipboard' }).toBe(COPIED);
  if (!terminal) return;
  const received = await terminal.received();
  expect(received.length, `the other window got ${received}`).toBeLessThanOrEqual(result.astray ? BURST_LENGTH : 0);
}

export async function expectNoOrphan(rig) {
  await vi.waitFor(() => expect(rig.leftovers(), 'orphans').toEqual([]), 30_000);
}

/** `start` gives one daemon and one browser that take keys and clicks, and the audit log has them. */
export async function expectWorkingStart(rig, site) {
  await rig.start();
  const page = await rig.open(site.page(form));
  await rig.ok('type', { label: 'Town', text: 'again' });
  await rig.ok('click', { selector: '#go' });
  expect(await page.value('town')).toBe('again');
  expect((await page.events('click')).at(-1)).toMatchObject({ id: 'go', modifiers: [] });
  const { entries } = await rig.ok('audit');
  expect(entries.slice(-4).map(({ verb }) => verb)).toEqual(['start', 'goto', 'type', 'click']);
  await expect.poll(() => [rig.pids('daemon').length, rig.pids('browser').length]).toEqual([1, 1]);
}
