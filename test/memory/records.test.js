import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { declare } from '../../src/workflows/records/variables.ts';
import { expectFailure, refInRow } from '../contract/judge.js';
import { refOf, useSite, useTsaagan } from '../support/index.js';

const site = useSite();
const tsaagan = useTsaagan();
const snapshot = async () => (await tsaagan.ok('snapshot')).snapshot;
let routes = 0;

/** One address whose page can be swapped, as a site is redesigned between two runs. */
function changingSite(html) {
  const path = `/app-${++routes}`;
  const app = {
    html,
    posts: () => site.requests.filter((request) => request.path === `${path}/log`).map(({ body }) => body),
  };
  site.route(`${path}/log`, (_, response) => response.writeHead(app.status ?? 200).end());
  app.url = site.route(path, (_, response) => {
    const script = `<p id="out"></p><script>const log = async (what, says = 'Done: ' + what) => {
      await fetch('${path}/log', { method: 'POST', body: what }); out.textContent = says }</script>`;
    response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end(app.html + script);
  });
  return app;
}

async function record(steps) {
  await tsaagan.ok('record_start', { name: 'Weekly / run' });
  await steps().finally(async () => {
    record.last = await tsaagan.ok('record_stop');
  });
  await tsaagan.ok('goto', { url: 'about:blank' });
  return record.last.path;
}

const table = (names) =>
  `<table>${names.map((name) => `<tr><td>${name}<td><button class="old" onclick="log('${name}')">Export</button>`).join('')}</table>`;

describe('a record of a click in a row', () => {
  async function recorded() {
    const app = changingSite(table(['Ann', 'Bob', 'Cy']));
    const path = await record(async () => {
      await tsaagan.ok('goto', { url: app.url });
      await tsaagan.ok('click', { ref: refInRow(await snapshot(), 'Bob', 'Export') });
    });
    return { app, path };
  }

  test.for(
    Object.entries({
      'reordered rows': table(['Cy', 'Ann', 'Dee', 'Bob']),
      'cards with new classes, links and more text': ['Cy', 'Bob']
        .map(
          (name) =>
            `<div class="x1"><a href="#" onclick="log('${name}'); return false">Export</a><b>${name}</b><i>new</i></div>`,
        )
        .join(''),
      '1,000 more rows': table([...Array.from({ length: 1000 }, (_, n) => `Guest ${n}`), 'Bob']),
    }),
  )('survives %s', async ([, html]) => {
    const { app, path } = await recorded();
    app.html = html;
    expect(await tsaagan.ok('replay', { path })).toMatchObject({ steps: 2, total: 2 });
    expect(app.posts()).toEqual(['Bob', 'Bob']);
  });

  test('stops when the row is gone, and resumes there', async () => {
    const { app, path } = await recorded();
    app.html = table(['Ann', 'Bob Ross']);
    const result = await tsaagan.call('replay', { path });
    expectFailure(result, 'not_found');
    expect([result.failedStep, result.hint, app.posts()]).toEqual([2, expect.stringContaining('from=2'), ['Bob']]);
    app.html = table(['Bob']);
    await tsaagan.ok('reload');
    expect(await tsaagan.ok('replay', { path, from: 2 })).toMatchObject({ steps: 1 });
    expect(app.posts()).toEqual(['Bob', 'Bob']);
  });

  test.for([
    ['does nothing', (app) => Object.assign(app, { html: '<table><tr><td>Bob<td><button>Export</button></table>' })],
    ['meets a server error', (app) => Object.assign(app, { status: 500 }), 'request_failed'],
    [
      'says something else',
      (app) => Object.assign(app, { html: table(['Bob']).replace("log('Bob')", "log('Bob', 'Quota exceeded')") }),
    ],
  ])('stops when the click now %s', async ([, spoil, code = 'expectation_failed']) => {
    const { app, path } = await recorded();
    spoil(app);
    const result = await tsaagan.call('replay', { path });
    expectFailure(result, code);
    expect(result.failedStep).toBe(2);
  });
});

