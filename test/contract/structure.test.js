import { describe, expect, test } from 'vitest';
import { refOf } from '../support/index.js';
import { button, expectFailure, expectRefusal, refInRow, repeat, useContract } from './judge.js';

const { site, tsaagan, open, ref, snapshot } = useContract({ roundTrip: true });
const answers = `<script>addEventListener('click', () => document.body.append(' Done.'))</script>`;

/** The ids that a click with these arguments reaches, or the code of its refusal. */
async function clicked(html, args) {
  const page = await open(html + answers);
  const result = await tsaagan.call('click', { confirm: true, ...args });
  if (!result.ok) await expectRefusal(result, page, result.code);
  return result.ok ? (await page.clicks()).join() : result.code;
}

describe('`within`', () => {
  const edit = (id) => button(id, 'Edit');
  const person = (name, id) => `<div class="row"><span>${name}</span> <span>Member</span> ${id ? edit(id) : ''}</div>`;
  const team = (title, ...rows) => `<div class="team"><h3>${title}</h3>${rows.join('')}</div>`;
  const teams = team('Red', person('Ann', 'red-ann'), person('Bob')) + team('Blue', person('Ann', 'blue-ann'));

  test.for([
    [
      'a row with no such button',
      `<main><h2><b>Bob</b></h2><div>${person('Ann', 'ann')}${person('Bob')}</div></main>`,
      'Bob',
      'not_found',
    ],
    ['a row in a card', teams, 'Bob', 'not_found'],
    ['a name in two cards', teams, 'Ann', 'ambiguous_target'],
    ['a card and a row', teams, 'Blue | Ann', 'blue-ann'],
    ['a card', teams, 'Red', 'red-ann'],
    ['a longer name', `<table><tr><td>Ann<td><tr><td>Ann Lee<td>${edit('lee')}</table>`, 'Ann', 'not_found'],
    [
      'a part of a name',
      `<nav><a href="#">Ann</a></nav><ul><li>Ann Lee ${edit('lee')}<li>Bob ${edit('bob')}</ul>`,
      'Ann',
      'lee',
    ],
    [
      'a text that stands elsewhere too',
      `<main><table><tr><td>Mon<td><button>Shop</button><td>${edit('shop')}<tr><td>Tue<td><button>Fuel</button><td>${edit('fuel')}</table>
        <table><tr><td>Tue<td>Fuel</table><p>Latest: <b>Fuel</b></p></main>`,
      'Fuel',
      'fuel',
    ],
    [
      'a child with no button',
      `<ul><li>Docs ${edit('docs')}<ul><li>Plan</ul><li>Art ${edit('art')}</ul>`,
      'Plan',
      'not_found',
    ],
    ['a parent', `<ul><li>Docs ${edit('docs')}<ul><li>Plan ${edit('plan')}</ul></ul>`, 'Docs', 'docs'],
    [
      'a value',
      `<table><tr><td><input value="Ann"><td>${edit('ann')}<tr><td><input value="Bob"><td>${edit('bob')}</table>`,
      'Bob',
      'bob',
    ],
    [
      'a line with no wrapper',
      `<div>${['Ann', 'Bob', 'Cy'].map((name) => `${name} ${edit(name)}<br>`).join('')}</div>`,
      'Bob',
      'Bob',
    ],
    [
      'two rows to a record',
      `<table>${['Ann', 'Bob'].map((name) => `<tr><td>${name}<tr><td>${edit(name)}`).join('')}</table>`,
      'Bob',
      'Bob',
    ],
    [
      'a heading',
      `<h2>Billing</h2><p>${edit('billing')}<h2>Shipping</h2><div>${edit('shipping')}</div>`,
      'Billing',
      'billing',
    ],
    [
      'a heading with no button',
      `<h2>Billing</h2><p>None<h2>Shipping</h2><div>${edit('shipping')}</div>`,
      'Billing',
      'not_found',
    ],
    [
      'a pinned name',
      `<div role="grid">${[String, edit].map((cell) => `<div>${['Ann', 'Bob'].map((name, n) => `<div role="row" aria-rowindex="${n + 1}">${cell(name)}</div>`).join('')}</div>`).join('')}</div>`,
      'Bob',
      'Bob',
    ],
    ['a legend', `${edit('top')}<fieldset><legend>Billing</legend>${edit('billing')}</fieldset>`, 'Billing', 'billing'],
    ['a labelled region', `${edit('top')}<nav aria-label="Tools"><p>${edit('tools')}</nav>`, 'Tools', 'tools'],
    ['a dialog', `${edit('top')}<div role="dialog">${edit('in')}<h2>Draft</h2></div>`, 'Draft', 'in'],
    [
      'a panel beside a longer label',
      `${edit('top')}<div><div><h2><button>Visibility: Public</button></h2></div><div><h2>${button('date', 'Edit: Today')}</h2></div></div>`,
      'Visibility: Public',
      'not_found',
    ],
  ])('with %s', async ([, html, within, outcome]) => {
    expect(await clicked(html, { text: 'Edit', within })).toBe(outcome);
  });
});

