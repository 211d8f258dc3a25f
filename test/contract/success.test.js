import { describe, expect, test } from 'vitest';
import { expectFailure, useContract } from './judge.js';

const { site, tsaagan, open } = useContract();
const click = (text, args) => tsaagan.call('click', { text, ...args });
const saving = (script) => `<button onclick="${script}">Save</button><button id=next>Next</button><p id=out></p>`;
const post = (url) => `fetch('${url}', { method: 'POST' })`;

describe('a write that the site refuses', () => {
  const refused = `${post('/reply?status=500')}.then(() => (out.textContent = 'Try later'))`;

  test('exits with 1, and stops a batch', async () => {
    const page = await open(saving(refused));
    const steps = ['Save', 'Next'].map((text) => ({ action: 'click', args: { text } }));
    const { status, result } = await tsaagan.cli(['batch', `steps=${JSON.stringify(steps)}`]);
    expect([status, result.code, result.completed]).toEqual([1, 'request_failed', 0]);
    expect(result.results[0].verify).toMatchObject({ actionTaken: true, changes: [expect.stringContaining('later')] });
    expect(await page.clicks()).not.toContain('next');
  });

  test('is a success if it was expected, but not by a text that was there before', async () => {
    await open(saving(refused));
    expectFailure(await click('Save', { expectText: 'Next' }), 'request_failed');
    await open(saving(refused));
    expect(await click('Save', { expectText: 'Try later' })).toMatchObject({ ok: true });
  });

  test('is a failure when a form posts it too', async () => {
    await open('<form method=post action="/reply?status=422&body=Taken"><button>Save</button></form>');
    expectFailure(await click('Save'), 'request_failed');
    expect(site.requests.filter(({ method, query }) => method === 'POST' && query.body === 'Taken')).toHaveLength(1);
  });

  test('is none when the page sends it again with success', async () => {
    let tries = 0;
    site.route('/renewed', (_, response) => response.writeHead(tries++ ? 200 : 401, { 'content-length': 0 }).end());
    await open(saving(`${post('/renewed')}.then(() => ${post('/renewed')}).then(() => (out.textContent = 'Saved'))`));
    expect(await click('Save')).toMatchObject({ ok: true, verify: { effect: 'changed', failedRequests: [] } });
    expect(tries).toBe(2);
  });

  test("is none when it is another site's", async () => {
    site.route('/beacon', (_, response) => response.writeHead(403, { 'access-control-allow-origin': '*' }).end());
    await open(saving(`${post(`${site.origins.foreign}/beacon`)}.then(() => (out.textContent = 'Saved'))`));
    expect(await click('Save')).toMatchObject({ ok: true, verify: { effect: 'changed', failedRequests: [] } });
    expect(site.requests.some(({ path }) => path === '/beacon')).toBe(true);
  });
});

describe('a form that validation stops', () => {
  const form = (attributes, field, more = '') =>
    `<form ${attributes}><input id=mail aria-label=Mail ${field}><span id=why></span>${more}<button>Join</button></form>`;
  const flag = `mail.setAttribute('aria-invalid', true); why.textContent = 'Give an address'`;

  test.for([
    ['the browser', form(`onsubmit="saw('sent')"`, 'required'), /Mail/],
    ['a script', form(`onsubmit="${flag}; return false"`, 'aria-describedby=why'), /Mail.*Give an address/],
  ])('is a failure when %s does it, each time', async ([, html, cause]) => {
    const page = await open(html);
    for (const result of [await click('Join'), await tsaagan.call('press', { keys: 'Enter', label: 'Mail' })]) {
      expectFailure(result, 'form_invalid');
      expect(result.error).toMatch(cause);
    }
    expect(await page.saw()).toEqual([]);
  });

  test('does not wait out the deadline for an expectation', async () => {
    await open(form('', 'required'));
    const result = await tsaagan.call('click', { text: 'Join', expectText: 'Welcome' });
    expect(result).toMatchObject({ code: 'expectation_failed', warning: expect.stringContaining('Mail') });
    expect(result.log.join()).not.toContain('gave up');
  });

  test('is none when a script only checks it as a box is ticked', async () => {
    const page = await open(
      form('onchange="saw(this.checkValidity())"', 'required', '<input type=checkbox aria-label=News>'),
    );
    expect(await tsaagan.call('check', { label: 'News' })).toMatchObject({ ok: true });
    expect(await page.saw()).toEqual([false]);
  });

  test('is none when it went, and its cleared fields are flagged', async () => {
    const page = await open(
      form(`onsubmit="saw(mail.value); mail.value = ''; ${flag}; return false"`, 'value=a@b.test'),
    );
    expect(await click('Join')).toMatchObject({ ok: true });
    expect(await page.saw()).toEqual(['a@b.test']);
  });
});

test('a button that moves as a field loses the focus is missed, and is hit the next time', async () => {
  const page =
    await open(`<div id=room style="height: 90px"><input aria-label=Groups onblur="room.style.height = '30px';
    room.append('Checked')"></div><button onclick="saw('saved')">Save groups</button>`);
  await tsaagan.ok('type', { label: 'Groups', text: 'staff' });
  expectFailure(await click('Save groups'), 'missed');
  expect(await page.saw()).toEqual([]);
  await tsaagan.ok('click', { text: 'Save groups' });
  expect(await page.saw()).toEqual(['saved']);
});

test('a failure has the last lines of its log, and TSAAGAN_DEBUG=1 gives all of it, redacted', async () => {
  await open(
    '<input type=password aria-label=Key oninput="next.textContent = value"><button id=next disabled>Next</button>',
  );
  expect((await click('Next')).log.join('\n')).toMatch(/button "Next" is disabled/);
  expect(await tsaagan.ok('type', { label: 'Key', text: 'x7!plover-Gate' })).not.toHaveProperty('log');
  const { result } = await tsaagan.cli(['hover', 'selector=#next'], { env: { TSAAGAN_DEBUG: '1' } });
  expect(result.log.join('\n')).toMatch(/found the button "\[secret\]"[\s\S]*input: moveTo/);
});
