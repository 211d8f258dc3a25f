import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { until, useSite, useTsaagan } from '../support/index.js';

const site = useSite();
const tsaagan = useTsaagan({ env: { TSG_ENABLE_EVAL: '1', DBUS_SESSION_BUS_ADDRESS: 'disabled:' } });
const sentTo = (path) => site.requests.filter((request) => request.path === path);

describe('network', () => {
  test('lists and filters requests, and gives headers and bodies on request, with no token in them', async () => {
    site.route('/api/session', (_, response) => response.end('{"user":"Ada","access_token":"tok-response"}'));
    const page = await tsaagan.open(site.page('Shop'));
    await page.eval(async () => {
      const headers = { authorization: 'Basic tok-header', 'x-view': 'grid' };
      await (
        await fetch('/api/session?page=2&api_key=tok-query', {
          method: 'POST',
          headers,
          body: 'password=tok-body&q=tea',
        })
      ).text();
      await fetch('/reply?status=503');
    });
    const brief = await tsaagan.ok('network', { filter: '*/api/*' });
    expect(brief.requests).toMatchObject([
      { method: 'POST', type: 'fetch', status: 200, url: expect.stringContaining('page=2') },
    ]);
    expect(JSON.stringify(brief)).not.toMatch(/Ada|grid/);
    const full = await tsaagan.ok('network', { id: brief.requests[0].id });
    expect(full.requests).toMatchObject([
      {
        requestHeaders: { 'x-view': 'grid' },
        requestBody: expect.stringContaining('q=tea'),
        responseBody: expect.stringContaining('Ada'),
      },
    ]);
    expect(JSON.stringify([brief, full])).not.toContain('tok-');
    expect(sentTo('/api/session')[0].headers.authorization).toBe('Basic tok-header');
    await expect
      .poll(async () => (await tsaagan.ok('network', { failed: true })).responses)
      .toMatchObject([{ status: 503 }]);
    expect((await tsaagan.call('network', { id: 99999 })).code).toBe('not_found');
  });

  test('the logs keep only the latest', async () => {
    await tsaagan.ok('route', { url: '/many', body: 'ok' });
    const page = await tsaagan.open(site.page('Busy'));
    await page.eval(() =>
      Promise.all(Array.from({ length: 520 }, (_, n) => console.error(`n${n}`) ?? fetch(`/many?n=${n}`))).then(() => 1),
    );
    await tsaagan.ok('unroute', { all: true });
    const { requests } = await tsaagan.ok('network', { limit: 500 });
    expect(requests.map(({ url }) => Number(url.split('=')[1]))).toEqual(Array.from({ length: 500 }, (_, n) => n + 20));
    expect(await tsaagan.ok('console_log', { limit: 1 })).toMatchObject({ total: 500, entries: [{ text: 'n519' }] });
  });
});

test('console_log gives problems by default, all on request, and those of foreign frames', async () => {
  const frame = site.page('<script>console.warn("c: framed")</script>', { origin: 'foreign' });
  await tsaagan.open(
    site.page(
      `<script>console.log('c: %s of %d', 'one', 2, { token: 'tok-1', n: 3 }); throw new Error('c: broke')</script><iframe src="${frame}"></iframe>`,
    ),
  );
  const read = async (args) =>
    (await tsaagan.ok('console_log', { filter: 'c: ', ...args })).entries.map(({ type, text }) => `${type} ${text}`);
  await expect.poll(read).toEqual(['pageerror Error: c: broke', 'warning c: framed']);
  expect(await read({ level: 'ERROR' })).toEqual(['pageerror Error: c: broke']);
  expect((await read({ level: 'all' }))[0]).toBe('log c: one of 2 {token: [redacted], n: 3}');
});