describe('`nth` and `column`', () => {
  const stock = `<table><tr><th>Item<th><button>Price</button><th>Stock<th>Sold
    <tr><td rowspan="2">Lamp<td id="lamp">40<td>7<td>12<tr><td colspan="2" id="offer">Offer<td id="late">1
    <tr><td>Desk<td><input id="price" value="90"><td id="empty"><td>${button('sold', 'Reset')}</table>`;
  const cell = (text, id = '') => `<div id="${id}" style="width:80px">${text}</div>`;
  const plain = `<div><div style="display:flex">${cell('Item')}${cell('Stock')}</div>
    <div style="display:flex">${cell('Lamp')}${cell(7)}</div><div style="display:flex">${cell('Desk')}${cell('', 'empty')}</div></div>`;
  const pagers = `<p>${button('a', 'Next')}<p>Next week<div><template shadowrootmode="open">${button('b', 'Next')}</template></div>${button('c', 'Next')}`;

  test.for([
    [{ text: 'Next' }, 'ambiguous_target', pagers],
    [{ text: 'Next', nth: 3 }, 'c', pagers],
    [{ role: 'button', nth: 1 }, 'a', pagers],
    [{ text: 'Next', nth: 4 }, 'not_found', pagers],
    [{ within: 'Desk', column: 'Stock' }, 'empty', stock],
    [{ within: 'Desk', column: 'sold' }, 'sold', stock],
    [{ within: 'Offer', column: 'Sold' }, 'late', stock],
    [{ within: 'Desk', column: 'Stock', text: 'Reset' }, 'not_found', stock],
    [{ within: 'Desk', column: 'Colour' }, 'not_found', stock],
    [{ within: 'Desk', column: 'Stock' }, 'empty', plain],
  ])('%j gives %s', async ([args, outcome, html]) => {
    expect(await clicked(html, args)).toBe(outcome);
  });

  test('they name fields, and what is found or waited for', async () => {
    const page = await open(`${stock}<input id="one" aria-label="Tag"><input id="two" aria-label="Tag">`);
    const fields = [
      { within: 'Desk', column: 'Price', value: '95' },
      { label: 'Tag', nth: 2, value: 'oak' },
    ];
    await tsaagan.ok('fill_form', { fields });
    expect([await page.value('price'), await page.value('one'), await page.value('two')]).toEqual(['95', '', 'oak']);
    expect((await tsaagan.ok('find', { within: 'Lamp', column: 'Stock' })).matches).toMatchObject([{ name: '7' }]);
    await tsaagan.ok('wait_for', { text: '12', within: 'Lamp', column: 'Sold' });
    expectFailure(await tsaagan.call('wait_for', { text: '12', within: 'Desk', timeout: 300 }), 'timeout');
  });

  test('they are recorded, and replayed', async () => {
    const page =
      await open(`${pagers}${stock}<p draggable="true">Tag</p><p id="tag" draggable="true">Tag</p>${answers}<script>
      addEventListener('dragstart', ({ target }) => saw(target.id));
      addEventListener('dragover', (event) => event.preventDefault());
      addEventListener('drop', ({ target }) => { saw(target.id); document.body.append('Dropped') })</script>`);
    await tsaagan.ok('record_start', { name: 'cells' });
    await tsaagan.ok('click', { text: 'Next', nth: 3 });
    await tsaagan.ok('click', { within: 'Desk', column: 'Stock' });
    await tsaagan.ok('drag', { from: 'Tag', fromNth: 2, toWithin: 'Desk', toColumn: 'Stock' });
    const { path } = await tsaagan.ok('record_stop');
    await tsaagan.ok('reload');
    await tsaagan.ok('replay', { path });
    expect(await page.clicks()).toEqual(['c', 'empty', 'c', 'empty']);
    expect(await page.saw()).toEqual(['c', 'tag', 'empty', 'c', 'tag', 'empty']);
  });

  test('`nth` counts through a frame of another site', async () => {
    const inner = site.page(button('inner', 'Next') + answers, {
      origin: tsaagan.cannotSee('crossOriginFrames') ? 'main' : 'foreign',
    });
    const page = await open(`${button('a', 'Next')}<iframe src="${inner}"></iframe>${button('c', 'Next')}${answers}`);
    await inner.opened();
    for (const nth of [2, 3]) await tsaagan.ok('click', { text: 'Next', nth });
    expect([await inner.clicks(), await page.clicks()]).toEqual([['inner'], ['c']]);
  });

  test.for([{ column: 'Price' }, { text: 'Next', nth: 0 }, { ref: 'e1', nth: 2 }, { nth: 2 }])(
    '%j is bad usage',
    async (args) => {
      expectFailure(await tsaagan.call('click', args), 'bad_usage');
    },
  );
});

