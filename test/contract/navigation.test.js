import { readFileSync } from 'node:fs';
import { afterEach, beforeAll, describe, expect, test } from 'vitest';
import { button, expectFailure, useContract } from './judge.js';

const { site, tsaagan, open, snapshot } = useContract();
const tabs = async (args) => (await tsaagan.ok('tabs', args)).tabs;
const currentUrl = async () => (await tsaagan.ok('snapshot')).url;

let firstTabs;
beforeAll(async () => {
  await open('Start');
  firstTabs = await tabs();
});
afterEach(async () => {
  const opened = (await tabs()).filter(({ id }) => !firstTabs.some((tab) => tab.id === id));
  for (const { id } of opened) await tsaagan.ok('close_tab', { id });
  if (opened.length > 0) await tsaagan.ok('switch_tab', { id: firstTabs.find(({ active }) => active).id });
});

describe('goto', () => {
  test('reports where it arrived, after a redirect to another site', async () => {
    const page = site.page('Arrived', { origin: 'foreign', title: 'Destination' });
    const url = site.route('/moved', (_, response) => response.writeHead(302, { location: page.url }).end());
    expect(await tsaagan.ok('goto', { url, expectText: 'Arrived' })).toMatchObject({
      url: page.url,
      title: 'Destination',
      status: 200,
      verify: { urlChanged: true, urlAfter: page.url, effect: 'changed' },
    });
  });

  test.for(['main', 'foreign'])('takes a %s address with no scheme', async (origin) => {
    const page = site.page('Here', { origin });
    await tsaagan.ok('goto', { url: ` ${page.url.replace('http://', '')} ` });
    expect(page.loads).toBe(1);
  });

  test('does not take the old page for the new one while the server is slow', async () => {
    await open('Old');
    expect(await tsaagan.ok('goto', { url: `${site.origins.main}/reply?delay=400&body=New` })).toMatchObject({
      status: 200,
    });
    expect(await snapshot()).toContain('New');
  });

  test('to the same address loads it again, and to a fragment does not', async () => {
    const page = await open('<h2 id="part">Part</h2>');
    await tsaagan.ok('goto', { url: page.url });
    expect((await tsaagan.ok('goto', { url: `${page}#part` })).url).toBe(`${page}#part`);
    expect(page.loads).toBe(2);
  });

  test('to a blank page leaves the old one', async () => {
    const page = await open('Old');
    expect(await tsaagan.ok('goto', { url: 'about:blank' })).toMatchObject({ url: 'about:blank' });
    await expect.poll(() => page.isOpen).toBe(false);
    expect(await snapshot()).toBe('');
  });

  test('waits for the load event only when asked', async () => {
    await tsaagan.ok('goto', { url: site.page('<img src="/hang">').url });
    const page = await tsaagan.open(site.page('<img src="/reply?delay=400">'), { waitUntil: 'load' });
    expect(await page.eval('document.readyState')).toBe('complete');
  });

  test('an error page is not a plain success', async () => {
    const result = await tsaagan.call('goto', { url: site.page('Not here', { status: 404 }).url });
    expect(result).toMatchObject({ status: 404, verify: { effect: 'error' } });
    expect(result.warning ?? result.error).toContain('404');
  });

  test('a server that drops the connection is a failure, and the tab lives on', async () => {
    const url = site.route('/drop', (_, response) => response.destroy());
    expectFailure(await tsaagan.call('goto', { url }), 'navigation_failed');
    await open('Recovered');
    expect(await snapshot()).toContain('Recovered');
  });

  test('a server that never answers is a timeout, and the tab lives on', async () => {
    await open('Before');
    expectFailure(await tsaagan.call('goto', { url: `${site.origins.main}/hang`, timeout: 700 }), 'timeout');
    expect(await snapshot()).toContain('Before');
  });
});

describe('history', () => {
  test('back, forward and reload', async () => {
    const first = await open('First');
    const second = await open('Second', { origin: 'foreign' });
    expect((await tsaagan.ok('back')).verify).toMatchObject({ urlBefore: second.url, urlAfter: first.url });
    expect(await snapshot()).toContain('First');
    expect((await tsaagan.ok('forward')).verify.urlAfter).toBe(second.url);
    const loads = second.loads;
    await tsaagan.ok('reload');
    expect(second.loads).toBe(loads + 1);
  });

  test('back within a single-page app', async () => {
    const page = await open(`<button onclick="history.pushState(null, '', '/inbox')">Inbox</button>`);
    expect((await tsaagan.ok('click', { text: 'Inbox' })).verify).toMatchObject({
      urlChanged: true,
      effect: 'changed',
    });
    await tsaagan.ok('back');
    expect(await page.eval('location.href')).toBe(page.url);
  });

  test('forward with nowhere to go is not a plain success', async () => {
    await open('Last');
    const result = await tsaagan.call('forward', { timeout: 3000 });
    expect(result.warning ?? result.error).toBeTruthy();
    expect(result.verify?.urlChanged).not.toBe(true);
  });

  test.for([
    ['a link', (url) => `<a href="${url}">Next</a>`],
    ['a form', (url) => `<form method="post" action="${url}"><button>Next</button></form>`],
    ['a timer', (url) => `<button onclick="setTimeout(() => { location = '${url}' }, 200)">Next</button>`],
  ])('a click that leaves by %s returns with the new page', async ([, html]) => {
    const next = site.page('<h1>Second page</h1>', { origin: 'foreign', title: 'Second' });
    await open(html(next));
    const { verify } = await tsaagan.ok('click', { text: 'Next' });
    expect(verify).toMatchObject({ effect: 'changed', urlChanged: true, urlAfter: next.url, title: 'Second' });
    expect(next.loads).toBe(1);
  });
});