describe('cookies and state', () => {
  const account = () => site.page(({ headers }) => `Cookies: ${headers.cookie ?? 'none'}`);

  test('cookies are set, listed without values unless asked, and deleted', async () => {
    const page = await tsaagan.open(account());
    expect(await tsaagan.run('cookies', { set: [{ name: 'sid', value: 'v-007', httpOnly: true }] })).toMatchObject({
      added: 1,
    });
    await tsaagan.ok('cookies', { path: tsaagan.file('cookies.txt', '\ufefftheme=dark\r\n') });
    await tsaagan.ok('reload');
    expect(await page.eval('document.body.textContent')).toBe('Cookies: sid=v-007; theme=dark');
    const listed = await tsaagan.ok('cookies', { name: 'sid' });
    expect(listed.cookies).toMatchObject([{ name: 'sid', domain: '127.0.0.1', httpOnly: true }]);
    expect(JSON.stringify(listed)).not.toContain('v-007');
    expect((await tsaagan.ok('cookies', { name: 'sid', values: true })).cookies[0].value).toBe('v-007');
    await tsaagan.ok('cookies', { delete: 'theme' });
    expect(await page.eval('document.cookie')).toBe('');
  });

  test('one malformed cookie sets none, and one that the browser refuses is named', async () => {
    const page = await tsaagan.open(account());
    expect((await tsaagan.call('cookies', { set: [{ name: 'good', value: '1' }, { value: '2' }] })).code).toBe(
      'bad_usage',
    );
    expect(await page.eval('document.cookie')).toBe('');
    expect(await tsaagan.call('cookies', { set: '__Host-x=1; Path=/deep' })).toMatchObject({
      ok: false,
      error: expect.stringContaining('__Host-x'),
    });
  });

  test('a saved state survives `reset`, is private, is never overwritten, and shows no value', async () => {
    const page = await tsaagan.open(account());
    await page.eval(() => {
      localStorage.setItem('length', 'v-local');
      sessionStorage.setItem('step', 'v-session');
    });
    await tsaagan.ok('cookies', { set: 'sid=v-cookie; HttpOnly' });
    expect(await tsaagan.call('state_save', { name: 'Shop' })).toMatchObject({
      code: 'unsupported',
      hint: expect.stringContaining('plain=true'),
    });
    const saved = await tsaagan.ok('state_save', { name: 'Shop', plain: true });
    expect(statSync(saved.path).mode & 0o077).toBe(0);
    const held = () =>
      page.eval(() => [document.body.textContent, localStorage.getItem('length'), sessionStorage.getItem('step')]);

    await tsaagan.ok('reset', { confirm: true });
    await tsaagan.open(page);
    expect(await held()).toEqual(['Cookies: none', null, null]);
    expect((await tsaagan.call('state_save', { name: 'shop', plain: true })).code).toBe('file_error');

    await tsaagan.open(site.page('Elsewhere', { origin: 'foreign' }));
    const loaded = await tsaagan.ok('state_load', { name: 'shop' });
    expect(await held()).toEqual(['Cookies: sid=v-cookie', 'v-local', 'v-session']);
    expect(JSON.stringify([saved, { ...loaded, verify: null }])).not.toContain('v-');
    expect(await tsaagan.call('state_load', { name: 'shpo' })).toMatchObject({
      code: 'not_found',
      hint: expect.stringContaining('shop'),
    });
    expect((await tsaagan.call('state_save', { name: '../x' })).code).toBe('bad_usage');
  });
});

test('a download named ../x stays in the folder, and a second one replaces nothing', async () => {
  await tsaagan.open(
    site.page(
      '<a href="/download?name=../x&size=3">First</a> <a href="/download?name=../x&size=5" target="_blank">Second</a>',
    ),
  );
  await tsaagan.ok('click', { text: 'First' });
  await tsaagan.ok('click', { text: 'Second' });
  const { dir, downloads } = await until('both downloads', async () => {
    const listed = await tsaagan.ok('downloads', { wait: true });
    return listed.downloads.length === 2 && listed;
  });
  expect(downloads.map(({ path }) => readFileSync(path, 'utf8'))).toEqual(['xxx', 'xxxxx']);
  expect(
    readdirSync(dir)
      .map((name) => join(dir, name))
      .sort(),
  ).toEqual(downloads.map(({ path }) => path).sort());
  expect(readdirSync(join(dir, '..'))).not.toContain('x');
});

test('pdf prints the page, and replaces no file', async () => {
  await tsaagan.open(site.page('<p style="break-after: page">One<p>Two', { title: 'Invoice' }));
  const { path } = await tsaagan.run('pdf', { path: 'out/invoice.pdf' });
  expect(path).toBe(join(tsaagan.folder, 'out/invoice.pdf'));
  expect(readFileSync(path, 'latin1')).toMatch(/^%PDF.*\/Title \(Invoice\).*\/Count 2\b/s);
  const taken = tsaagan.file('taken.pdf', 'mine');
  expect((await tsaagan.call('pdf', { path: taken })).code).toBe('file_error');
  expect(readFileSync(taken, 'utf8')).toBe('mine');
  expect((await tsaagan.ok('pdf')).path).not.toBe((await tsaagan.ok('pdf')).path);
});