test('typed values are variables, which later steps follow, and a password is not stored', async () => {
  const app =
    changingSite(`<label>Month <input id="month"></label><label>Password <input id="pw" type="password"></label>
    <button onclick="log(month.value + ' ' + pw.value, 'Report for ' + month.value)">Show</button>${table(['February', 'March'])}`);
  await tsaagan.ok('goto', { url: app.url });
  const path = await record(async () => {
    await tsaagan.ok('type', { ref: refOf(await snapshot(), 'Month'), text: 'February' });
    await tsaagan.ok('fill_form', { fields: [{ selector: '#pw', value: 'admin' }] });
    await tsaagan.call('click', { text: 'No such button' });
    await tsaagan.ok('click', { text: 'Show', expectText: 'Report for February' });
    await tsaagan.ok('click', { text: 'Export', within: 'February' });
    await tsaagan.ok('extract', { selector: '#out' });
  });
  const stored = readFileSync(path, 'utf8');
  expect(JSON.parse(stored)).toMatchObject({ version: 3, variables: { month: 'February', password: null } });
  expect(stored).not.toContain('admin');

  expect((await tsaagan.cli(['replay', path, 'var.month=March'])).result.error).toContain('password');
  expect((await tsaagan.cli(['replay', path, 'var.mont=March'])).result.hint).toContain('`month`');
  const { result } = await tsaagan.cli(['replay', path, 'var.Month=March', '--var.password', '{{month}} "x"']);
  expect(result.results.at(-1).result.text).toBe('Done: March');
  expect(app.posts()).toEqual(['February admin', 'February', 'March {{month}} "x"', 'March']);
});

test('a password in an address is not stored', async () => {
  const { url } = site.page('Here');
  const path = await record(() => tsaagan.ok('goto', { url: url.replace('//', '//ada:hunter2@') }));
  const stored = readFileSync(path, 'utf8');
  expect(stored).toContain('ada:{{password}}@');
  expect(stored).not.toContain('hunter2');
});

test('a card number is not stored, though a number that is none is', async () => {
  await tsaagan.open(site.page('<input aria-label=Card><input aria-label=Order>'));
  const fields = [
    { label: 'Card', value: '4242 4242 4242 4242' },
    { label: 'Order', value: '4111111111111112' },
  ];
  const stored = readFileSync(await record(() => tsaagan.ok('fill_form', { fields })), 'utf8');
  expect(JSON.parse(stored).variables).toEqual({ card: null, order: '4111111111111112' });
  expect(stored).not.toContain('4242 4242');
});

test('a consequential step is held again at replay, whatever the file says', async () => {
  const app = changingSite(`<button onclick="log('paid')">Pay now</button>`);
  const steps = [
    { action: 'goto', args: { url: app.url } },
    { action: 'click', args: { text: 'Pay now', confirm: true } },
  ];
  const path = tsaagan.file('pay.json', JSON.stringify({ version: 2, steps }));
  const session = 'careful';
  await tsaagan.ok('start', { ...(await tsaagan.startArgs()), session, confirm: 'on' });
  expectFailure(await tsaagan.call('replay', { path, session }), 'needs_confirmation');
  expect(app.posts()).toEqual([]);
  await tsaagan.ok('replay', { path, session, from: 2, confirm: true });
  expect(app.posts()).toEqual(['paid']);
  await tsaagan.ok('stop', { session });
});