describe('tabs', () => {
  test('are opened, listed, switched and closed, and input goes to the current one', async () => {
    const first = await open(button('first', 'Mark'), { title: 'Alpha' });
    const second = site.page(button('second', 'Mark'), { title: 'Beta' });
    await tsaagan.ok('new_tab', { url: second.url });
    await tsaagan.ok('click', { text: 'Mark' });
    const listed = await tabs();
    expect(listed.map(({ index }) => index)).toEqual([...listed.keys()]);
    expect(listed.filter(({ active }) => active)).toMatchObject([{ url: second.url, title: 'Beta' }]);
    const [beta, ...others] = await tabs({ filter: 'Beta' });
    expect([beta.url, others]).toEqual([second.url, []]);

    await tsaagan.ok('switch_tab', { index: listed.find(({ url }) => url === first.url).index });
    await tsaagan.ok('click', { text: 'Mark' });
    expect([await first.clicks(), await second.clicks()]).toEqual([['first'], ['second']]);

    await tsaagan.ok('switch_tab', { id: beta.id });
    expect((await tsaagan.ok('close_tab')).remaining).toBe(listed.length - 1);
    await expect.poll(() => second.isOpen).toBe(false);
    expect(await currentUrl()).toBe(first.url);
  });

  test('a ref from one tab does nothing in its twin', async () => {
    const page = await open(button('mark', 'Mark'));
    const [{ ref }] = (await tsaagan.ok('find', { text: 'Mark' })).matches;
    await tsaagan.ok('new_tab', { url: page.url });
    expectFailure(await tsaagan.call('click', { ref }), 'stale_ref');
    expect(await page.events()).toEqual([]);
  });

  test.for(['switch_tab', 'close_tab'])('%s of a tab that is not there changes nothing', async (verb) => {
    const page = await open('Stay');
    expectFailure(await tsaagan.call(verb, { index: 99 }), 'not_found', 'bad_usage', 'tab_gone');
    expect(await currentUrl()).toBe(page.url);
  });

  test.for([
    ['target=_blank', (url) => `<a href="${url}" target="_blank">Report</a>`, {}],
    ['window.open', (url) => `<button onclick="window.open('${url}')">Report</button>`, {}],
    [
      'a pop-up window',
      (url) => `<button onclick="window.open('${url}', '', 'width=400,height=300')">Report</button>`,
      {},
    ],
    ['newTab=true', (url) => `<a href="${url}">Report</a>`, { newTab: true }],
  ])('a tab opened by %s is named in the result, and can be worked', async ([, html, args]) => {
    const opened = site.page(button('inner', 'Inner'));
    await open(html(opened));
    const { verify } = await tsaagan.ok('click', { text: 'Report', ...args });
    expect(verify).toMatchObject({ effect: 'changed', newTabs: [{ url: opened.url }] });
    await tsaagan.ok('switch_tab', { id: verify.newTabs[0].id });
    await tsaagan.ok('click', { text: 'Inner' });
    expect(await opened.clicks()).toEqual(['inner']);
  });

  test('a click that closes its own tab is a success, and the session goes on', async () => {
    const popup = site.page('<button onclick="opener.saw(`allowed`); window.close()">Allow</button>');
    const page = await open(`<button onclick="window.open('${popup}')">Connect</button>`);
    const { verify } = await tsaagan.ok('click', { text: 'Connect' });
    await tsaagan.ok('switch_tab', { id: verify.newTabs[0].id });
    await tsaagan.ok('click', { text: 'Allow' });
    expect(await page.saw()).toEqual(['allowed']);
    await tsaagan.ok('switch_tab', { id: firstTabs.find(({ active }) => active).id });
    expect(await currentUrl()).toBe(page.url);
  });

  test('windows are listed, and one can be targeted', async () => {
    const page = await open('Mine', { title: 'My window' });
    const { windows, targeted } = await tsaagan.ok('windows');
    expect(windows).toContainEqual({ id: targeted, title: 'My window', url: page.url });
    expectFailure(await tsaagan.call('target_window', { id: '987654' }), 'not_found', 'bad_usage');
    expect(await tsaagan.ok('target_window', { id: targeted })).toMatchObject({ targeted });
    expect(await currentUrl()).toBe(page.url);
  });
});

test.for([
  ['a link', '<a href="/download?name=report.csv&size=2048">Export</a>', 'report.csv', 2048],
  [
    'a script',
    `<button onclick="Object.assign(document.createElement('a'),
      { href: window.URL.createObjectURL(new Blob(['xxxxx'])), download: 'notes.txt' }).click()">Export</button>`,
    'notes.txt',
    5,
  ],
])('a download by %s is in the result, with its name and size', async ([, html, name, size]) => {
  await open(html);
  const { verify } = await tsaagan.ok('click', { text: 'Export' });
  expect(verify).toMatchObject({ effect: 'changed', urlChanged: false, downloads: [{ name, size }] });
  expect(readFileSync(verify.downloads[0].path, 'utf8')).toBe('x'.repeat(size));
});
