import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { expectFailure, useContract } from '../../contract/judge.js';
import { walls } from '../../trust/pages/wall-pages.js';
import { NAMES, rowsOf } from './data.js';
import { csvAt, expectWhole } from './support.js';

const { site, tsaagan, open } = useContract();
site.onlyEvents = 'submit,click';

const tr = (cells, tag = 'td') => `<tr>${cells.map((cell) => `<${tag}>${cell}</${tag}>`).join('')}</tr>`;
const table = (rows, names = NAMES) =>
  `<table><thead>${tr(names, 'th')}</thead><tbody id="body">${rows.map((row) => tr(row)).join('')}</tbody></table>`;
const numberIn = ({ query }, name) => Number(query[name] ?? 1);
const whole = (count) => [NAMES, ...rowsOf(count)];
const extract = (args) => tsaagan.call('extract', { format: 'csv', ...args });
const script = (count, code) => `<script>const rows = ${JSON.stringify(rowsOf(count))}, tr = ${tr}; ${code}</script>`;

/** Pages of 20 rows, made by the server. */
const paged =
  (count, pager, instead = () => undefined) =>
  (request) => {
    const at = numberIn(request, 'page');
    return instead(at) ?? table(rowsOf(count).slice(at * 20 - 20, at * 20)) + pager(at, Math.ceil(count / 20));
  };
const links = (total) => (at, last) =>
  `<p>Showing ${at * 20 - 19} to ${Math.min(total, at * 20)} of ${total}</p>
   <div>${at > 1 ? `<a href="?page=${at - 1}">Previous</a>` : ''} ${at < last ? `<a href="?page=${at + 1}">Next</a>` : ''}</div>`;

const virtual = (count, attributes = () => '') => `<div role="grid" id="grid" style="height:300px;overflow:auto">
  <div role="row" style="display:flex;position:sticky;top:0">${NAMES.map((name) => `<b role="columnheader" style="width:200px">${name}</b>`).join('')}</div>
  <div id="body" style="height:${count * 30}px;position:relative"></div></div>
  ${script(
    count,
    `(grid.onscroll = () => {
    const first = Math.floor(grid.scrollTop / 30);
    body.innerHTML = rows.slice(first, first + 12).map((row, n) =>
      '<div role="row" ' + (${attributes})(first + n) + ' style="position:absolute;display:flex;height:30px;top:' + (first + n) * 30 + 'px">' +
      row.map((cell) => '<div><div role="gridcell" style="width:200px">' + cell + '</div></div>').join('') + '</div>').join('');
  })()`,
  )}`;

test('cells stay under their columns, and a formula stays text', async () => {
  await open(`<table><thead><tr><th rowspan=2><input type=checkbox><th rowspan=2>Name<th colspan=2>2026<th rowspan=2>Paid<th rowspan=2>
    <tr><th>In ▲<th>Out</thead>
    <tr><td><input type=checkbox><td rowspan=2><a href="/ann">Ann | Co</a><td>-12.50<td>=1+1<td><input type=checkbox checked><td><button>Edit</button>
    <tr><td><input type=checkbox><td colspan=2>one<br>two <span hidden>hidden</span><td><img alt="No" src="data:,"><td><button>Edit</button>
    <tr hidden><td><td>Filtered out<td><td><td><td>
    <tr><td><td>@Bob<td><td><input value="007"><td><td><button>Edit</button>
    <tfoot><tr><td><td>Sum<td>1<td>2<td><td></table>`);
  const path = tsaagan.file('cells.csv', '').replace('.csv', '-new.csv');
  expect(await extract({ path })).toMatchObject({ ok: true, rows: 3, footer: [' | Sum | 1 | 2 |  | '] });
  expect(csvAt(path)).toEqual([
    ['Name', '2026 In', '2026 Out', 'Paid'],
    ['Ann | Co', '-12.50', "'=1+1", 'true'],
    ['Ann | Co', 'one\ntwo', '', 'No'],
    ["'@Bob", '', '007', ''],
  ]);
  expectFailure(await extract({ path }), 'file_error');
  const [first, , last] = JSON.parse((await extract({ format: 'json', links: true })).text);
  expect(first).toMatchObject({ 'Name link': `${site.origins.main}/ann`, '2026 In': -12.5, '2026 Out': '=1+1' });
  expect(last['2026 Out']).toBe('007');
  expect((await tsaagan.ok('extract')).text).toContain(' | Ann \\| Co | one two | ');
});