describe('dismiss_overlays', () => {
  const button = (label) => `<button onclick="saw(this.textContent); this.parentNode.remove()">${label}</button>`;
  const layer = (text, ...labels) =>
    `<div style="position:fixed;inset:auto 0 0;padding:30px;background:#eee">${text} ${labels.map(button).join(' ')}</div>`;

  test.each([
    ['rejects rather than accepts', layer('We use cookies.', 'Accept all', 'Close', 'Reject all'), ['Reject all']],
    ['closes rather than accepts', layer('We use cookies.', 'Accept all', '×'), ['×']],
    ['accepts when there is no other way', layer('We use cookies.', 'Got it!'), ['Got it!']],
    [
      'takes one layer after another',
      layer('Wir nutzen Cookies.', 'Alle akzeptieren', 'Ablehnen') + layer('Subscribe', 'Join', 'No thanks'),
      ['No thanks', 'Ablehnen'],
    ],
    [
      'answers no other question',
      layer('Approve this expense?', 'OK', 'Reject', 'Close account') + button('Close'),
      [],
    ],
    ['takes no other mention of cookies for a banner', layer('Delete all cookies?', 'OK'), []],
    ['loses no entries', layer('<input id="note"><script>note.value = "Draft"</script>', 'Close'), []],
  ])('%s', async (_, html, pressed) => {
    const page = await tsaagan.open(site.page(html));
    const { dismissed } = await tsaagan.ok('dismiss_overlays', { accept: true });
    expect(await page.saw()).toEqual(pressed);
    expect(dismissed).toEqual(pressed);
  });

  test('accept=false leaves a banner that can only be accepted', async () => {
    const page = await tsaagan.open(site.page(layer('We use cookies.', 'Accept')));
    expect(await tsaagan.ok('dismiss_overlays', { accept: false })).toMatchObject({
      dismissed: [],
      warning: expect.any(String),
    });
    expect(await page.saw()).toEqual([]);
  });

  test('reaches a banner in a foreign frame', async () => {
    const frame = site.page(`<div>Cookies? ${button('Agree')} ${button('Only necessary')}</div>`, {
      origin: 'foreign',
    });
    await tsaagan.open(site.page(`<iframe style="position:fixed;bottom:0;width:90%" src="${frame}"></iframe>`));
    await frame.opened();
    await tsaagan.ok('dismiss_overlays');
    expect(await frame.saw()).toEqual(['Only necessary']);
  });
});

test('html gives markup with shadow roots, without passwords, and within its limit', async () => {
  const form =
    '<form id="f"><input type="password" value="hunter22"><b title="a&quot;b">1 &lt; 2</b><p><template shadowrootmode="closed"><i>in</i></template></p></form>';
  await tsaagan.open(site.page(`${form}<meta name="csrf-token" content="tok-1">${'<p>filler'.repeat(5000)}`));
  expect((await tsaagan.ok('html', { selector: '#f' })).html).toBe(form.replace('hunter22', '[redacted]'));
  const whole = await tsaagan.ok('html', { limit: 900 });
  expect(whole).toMatchObject({ truncated: true, html: expect.stringMatching(/^<html.{850,895}$/s) });
  expect(whole.html).not.toContain('tok-1');
});

test('resize changes the viewport, where clicks still land, and gives it back', async () => {
  const page = await tsaagan.open(
    site.page('<meta name="viewport" content="width=device-width"><button id="b" style="float:right">Go</button>'),
  );
  const size = () => page.eval('[innerWidth, innerHeight]');
  const before = await size();
  await tsaagan.ok('resize', { width: 500, height: 400 });
  expect(await size()).toEqual([500, 400]);
  await tsaagan.ok('resize', { preset: 'Mobile' });
  expect(await size()).toEqual([390, 844]);
  await tsaagan.ok('click', { text: 'Go' });
  expect(await page.clicks()).toEqual(['b']);
  await tsaagan.ok('resize', { preset: 'reset' });
  await expect.poll(size).toEqual(before);
  expect((await tsaagan.call('resize', { width: -1 })).code).toBe('bad_usage');
});

test('route mocks and blocks, across origins and in foreign frames, until unroute', async () => {
  const frame = site.page('Frame', { origin: 'foreign' });
  const page = await tsaagan.open(site.page(`<iframe src="${frame}"></iframe>`));
  const get = (from, url, method = 'GET') =>
    from.eval(
      (url, method) =>
        fetch(url, { method }).then(
          async (response) => `${response.status} ${response.headers.get('content-type')} ${await response.text()}`,
          () => 'blocked',
        ),
      url,
      method,
    );
  await tsaagan.run('route', { url: '*/mocked/*', status: 418, body: '{"tea":"é"}' });
  await tsaagan.ok('route', { url: '/mocked/ads', abort: true });
  const mocked = '418 application/json; charset=utf-8 {"tea":"é"}';
  expect(await get(page, '/mocked/a?x=1')).toBe(mocked);
  expect(await get(page, `${site.origins.sibling}/mocked/a`, 'PUT')).toBe(mocked);
  expect(await get(frame, '/mocked/a')).toBe(mocked);
  expect(await get(page, '/mocked/ads')).toBe('blocked');
  expect(sentTo('/mocked/a')).toEqual([]);
  expect((await tsaagan.ok('unroute', { url: '/mocked/ads' })).routes).toMatchObject([{ url: '*/mocked/*', hits: 3 }]);
  expect((await tsaagan.call('unroute', { url: '/other' })).code).toBe('not_found');
  await tsaagan.ok('unroute', { all: true });
  expect(await get(page, '/mocked/a')).toMatch(/^404/);
});

