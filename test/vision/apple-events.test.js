import { afterEach, describe, expect, test, vi } from 'vitest';
import { standInMac } from '../applescript/mac.js';
import { useSite, useTsaagan } from '../support/index.js';
import { canvasOf, markOf } from './pages.js';

vi.setConfig({ testTimeout: 400_000 });

const site = useSite();
const tsaagan = useTsaagan({ channel: 'applescript' });
const setFaults = (faults) => standInMac(tsaagan.env).faults(faults);
afterEach(() => setFaults());
// Each picture starts a process, which is slow on a busy machine.
const ok = (verb, args) => tsaagan.ok(verb, { ...args, timeout: 200_000 });

const form = `<form onsubmit="saw(Object.fromEntries(new FormData(this))); this.after('Thank you'); return false">
  <p><label>Full name <input name="name" value="Someone"></label>
  <p><label>Email<br><input name="email" size="30"></label>
  <p><input name="city" placeholder="Home town">
  <p><label>Password <input name="password" type="password"></label>
  <p><button>Continue</button></form>`;
const fields = [
  { label: 'Full name', value: 'Ada Lovelace' },
  { label: 'Email', value: 'ada@example.org' },
  { label: 'Home town', value: 'London' },
];
const sent = { name: 'Ada Lovelace', email: 'ada@example.org', city: 'London', password: '' };

test("a cross-origin frame's form is filled by vision, but for its password", async () => {
  const inner = site.page(form, { origin: 'foreign' });
  await tsaagan.open(site.page(`<h1>Checkout</h1><iframe src="${inner}" width="500" height="320"></iframe>`));
  await inner.opened();
  expect((await ok('snapshot')).snapshot).toContain('iframe [opaque]');
  expect(await ok('fill_form', { fields })).toMatchObject({ via: { perception: 'ocr', input: 'os' } });
  expect(await tsaagan.call('type', { label: 'Password', text: 'hunter2' })).toMatchObject({ code: 'origin_mismatch' });
  await ok('click', { text: 'Continue', expectText: 'Thank you' });
  expect(await inner.saw()).toEqual([sent]);
});

test('without Screen Recording, nothing is clicked and the error names the grant', async () => {
  const page = await tsaagan.open(
    site.page(`${canvasOf([{ text: 'Save', x: 20, y: 20 }])}<button id="plain">Plain</button>`),
  );
  setFaults({ screenRecording: false });
  expect(await tsaagan.call('screenshot')).toMatchObject({ code: 'permission_denied' });
  expect((await tsaagan.call('click', { text: 'Save' })).error).toContain('Screen Recording');
  await ok('click', { text: 'Plain' });
  expect([await page.saw(), await page.clicks()]).toEqual([[], ['plain']]);
});

describe('with JavaScript from Apple Events off', () => {
  test('navigation, marks, clicks, typing and expectations work from pixels', async () => {
    setFaults({ scriptingOff: true });
    const second = site.page(form, { title: 'Continue' });
    const first = site.page(`<h1>Start here</h1><a href="${second}">Open the form</a>`);
    await tsaagan.open(first, { expectText: 'Start here' });
    expect(await ok('status')).toMatchObject({
      degraded: expect.stringContaining('pixels'),
      via: { perception: 'ocr' },
    });
    const marked = await ok('snapshot', { mode: 'vision' });
    expect(Object.values(marked.marks).map(({ name }) => name)).toEqual(['Start here', 'Open the form']);
    const { verify } = await ok('click', { som: markOf(marked, 'Open the form'), expectText: 'Full name' });
    expect(verify.urlAfter).toBe(second.url);

    await ok('fill_form', { fields });
    expect(await tsaagan.call('type', { label: 'Password', text: 'hunter2' })).toMatchObject({
      code: 'origin_mismatch',
    });
    expect(await tsaagan.call('click', { selector: 'button' })).toMatchObject({ code: 'scripting_off' });
    // The tab's title has the same word, and is no part of the page.
    await ok('click', { text: 'Continue', expectText: 'Thank you' });
    expect(await second.saw()).toEqual([sent]);
    await ok('back', { expectText: 'Start here' });

    setFaults();
    expect((await ok('status')).degraded).toBeUndefined();
  });

  test('a drag works from pixels, and a box whose state is unknown is left alone', async () => {
    setFaults({ scriptingOff: true });
    const page = await tsaagan.open(
      site.page(`<h2 draggable=true ondragstart="event.dataTransfer.setData('text', 'card')">Parcel</h2>
        <h2 style="margin-top: 150px" ondragover="return false" ondrop="saw(event.dataTransfer.getData('text')); this.append(' full'); return false">Basket</h2>
        <label><input type=checkbox> Gift</label>`),
    );
    expect(await tsaagan.call('check', { text: 'Gift' })).toMatchObject({
      code: 'scripting_off',
      verify: { actionTaken: false },
    });
    await ok('drag', { from: 'Parcel', to: 'Basket' });
    await expect.poll(() => page.saw()).toEqual(['card']);
  });

  test('a page that cannot be loaded is a failure', async () => {
    setFaults({ scriptingOff: true });
    const url = site.route('/dropped', (_, response) => response.destroy());
    expect(await tsaagan.call('goto', { url })).toMatchObject({ code: 'navigation_failed' });
  });
});
