import { readFileSync } from 'node:fs';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { until, useSite } from '../support/index.js';
import { openTab, soon, useInstallation } from './support.js';

const site = useSite();
useInstallation();
let browser;
let channel;
let tab;

beforeAll(async () => {
  const { connectExtension } = await import('../../src/chrome/extension/connect.js');
  browser = await connectExtension({ mode: 'native', launch: true }, soon(80_000));
  channel = browser.channel;
});
afterAll(() => browser?.close());
beforeEach(async () => {
  tab = await openTab(browser);
});
afterEach(async () => {
  if ((await channel.tabIds(soon())).includes(tab.id)) await channel.closeTab(tab.id, soon());
});

const button = (script) => `<button id="go" onclick="${script}">Go</button>`;

/** Gives the debugger, which plays the person here. */
async function withDebugger(use) {
  const attached = await browser.attachDebugger(tab.id, soon());
  try {
    return await use(attached);
  } finally {
    await attached.detach();
  }
}

describe('running script', () => {
  test('reaches a cross-origin frame under a strict CSP, unseen by the page', async () => {
    const headers = { 'content-security-policy': "script-src 'self'; require-trusted-types-for 'script'" };
    const inner = site.page('<p id="who">inner</p>', { origin: 'foreign', headers });
    await tab.visit(site.page(`<p id="who">outer</p><iframe src="${inner}"></iframe>`, { headers }));
    const frames = await channel.frames(tab.id, soon());
    expect(await Promise.all(['top', ...frames].map((frame) => tab.ask({ text: 'who' }, frame)))).toEqual([
      'outer',
      'inner',
    ]);
  });

  test('gives the page no global and no way to the extension', async () => {
    const page = site.page('');
    await tab.visit(page);
    const look = () => [Object.keys(window).filter((key) => /tsaagan/i.test(key)), typeof window.chrome?.runtime];
    expect(await page.eval(look)).toEqual([[], 'undefined']);
  });

  test('carries megabytes both ways', async () => {
    await tab.visit(site.page(''));
    const echo = 'a"\\\n😀ü\u0001'.repeat(300_000);
    expect((await tab.ask({ echo })) === echo).toBe(true);
  });

  test('names what is out of reach', async () => {
    await expect(tab.ask({})).rejects.toMatchObject({ code: 'restricted_page' });
    await tab.visit(site.page(''));
    await expect(tab.ask({}, '9999')).rejects.toMatchObject({ code: 'document_gone' });
    await channel.closeTab(tab.id, soon());
    await expect(tab.ask({})).rejects.toMatchObject({ code: 'tab_gone' });
    await expect(channel.frames(tab.id, soon())).rejects.toMatchObject({ code: 'tab_gone' });
    await expect.poll(() => tab.seen('closed')).toHaveLength(1);
  });
});

describe('tabs', () => {
  test('a page in a new tab has the keyboard, not the address bar', async () => {
    await tab.visit(site.page(''));
    await expect.poll(tab.state).toMatchObject({ focused: true });
  });

  test('go back and forward through pages that nobody touched', async () => {
    const [first, second] = [site.page('1'), site.page('2')];
    await tab.visit(first);
    await tab.visit(second);
    await channel.traverse(tab.id, 'back', soon());
    await tab.arrive(first);
    await channel.traverse(tab.id, 'forward', soon());
    await tab.arrive(second);
    expect(await second.eval(() => location.href)).toBe(second.url);
  });

  test.each(['a page', 'a blank tab'])('give up a navigation from %s that never arrives', async (from) => {
    if (from === 'a page') await tab.visit(site.page(''));
    const before = (await channel.tabs(soon())).find(({ id }) => id === tab.id);
    let arrived = false;
    let dropped = false;
    const url = site.route('/never', (_, response) => {
      arrived = true;
      response.on('close', () => (dropped = true));
    });
    await channel.navigate(tab.id, url, soon());
    await until('the request', () => arrived);
    await channel.stopLoading(tab.id, soon());
    await expect.poll(() => dropped).toBe(true);
    await expect.poll(() => channel.tabs(soon())).toContainEqual(before);
  });

  test('close though their page is in an endless loop', async () => {
    const hung = site.page('');
    await tab.visit(hung);
    await hung.eval(
      () =>
        void setTimeout(() => {
          saw('looping');
          for (;;);
        }),
    );
    await until('the loop', () => hung.log.saw.length > 0);
    await expect(channel.run(tab.id, 'top', '{}', soon(200))).rejects.toMatchObject({ code: 'timeout' });
    await channel.closeTab(tab.id, soon());
    await expect.poll(() => hung.isOpen).toBe(false);
  });

  test('tell where their window is', async () => {
    const page = site.page('', { title: 'Placed' });
    await tab.visit(page);
    const width = await page.eval(() => outerWidth);
    expect(await browser.placement(tab.id, soon())).toMatchObject({
      active: true,
      focused: true,
      title: 'Placed',
      bounds: { width },
    });
    expect(await channel.windows(soon())).toMatchObject([{ tabId: tab.id, url: page.url }]);
  });
});

