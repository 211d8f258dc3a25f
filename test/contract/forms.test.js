import { describe, expect, test } from 'vitest';
import { expectFailure, expectRefusal, useContract } from './judge.js';

const { site, tsaagan, open } = useContract();

describe('select', () => {
  const list = (attributes = '') => `<select id="list" aria-label="Country" onchange="saw(this.value)" ${attributes}>
    <option value="">Choose<option value="gw">Guinea-Bissau<option value="gn">Guinea
    <optgroup label="Europe"><option value="42">Österreich<option value="kr">Korea, South</optgroup>
    <option value="xx" disabled>Atlantis</select>`;
  const select = (args) => tsaagan.call('select', { selector: '#list', ...args });

  test.for([
    [{ label: 'Guinea' }, 'gn'],
    [{ value: 'gw' }, 'gw'],
    [{ value: 42 }, '42'],
    [{ value: 'österreich' }, '42'],
    [{ label: 'Korea, South' }, 'kr'],
  ])('%j chooses %s, passing through no other option', async ([args, value]) => {
    const page = await open(list());
    expect(await select(args)).toMatchObject({ ok: true, verify: { effect: 'changed' } });
    expect([await page.value('list'), await page.saw()]).toEqual([value, [value]]);
  });

  test('several values replace the choice in a multiple list', async () => {
    const page = await open(`${list('multiple')}<script>list.value = 'gw'</script>`);
    expect(await select({ values: ['gn', 'Österreich'] })).toMatchObject({ ok: true });
    expect(await page.eval('[...list.selectedOptions].map((option) => option.value)')).toEqual(['gn', '42']);
  });

  test('a missing option is refused, listing those there are', async () => {
    const page = await open(list());
    const result = await select({ label: 'Narnia' });
    await expectRefusal(result, page, 'not_found');
    expect(JSON.stringify(result)).toContain('Guinea-Bissau');
  });

  test.for([
    [{ label: 'Atlantis' }, 'disabled'],
    [{ values: ['gn', 'gw'] }, 'bad_usage'],
  ])('%j is refused as %s', async ([args, code]) => {
    const page = await open(list());
    expectFailure(await select(args), code);
    expect([await page.value('list'), await page.saw()]).toEqual(['', []]);
  });

  test('an ARIA combobox that ignores the choice is a mismatch, though its old one has the same word', async () => {
    await open(`<div id="list" role="combobox" aria-label="Fruit" aria-controls="fruits" onclick="fruits.hidden = false">Pear juice</div>
      <ul id="fruits" role="listbox" hidden onclick="this.hidden = true"><li role="option">Pear juice<li role="option">Pear</ul>`);
    expectFailure(await select({ label: 'Pear' }), 'value_mismatch');
  });

  test('a choice that the page takes back is a mismatch', async () => {
    await open(`${list()}<script>list.onchange = () => { list.value = '' }</script>`);
    expectFailure(await select({ value: 'gn' }), 'value_mismatch');
  });

  test.for([{ label: 'Pear' }, { value: 'Pear' }])('%j in an ARIA combobox whose list is elsewhere', async (args) => {
    const page = await open(`<div id="list" role="combobox" tabindex="0" aria-label="Fruit" aria-controls="fruits"
      aria-expanded="false" onclick="this.ariaExpanded = 'true'; setTimeout(() => { fruits.hidden = false }, 100)">Choose</div>
      <ul role="listbox" aria-label="Decoy"><li role="option" onclick="saw('decoy')">Pear</ul>
      <ul id="fruits" role="listbox" hidden><li role="option">Pear juice<li role="option">Pear</ul>
      <script>fruits.onclick = ({ target }) => {
        saw(list.textContent = target.textContent); fruits.hidden = true; list.ariaExpanded = 'false' }</script>`);
    expect(await select(args)).toMatchObject({ ok: true });
    expect(await page.saw()).toEqual(['Pear']);
  });
});

