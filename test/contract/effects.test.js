import { describe, expect, test } from 'vitest';
import { refOf } from '../support/index.js';
import { button, expectFailure, useContract } from './judge.js';

const { site, tsaagan, open, ref } = useContract();
const silent = tsaagan.cannotSee('requestsInFlight') ? 'unknown' : 'none';
const doing = (script, extra = '') => `<button id="go">Go</button><p id="out"></p>${extra}
  <script>const show = (text) => { out.textContent = text }; go.onclick = () => { ${script} }</script>`;
const go = (args) => tsaagan.call('click', { selector: '#go', ...args });

describe('a click that does nothing says so', () => {
  test.for(
    Object.entries({
      'on a still page': '',
      'when only focus and hover styles change':
        '<style>button:hover,button:focus{color:red;outline:3px solid}</style>',
      'beside a ticking clock':
        '<p id="clock"></p><script>setInterval(() => { clock.textContent = Date.now() }, 50)</script>',
      'beside a spinner': `<i id="spinner">*</i>
        <script>(function turn(at) { spinner.style.rotate = at + 'deg'; requestAnimationFrame(turn) })(0)</script>`,
      'on a page that polls': `<script>setInterval(() => fetch('/reply?poll'), 100)</script>`,
    }),
  )('%s', async ([, extra]) => {
    const page = await open(`<button id="go">Go</button>${extra}`);
    // Lets what ticks by itself tick a few times before the action.
    await page.eval('new Promise((done) => setTimeout(done, 350))');
    const result = await go();
    expect(await page.clicks()).toEqual(['go']);
    expect(result).toMatchObject({ ok: true, verify: { actionTaken: true, effect: silent, changes: [] } });
    expect(result.warning).toBeTruthy();
  });
});

describe('a click that fails says so', () => {
  site.route('/drop', (_, response) => response.destroy());

  test.for([
    ['a 500', `fetch('/reply?status=500', { method: 'POST' })`, /^500 .*\/reply/],
    [
      'a 422 by XMLHttpRequest',
      `const r = new XMLHttpRequest(); r.open('PUT', '/reply?status=422'); r.send()`,
      /^422 /,
    ],
    ['a dropped connection', `fetch('/drop', { method: 'POST' }).catch(() => {})`, /\/drop/],
  ])('%s', async ([, script, request]) => {
    await open(doing(script));
    const result = await go();
    expect(result.verify).toMatchObject({ effect: 'error', failedRequests: [expect.stringMatching(request)] });
    expect(result.warning).toBeTruthy();
  });

  test.for([`throw new Error('Broken handler')`, `Promise.reject(new Error('Broken handler'))`])(
    '%s',
    async (script) => {
      await open(doing(script));
      const { verify, warning } = await go();
      expect(warning).toBeTruthy();
      if (tsaagan.cannotSee('pageErrors')) expect(verify).toMatchObject({ effect: 'unknown', newConsoleErrors: null });
      else
        expect(verify).toMatchObject({
          effect: 'error',
          newConsoleErrors: [{ text: expect.stringContaining('Broken') }],
        });
    },
  );

  test('a request that a timer sends after the page has changed', async () => {
    await open(doing(`show('Sent'); setTimeout(() => fetch('/reply?status=500&delay=50', { method: 'POST' }))`));
    const { verify } = await go();
    if (tsaagan.cannotSee('requestsInFlight')) expect(verify.changes.join()).toContain('Sent');
    else expect(verify).toMatchObject({ effect: 'error', failedRequests: [expect.stringMatching(/^500 /)] });
  });

  test('an earlier failure is not laid on it', async () => {
    const page = await open(doing(`show('Saved')`));
    await page.eval(`fetch('/reply?status=500').then((response) => response.text())`);
    expect((await go()).verify).toMatchObject({ effect: 'changed', failedRequests: [] });
  });
});

