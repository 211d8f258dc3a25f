import { describe, expect, test } from 'vitest';
import { refOf } from '../support/index.js';
import { button, repeat, useContract } from './judge.js';

const { site, tsaagan, open, snapshot } = useContract();
const changesOf = async (verb, args) => (await tsaagan.ok(verb, args)).verify.changes;
const click = (text) => changesOf('click', { text });
const bare = (lines) => lines.map((line) => line.replace(/ \[ref=e\d+\]/, ''));

describe('a reply', () => {
  test('leaves out what is drawn anew or uncovered, whose refs still work', async () => {
    const page = await open(`<div id="app"></div><script>
      const draw = (note) => app.innerHTML = '<button onclick="sheet.showModal()">Settings</button>'
        + Array.from({ length: 40 }, (_, n) => '<button id="s' + n + '">Section ' + n + '</button>').join('')
        + '<p>' + note + '</p><dialog id="sheet"><button onclick="draw(this.value)" value="Settings stored">Store</button></dialog>';
      draw('')</script>`);
    const ref = refOf(await snapshot(), 'Section 7');
    expect(bare(await click('Settings'))).toEqual(['+ dialog', '+ button "Store"']);
    expect(await click('Store')).toEqual(['+ text "Settings stored"', '- dialog']);
    await tsaagan.ok('click', { ref });
    expect((await page.clicks()).at(-1)).toBe('s7');
  });

  test('leads with a message, and keeps the last button of more than it can hold', async () => {
    await open(`<button onclick="more.hidden = false">Move to</button><div id="more" hidden>
      ${repeat(150, (n) => `<label><input type="checkbox"> Folder ${n}</label>`)}<button>Apply</button>
      <p role="alert">Two folders are locked</p></div>`);
    const changes = await click('Move to');
    expect(changes[0]).toBe('+ alert "Two folders are locked"');
    expect(bare(changes).slice(-2)).toEqual(['+ button "Apply"', '… and more: `find` it, or take a `snapshot`']);
  });

  test("has a dialog whole, with a button named like one of the page's", async () => {
    await open(`<button onclick="sheet.showModal()">Move to</button><button>Cancel</button><dialog id="sheet">
      ${repeat(60, (n) => `<label><input type="checkbox"> Folder ${n}</label>`)}<button>Cancel</button></dialog>`);
    const changes = bare(await click('Move to'));
    expect(changes.filter((line) => line.startsWith('+ checkbox'))).toHaveLength(60);
    expect(changes.at(-1)).toMatch(/^\+ button "Cancel"/);
  });

  test("after a navigation has the new content, and the site's menu as one line", async () => {
    const menu = (href) => `<nav>${repeat(60, (n) => `<a href="${href}">Topic ${n}</a> `)}</nav>`;
    const next = site.page(`${menu('/')}<h1>Tides</h1><p>High water is at noon.</p>${button('print', 'Print')}`);
    await open(`${menu(next.url)}<h1>Start</h1>`);
    await snapshot();
    const changes = await click('Topic 3');
    expect(bare(changes)).toEqual([
      '= 60 lines as on the last page, "Topic 0" to "Topic 59"',
      '+ heading "Tides"',
      '+ text "High water is at noon."',
      '+ button "Print"',
    ]);
    await tsaagan.ok('click', { ref: refOf(changes.join('\n'), 'Print') });
    expect(await next.clicks()).toEqual(['print']);
  });

  test.for([
    ['a new order', 'trees.append(...[...trees.children].reverse())', '~ list [reordered]: Elm | Cedar | Birch | Ash'],
    ['what a filter left', 'trees.innerHTML = "<li>Cedar"', '~ list [1 left]: Cedar'],
    ['a choice shown by style', 'this.className = "chip is-selected"', '~ button "Go" [selected]'],
    ['a selection', 'getSelection().selectAllChildren(trees.children[1])', '~ selection "Birch"'],
  ])('tells %s', async ([, script, line]) => {
    await open(`<button onclick='${script}'>Go</button><ul id="trees"><li>Ash<li>Birch<li>Cedar<li>Elm</ul>`);
    expect(bare(await click('Go'))).toContain(line);
  });

  test('has a table whole when a sort mixes new rows with known ones', async () => {
    await open(`<button onclick="draw([9, 2, 8, 1, 7, 6])">Sort</button><table id="orders"></table><script>
      const draw = (ids) => orders.innerHTML = ids.map((id) => '<tr><td>Order ' + id + '<td>open').join('');
      draw([1, 2, 3, 4, 5, 6])</script>`);
    const rows = (await click('Sort')).filter((line) => line.startsWith('+ row'));
    expect(rows.map((line) => /Order (\d)/.exec(line)[1]).join('')).toBe('928176');
  });

  test('names the row whose box was cleared in a list that redraws', async () => {
    await open(`<ul id="list"></ul><script>
      const done = { Ann: true, Bob: true, Cy: false };
      const draw = () => list.innerHTML = Object.keys(done).map((who) => '<li><input type="checkbox" aria-label="Done" '
        + (done[who] ? 'checked' : '') + ' id="' + who + '" onclick="done[id] = checked; draw()"> ' + who).join('');
      draw()</script>`);
    expect(bare(await changesOf('click', { selector: '#Ann' }))).toEqual(['~ checkbox "Done" (in "Ann")']);
  });

  test('keeps a message that came and went since the last one', async () => {
    const page = await open('<button onclick="this.after(1)">Go</button><div id="toast" role="alert"></div>');
    await click('Go');
    await page.eval('toast.textContent = "Could not save: quota"');
    await page.eval('toast.textContent = ""');
    expect((await tsaagan.ok('click', { text: 'Go' })).verify.late).toEqual(['+ alert "Could not save: quota" [gone]']);
    expect((await tsaagan.ok('click', { text: 'Go' })).verify.late).toBeUndefined();
  });

  test('waits for suggestions, and for a node that says it is open', async () => {
    await open(`<input role="combobox" aria-label="City" oninput="clearTimeout(this.timer);
        this.timer = setTimeout(() => found.innerHTML = '<li role=option>Oslo', 250)"><ul id="found"></ul>
      <button aria-expanded="false" onclick="ariaExpanded = true; setTimeout(() => this.after('Fjords'), 250)">Norway</button>`);
    expect(bare(await changesOf('type', { label: 'City', text: 'Os' }))).toContain('+ option "Oslo"');
    expect((await click('Norway')).join()).toContain('Fjords');
  });

  test('has the rows that a scroll brought into sight, and not those already read', async () => {
    await open(repeat(400, (n) => `<p style="height:40px;margin:0">Entry ${n}.</p>`));
    const changes = (await changesOf('scroll', { pixels: 8000 })).join('\n');
    expect(changes).toContain('Entry 205.');
    expect((await changesOf('scroll', { pixels: 120 })).join('\n')).not.toContain('Entry 205.');
  });

  test("to `back` is a success when it steps through a frame's history", async () => {
    const second = site.page('Second');
    const first = site.page(`<a href="${second.url}">Onward</a>`);
    const page = await open(`<iframe id="pane" src="${first.url}"></iframe>`);
    await tsaagan.ok('click', { text: 'Onward', expectText: 'Second' });
    expect((await changesOf('back')).join()).toContain('Onward');
    expect(await page.eval('pane.contentWindow.location.href')).toBe(first.url);
  });
});

