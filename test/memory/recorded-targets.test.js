import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { expectFailure } from '../contract/judge.js';
import { useSite, useTsaagan } from '../support/index.js';

const site = useSite();
const tsaagan = useTsaagan();
let routes = 0;

/** Records calls on a page, and replays them on `later`. A click on what has `data-is` is posted to the server. */
async function recordThenReplay(html, calls, later = html, replayArgs = {}) {
  const route = `/job-${++routes}`;
  let shown = html;
  site.route(`${route}/log`, (_, response) => response.end());
  const script = `<p id=out></p><script>const log = (what) => fetch('${route}/log', { method: 'POST', body: what }).then(() => out.append('Done'));
    addEventListener('click', ({ target }) => { const is = target.closest('[data-is]')?.dataset.is; if (is) log(is) })</script>`;
  const url = site.route(route, (_, response) =>
    response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end(shown + script),
  );
  const posts = () => site.requests.filter(({ path }) => path === `${route}/log`).map(({ body }) => body);
  await tsaagan.ok('goto', { url });
  await tsaagan.ok('record_start');
  const replies = await calls().catch((error) => error);
  const stopped = await tsaagan.ok('record_stop');
  if (replies instanceof Error) throw replies;
  const text = readFileSync(stopped.path, 'utf8');
  const before = posts().length;
  shown = later;
  const replayed = await tsaagan.call('replay', { path: stopped.path, ...replayArgs });
  return { ...JSON.parse(text), text, replies, stopped, replayed, posts: () => posts().slice(before) };
}

const clickByRef = async () =>
  tsaagan.ok('click', { ref: (await tsaagan.ok('find', { selector: '[data-is=it]' })).matches[0].ref });
const is = (yes) => `data-is=${yes ? 'it' : 'other'}`;
const table = (rows, cells) => `<table><tr><th>Name<th>State<th>Mail<th>Post</tr>${rows.map(cells).join('')}</table>`;
const boxes = (name) =>
  `<tr><td>${name}<td>Open<td><input type=checkbox data-is=other><td><input type=checkbox ${is(name === 'Bob')}>`;
const jobs = (name) => `<tr><td>${name}<td>Failed<td><button ${is(name === 'Bob')}>Retry</button><td>`;
const pager = (yes) => `<div><span>Page 1 of 9</span> <button ${is(yes)}>Next</button></div>`;
const dropdown = (words) =>
  `<div class="ui dropdown" role=combobox tabindex=0 ${is(words === 'Milestone')}>${words}</div>`;
const setting = (value) =>
  `<ul><li>Visibility: <b>${value}</b> <button data-is=it>Change</button><li>Author: Ann<li>Slug: x</ul>`;
const address = (title) =>
  `<fieldset><legend>${title}</legend><button ${is(title === 'Shipping')}>Look up</button></fieldset>`;
const icon = (name) =>
  `<button class=tool ${is(name === 'print')}><i class="fa-${name}" style="padding:8px"></i></button>`;

test.for([
  [
    'a dropdown with no name',
    dropdown('Labels') + dropdown('Milestone'),
    dropdown('Milestone') + dropdown('Labels'),
    { role: 'combobox', name: 'Milestone' },
  ],
  [
    'one of twin pagers',
    `${pager(false)}<p>Rows</p>${pager(true)}`,
    `${pager(false)}<p>Rows</p>${pager(true)}`.replaceAll('of 9', 'of 12'),
    { role: 'button', name: 'Next', nth: 2 },
  ],
  ['a unique button beside a value', setting('Public'), setting('Private'), { role: 'button', name: 'Change' }],
  [
    'a tab with a count',
    '<a href=# data-is=it>Issues <span class=badge>3</span></a> <a href=#>Issues archive</a>',
    '<a href=# data-is=it>Issues</a> <a href=#>Issues archive</a>',
    { role: 'link', name: 'Issues {#}' },
  ],
  [
    'a link with a count of things',
    '<a href=# data-is=it>Inbox <span class=count>2</span> new messages</a>',
    '<a href=# data-is=it>Inbox <span class=count>1</span> new message</a>',
    { role: 'link', name: 'Inbox {#} new messages' },
  ],
  [
    'a box with no name in a table',
    table(['Ann', 'Bob'], boxes),
    table(['Bob', 'Cy', 'Ann'], boxes),
    { selector: 'input[type=checkbox]', within: 'Bob', column: 'Post' },
  ],
  [
    'a button in one of two groups',
    address('Billing') + address('Shipping'),
    address('Shipping') + address('Billing'),
    { role: 'button', name: 'Look up', within: 'Shipping' },
  ],
  ['an icon', icon('save') + icon('print'), icon('print') + icon('save'), { selector: 'button.tool:has(i.fa-print)' }],
])('%s is stored with the least that finds it, and is found on a changed page', async ([, html, later, stored]) => {
  const { steps, replayed, posts } = await recordThenReplay(html, clickByRef, later);
  expect(steps[1].args).toEqual({ ...stored, exact: true });
  expect([replayed.error, posts()]).toEqual([undefined, ['it']]);
});