describe('watching', () => {
  test("a click's request and error are both reported before the next answer", async () => {
    await tab.visit(site.page(button("fetch('/reply?status=500&n=' + Math.random()); throw new Error('broke')")));
    const fetches = () => tab.seen('request').filter(({ resource }) => resource === 'fetch');
    for (let clicks = 1; clicks <= 100; clicks++) {
      await tab.ask({ click: 'go' });
      await tab.ask({});
      expect([fetches().length, tab.seen('console').length]).toEqual([clicks, clicks]);
    }
    await expect.poll(() => tab.seen('requestDone').filter(({ status }) => status === 500)).toHaveLength(100);
    expect(tab.seen('console')[0]).toMatchObject({ type: 'pageerror', text: 'Error: broke' });
  });

  test('reports the console from the first line of a page, and dropped requests', async () => {
    site.route('/drop', (_, response) => response.destroy());
    const script = "console.error('a', {b: 1}); console.warn('c'); console.log('d'); fetch('/drop')";
    await tab.visit(site.page(`<script>${script}</script>`));
    await expect
      .poll(() => tab.seen('console').map(({ type, text }) => `${type} ${text}`))
      .toEqual(['error a {"b":1}', 'warning c', 'pageerror TypeError: Failed to fetch']);
    await expect
      .poll(() => tab.seen('requestDone'))
      .toContainEqual(expect.objectContaining({ status: 0, aborted: false }));
  });

  test("reports a request that the site's service worker makes for the page", async () => {
    site.route('/app/worker.js', (_, response) =>
      response
        .writeHead(200, { 'content-type': 'text/javascript' })
        .end('onactivate = () => clients.claim(); onfetch = (event) => event.respondWith(fetch(event.request))'),
    );
    const page = site.page(button("fetch('/reply?status=503')"), { path: '/app/' });
    await tab.visit(page);
    await page.eval(() => void navigator.serviceWorker.register('worker.js'));
    await until('the service worker', () => page.eval(() => navigator.serviceWorker.controller !== null));
    await tab.ask({ click: 'go' });
    await expect.poll(() => tab.seen('requestDone').filter(({ status }) => status === 503)).toHaveLength(1);
  });

  test('leaves the pages of other sites alone, and all pages once it ends', async () => {
    const isHooked = () => !dispatchEvent(new Event('tsaagan:hooked', { cancelable: true }));
    const [ours, theirs, later] = [site.page(''), site.page('', { origin: 'sibling' }), site.page('')];
    await tab.visit(ours);
    const other = await openTab(browser);
    other.unwatch();
    await other.visit(theirs);
    expect([await ours.eval(isHooked), await theirs.eval(isHooked)]).toEqual([true, false]);
    tab.unwatch();
    await (await openTab(browser)).unwatch();
    await other.visit(later);
    expect(await later.eval(isHooked)).toBe(false);
    expect(other.events).toEqual([]);
  });

  test.each([
    ['alert', undefined],
    ['confirm', true],
    ['prompt', 'Ada'],
  ])('reports %s on load, and its closing', async (type, answer) => {
    const page = site.page(`<script>window.answer = ${type}('Well?')</script>`);
    await withDebugger(async (person) => {
      await person.send('Page.enable');
      const opened = new Promise((resolve) =>
        person.on(({ method }) => method === 'Page.javascriptDialogOpening' && resolve()),
      );
      await channel.navigate(tab.id, page.url, soon());
      await opened;
      await expect.poll(() => tab.seen('dialog')).toEqual([{ kind: 'dialog', dialog: { type, message: 'Well?' } }]);
      expect(tab.seen('dialogClosed')).toEqual([]);
      await person.send('Page.handleJavaScriptDialog', { accept: true, promptText: 'Ada' });
    });
    await expect.poll(() => tab.seen('dialogClosed')).toHaveLength(1);
    expect(await page.eval(() => window.answer)).toBe(answer);
  });

  test('reports beforeunload, which closing a tab does not wait behind', async () => {
    const page = site.page('');
    await tab.visit(page);
    await withDebugger(async (person) => {
      await person.send('Page.enable');
      const opened = new Promise((resolve) =>
        person.on(({ method }) => method === 'Page.javascriptDialogOpening' && resolve()),
      );
      await person.send('Runtime.evaluate', { expression: "onbeforeunload = () => 'unsaved'", userGesture: true });
      await tab.ask({});
      await channel.closeTab(tab.id, soon());
      await opened;
      expect(tab.seen('dialog')).toMatchObject([{ dialog: { type: 'beforeunload' } }]);
      await person.send('Page.handleJavaScriptDialog', { accept: false });
    });
    await expect.poll(() => tab.seen('dialogClosed')).toHaveLength(1);
    expect(await page.eval(() => (window.onbeforeunload = null))).toBe(null);
  });

  const save = (href) => `Object.assign(document.createElement('a'), {href: ${href}, download: 'made.txt'}).click()`;
  test.each([
    ['an attachment', "location = '/download?name=sent.txt&size=3'"],
    ['a download link', save("'/reply?body=xxx'")],
    ['a blob', save("URL.createObjectURL(new Blob(['xxx']))")],
    ['a data URL', save("'data:text/plain,xxx'")],
    ['an attachment in a new tab', "open('/download?name=tab.txt&size=3')"],
  ])('reports the download of %s', async (_, expression) => {
    await tab.visit(site.page(''));
    await withDebugger((person) => person.send('Runtime.evaluate', { expression, userGesture: true }));
    await expect.poll(() => tab.seen('download').at(-1)).toMatchObject({ state: 'done', size: 3 });
    expect(readFileSync(tab.seen('download').at(-1).path, 'utf8')).toBe('xxx');
  });

  test.each(["open('')", "open('/reply', '_blank', 'noopener')", "open('/reply', 'w', 'popup')"])(
    'reports the tab of %s',
    async (script) => {
      await tab.visit(site.page(''));
      const before = await channel.tabIds(soon());
      await withDebugger((person) =>
        person.send('Runtime.evaluate', { expression: `void ${script}`, userGesture: true }),
      );
      await expect.poll(() => tab.seen('tabOpened')).toHaveLength(1);
      const opened = (await channel.tabIds(soon())).filter((id) => !before.includes(id));
      expect(tab.seen('tabOpened').map((event) => event.tab)).toEqual(opened);
      await channel.closeTab(opened[0], soon());
    },
  );
});
