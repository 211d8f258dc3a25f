import { describe, expect, test } from 'vitest';
import { expectFailure, useContract } from './judge.js';

const { tsaagan, open } = useContract();
const select = (args) => tsaagan.call('select', args);
const options = (...labels) => labels.map((label) => `<li role=option aria-selected=false>${label}`).join('');

describe('a <select>', () => {
  const countries = `<select id=list aria-label=Country onchange="saw([value, event.isTrusted])"><option>Chad<option>Chile
    <option>Guinea-Bissau<option disabled>Guam<option>Guinea<option>Guyana<option>★ Other</select>
    <script>addEventListener('keydown', ({ key }) => saw(key))</script>`;

  test('gets real input in native mode, of which the page hears only the choice', async () => {
    const page = await open(countries);
    const real = tsaagan.via.input === 'os';
    const wanted = ['Guyana', 'Guinea', 'Chile', 'Guinea-Bissau'];
    for (const value of wanted)
      expect(await select({ label: 'Country', value })).toMatchObject({
        ok: true,
        via: { input: real ? 'os' : 'script' },
      });
    expect(await page.saw()).toEqual(wanted.map((value) => [value, real]));
  });

  test('is set by script where no key leads to the option, and says so', async () => {
    const page = await open(countries);
    expect(await select({ label: 'Country', value: '★ Other' })).toMatchObject({ ok: true, via: { input: 'script' } });
    expect(await page.saw()).toEqual([['★ Other', false]]);
  });

  test('that a widget stands in for is worked through the widget', async () => {
    const page = await open(`<label for=real>Size</label><select id=real hidden><option>Small<option>Large</select>
      <div style="border: 1px solid; width: 200px; position: relative" onclick="menu.hidden = !menu.hidden"><span id=shown>Small</span>
      <ul id=menu hidden style="position: absolute; background: white" onclick="saw(real.value = shown.textContent = event.target.textContent)">
      <li>Small</li><li>Large</li></ul></div>`);
    expect(await select({ selector: '#real', value: 'Large' })).toMatchObject({ ok: true, verify: { value: 'Large' } });
    expect(await page.saw()).toEqual(['Large']);
  });
});

describe('values= leaves exactly those in a list box', () => {
  const chosen = `[...list.querySelectorAll('[aria-selected=true]')].map((option) => option.textContent)`;

  test.for([
    ['whose options toggle', 'option.ariaSelected = option.ariaSelected !== "true"'],
    [
      'that adds only with the shortcut key',
      'for (const each of list.children) if (each === option || !(event.ctrlKey || event.metaKey)) each.ariaSelected = each === option',
    ],
  ])('%s', async ([, script]) => {
    const page =
      await open(`<ul id=list role=listbox aria-label=Toppings aria-multiselectable=true>${options('Ham', 'Olive', 'Caper')}</ul>
      <script>list.children[0].ariaSelected = true; list.onclick = (event) => { const option = event.target; ${script} }</script>`);
    for (const values of [['Olive'], ['Ham', 'Caper']]) {
      expect(await select({ label: 'Toppings', values })).toMatchObject({
        ok: true,
        verify: { value: values.join(', ') },
      });
      expect(await page.eval(chosen)).toEqual(values);
    }
  });
});

test('a chip is read as the choice, though the field is left empty', async () => {
  const page =
    await open(`<div><input id=box role=combobox aria-label=Labels aria-controls=menu onclick="menu.hidden = false"
    onkeydown="if (event.key === 'Escape') menu.hidden = true"><span id=chips></span>
    <ul id=menu role=listbox hidden onclick="saw(event.target.textContent); box.focus();
      chips.innerHTML += '<a>' + event.target.textContent + ' <button aria-label=Remove>x</button></a>'">${options('Default (bug, duplicate)', 'Node')}</ul></div>`);
  await tsaagan.ok('select', { label: 'Labels', value: 'Default (bug, duplicate)' });
  expect((await tsaagan.ok('select', { label: 'Labels', value: 'Node' })).verify.value).toBe(
    'Default (bug, duplicate), Node',
  );
  expect([await page.saw(), await page.eval('menu.hidden')]).toEqual([['Default (bug, duplicate)', 'Node'], true]);
});