test("the button of a list's only row is not pressed in another row", async () => {
  const { replayed, posts } = await recordThenReplay(table(['Bob'], jobs), clickByRef, table(['Ann'], jobs));
  expectFailure(replayed, 'not_found');
  expect(posts()).toEqual([]);
});

const form = `<input aria-label=Code autocomplete=one-time-code onkeydown="if (event.key === 'Enter') log(this.value)">
  <input aria-label=Amount oninput="this.value = this.value.replace(/\\D/g, '')"><button data-is=it>Check</button>`;

test('a code that is pressed key by key is not stored', async () => {
  const calls = async () => {
    await tsaagan.ok('press', { label: 'Code', keys: '4 8 1' });
    await tsaagan.ok('press', { keys: '5' });
    await tsaagan.ok('press', { keys: '1 6 Enter' });
  };
  const { steps, variables, posts } = await recordThenReplay(form, calls, form, { var: { code: '271828' } });
  expect(steps.slice(1).map(({ args }) => args.text ?? args.keys)).toEqual(['{{code}}', 'Enter']);
  expect([variables, posts()]).toEqual([{ code: null }, ['271828']]);
});

test('a step that failed and changed the page is a hole, at which a replay stops', async () => {
  const { replies, stopped, replayed, posts } = await recordThenReplay(form, async () => {
    const failed = await tsaagan.call('type', { label: 'Amount', text: '12 euros' });
    await tsaagan.ok('click', { text: 'Check' });
    return failed;
  });
  expect(replies).toMatchObject({ code: 'value_mismatch', warning: expect.stringContaining('replay will stop') });
  expect(stopped.manual).toEqual([expect.stringMatching(/^2\. .*"Amount"/)]);
  expect(replayed).toMatchObject({ code: 'needs_human', failedStep: 2, hint: expect.stringContaining('from=3') });
  expect(posts()).toEqual([]);
  await tsaagan.ok('replay', { path: stopped.path, from: 3 });
  expect(posts()).toEqual(['it']);
});

test('a second try that works closes the hole, and a click is kept without the expectation that it missed', async () => {
  const { steps, replayed, posts } = await recordThenReplay(form, async () => {
    await tsaagan.call('type', { label: 'Amount', text: '12 euros' });
    await tsaagan.ok('type', { label: 'Amount', text: '12' });
    await tsaagan.call('click', { text: 'Check', expectText: 'Other words', timeout: 1200 });
  });
  expect(steps.map(({ action }) => action)).toEqual(['goto', 'type', 'click']);
  expect([replayed.error, posts()]).toEqual([undefined, ['it']]);
});

test('an entry of a list is stored by its words, whichever of its parts was clicked, and never by its place', async () => {
  const list = (names) =>
    `<ul>${names.map((name) => `<li><span class=name ${is(name === 'notes')}><span>${name}</span></span> <i>now</i>`).join('')}</ul>`;
  const { steps, posts } = await recordThenReplay(list(['draft', 'notes']), clickByRef, list(['a', 'b', 'notes']));
  expect([steps[1].args, posts()]).toEqual([{ role: 'text', name: 'notes', exact: true }, ['it']]);
});

test('a refusal that repeats the value does not pass for the success that did', async () => {
  const page = (answer) =>
    `<input id=item aria-label=Item><button onclick="said.innerHTML = ${answer}">Add</button><div id=said></div>`;
  const { replayed } = await recordThenReplay(
    page("'<p role=status>It was added</p><p>' + item.value"),
    async () => {
      await tsaagan.ok('type', { label: 'Item', text: 'Lamp' });
      await tsaagan.ok('click', { text: 'Add' });
    },
    page("'<p role=alert>' + item.value + ' exists already'"),
  );
  expect(replayed).toMatchObject({ code: 'expectation_failed', failedStep: 3 });
});