describe('names', () => {
  const picture = 'data:image/gif;base64,R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==';
  const day = (id, html) => `<div id="${id}" style="cursor:pointer">${html}</div>`;

  test.for([
    ['Star Insert', `<a id="it" href="#x"><img alt="Star" width="1" height="1" src="${picture}"> Insert</a>`, 'it'],
    ['Follow Ida', '<span id="who">Ida</span> <button id="it" aria-labelledby="it who">Follow</button>', 'it'],
    ['icon=trash', '<button id="b1" class="fa fa-trash" style="width:30px;height:30px"></button>', 'b1'],
    [
      'color=red',
      ['red', 'blue'].map((hue, n) => `<button id="b${n}" style="background:${hue};padding:15px"></button>`).join(''),
      'b0',
    ],
    ['3', day('march', '<div>3</div><div>$103</div>') + day('april', '<div>3</div>'), 'ambiguous_target'],
    ['New', `<span title="New" style="cursor:pointer"><button id="it" aria-label="New">+</button></span>`, 'it'],
    [
      'Size',
      '<input id="it" role="combobox" aria-label="Size"><ul role="listbox" aria-label="Size"><li role="option">S</ul>',
      'it',
    ],
  ])('text=%s', async ([text, html, outcome]) => {
    expect(await clicked(html, { text })).toBe(outcome);
  });

  test('a label that is only beside its field names it', async () => {
    const page =
      await open(`<div><label>Email</label><input id="email"></div><div><label>Town</label><input id="town"></div>
      <table><tr><td>Street<td><input id="street"></table>`);
    expect(await snapshot()).toContain('textbox "Town"');
    for (const label of ['Town', 'Street']) await tsaagan.ok('type', { label, text: label });
    expect(await Promise.all(['email', 'town', 'street'].map((id) => page.value(id)))).toEqual(['', 'Town', 'Street']);
  });

  test.for([
    [{ text: 'Save chnages' }, 'save'],
    [{ role: 'link', name: 'Save changes' }, 'save'],
    [{ text: 'Archive', within: 'Bob' }, 'bob'],
    [{ text: 'Archive', within: 'Anne' }, 'ann'],
  ])('a miss of %j names the nearest match first', async ([args, id]) => {
    const page = await open(`${button('save', 'Save changes')}<ul><li>Cy ${button('cy', 'Archive')}
      <li>Ann ${button('ann', 'Archive')}<li>Bob ${button('bob', 'Restore')}</ul>${answers}`);
    const miss = await tsaagan.call('click', args);
    await expectRefusal(miss, page, 'not_found');
    await tsaagan.ok('click', { ref: miss.candidates[0].ref, confirm: true });
    expect(await page.clicks()).toEqual([id]);
  });
});

