import { describe, expect, test } from 'vitest';
import { seeing } from '../../src/engine/ports.js';
import { sleep } from './fakes/clock.js';
import { startEngine, useEngine } from './fakes/engine.js';

useEngine();

/** Clicks a button to which the page reacts by `react`. Gives the result, and how long it took on the fake clock. */
async function clickAnd(react, args = {}, prepare = () => undefined) {
  const engine = await startEngine();
  engine.page.add('button', 'Save');
  await prepare(engine);
  engine.browser.onInput = () => react(engine);
  const startedAt = performance.now();
  const result = await engine.call('click', { text: 'Save', ...args });
  return { ...result, ms: performance.now() - startedAt };
}

const observe = (page, observed) => Object.assign(page.observed, observed);
const requestThenChange =
  (...request) =>
  ({ browser, page }) =>
    browser.request(...request).then(() => page.change());

describe('an action waits', () => {
  test('for nothing, when the page has changed and is at rest', async () => {
    expect(await clickAnd(({ page }) => page.change())).toMatchObject({ ms: 0, verify: { effect: 'changed' } });
  });

  test.for([
    ['a change that comes late', 400, ({ page }) => sleep(400).then(() => page.change())],
    ['its request', 2500, requestThenChange('POST', '/save', 200, { afterMs: 2500 })],
    [
      'a chain of requests',
      600,
      async ({ browser, page }) => {
        page.change();
        for (const path of ['/one', '/two', '/three']) await browser.request('POST', path, 200, { afterMs: 200 });
      },
    ],
    [
      'a spinner to go',
      900,
      ({ page }) =>
        observe(page, { effect: 'seen', busy: true }) && sleep(900).then(() => observe(page, { busy: false })),
    ],
    [
      'the page that a link promised',
      1200,
      ({ page }) =>
        observe(page, { promised: 'navigation' }) && sleep(1200).then(() => page.load('https://shop.example/b')),
    ],
    [
      'a download to end',
      1500,
      ({ browser }) => {
        const download = { kind: 'download', id: '1', name: 'a.csv', url: 'https://shop.example/a.csv' };
        browser.emit({ ...download, state: 'running' });
        setTimeout(() => browser.emit({ ...download, state: 'done' }), 1500);
      },
    ],
  ])('for %s, and little longer', async ([, ms, react]) => {
    const result = await clickAnd(react);
    expect(result).toMatchObject({ ok: true, verify: { effect: 'changed' } });
    expect(result.ms - ms).toBeGreaterThanOrEqual(0);
    expect(result.ms - ms).toBeLessThan(250);
  });

  test('not for ever for a request that never ends, which it names', async () => {
    const result = await clickAnd(({ browser, page }) => {
      page.change();
      browser.emit({
        kind: 'request',
        id: 'stream',
        method: 'GET',
        url: 'https://shop.example/feed',
        resource: 'fetch',
      });
    });
    expect(result).toMatchObject({ ok: true, verify: { pendingRequests: ['GET https://shop.example/feed'] } });
    expect(result.ms).toBeLessThan(5200);
  });

  test('not for a picture', async () => {
    const react = ({ browser, page }) => [
      page.change(),
      browser.request('GET', '/a.png', 200, { resource: 'other', afterMs: 900 }),
    ];
    expect(await clickAnd(react)).toMatchObject({ ms: 0 });
  });

  test('not for the polling that the page was doing anyway', async () => {
    const poll = ({ browser }) => browser.request('GET', '/poll', 500, { afterMs: 800 });
    const react = (engine) => [engine.page.change(), poll(engine)];
    const result = await clickAnd(react, {}, (engine) => poll(engine).then(() => poll(engine)));
    expect(result).toMatchObject({ ok: true, ms: 0, verify: { failedRequests: [] } });
  });

  test('only until its deadline for a page that never comes', async () => {
    const react = ({ browser }) =>
      browser.emit({ kind: 'request', id: 'page', method: 'GET', url: 'https://shop.example/b', resource: 'document' });
    expect(await clickAnd(react, { timeout: 3000 })).toMatchObject({ code: 'timeout', verify: { actionTaken: true } });
  });
});

describe('when nothing shows, the effect', () => {
  test('is none where requests can be seen', async () => {
    expect(await clickAnd(() => undefined)).toMatchObject({ ok: true, verify: { effect: 'none' } });
  });

  test('is unknown where they cannot, and page errors are null', async () => {
    const result = await clickAnd(
      () => undefined,
      {},
      ({ browser }) => Object.assign(browser, { sees: seeing(false) }),
    );
    expect(result.verify).toMatchObject({ effect: 'unknown', newConsoleErrors: null, downloads: null });
  });

  test.for([
    ['changed', "the site's own request succeeds", '/save'],
    ['unknown', "only another site's does", 'https://stats.test/hit'],
  ])('is %s when %s', async ([effect, , url]) => {
    expect((await clickAnd(({ browser }) => browser.request('POST', url, 200))).verify.effect).toBe(effect);
  });

  test('is an error when the page throws', async () => {
    const result = await clickAnd(({ browser }) =>
      browser.emit({ kind: 'console', type: 'pageerror', text: 'Broken' }),
    );
    expect(result).toMatchObject({ verify: { effect: 'error' }, warning: expect.stringContaining('Broken') });
  });
});