describe('a snapshot', () => {
  const lines = async (args) => bare((await snapshot(args)).split('\n'));

  test('keeps cells under their columns', async () => {
    await open(`<table><tr><th>Item<th><button>Price</button><th>Stock<th>Sold<tr><td><a href="#l">Lamp</a><td>40<td>7<td>12
      <tr><td>Desk<td>90<td><td>3<tr><td colspan="2">Sum<td><i class="fa fa-check"></i><td>15</table>`);
    expect((await lines()).filter((line) => line.includes('- row'))).toEqual([
      '  - row: Item | Price | Stock | Sold',
      '  - row: Lamp | 40 | 7 | 12',
      '  - row: Desk | 90 | | 3',
      '  - row: Sum | | [icon=check] | 15',
    ]);
  });

  test('gives each row of a long list one line, and what sets it apart', async () => {
    const row = (
      n,
    ) => `<tr><td><input type="checkbox" aria-label="Pick" ${n === 4 ? 'checked' : ''}><td><a href="#">Order ${n}</a>
      <td>${button(`e${n}`, 'Edit')}${n === 6 ? '<button>Refund</button>' : ''}`;
    const page = await open(`<table>${repeat(10, row)}</table>`);
    const shown = await lines();
    expect(shown.filter((line) => line.includes('"Edit"'))).toHaveLength(1);
    expect(shown.join('\n')).toMatch(
      /Order 4\n +- checkbox "Pick" \[checked\]\n.*Order 5\n.*Order 6\n +- button "Refund"/,
    );
    expect(shown.at(-1)).toContain('within=');
    expect((await lines({ full: true })).filter((line) => line.includes('"Edit"'))).toHaveLength(10);
    await tsaagan.ok('click', { text: 'Edit', within: 'Order 8' });
    expect(await page.clicks()).toEqual(['e8']);
  });

  test('drops no word of a long clickable row, and joins a sentence', async () => {
    await open(`<div style="cursor:pointer">${repeat(14, (n) => `<div>\n  <span>label ${n}</span>\n </div>`)}<div>Overdue</div></div>
      <div style="display:flex">opened <time>today</time> by Ann</div>`);
    expect(await snapshot()).toContain('Overdue');
    expect(await snapshot()).toContain('text "opened today by Ann"');
  });

  test('says what a person sees of things with no name, and marks what nobody can see', async () => {
    const box = 'width:20px;height:20px';
    await open(`<button style="${box};background:#d00"></button><div style="${box};cursor:grab"></div>
      <div style="${box};cursor:col-resize"></div><div role="meter" aria-label="Disk" aria-valuenow="90" style="${box}"></div>
      <div role="treeitem" aria-expanded="false">Folder</div><a href="#" style="position:absolute;left:-999px">Trash</a>
      <img alt="Plan" usemap="#plan" style="${box}"><map name="plan"><area alt="Hall" href="#" coords="0,0,9,9"></map>`);
    expect(await lines()).toEqual([
      '- button [color=red #dd0000]',
      '- clickable [drag handle]',
      '- clickable [resize=col]',
      '- meter "Disk": 90',
      '- treeitem "Folder" [collapsed]',
      '- link "Trash" [offscreen]',
      '- img "Plan"',
      '  - link "Hall"',
    ]);
  });
});