describe('a record file', () => {
  test('of version 1 loads, saved with a BOM and CRLF', async () => {
    const app = changingSite(
      `<p>Ada</p><input id="who" aria-label="Name"><button onclick="log(who.value)">Save</button>`,
    );
    const steps = [
      {
        action: 'goto',
        args: { url: app.url },
        recordedAt: 1,
        result: { ok: true, verify: { urlChanged: true, urlAfter: app.url } },
      },
      { action: 'type', args: { role: 'textbox', name: 'Name', text: 'Ada' }, recordedAt: 2, result: { ok: true } },
      { action: 'click', args: { role: 'button', name: 'Save' }, recordedAt: 3, result: { ok: true } },
    ];
    const text = JSON.stringify({ ok: true, version: 1, name: 'old', steps }, null, 2).replaceAll('\n', '\r\n');
    await tsaagan.ok('replay', { path: tsaagan.file('old.json', `\ufeff${text}`) });
    expect(app.posts()).toEqual(['Ada']);
  });

  test.for([
    ['{\n"version": 2,\n"steps": [}', /line 3/],
    ['{"version": 4, "steps": []}', /version/],
    ['{"version": 2, "steps": [GO, {"args": {}}]}', /steps\[1\]\.action/],
    ['{"version": 2, "steps": [GO, {"action": "click", "args": {"txet": "x"}}]}', /step 2.*txet/],
    ['{"version": 1, "steps": [GO, {"action": "click", "args": {"ref": "e1"}}]}', /step 2.*ref/],
  ])('%s is refused with its place, and nothing runs', async ([content, place]) => {
    const page = site.page('Never');
    const path = tsaagan.file(
      'wrong.json',
      content.replace('GO', JSON.stringify({ action: 'goto', args: { url: page.url } })),
    );
    const result = await tsaagan.call('replay', { path });
    expectFailure(result, 'file_error');
    expect([result.error, result.error, page.loads]).toEqual([
      expect.stringContaining(path),
      expect.stringMatching(place),
      0,
    ]);
  });

  test('is never written over another file', async () => {
    const path = tsaagan.file('precious.json', 'mine');
    await tsaagan.ok('record_start');
    expectFailure(await tsaagan.call('record_stop', { path }), 'file_error');
    expect([readFileSync(path, 'utf8'), (await tsaagan.ok('record_status')).recording]).toEqual(['mine', true]);
    await tsaagan.ok('record_stop');
  });
});

test('a report has the proofs, failures and pictures, and page text in it stays text', async () => {
  const session = 'reported';
  const hostile = '<img src=x onerror=saw(1)> ``` [a](javascript:saw(2))';
  await tsaagan.open(
    site.page(
      `<input type="password" aria-label="Key"><button onclick='this.after(${JSON.stringify(hostile)})'>Go</button>`,
    ),
    { session },
  );
  await tsaagan.ok('type', { session, label: 'Key', text: 'admin' });
  await tsaagan.ok('click', { session, text: 'Go' });
  await tsaagan.call('click', { session, text: 'Absent' });
  await tsaagan.ok('screenshot', { session });
  const read = async (format) => readFileSync((await tsaagan.ok('report', { session, format })).path, 'utf8');
  const [json, markdown, html] = [await read('json'), await read('md'), await read('html')];
  expect(JSON.parse(json).summary).toMatchObject({ actions: 5, failures: 1, handoffs: 0 });
  expect(json + markdown).not.toContain('admin');
  expect(markdown.split('\n').filter((line) => line.includes('onerror'))).toEqual([expect.stringMatching(/^ {4}/)]);

  await tsaagan.ok('goto', {
    session,
    url: site.route('/report', (_, response) => response.writeHead(200, { 'content-type': 'text/html' }).end(html)),
  });
  expect((await tsaagan.ok('extract', { session })).text).toContain(hostile);
  expect((await tsaagan.ok('find', { session, selector: 'img' })).matches).toMatchObject([
    { name: 'The page at this step' },
  ]);
});

test('two secrets in fields of one name are two variables, and a repeated value is one', () => {
  const variables = {};
  const declared = [null, null].map((secret) => declare(variables, 'Password', secret));
  for (const month of ['March', 'March']) declared.push(declare(variables, 'Month', month));
  expect(declared).toEqual(['{{password}}', '{{password_2}}', '{{month}}', '{{month}}']);
});