describe('an action', () => {
  test.for([
    ['POST', '/save', 500],
    ['PUT', '/save', 422],
    ['PATCH', '/save', 409],
    ['DELETE', '/item', 404],
    ['POST', 'https://api.shop.example/save', 403],
    ['POST', '/save', 0],
    ['GET', '/rows', 503],
  ])('fails when %s %s is answered %i', async (request) => {
    const result = await clickAnd(requestThenChange(...request));
    expect(result).toMatchObject({ ok: false, code: 'request_failed', verify: { actionTaken: true, effect: 'error' } });
  });

  test.for([
    ['POST', 'https://stats.test/hit', 403, {}],
    ['POST', 'https://stats.test/hit', 0, {}],
    ['POST', '/suggest', 0, { aborted: true }],
    ['GET', '/logo.png', 500, { resource: 'other' }],
  ])('has no error when %s %s is answered %i %j', async (request) => {
    const result = await clickAnd(requestThenChange(...request));
    expect(result).toMatchObject({ ok: true, verify: { effect: 'changed', failedRequests: [] } });
  });

  test('succeeds, and says so, when a look-up finds nothing', async () => {
    const result = await clickAnd(requestThenChange('GET', '/draft', 404));
    expect(result).toMatchObject({ ok: true, verify: { failedRequests: ['404 https://shop.example/draft'] } });
  });

  test.for([
    ['POST', 422, false],
    ['GET', 500, false],
    ['GET', 404, true],
  ])('that leads by %s to a page with status %i has ok: %s', async ([method, status, ok]) => {
    const react = ({ browser, page }) =>
      browser
        .request(method, '/b', status, { resource: 'document' })
        .then(() => page.load('https://shop.example/b', status));
    expect(await clickAnd(react)).toMatchObject({ ok, verify: { effect: 'error', urlChanged: true } });
  });

  test('fails when validation stops its form', async () => {
    const result = await clickAnd(({ page }) => observe(page, { effect: 'seen', invalid: 'textbox "Mail"' }));
    expect(result).toMatchObject({ code: 'form_invalid', error: expect.stringContaining('Mail') });
  });

  test('fails by a request that shows only after its answer was drawn', async () => {
    const react = async ({ page }) => {
      observe(page, { effect: 'seen', submitting: true });
      await sleep(300);
      observe(page, { requests: [{ url: 'https://shop.example/save', status: 500, afterMs: 1 }] });
    };
    const result = await clickAnd(react, {}, ({ browser }) => Object.assign(browser, { sees: seeing(false) }));
    expect(result.code).toBe('request_failed');
  });
});

describe('an expectation', () => {
  const showing =
    (text, afterMs) =>
    async ({ page }) => {
      await sleep(afterMs);
      page.texts = [text];
      page.change();
    };

  test('is waited for', async () => {
    const result = await clickAnd(showing('Saved', 4000), { expectText: 'Saved' });
    expect(result).toMatchObject({ ok: true, verify: { expectTextFound: true } });
  });

  test.for([{ expectText: 'Saved' }, { expectGone: 'Draft' }, { expectUrl: '/done' }])(
    '%j fails unmet',
    async (args) => {
      const result = await clickAnd(
        ({ page }) => page.change(),
        args,
        ({ page }) => page.texts.push('Draft'),
      );
      expect(result).toMatchObject({ code: 'expectation_failed', verify: { actionTaken: true } });
    },
  );

  test.for([
    ['a refused write', ({ browser }) => browser.request('POST', '/save', 409)],
    ['validation', ({ page }) => observe(page, { invalid: 'textbox "Mail"' })],
  ])('that holds overrides %s, unless it held before', async ([, fail]) => {
    const react = (engine) => [fail(engine), showing('Taken', 50)(engine)];
    expect(await clickAnd(react, { expectText: 'Taken' })).toMatchObject({ ok: true });
    expect(await clickAnd(react, { expectText: 'Taken' }, ({ page }) => page.texts.push('Taken'))).toMatchObject({
      ok: false,
    });
  });
});

describe('a field', () => {
  async function typeAnd(react, args) {
    const { browser, page, call } = await startEngine();
    page.add('textbox', 'Amount', { field: 'line' });
    browser.onInput = () => react(page, browser);
    return { ...(await call('type', { label: 'Amount', text: '12.50', ...args })), sent: browser.sent };
  }

  test('that the page rewrites is a mismatch, which shows what it holds', async () => {
    const result = await typeAnd((page) => Object.assign(page, { value: '1250' }));
    expect(result).toMatchObject({ code: 'value_mismatch', verify: { value: '1250' } });
  });

  test('that is reset while the page settles is a mismatch too', async () => {
    const reset = (page, browser) =>
      browser.request('POST', '/check', 200).then(() => Object.assign(page, { value: '' }));
    expect(await typeAnd(reset)).toMatchObject({ code: 'value_mismatch', verify: { value: '' } });
  });

  test('is not submitted after a mismatch', async () => {
    const result = await typeAnd((page) => Object.assign(page, { value: '12' }), { submit: true });
    expect(result).toMatchObject({ ok: false, sent: ['type 12.50'] });
  });

  test('does not lend its own change to an Enter that does nothing', async () => {
    const result = await typeAnd((page, { sent }) => sent.length === 1 && page.change(), { submit: true });
    expect(result).toMatchObject({ sent: ['type 12.50', 'press Enter'], verify: { effect: 'none', value: '12.50' } });
  });
});
