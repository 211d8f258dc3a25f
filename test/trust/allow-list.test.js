import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { useSite, useTsaagan } from '../support/index.js';

const site = useSite();
const refused = { code: 'not_allowed' };

/** A host off the list, which notes the path of each request that reaches it, WebSocket handshakes included. */
async function otherHost() {
  const paths = new Set();
  const server = createServer(({ url }, response) => {
    paths.add(url);
    response.end();
  }).on('upgrade', ({ url }, socket) => {
    paths.add(url);
    socket.destroy();
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}`;
  site.route('/onward', (_, response) => response.writeHead(302, { location: `${url}/redirected` }).end());
  return { url, paths };
}

const sendEveryWay = `async (url) => {
  const ended = (target, type) => new Promise((resolve) => target.addEventListener(type, resolve));
  const socket = url.replace('http', 'ws');
  navigator.sendBeacon(url + '/beacon', 'x');
  document.forms[0].submit();
  const xhr = new XMLHttpRequest();
  xhr.open('GET', url + '/xhr');
  xhr.send();
  const inWorker = ({ data: [url, socket] }) =>
    fetch(url + '/worker').catch(String).then(() => (new WebSocket(socket + '/worker-socket').onclose = () => postMessage(1)));
  const worker = new Worker(window.URL.createObjectURL(new Blob(['onmessage = ' + inWorker])));
  worker.postMessage([url, socket]);
  await Promise.allSettled([
    fetch(url + '/fetch', { method: 'POST' }),
    fetch('/onward'),
    ended(xhr, 'loadend'),
    ended(new EventSource(url + '/events'), 'error'),
    ended(new WebSocket(socket + '/socket'), 'close'),
    ended(worker, 'message'),
  ]);
  saw('ended');
}`;

const channels = ['fresh', 'native', ...(process.env.FULL ? ['applescript', 'live', 'extension'] : [])];

describe.each(channels)('in %s mode', (channel) => {
  const tsaagan = useTsaagan({ channel, start: false, env: { TSG_ENABLE_EVAL: '1' } });
  beforeAll(() => tsaagan.start({ allow: site.origins.main }));
  const stopsRequests = channel !== 'applescript';
  const outsidePage = () => site.page('<h1>Outside words</h1>', { origin: 'foreign', title: 'Outside words' });
  const redirectTo = ({ url }) =>
    site.route(`/to${new URL(url).pathname}`, (_, response) => response.writeHead(302, { location: url }).end());

  test('an address or a link off the list is refused before any input', async () => {
    const outside = outsidePage();
    const inside = await tsaagan.open(site.page(`<a href="${outside}"><b>Open</b></a>`));
    expect(await tsaagan.call('goto', { url: outside.url })).toMatchObject(refused);
    expect(await tsaagan.call('click', { selector: 'b' })).toMatchObject({
      ...refused,
      verify: { actionTaken: false },
    });
    expect([outside.loads, await inside.clicks()]).toEqual([0, []]);
  });

  test('a redirect off the list is not followed, or under Apple Events is cleared', async () => {
    const outside = outsidePage();
    const inside = await tsaagan.open(site.page('Inside'));
    const result = await tsaagan.call('goto', { url: redirectTo(outside) });
    expect([result.code, outside.loads, result.verify.urlAfter]).toEqual(
      stopsRequests ? ['not_allowed', 0, inside.url] : ['not_allowed', 1, 'about:blank'],
    );
    expect(JSON.stringify(result)).not.toContain('Outside words');
  });

  test.each([
    ['a script', (outside) => `<button onclick="window.open('${outside}')">Open</button>`],
    ['a redirect', (outside) => `<a target=_blank rel=noreferrer href="${redirectTo(outside)}">Open</a>`],
  ])('a new tab that %s sends off the list is closed', async (_, markup) => {
    const outside = outsidePage();
    await tsaagan.open(site.page(markup(outside)));
    const before = (await tsaagan.ok('tabs')).tabs.length;
    expect(await tsaagan.call('click', { text: 'Open' })).toMatchObject(refused);
    expect((await tsaagan.ok('tabs')).tabs).toHaveLength(before);
    expect(outside.loads).toBe(stopsRequests ? 0 : 1);
  });

  test('a form is not sent off the list, while frames still load', async () => {
    const [outside, framed] = [outsidePage(), outsidePage()];
    await tsaagan.open(
      site.page(`<form action="${outside}" method=post><button>Go</button></form><iframe src="${framed}"></iframe>`),
    );
    await framed.opened();
    expect(await tsaagan.call('click', { text: 'Go' })).toMatchObject(refused);
    expect(outside.loads).toBe(stopsRequests ? 0 : 1);
  });

  test('a page that leaves by itself is not read', async () => {
    const outside = outsidePage();
    const inside = await tsaagan.open(site.page('Inside'));
    const redirect = redirectTo(outside);
    await inside.eval((url) => void setTimeout(() => location.assign(url)), redirect);
    await expect
      .poll(() => site.requests.some(({ path }) => redirect.endsWith(path) && path.startsWith('/to')))
      .toBe(true);
    if (!stopsRequests) await outside.opened();
    expect(await tsaagan.call('snapshot')).toMatchObject(stopsRequests ? { url: inside.url } : refused);
  });

  test('no data goes off the list, while what a page shows still loads', async () => {
    const other = await otherHost();
    const page = await tsaagan.open(
      site.page(`<link rel=stylesheet href="${other.url}/style"><script src="${other.url}/script"></script>
        <style>@font-face { font-family: far; src: url(${other.url}/font) } body { font-family: far }</style>
        <img src="${other.url}/image"><iframe name=sink></iframe>
        <form method=post target=sink action="${other.url}/form"></form>
        <button onclick="(${sendEveryWay})('${other.url}')">Go</button>`),
    );
    const { warning, code } = await tsaagan.call('click', { text: 'Go' });
    await expect.poll(() => page.saw()).toEqual(['ended']);
    const data = [
      '/beacon',
      '/events',
      '/fetch',
      '/form',
      '/redirected',
      '/socket',
      '/worker',
      '/worker-socket',
      '/xhr',
    ];
    const shown = ['/font', '/image', '/script', '/style'];
    await expect.poll(() => [...other.paths].sort()).toEqual([...shown, ...(stopsRequests ? [] : data)].sort());
    if (stopsRequests)
      expect([code, warning]).toEqual([
        'request_failed',
        expect.stringContaining(`requests to ${new URL(other.url).host}`),
      ]);
  });

  test("a site's service worker passes nothing on", async () => {
    const other = await otherHost();
    const worker = site.route('/relay.js', (_, response) =>
      response
        .writeHead(200, { 'content-type': 'text/javascript' })
        .end('onfetch = (event) => event.respondWith(fetch(event.request))'),
    );
    const page = site.page('Inside', { path: '/relayed/page' });
    await tsaagan.open(page);
    await page.eval(async (url) => {
      await navigator.serviceWorker.register(url, { scope: '/relayed/' });
      await navigator.serviceWorker.ready;
    }, worker);
    await tsaagan.open(site.page('Elsewhere'));
    const controlled = await tsaagan.open(site.page('Inside', { path: '/relayed/next' }));
    await controlled.eval((url) => fetch(url, { mode: 'no-cors' }).then(String, String), `${other.url}/fetch`);
    expect([...other.paths]).toEqual(stopsRequests ? [] : ['/fetch']);
  });

  test('a frame from elsewhere may talk to its own site', async () => {
    const talking = site.page(`<script>fetch("/reply?body=${channel}")</script>`, { origin: 'foreign' });
    await tsaagan.open(site.page(`<iframe src="${talking}"></iframe>`));
    await expect.poll(() => site.requests.some(({ query }) => query.body === channel)).toBe(true);
  });

  test("another session's tab is untouched, and once it is off the list no verb reads it or acts on it", async () => {
    const session = 'other';
    const other = await otherHost();
    await tsaagan.start({ session, allow: [site.origins.main, site.origins.foreign, other.url] });
    onTestFinished(() => tsaagan.call('stop', { session }));
    const popup = outsidePage();
    await tsaagan.open(site.page(`<button onclick="window.open('${popup}')">Open</button>`), { session });
    await tsaagan.ok('click', { text: 'Open', session });
    await expect.poll(() => popup.loads).toBe(1);
    await tsaagan.ok('close_tab', { url: popup.url, session });
    const rows = '<p>Outside words <button>Edit</button><p>More outside words <button>Edit</button>';
    const outside = site.page(
      `${rows}<div style="height: 5000px"></div><script>console.error('Outside words')</script>`,
      {
        origin: 'foreign',
        title: 'Outside words',
        path: '/outside-words',
      },
    );
    await tsaagan.open(outside, { session });
    await outside.eval((url) => fetch(url, { mode: 'no-cors' }).then(String), `${other.url}/fetch`);
    expect([...other.paths]).toEqual(['/fetch']);

    await tsaagan.start({ session, allow: site.origins.main });
    const before = (await outside.events()).length;
    const path = join(tsaagan.folder, 'outside');
    const calls = [
      ['click', { text: 'Edit' }],
      ['hover', { selector: 'p' }],
      ['scroll', { direction: 'down' }],
      ['press', { keys: 'End' }],
      ['eval', { js: 'saw("ran")' }],
      ['pdf', { path: `${path}.pdf` }],
      ['screenshot', { path: `${path}.png` }],
      ['assert', { text: 'Absent' }],
      ['wait_for', { text: 'Absent' }],
      ...['snapshot', 'extract', 'html', 'console_log', 'network', 'reload', 'handoff'].map((verb) => [verb, {}]),
    ];
    for (const [verb, args] of calls) {
      const result = await tsaagan.call(verb, { ...args, session });
      expect(result, verb).toMatchObject(refused);
      expect(JSON.stringify(result), verb).not.toMatch(/outside.words/i);
    }
    expect([outside.loads, await outside.saw(), await outside.eval('scrollY')]).toEqual([1, [], 0]);
    expect(await outside.events()).toHaveLength(before);
    expect([existsSync(`${path}.pdf`), existsSync(`${path}.png`)]).toEqual([false, false]);
    expect(JSON.stringify(await tsaagan.call('goto', { url: outside.url, session }))).not.toMatch(/outside.words/i);
    for (const [verb, args] of [['tabs'], ['windows'], ['status'], ['goto', { url: site.page('Inside').url }]])
      expect(JSON.stringify(await tsaagan.ok(verb, { ...args, session })), verb).not.toMatch(/outside.words/i);
  });
});