describe('an effect is in the same result', () => {
  site.route('/sized', (_, response) => setTimeout(() => response.end('ok'), 100));
  const reply = (delay) => `fetch('/reply?body=Saved&delay=${delay}').then((response) => response.text())`;

  test.for(
    Object.entries({
      'at once': `show('Saved')`,
      'after two frames': `requestAnimationFrame(() => requestAnimationFrame(() => show('Saved')))`,
      '400 ms later, by timer': `setTimeout(() => show('Saved'), 400)`,
      '400 ms later, by request': `${reply(400)}.then(show)`,
      'after a request whose answer has a length, and is not read': `fetch('/sized').then(() => show('Saved'))`,
      'after two requests in a row': `${reply(150)}.then(() => ${reply(151)}).then(show)`,
    }),
  )('%s', async ([, script]) => {
    await open(doing(script));
    const result = await go();
    expect(result).toMatchObject({ ok: true, verify: { effect: 'changed', urlChanged: false } });
    expect(result.verify.changes.join('\n')).toMatch(/^[+~] .*Saved/m);
    expect(result.warning).toBeUndefined();
  });

  test.for([
    ['a state', `go.ariaExpanded = 'true'`, '', /expanded/],
    ['a removal', 'note.remove()', '<p id="note">Old note</p>', /^- .*Old note/m],
    ['a value set by script', `field.value = 'Filled'`, '<input id="field" aria-label="Code">', /Filled/],
    [
      'a panel shown by a class',
      `document.body.className = 'on'`,
      '<style>body:not(.on) h2{display:none}</style><h2>Panel</h2>',
      /Panel/,
    ],
  ])('%s', async ([, script, extra, line]) => {
    await open(doing(script, extra));
    await tsaagan.ok('snapshot');
    const { verify } = await go();
    expect(verify.effect).toBe('changed');
    expect(verify.changes.join('\n')).toMatch(line);
  });

  test('a moment after a second request, though the first one changed the page', async () => {
    const later = `(text) => setTimeout(() => show(text), 50)`;
    await open(doing(`${reply(50)}.then(() => { go.after('Checked'); return ${reply(40)} }).then(${later})`));
    const { verify } = await go();
    expect(verify.changes.join('\n')).toMatch(tsaagan.cannotSee('requestsInFlight') ? /Checked/ : /Saved/);
  });

  test('a request that succeeds with no change on the page', async () => {
    await open(doing(`fetch('/reply?quiet', { method: 'POST' })`));
    expect((await go()).verify.effect).toBe('changed');
  });

  test('after a handler that blocks the page for a while, with one click', async () => {
    const page = await open(doing(`for (const end = Date.now() + 2500; Date.now() < end; ); show('Saved')`));
    expect(await go()).toMatchObject({ ok: true, verify: { effect: 'changed' } });
    expect(await page.events('mousedown', 'keydown')).toHaveLength(1);
  });

  test('with refs that need no second look', async () => {
    const page = await open(
      doing('out.append(next.content)', `<template id="next">${button('ok', 'Next step')}</template>`),
    );
    const { verify } = await go();
    await tsaagan.ok('click', { ref: refOf(verify.changes.join('\n'), 'Next step') });
    expect(await page.clicks()).toEqual(['go', 'ok']);
  });

  test('in a few lines, however much changed', async () => {
    await open(
      doing(`out.innerHTML = Array.from({ length: 3000 }, (_, n) => '<button>Row ' + n + '</button>').join('')`),
    );
    const { verify } = await go();
    expect(verify.changes.join('\n')).toContain('Row 0');
    expect(JSON.stringify(verify).length).toBeLessThan(12_000);
  });

  test('and what comes later is in the next one, not taken for its effect', async () => {
    const page = await open(doing(`show('Started')`, '<button id="dead">Dead</button><p id="toast"></p>'));
    await go();
    await page.eval(`toast.textContent = 'Export finished'`);
    const { verify } = await tsaagan.ok('click', { selector: '#dead' });
    expect(verify.late.join('\n')).toContain('Export finished');
    expect(verify.effect).toBe(silent);
  });
});