describe('a ref to the same node', () => {
  const jobs = (...rows) =>
    `<table>${rows.map(([name, state], n) => `<tr><td id="name${n}">${name}<td id="state${n}">${state}<td>${button(`b${n}`, 'Open')}`).join('')}</table>`;
  const three = jobs(['Ann', 'Queued'], ['Bob', 'Running'], ['Cy', 'Run 7']);
  const card = (title, n) =>
    `<div class="card"><h2>${title}</h2><table><tr><td id="t${n}">Invoice ${n}</table><div>${button(`b${n}`, 'Open')}</div></div>`;

  test.for([
    ['the rows beside it change', card('Due', 0) + card('Bob', 1), 't0.append(1); t1.append(1)', true],
    ['its status changes', three, 'state1.textContent = "Done"', true],
    [
      'its row gets a badge',
      three,
      'state1.append(Object.assign(document.createElement("b"), { textContent: "New" }))',
      true,
    ],
    ['its neighbour leaves', three, 'name0.parentNode.remove()', true],
    [
      'a text near it changes',
      `<div>${button('b0', 'Open')}</div><p id="n">Bob</p><div>${button('b1', 'Open')}</div>`,
      'n.append(2)',
      true,
    ],
    ['the address is completed', three, 'history.replaceState(0, "", "?post_id=5")', true],
    ['the app moves on', three, 'history.pushState(0, "", "?post_id=5")', false],
    [
      'all rows show other records of the same names',
      three,
      'for (const cell of [state0, state1, state2]) cell.append(9)',
      false,
    ],
    ['its name moves to another column', three, 'name1.textContent = "Di"; state1.textContent = "Bob"', false],
  ])('when %s', async ([, html, change, holds]) => {
    const page = await open(html + answers);
    const second = refInRow(await snapshot(), 'Bob', '"Open"');
    await page.eval(change);
    const result = await tsaagan.call('click', { ref: second });
    expect([await page.clicks(), result.code]).toEqual(holds ? [['b1'], undefined] : [[], 'stale_ref']);
  });

  test('does not reach the next record that slid into the last row', async () => {
    const page = await open(jobs(['Ann', 'Run 6'], ['Bob', 'Run 7']));
    const last = refInRow(await snapshot(), 'Bob', '"Open"');
    await page.eval('state1.textContent = "Run 8"');
    await expectRefusal(await tsaagan.call('click', { ref: last }), page, 'stale_ref');
  });

  test('steps through the months of a dialog', async () => {
    const page = await open(
      `<div role="dialog"><h2 id="month">Month 1</h2>${button('next', 'Next month', 'onclick="month.append(1)"')}</div>`,
    );
    const next = await ref('Next month');
    for (const _ of [1, 2]) await tsaagan.ok('click', { ref: next });
    expect(await page.clicks()).toEqual(['next', 'next']);
  });

  test('follows a button that is drawn anew under the pointer', async () => {
    const page = await open(
      `${repeat(3, () => '<br>')}<div id="box"><button onmouseenter="box.innerHTML = '<button id=heir>Details</button>'">Details</button></div>${answers}`,
    );
    await tsaagan.ok('click', { ref: refOf(await snapshot(), 'Details') });
    expect(await page.clicks()).toEqual(['heir']);
  });
});

test.for([
  ['a cut row', `Invoice 7 | ${'Standard terms apply. '.repeat(5).slice(0, 99)}… #1x9k2z`],
  ['the pieces of one text, and a ticking time', 'Invoice | 7 | …'],
  ['a nested list', 'Invoice 7 | Lamp | Desk'],
])('a row that the first release stored, with %s, is found', async ([, within]) => {
  const row = (n) => `<li><b class="n">Invoice </b><p>${'Standard terms apply. '.repeat(9)}</p><time>3 days ago</time>
    <ul><li>Lamp<li>Desk</ul>${button(`b${n}`, 'Open')}</li>`;
  const html = `<ul>${repeat(9, row)}</ul><script>document.querySelectorAll('.n').forEach((b, n) => b.append(n))</script>`;
  expect(await clicked(html, { role: 'button', name: 'Open', within, exact: true })).toBe('b7');
});