describe('a list with no ARIA', () => {
  const dropdown = `<p><a href=#pear onclick="saw('link')">Pear</a></p><div id=box style="cursor: pointer; width: 200px" onclick="toggle()">Choose</div>
    <script>function toggle() {
      if (window.menu) return menu.remove();
      document.body.insertAdjacentHTML('beforeend', '<div id=menu style="position: absolute; z-index: 1; background: white; width: 200px">' +
        '<div>🍐 <span>Pear</span></div><div>🍐 <span>Pear juice</span></div></div>');
      menu.onclick = ({ target }) => { saw(box.textContent = target.closest('div').lastChild.textContent); toggle() };
    }</script>`;

  test.for(['closed', 'open'])('that is %s is chosen from, and a link of that name is not', async (state) => {
    const page = await open(dropdown);
    if (state === 'open') await tsaagan.ok('click', { text: 'Choose' });
    expect(await select({ text: 'Choose', value: 'Pear' })).toMatchObject({ ok: true, verify: { value: 'Pear' } });
    expect([await page.saw(), await page.eval('typeof menu')]).toEqual([['Pear'], 'undefined']);
  });

  test('says what it offers, and is closed again', async () => {
    const page = await open(dropdown);
    const result = await select({ text: 'Choose', value: 'Plum' });
    expectFailure(result, 'not_found');
    expect([result.hint, await page.saw(), await page.eval('typeof menu')]).toEqual([
      expect.stringContaining('Pear juice'),
      [],
      'undefined',
    ]);
  });
});

test.for([
  ['scrolls', 'auto', 'list.onscroll = () => draw(list.scrollTop, 0)'],
  [
    'only the wheel moves',
    'clip',
    'let y = 0; list.onwheel = (e) => { e.preventDefault(); y = Math.max(0, Math.min(1600, y + e.deltaY)); draw(y, y) }',
  ],
])('a virtual list that %s is searched to its end', async ([, overflow, script]) => {
  const page =
    await open(`<div id=box role=combobox aria-label=Depot aria-controls=list onclick="list.hidden = !list.hidden">Choose</div>
    <div id=list role=listbox hidden style="height: 200px; width: 200px; overflow: ${overflow}; position: relative"
      onclick="saw(box.textContent = event.target.textContent); hidden = true"><div id=rows style="height: 1800px"></div></div>
    <script>const draw = (y, shift) => { rows.innerHTML = Array.from({ length: 8 }, (_, i) => Math.floor(y / 30) + i).filter((n) => n < 60)
      .map((n) => '<div role=option style="position: absolute; height: 30px; width: 100%; top: ' + (n * 30 - shift) + 'px">Depot ' + (n + 1) + '</div>').join('') };
      draw(0, 0); ${script}</script>`);
  expect(await select({ label: 'Depot', value: 'Depot 58' })).toMatchObject({ ok: true });
  expect(await page.saw()).toEqual(['Depot 58']);
});

test("an input's suggestions are chosen by value or by label, and no other text goes in", async () => {
  const page = await open(`<input id=port list=ports aria-label=Port value=Old onchange="saw(value)">
    <datalist id=ports><option value=Oslo><option value=RTM label=Rotterdam></datalist>
    <p><button onclick="saw('next')">Next</button>`);
  for (const value of ['oslo', 'Rotterdam']) await tsaagan.ok('select', { label: 'Port', value });
  expect(await select({ label: 'Port', value: 'Riga' })).toMatchObject({
    code: 'not_found',
    hint: expect.stringContaining('Oslo'),
  });
  await tsaagan.ok('click', { text: 'Next' });
  expect(await page.saw()).toEqual(['Oslo', 'RTM', 'next']);
});