test("a session's routes and viewport follow it to a new tab, and reach no other session", async () => {
  const page = site.page('<script>saw(innerWidth); fetch("/followed").then((reply) => saw(reply.status))</script>');
  await tsaagan.ok('route', { url: '/followed', status: 201 });
  await tsaagan.ok('resize', { width: 555, height: 444 });
  await tsaagan.ok('new_tab', { url: page.url });
  await expect.poll(() => page.saw()).toEqual([555, 201]);
  await tsaagan.open(page, { session: 'other' });
  await expect.poll(() => page.saw()).toEqual([555, 201, expect.not.toBeOneOf([555]), 404]);
  await tsaagan.ok('stop', { session: 'other' });
  await tsaagan.ok('unroute', { all: true });
  await tsaagan.ok('resize', { preset: 'reset' });
});

test('eval and wait_for js= run in the page, and say what went wrong', async () => {
  const page = await tsaagan.open(
    site.page('<script>var app = { items: [1, 2] }</script>', {
      headers: { 'content-security-policy': "script-src 'self' 'unsafe-inline' 'unsafe-eval'" },
    }),
  );
  const value = async (js) => (await tsaagan.ok('eval', { js })).value;
  expect(await value('saw("ran"); app')).toEqual({ items: [1, 2] });
  expect(await page.saw()).toEqual(['ran']);
  expect(await value('const r = await fetch("/reply"); r.text()')).toBe('ok');
  expect(await value('const r = 2; return r * 2')).toBe(4);
  expect(await value('undefined')).toBe(null);
  expect(await tsaagan.call('eval', { js: 'nope()' })).toMatchObject({
    code: 'script_error',
    error: expect.stringContaining('nope is not defined'),
  });
  expect((await tsaagan.call('eval', { js: 'for (;;);', timeout: 300 })).ok).toBe(false);

  expect((await tsaagan.call('wait_for', { js: 'app.ready', timeout: 200 })).code).toBe('timeout');
  await page.eval('void setTimeout(() => { app.ready = true }, 100)');
  await tsaagan.ok('wait_for', { js: 'app.ready' });
  expect(await page.eval('app.ready')).toBe(true);
});

test('a closed shadow root is found when it comes later, nested, or on a host that was there already', async () => {
  const page = await tsaagan.open(site.page(`<div id="old"></div><x-late>Light</x-late>${'<p>filler'.repeat(1000)}`));
  await tsaagan.ok('snapshot');
  await page.eval(() => {
    const fill = (host, name) => {
      const root = host.attachShadow({ mode: 'closed' });
      root.innerHTML = `<button onclick="saw('${name}')">${name}</button><span></span>`;
      return root;
    };
    fill(fill(document.body.appendChild(document.createElement('div')), 'Added').lastChild, 'Nested');
    fill(document.getElementById('old'), 'Old');
    customElements.define(
      'x-late',
      class extends HTMLElement {
        root = fill(this, 'Upgraded');
      },
    );
  });
  const names = ['Added', 'Nested', 'Old', 'Upgraded'];
  for (const text of names) await tsaagan.ok('click', { text });
  expect(await page.saw()).toEqual(names);
});

test('a closed shadow root on a plain element with content of its own is found on a large page', async () => {
  const host = (name) =>
    `<div><template shadowrootmode="closed"><slot></slot><button onclick="saw('${name}')">${name}</button></template>Own text</div>`;
  const page = await tsaagan.open(site.page(`${host('Near')}${'<p>filler'.repeat(5000)}${host('Far')}`));
  expect((await tsaagan.ok('snapshot')).snapshot).toContain('button "Near"');
  await tsaagan.ok('click', { text: 'Far' });
  expect(await page.saw()).toEqual(['Far']);
  await tsaagan.ok('reload');
  await tsaagan.ok('wait_for', { text: 'Far' });
});