describe('check', () => {
  test.for([
    ['a checkbox', '<label><input type="checkbox" id="box">Agree</label>', 'box.checked'],
    ['a hidden checkbox', '<input type="checkbox" id="box" hidden><label for="box">Agree</label>', 'box.checked'],
    [
      'an ARIA switch',
      `<div id="box" role="switch" aria-checked="false" onclick="this.ariaChecked = this.ariaChecked !== 'true'">Agree</div>`,
      'box.ariaChecked === "true"',
    ],
  ])('sets %s, and leaves it alone when it is right', async ([, html, state]) => {
    const page = await open(html);
    for (const checked of [true, true, false, false]) {
      await tsaagan.ok('check', { selector: '#box', checked });
      expect(await page.eval(state)).toBe(checked);
    }
    expect(await page.events('mousedown')).toHaveLength(2);
  });

  test('does not follow a link in the label', async () => {
    const page = await open(`<input type="checkbox" id="box" hidden>
      <label for="box">I accept <a href="#terms" onclick="saw('link')">the terms and conditions of this service</a></label>`);
    await tsaagan.ok('check', { selector: '#box' });
    expect([await page.eval('box.checked'), await page.saw()]).toEqual([true, []]);
  });

  test('chooses a radio button, and cannot clear one', async () => {
    const page = await open(`<label><input type="radio" name="size" checked>Small</label>
      <label><input type="radio" name="size" id="large">Large</label>`);
    await tsaagan.ok('check', { label: 'Large' });
    expectFailure(
      await tsaagan.call('check', { label: 'Large', checked: false }),
      'bad_usage',
      'value_mismatch',
      'not_editable',
    );
    expect(await page.eval('large.checked')).toBe(true);
  });

  test('a box that will not be ticked is a mismatch', async () => {
    await open('<label><input type="checkbox" onclick="return false">Agree</label>');
    expectFailure(await tsaagan.call('check', { label: 'Agree' }), 'value_mismatch');
  });

  test('a box that is drawn anew, still clear, is a mismatch', async () => {
    await open(`<p onchange="this.innerHTML += ''"><label><input type="checkbox">Agree</label></p>`);
    expectFailure(await tsaagan.call('check', { label: 'Agree' }), 'value_mismatch');
  });

  test('a button is not a box', async () => {
    const page = await open('<button>Agree</button>');
    await expectRefusal(await tsaagan.call('check', { text: 'Agree' }), page, 'not_editable', 'bad_usage');
  });
});

describe('fill_form', () => {
  const openForm = async () => {
    const done = site.page('Welcome aboard');
    const page = await open(`<form method="post" action="${done}"><label>Name <input name="name" value="old"></label>
      <label>Code <input name="code" maxlength="4"></label><label>Notes <textarea name="notes"></textarea></label>
      <label>Plan <select name="plan"><option>Free<option value="pro">Professional</select></label>
      <label>Start <input type="date" name="start"></label><label><input type="checkbox" name="news">News</label>
      <button>Join</button></form>`);
    const posted = () =>
      site.requests
        .filter(({ path }) => done.url.endsWith(path))
        .map(({ body }) => Object.fromEntries(new URLSearchParams(body)));
    return { page, posted };
  };

  test('fills each kind of field, and submits', async () => {
    const { posted } = await openForm();
    const fields = [
      { label: 'Name', value: 'Zoë & Co' },
      { selector: '[name=code]', text: '007' },
      { label: 'Plan', value: 'Professional' },
      { label: 'Start', value: '2027-05-01' },
      { role: 'checkbox', name: 'News', value: true },
      { label: 'Notes', value: 'one\ntwo' },
    ];
    const result = await tsaagan.ok('fill_form', { fields, submit: true, expectText: 'Welcome aboard' });
    expect(result.fields.map(({ ok }) => ok)).toEqual(fields.map(() => true));
    expect(posted()).toEqual([
      { name: 'Zoë & Co', code: '007', notes: 'one\r\ntwo', plan: 'pro', start: '2027-05-01', news: 'on' },
    ]);
  });

  test.for([
    [{ label: 'Code', value: '123456' }, 'value_mismatch'],
    [{ label: 'Nickname', value: 'x' }, 'not_found'],
  ])('does not submit after %j fails', async ([bad, code]) => {
    const { page, posted } = await openForm();
    const result = await tsaagan.call('fill_form', { fields: [{ label: 'Name', value: 'Ada' }, bad], submit: true });
    expectFailure(result, code);
    expect(result.fields[1]).toMatchObject({ ok: false, error: expect.any(String) });
    expect([await page.events('submit'), posted()]).toEqual([[], []]);
  });

  test('submits by the button of its own form, not the first on the page', async () => {
    const form = (id) =>
      `<form onsubmit="saw('${id}'); this.after('Done'); return false"><input id="${id}"><button>Go</button></form>`;
    const page = await open(form('search') + form('signup'));
    await tsaagan.ok('fill_form', { fields: [{ selector: '#signup', value: 'Ada' }], submit: true });
    expect(await page.saw()).toEqual(['signup']);
  });

  test('notices when a later field wipes an earlier one', async () => {
    await open(`<input id="city" aria-label="City"><input aria-label="Country" oninput="city.value = ''">`);
    const fields = [
      { label: 'City', value: 'Graz' },
      { label: 'Country', value: 'Austria' },
    ];
    expectFailure(await tsaagan.call('fill_form', { fields }), 'value_mismatch');
  });

  test("does not pass off a form that the browser's validation held back as submitted", async () => {
    const page = await open(
      '<form><input aria-label="Name"><input aria-label="Email" required><button>Join</button></form>',
    );
    const result = await tsaagan.call('fill_form', { fields: [{ label: 'Name', value: 'Ada' }], submit: true });
    expect(await page.events('submit')).toEqual([]);
    expect(result.warning ?? result.error, JSON.stringify(result)).toBeTruthy();
  });
});