test('chips with no cross come off, and a longer one is not taken for the choice', async () => {
  const page = await open(`<style>#chips b{background:silver;display:inline-block}</style>
    <div style="border: 1px solid" onclick="box.focus()"><span id=chips><b>Fig</b> <b>Pear juice</b></span>
    <input id=box role=combobox aria-label=Fruit aria-controls=menu onclick="menu.hidden = false"
      onkeydown="menu.hidden = true; if (event.key === 'Backspace') chips.lastElementChild.remove()"></div>
    <ul id=menu role=listbox hidden onclick="box.focus(); hidden = true; chips.innerHTML += ' <b>' + event.target.textContent + '</b>'">${options('Pear')}</ul>`);
  expect(await select({ label: 'Fruit', values: ['Fig', 'Pear'] })).toMatchObject({ ok: true });
  expect(await page.eval('[...chips.children].map((chip) => chip.textContent)')).toEqual(['Fig', 'Pear']);
});

test('a list that does not say that it takes several is known by its ticks', async () => {
  const page =
    await open(`<div><div role=combobox aria-controls=menu style="width: 200px" onclick="menu.hidden = !menu.hidden">
    <a style="display: flex; justify-content: space-between"><b>Labels</b><svg width=16 height=16></svg></a></div>
    <div id=menu role=listbox hidden onclick="event.target.classList.toggle('checked'); draw()">
      <div class=selected>Clear</div><div class=checked>bug</div><div>docs</div></div><div id=held></div></div>
    <script>const draw = () => { held.innerHTML = [...menu.querySelectorAll('.checked')].map((each) => '<p>' + each.textContent).join('') }; draw()</script>`);
  for (const _ of ['to change it', 'when it is right']) {
    expect(await select({ text: 'Labels', values: ['docs'] })).toMatchObject({ ok: true, verify: { value: 'docs' } });
    expect(await page.eval('held.textContent')).toBe('docs');
  }
});

test("a form's button is not pressed in search of a list", async () => {
  const page = await open('<form onsubmit="saw(1); return false"><button>Country</button></form>');
  expectFailure(await select({ text: 'Country', value: 'Chad' }), 'not_editable');
  expect(await page.events()).toEqual([]);
});

describe('check', () => {
  test.for([
    [
      '<div id=box role=checkbox aria-checked=mixed onclick="ariaChecked = ariaChecked !== \'true\'">All</div>',
      'box.ariaChecked',
    ],
    [
      '<label><input id=box type=checkbox>All</label><script>box.indeterminate = true</script>',
      'String(box.checked || box.indeterminate)',
    ],
  ])('clears a mixed box: %#', async ([html, state]) => {
    const page = await open(html);
    await tsaagan.ok('check', { text: 'All', checked: false });
    expect(await page.eval(state)).toBe('false');
  });

  test('goes to mixed where clicks lead there, and fails where they do not', async () => {
    const page = await open(`<div id=box role=checkbox aria-checked=false
      onclick="ariaChecked = { false: 'true', true: 'mixed', mixed: 'false' }[ariaChecked]">All</div><label><input type=checkbox>Two</label>`);
    await tsaagan.ok('check', { text: 'All', checked: 'Mixed' });
    expect(await page.eval('box.ariaChecked')).toBe('mixed');
    expectFailure(await tsaagan.call('check', { text: 'Two', checked: 'mixed' }), 'value_mismatch');
  });
});

test('a list that is named by its label takes `nth` and `within`', async () => {
  const row = (name) =>
    `<tr><td>${name}<td><select id="${name}" aria-label="Size"><option>S<option>M<option>L</select>`;
  const page = await open(`<table>${['Ann', 'Bob', 'Cy'].map(row).join('')}</table>`);
  await tsaagan.ok('select', { label: 'Size', value: 'M', nth: 2 });
  await tsaagan.ok('select', { label: 'Size', value: 'L', within: 'Cy' });
  expect(await Promise.all(['Ann', 'Bob', 'Cy'].map((id) => page.value(id)))).toEqual(['S', 'M', 'L']);
});