test('a pager is followed from the first page, and a part is called a part', async () => {
  await tsaagan.ok('goto', { url: `${site.page(paged(55, links(55)))}?page=2` });
  expect(await extract()).toMatchObject({
    rows: 20,
    total: 55,
    complete: false,
    warning: expect.stringContaining('all=true'),
  });
  expect((await tsaagan.ok('extract')).warning).toContain('20 of 55 rows');
  expect(await expectWhole(tsaagan, whole(55))).toMatchObject({ total: 55, pages: 3 });
});

test('virtual rows with no index are neither lost nor doubled', async () => {
  await open(virtual(120));
  const { text, warning } = await tsaagan.ok('extract');
  expect(text).toContain('Client 1 | São Paulo | -23');
  expect(warning).toContain('only a part');
  await expectWhole(tsaagan, whole(120));
});

function furtherKinds() {
  test('a grid that is scrolled to its middle', async () => {
    const page = await open(virtual(200, (n) => `aria-rowindex=${n + 2}`));
    await page.eval('grid.scrollTop = 2000');
    await expectWhole(tsaagan, whole(200));
  });

  test('a virtual list whose rows are all equal', async () => {
    await open(virtual(90).replace('(grid.onscroll', 'rows.fill(rows[0]); (grid.onscroll'));
    await expectWhole(tsaagan, [NAMES, ...Array(90).fill(rowsOf(1)[0])]);
  });

  test('a pager of numbers alone', async () => {
    const numbers = (at, last) =>
      `<p>${Array.from({ length: last }, (_, n) => (n + 1 === at ? `<b>${at}</b>` : `<a href="?page=${n + 1}">${n + 1}</a>`)).join(' ')}</p>`;
    await open(paged(70, numbers));
    await expectWhole(tsaagan, whole(70));
  });

  test('a "Next" that stays on the last page', async () => {
    await open(paged(30, (at) => `<nav class="pager"><a href="?page=${Math.min(2, at + 1)}">Next</a></nav>`));
    const result = await extract({ all: true });
    expect(csvAt(result.path)).toEqual(whole(30));
    expect(result).toMatchObject({
      ok: true,
      stopped: '"Next" brought no more rows',
      warning: expect.stringContaining('may have more'),
    });
  });

  test('rows that come long after the pager has moved on', async () => {
    await open(`${table(rowsOf(20))}<div><span id="range">1-20 of 60</span><button id="next">›</button></div>
      ${script(
        60,
        `let at = 0; next.onclick = () => {
        at += 20; range.textContent = (at + 1) + '-' + (at + 20) + ' of 60'; next.disabled = at === 40;
        setTimeout(() => { body.innerHTML = rows.slice(at, at + 20).map((row) => tr(row)).join(''); }, 2500);
      }`,
      )}`);
    await expectWhole(tsaagan, whole(60));
  });

  test.each([
    ['adds to them', "body.insertAdjacentHTML('beforeend', rows.slice(at, at += 20).map((row) => tr(row)).join(''))"],
    ['draws them all anew', "body.innerHTML = rows.slice(0, at += 20).map((row) => tr(row)).join('')"],
  ])('"Load more" that %s', async (_, add) => {
    await open(`${table(rowsOf(20))}<button id="more">Load more</button>
      ${script(75, `let at = 20; more.onclick = () => setTimeout(() => { ${add}; more.hidden = at >= 75; }, 200)`)}`);
    await expectWhole(tsaagan, whole(75));
  });

  const feed = (answer) => {
    const source = site.route(`/feed-${Math.random()}`, (request, response) =>
      setTimeout(() => answer(numberIn(request, 'from'), response), 300),
    );
    return `<nav><a href="/a">Home</a> <a href="/b">Shop</a></nav><main id="list"></main><div id="end">.</div><script>
      const load = async () => {
        const response = await fetch('${source}?from=' + list.children.length);
        if (response.ok) list.insertAdjacentHTML('beforeend', await response.text());
      };
      new IntersectionObserver(([{ isIntersecting }]) => isIntersecting && load()).observe(end)</script>`;
  };
  const cards = (from) =>
    rowsOf(65)
      .slice(from, from + 20)
      .map(
        ([client, city, amount], n) =>
          `<article class="card" style="height:90px"><h3>${client}</h3><span class="city">${city}</span>
     <div><b>Amount:</b> ${amount}</div>${from + n === 45 ? '<i class="badge">New</i>' : ''}<button>Open</button></article>`,
      )
      .join('');

  test('an endless list of cards, with a field that turns up late', async () => {
    await open(feed((from, response) => response.end(cards(from))));
    await expectWhole(tsaagan, [
      ['title', 'city', 'Amount', 'badge'],
      ...rowsOf(65).map((row, n) => [...row, n === 45 ? 'New' : '']),
    ]);
  });

  test('an endless list whose server fails is no success', async () => {
    await open(feed((from, response) => response.writeHead(from < 40 ? 200 : 500).end(cards(from))));
    const result = await extract({ all: true });
    expectFailure(result, 'request_failed');
    expect(csvAt(result.path)).toHaveLength(41);
  });

  test('a list that only the wheel moves', async () => {
    await open(`<div id="box" style="height:240px;overflow:hidden"><div id="body"></div></div>
      ${script(
        40,
        `let at = 0; const draw = () => { body.innerHTML = rows.slice(at, at + 8).map(([client, , amount]) =>
        '<div class="line" style="height:30px"><b class="client">' + client + '</b> <i class="amount">' + amount + '</i></div>').join(''); };
        rows.splice(21, 6); draw();
        box.onwheel = (event) => { event.preventDefault(); at = Math.max(0, Math.min(rows.length - 8, at + Math.round(event.deltaY / 40))); draw(); }`,
      )}`);
    await expectWhole(tsaagan, [
      ['client', 'amount'],
      ...rowsOf(40)
        .toSpliced(21, 6)
        .map(([client, , amount]) => [client, amount]),
    ]);
  });

  test('a wall keeps the rows before it', async () => {
    const wall = walls['reCAPTCHA checkbox'].html;
    await tsaagan.open(
      site.page(
        paged(70, links(70), (at) => (at === 3 ? wall : undefined)),
        { origin: 'sibling' },
      ),
    );
    const result = await extract({ all: true });
    expectFailure(result, 'needs_human');
    expect(result).toMatchObject({ rows: 40, complete: false });
    expect(csvAt(result.path)).toEqual(whole(40));
  });

  test('fewer rows than the page states is a failure', async () => {
    await open(paged(40, links(90)));
    const result = await extract({ all: true });
    expectFailure(result, 'expectation_failed');
    expect(result).toMatchObject({ rows: 40, total: 90, complete: false });
  });

  test('the "Next" of a form is not pressed, and an odd pager can be named', async () => {
    const page = await open(
      `<form onsubmit="return false">${table(rowsOf(5))}<button type="button">Back</button><button id="send">Next</button></form>`,
    );
    const result = await extract({ all: true });
    expect(result).toMatchObject({ ok: true, rows: 5, warning: expect.stringContaining('next="Next"') });
    expect(result.complete).toBeUndefined();
    expect(await page.clicks()).toEqual([]);
    await open(paged(45, (at, last) => (at < last ? `<a href="?page=${at + 1}">Onwards</a>` : '')));
    expectFailure(await extract({ all: true, next: 'Forwards' }), 'not_found');
    await expectWhole(tsaagan, whole(45), { next: 'Onwards' });
  });

  test('of two like tables none is guessed, and each keeps its own pager', async () => {
    await open(
      (request) =>
        `<section id="one">${table(rowsOf(18))}</section><section id="two">${paged(45, links(45))(request)}</section>`,
    );
    const refusal = await extract({ all: true });
    expectFailure(refusal, 'ambiguous_target');
    expect(refusal.error).toContain('#two');
    await expectWhole(tsaagan, whole(18), { selector: '#one' });
    await expectWhole(tsaagan, whole(45), { selector: '#two' });
  });

  test('years and sizes of pages are no pager', async () => {
    const page = await open(
      `<p><a href="#a">2024</a> <b>2025</b> <a href="#b">2026</a></p>${table(rowsOf(9))}<p>Show <b>10</b> <a href="#c">25</a> <a href="#d">50</a></p>`,
    );
    await expectWhole(tsaagan, whole(9));
    expect(await page.clicks()).toEqual([]);
  });

  test.each([
    [
      'icons',
      '<div><span id="where"></span><button id="next"><svg data-testid="KeyboardArrowRightIcon" width="20" height="20"></svg></button></div>',
    ],
    [
      'an icon font',
      '<div class="paginator"><i id="where" hidden></i><span id="next" style="cursor:pointer">chevron_right</span></div>',
    ],
    [
      'forms',
      '<p id="where"></p><form onsubmit="return false"><input id="next" type="submit" value=" > " title="Next"></form>',
    ],
  ])('a pager of %s, which is off for a while after each page', async (_, pager) => {
    await open(
      `${table(rowsOf(20))}${pager}${script(
        55,
        `let at = 0; where.textContent = 'Page 1 of 3'; next.onclick = () => {
      at += 20; where.textContent = 'Page ' + (at / 20 + 1) + ' of 3'; next.classList.add('disabled');
      body.innerHTML = rows.slice(at, at + 20).map((row) => tr(row)).join('');
      if (at < 40) setTimeout(() => next.classList.remove('disabled'), 700);
    }`,
      )}`,
    );
    await expectWhole(tsaagan, whole(55));
  });

  test('what the pointer brings up in a row is no data', async () => {
    const actions = '<div class="actions"><a href="#e">Edit</a> | <a href="#t">Trash</a></div>';
    await open(
      `${table(rowsOf(6).map(([client, ...rest]) => [client + actions, ...rest]))}<style>tr:not(:hover) .actions { visibility: hidden }</style>`,
    );
    await tsaagan.ok('hover', { text: 'Client 3' });
    await expectWhole(tsaagan, whole(6));
  });

  test('rows of boxes under a header of boxes, with classes that vary', async () => {
    const line = (cells, kind) =>
      `<div class="${kind}" style="display:grid;grid-template-columns:repeat(3,1fr)">${cells.map((cell) => `<div>${cell}</div>`).join('')}</div>`;
    await open(
      `<main>${line(NAMES, 'head')}${rowsOf(12)
        .map((row, n) => line(row, ['credit', 'debit', 'debit'][n % 3] + (n === 7 ? '-pending' : '')))
        .join('')}</main>`,
    );
    await expectWhole(tsaagan, whole(12));
  });

  test('cards in lines, under the headings of days', async () => {
    const card = (n) =>
      `<div class="col"><a class="card" href="/item/${n}"><h4>Item ${n}</h4><p class="price">€${n}</p></a></div>`;
    const day = (from) =>
      `<section class="day"><h2>Day ${from}</h2><div class="line" style="display:flex">${[0, 1, 2].map((n) => card(from + n)).join('')}</div></section>`;
    await open(`<ul>${'<li><a href="/menu">Menu</a></li>'.repeat(12)}</ul><div>${[0, 3, 6].map(day).join('')}</div>`);
    const rows = Array.from({ length: 9 }, (_, n) => [`Item ${n}`, `${site.origins.main}/item/${n}`, `€${n}`]);
    await expectWhole(tsaagan, [['title', 'title link', 'price'], ...rows], { links: true });
  });

  test('the headings of groups are kept, and do not count towards the total', async () => {
    await open((request) =>
      paged(41, links(41))(request).replace('<tbody id="body">', '<tbody><tr><th colspan="3">May</th></tr>'),
    );
    const result = await extract({ all: true });
    expect(result).toMatchObject({ ok: true, rows: 44, total: 41, complete: true });
    expect(csvAt(result.path).filter(([first]) => first !== 'May')).toEqual(whole(41));
  });

  test('a cancelled call leaves a whole file', async () => {
    await open(feed((from, response) => response.end(cards(from % 40))));
    const path = `${tsaagan.file('stopped', '')}.json`;
    const { child, done } = tsaagan.spawn(['extract', 'all=true', `path=${path}`]);
    await expect.poll(() => JSON.parse(readFileSync(path, 'utf8')).length).toBeGreaterThan(50);
    child.kill('SIGINT');
    await done;
    await tsaagan.ok('snapshot');
    expect(JSON.parse(readFileSync(path, 'utf8')).length % 20).toBe(0);
  });

  test('a table in a frame of another site', async () => {
    await open(
      `<iframe style="width:700px;height:640px" src="${site.page(paged(45, links(45)), { origin: 'foreign' })}"></iframe>`,
    );
    if (tsaagan.cannotSee('crossOriginFrames')) expectFailure(await extract({ all: true }), 'not_found');
    else await expectWhole(tsaagan, whole(45));
  });

  test('a table in a frame', async () => {
    await open(
      `<h1>Statements</h1><iframe style="width:700px;height:600px" src="${site.page(paged(45, links(45)))}"></iframe>`,
    );
    await expectWhole(tsaagan, whole(45));
  });

  test('a limit, JSON by the name of the file, and a page with no table', async () => {
    await open(paged(70, links(70)));
    const path = `${tsaagan.file('limit', '')}.json`;
    expect(await tsaagan.call('extract', { all: true, limit: 25, path })).toMatchObject({
      ok: true,
      rows: 25,
      complete: false,
    });
    expect(JSON.parse(readFileSync(path, 'utf8')).at(-1)).toEqual({ Client: 'Client 20', City: 'Graz', Amount: 110 });
    await open('<p>Nothing here</p>');
    expectFailure(await extract({ path: `${path}.csv` }), 'not_found');
    expect(existsSync(`${path}.csv`)).toBe(false);
  });

  test('a long table with a stretch of hidden rows', async () => {
    await open(`${table(rowsOf(3500))}<style>tbody tr:nth-child(n+901):nth-child(-n+2300) { display: none }</style>`);
    await expectWhole(tsaagan, whole(3500).toSpliced(901, 1400));
  });
}

if (process.env.FULL) describe('further kinds', furtherKinds);