test('a text that the page keeps drawing anew is no ticker, so its new words are told', async () => {
  const page =
    await open(`<p id="file">old.txt</p><button onclick="setTimeout(() => (words = 'kept.txt', draw())); this.remove()">Rename</button>
    <script>let words = 'old.txt', draws = 0; const draw = () => { file.textContent = words; draws++ }; setInterval(draw, 50)</script>`);
  await snapshot();
  const seen = await page.eval('draws');
  await expect.poll(() => page.eval('draws')).toBeGreaterThan(seen + 4);
  expect((await click('Rename')).join('\n')).toContain('kept.txt');
});

describe('a long page', () => {
  const fields = repeat(4, (n) => `<p><label>Field ${n} <input name="f${n}"></label></p>`);

  test('has its words and links joined, and says where rows are left out', async () => {
    await open('<p>Start</p>');
    const rows = repeat(80, (n) => `<tr><td>Item ${n}</td><td>in stock at the harbour</td></tr>`);
    const { url } = site.page(`<p>Opened by <a href="#ann">Ann</a> today</p><table>${rows}</table>${button('Export')}`);
    const changes = await changesOf('goto', { url });
    expect(changes).toContain('+ texts: Opened by | Ann [link] | today');
    const gap = changes.findIndex((line) => /^\+ … \d+ more row/.test(line));
    const shown = changes.filter((line) => line.includes('Item ')).length;
    expect(changes[gap - 1]).toContain('in stock');
    expect(shown + Number(/\d+/.exec(changes[gap]))).toBe(80);
  });

  test('that comes back after its form was sent is told by what differs', async () => {
    const saved = ({ query }) => ('f1' in query ? '<p role="status">Profile saved</p>' : '');
    await tsaagan.open(site.page((request) => `${saved(request)}<form>${fields}<button>Save</button></form>`));
    const changes = await click('Save');
    expect(changes.join('\n')).toContain('Profile saved');
    expect(changes.join('\n')).not.toContain('textbox');
  });

  test('does not let a placeholder pass for the value of a required field', async () => {
    await open('<input required placeholder="#c320f6">');
    expect(await snapshot()).toContain('"#c320f6" [required] [empty]');
  });

  test("keeps a cell's text that labels a box in another, and names a field by its column", async () => {
    await open(`<table><tr><th>Pick<th>Name<th>Length</tr>
      <tr><td><input type="checkbox" id="c"><td><label for="c">price</label><td><input id="f_0_3"></tr></table>`);
    expect(await snapshot()).toMatch(/row \[ref=e\d+\]: \| price/);
    expect(await snapshot()).toContain('textbox [column="Length"]');
  });
});