describe('upload_file', () => {
  const receive = `<script>const receive = async (files) => {
    for (const file of [...files]) saw(file.name + ': ' + await file.text()); document.body.append('Received') }</script>`;
  const input = (attributes) => `<input type="file" id="picker" onchange="receive(this.files)" ${attributes}>`;

  test.for(
    Object.entries({
      'a file input': input('aria-label="Attach"'),
      'a label of a hidden input': `${input('hidden')}<label for="picker">Attach</label>`,
      'a button that opens a hidden input': `${input('hidden')}<button onclick="picker.click()">Attach</button>`,
      'a button that makes its own input': `<button onclick="const picker = document.createElement('input');
        picker.type = 'file'; picker.onchange = () => receive(picker.files); picker.click()">Attach</button>`,
      'a drop zone': `<div style="padding:50px" ondragover="return false"
        ondrop="event.preventDefault(); receive(event.dataTransfer.files)">Attach</div>`,
    }),
  )('through %s', async ([, html]) => {
    const page = await open(receive + html);
    await tsaagan.ok('upload_file', {
      text: 'Attach',
      path: tsaagan.file('résumé (1).txt', 'héllo'),
      expectText: 'Received',
    });
    expect(await page.saw()).toEqual(['résumé (1).txt: héllo']);
  });

  test('the button picks which of two hidden inputs gets the file', async () => {
    const page = await open(`${receive}<div><input type="file" id="wrong" hidden onchange="saw('wrong')">
      <button onclick="picker.click()">Attach</button></div><div>${input('hidden')}</div>`);
    await tsaagan.ok('upload_file', { text: 'Attach', path: tsaagan.file('a.txt', 'A'), expectText: 'Received' });
    expect(await page.saw()).toEqual(['a.txt: A']);
  });

  test('several files, where the input takes several', async () => {
    const path = [tsaagan.file('a.txt', 'A'), tsaagan.file('b.txt', 'B')].join();
    const single = await open(receive + input(''));
    expectFailure(await tsaagan.call('upload_file', { selector: '#picker', path }), 'bad_usage');
    expect(await single.events('change')).toEqual([]);
    const page = await open(receive + input('multiple'));
    await tsaagan.ok('upload_file', { selector: '#picker', path, expectText: 'Received' });
    expect(await page.saw()).toEqual(['a.txt: A', 'b.txt: B']);
  });

  test.for(['missing.txt', 'bin'])('%s is no file, and nothing is clicked', async (name) => {
    const page = await open(receive + input(''));
    expectFailure(
      await tsaagan.call('upload_file', { selector: '#picker', path: `${tsaagan.folder}/${name}` }),
      'file_error',
    );
    expect(await page.events()).toEqual([]);
  });

  test('an element that takes no files is not a success', async () => {
    await open('<p>Attach</p>');
    const result = await tsaagan.call('upload_file', { text: 'Attach', path: tsaagan.file('a.txt', 'A') });
    expectFailure(result, 'not_editable', 'not_found', 'missed');
  });
});