describe('a request that outlasts the first change on the page', () => {
  /** Where requests in flight cannot be seen, the outcome must come with the next result if it is not in this one. */
  async function reportsOf(script) {
    const page = await open(doing(`${script}.then(() => setTimeout(saw, 0, 'answered'))`, button('next', 'Next')));
    const result = await go();
    if (!tsaagan.cannotSee('requestsInFlight')) return { result, told: JSON.stringify(result) };
    await expect.poll(() => page.saw()).toEqual(['answered']);
    return { result, told: JSON.stringify([result, await tsaagan.ok('click', { text: 'Next' })]) };
  }

  test('is reported when it brings the real outcome', async () => {
    const { told } = await reportsOf(
      `show('Loading…'); fetch('/reply?body=Stored&delay=400').then((response) => response.text()).then(show)`,
    );
    expect(told).toMatch(/[+~] [^+~]*Stored\\"/);
  });

  test('is reported when it fails under a hopeful message', async () => {
    const { result, told } = await reportsOf(
      `show('Saved'); fetch('/reply?status=403&delay=250').then((r) => r.text())`,
    );
    expect(told).toMatch(/403 http/);
    if (!tsaagan.cannotSee('requestsInFlight')) expect(result.verify.effect).toBe('error');
  });
});

describe('expectations', () => {
  test('are awaited', async () => {
    const script = `setTimeout(() => { show('Order PLACED'); busy.remove(); history.pushState(null, '', '/orders/17') }, 1200)`;
    const page = await open(doing(script, '<p id="busy">Pending</p>'));
    const result = await go({ expectText: 'order placed', expectGone: 'Pending', expectUrl: 'orders/\\d+' });
    expect(await page.eval('out.textContent')).toBe('Order PLACED');
    expect(result).toMatchObject({
      ok: true,
      verify: { expectTextFound: true, expectGoneConfirmed: true, expectUrlMatched: true, urlChanged: true },
    });
  });

  test.for([
    [{ expectText: 'Hidden success' }, { expectTextFound: false }],
    [{ expectGone: 'Go' }, { expectGoneConfirmed: false }],
    [{ expectUrl: '/done(' }, { expectUrlMatched: false }],
  ])('%j unmet is a failure, and the click is not repeated', async ([args, fields]) => {
    const page = await open(doing(`show('Refused')`, '<p hidden>Hidden success</p>'));
    const result = await go({ ...args, timeout: 1200 });
    expectFailure(result, 'expectation_failed');
    expect(result.verify).toMatchObject({ actionTaken: true, ...fields });
    expect(await page.clicks()).toEqual(['go']);
  });

  test('the going of text that was never there proves nothing', async () => {
    await open(doing(`show('Refused')`));
    expect((await go({ expectGone: 'Spinner' })).warning).toMatch(/before|already|never/i);
  });

  test('text that was there before proves nothing', async () => {
    await open(doing('', '<p>Saved</p>'));
    const result = await go({ expectText: 'Saved' });
    expect(result.verify.effect).toBe(silent);
    expect(result.warning).toMatch(/before|already/i);
  });
});

describe('wait_for and assert', () => {
  test.for([
    [{ text: 'ready now' }, `out.innerHTML = 'Ready <b>now</b>'`],
    [{ gone: 'Busy' }, 'busy.hidden = true'],
    [{ selector: '#out .done' }, `out.innerHTML = '<i class="done">x</i>'`],
    [{ url: 'step=2' }, `history.pushState(null, '', '?step=2')`],
  ])('wait_for %j returns once it holds', async ([args, change]) => {
    const page = await open(doing('', '<p id="busy">Busy</p>'));
    await page.eval(`setTimeout(() => { ${change}; window.happened = true }, 200)`);
    await tsaagan.ok('wait_for', args);
    expect(await page.eval('window.happened')).toBe(true);
  });

  test('wait_for networkidle outlasts a run of requests', async () => {
    const page = await open(doing(''));
    await page.eval(
      `void (async () => { for (const n of [1, 2, 3]) await fetch('/reply?delay=150&n=' + n); window.done = true })()`,
    );
    await tsaagan.ok('wait_for', { networkidle: true });
    expect(await page.eval('window.done')).toBe(true);
  });

  test('wait_for carries on through a navigation', async () => {
    const next = site.page('Arrived', { origin: 'foreign' });
    const page = await open('Leaving');
    await page.eval(`setTimeout(() => { location = '${next}' }, 150)`);
    expect((await tsaagan.ok('wait_for', { text: 'Arrived' })).url).toBe(next.url);
  });

  test('wait_for gives up at its deadline', async () => {
    await open('<p hidden>Never shown</p>');
    expectFailure(await tsaagan.call('wait_for', { text: 'Never shown', timeout: 300 }), 'timeout');
  });

  test('assert reports each check', async () => {
    await open('<h1>Welcome back</h1><p id="error" hidden>Wrong</p>');
    const passing = { text: 'welcome', url: 'page-\\d+', selectorVisible: 'h1' };
    expect(await tsaagan.ok('assert', passing)).toMatchObject({ passed: true });
    const result = await tsaagan.call('assert', { ...passing, selectorVisible: '#error' });
    expectFailure(result, 'expectation_failed');
    expect(result).toMatchObject({ passed: false, checks: { text: true, url: true, selectorVisible: false } });
  });
});

describe('batch', () => {
  const click = (args) => ({ action: 'click', args });

  test('runs its steps in order', async () => {
    const page = site.page(`<input id="name" aria-label="Name">${button('save', 'Save')}`);
    const steps = [
      { action: 'goto', args: { url: page.url } },
      { action: 'type', args: { label: 'Name', text: 'Ada' } },
      click({ text: 'Save' }),
    ];
    const result = await tsaagan.ok('batch', { steps });
    expect(result).toMatchObject({ completed: 3, total: 3, results: [{ ok: true }, { ok: true }, { ok: true }] });
    expect([await page.value('name'), await page.saw()]).toEqual(['Ada', ['save']]);
  });

  test.for([
    ['disabled', 'second.disabled = true'],
    ['stale_ref', 'second.remove()'],
  ])('stops at a step that is %s', async ([code, script]) => {
    const page = await open(doing(script, button('second', 'Second') + button('third', 'Third')));
    const steps = [click({ selector: '#go' }), click({ ref: await ref('Second') }), click({ text: 'Third' })];
    const result = await tsaagan.call('batch', { steps });
    expectFailure(result, code);
    expect(result).toMatchObject({ completed: 1, total: 3 });
    expect(await page.clicks()).toEqual(['go']);
  });

  test('with a malformed step runs none', async () => {
    const page = await open(button('save', 'Save'));
    expectFailure(
      await tsaagan.call('batch', { steps: [click({ text: 'Save' }), click({ txet: 'Save' })] }),
      'bad_usage',
    );
    expect(await page.events()).toEqual([]);
  });
});
