import { expect, test } from 'vitest';
import { until } from '../support/index.js';
import { useDemonstrations } from './demonstration.js';

const { site, tsaagan, person, show } = useDemonstrations();

test('a hover menu, a menu opened by mistake, a wrong link, a native list, a shortcut and Enter', async () => {
  const wrong = site.page('<h1>Wrong</h1>');
  const found =
    site.page(`<h1>Search</h1><select aria-label=Size onchange="saw(value)"><option>S<option>M<option>L</select>
      <form onsubmit="saw(q.value); this.after('Results'); return false"><input id=q aria-label=Query></form>
      <script>onkeydown = (e) => { if (e.ctrlKey && e.key === 's') { e.preventDefault(); saw('saved'); document.body.append('Saved') } }</script>`);
  const page =
    site.page(`<style>li ul { display:none; position:absolute; margin:0 } li:hover ul { display:block }</style>
      <button aria-expanded=false onclick="help.hidden = !help.hidden; ariaExpanded = !help.hidden">Help</button>
      <span id=help hidden><button>About</button></span> <a href="${wrong}">Archive</a>
      <ul><li><a href="#">Tools</a><ul><li><a href="${found}">Finder</a></ul></ul>`);
  const shown = await show(page, async () => {
    await person.click('Help');
    await person.click('Help');
    await person.click('Archive');
    await person.see('Wrong');
    await person.press('alt+Left');
    await person.point('Tools');
    await person.click('Finder');
    await person.click({ label: 'Size' });
    await person.press('Down', 'Return');
    await person.click({ label: 'Query' });
    await person.type('cats\n');
    await person.press('ctrl+s');
  });
  expect(shown.steps).toEqual([
    'goto',
    'hover Tools',
    'click Finder',
    'select Size {{size}}',
    'type Query {{query}} submit',
    'press Mod+s',
  ]);
  await tsaagan.ok('replay', { path: shown.path, var: { size: 'L', query: 'dogs' } });
  expect(await found.saw()).toEqual(['M', 'cats', 'saved', 'L', 'dogs', 'saved']);
});

test('a shadow root, frames, a drag, a download and a new tab', async () => {
  const other = site.page('<h1>Other</h1><button onclick="saw(1); this.after(\'Done\')">Finish here</button>');
  const inner = site.page('<input aria-label=Inner onchange="saw(value)">');
  const foreign = site.page(
    '<button style="width:200px;height:60px" onclick="saw(1); this.after(\'Paid\')">Far</button>',
    { origin: 'foreign' },
  );
  const page =
    site.page(`<p id=host></p><iframe src="${inner}" height=60></iframe><iframe id=far title=Pay src="${foreign}" height=90></iframe>
      <script>host.attachShadow({ mode: 'open' }).innerHTML = '<label><input type=checkbox onchange="saw(checked)"> Deep</label>'</script>
      <ul ondragstart="moved = event.target" ondragover="return false" ondrop="event.target.after(moved); saw(textContent)"
        ><li draggable=true>One<li draggable=true>Two<li draggable=true>Three</ul>
      <a href="/download?name=a.txt">Export</a> <a href="${other}" target=_blank>More</a>`);
  const shown = await show(page, async () => {
    await person.click({ label: 'Inner' });
    await person.type('hi');
    await person.click('Deep');
    await person.click({ selector: '#far', at: { x: 60, y: 40 } });
    await person.drag({ text: 'One', at: { x: 15, y: 8 } }, { text: 'Three', at: { x: 15, y: 12 } });
    await person.click('Export');
    await person.click('More');
    await person.click('Finish here');
  });
  const isBlind = tsaagan.cannotSee('crossOriginFrames');
  expect(shown.steps).toEqual([
    'goto',
    'type Inner {{inner}}',
    'check Deep true',
    isBlind ? 'manual' : 'click Far',
    'drag One Three',
    'click Export',
    'click More',
    'switch_tab',
    'click Finish here',
  ]);
  expect(shown.record.steps.slice(5, 7).map((step) => step.expect)).toMatchObject([{ downloads: 1 }, { newTabs: 1 }]);
  await tsaagan.ok('close_tab');
  if (isBlind) expect(await tsaagan.call('replay', { path: shown.path })).toMatchObject({ failedStep: 4 });
  await tsaagan.ok('replay', { path: shown.path, from: isBlind ? 5 : 1 });
  expect((await page.saw()).filter((seen) => seen !== true).map((order) => order.trim())).toEqual(
    Array(2).fill('TwoThreeOne'),
  );
  expect(await other.saw()).toEqual([1, 1]);
  await tsaagan.ok('close_tab');
});

test('a dialog, and an address that the person types', async () => {
  const last = site.page('<button onclick="saw(1); this.after(\'Sent\')">Send</button>');
  const page = site.page(
    `<button onclick="const name = prompt('New name'); saw(name); this.after('Now ' + name)">Rename</button>`,
  );
  const shown = await show(page, async () => {
    await person.click('Rename');
    // A dialog takes no keys for its first half second.
    await person.xdotool('sleep', 1);
    await person.type('kept\n');
    await person.see('Now kept');
    await person.press('ctrl+l');
    await person.type(`${last}\n`);
    await person.click('Send');
  });
  const isBlind = tsaagan.cannotSee('dialogs');
  const answer = isBlind ? 'manual' : 'handle_dialog {{new_name}} true';
  expect(shown.steps).toEqual(['goto', 'click Rename', answer, 'goto', 'click Send']);
  if (isBlind) return;
  await tsaagan.ok('replay', { path: shown.path, var: { new_name: 'other' } });
  expect([await page.saw(), await last.saw()]).toEqual([
    ['kept', 'other'],
    [1, 1],
  ]);
});

test('a file that the person chooses becomes a variable', async () => {
  const page = site.page(`<input id=file type=file hidden onchange="saw(files[0].name); this.after('Attached')">
      <button onclick="file.click()">Attach</button>`);
  const shown = await show(page, async () => {
    const browser = await person.xdotool('getwindowfocus');
    await person.click('Attach');
    await until(
      'the file chooser',
      async () => (await person.xdotool('getwindowfocus').catch(() => browser)) !== browser,
    );
    await person.xdotool('sleep', 1, 'key', 'ctrl+l');
    await person.type(tsaagan.file('first.txt', 'a'));
    await person.xdotool('sleep', 1, 'key', 'alt+o');
    await person.see('Attached');
  });
  expect(shown.steps).toEqual(['goto', 'upload_file Attach']);
  await tsaagan.ok('replay', { path: shown.path, var: { file: tsaagan.file('second.txt', 'b') } });
  expect(await page.saw()).toEqual(['first.txt', 'second.txt']);
});

test('input that the page keeps from the recorder is named', async () => {
  const page = site.page(`<button onclick="this.after('Done')">Go</button>
      <script>addEventListener('pointerdown', (event) => event.stopImmediatePropagation(), true)</script>`);
  const shown = await show(page, async () => {
    await person.click('Go');
    await person.see('Done');
  });
  expect(shown.steps).toEqual(['goto', 'manual']);
});

test('a form that was refused, a wrong radio button, a wrong row and a long list', async () => {
  const page =
    site.page(`<div role=grid onclick="for (const row of children) row.ariaSelected = row.contains(event.target)">
      <div role=row><span role=gridcell>Ada</span></div><div role=row><span role=gridcell>Bo</span></div></div>
    <form onsubmit="saw([mail.value, size.value, document.querySelector('[aria-selected=true]').innerText]); this.after('Sent'); return false">
      <label>Mail <input name=mail type=email></label>
      ${['Small', 'Medium', 'Large'].map((size) => `<label><input type=radio name=size value=${size}>${size}</label>`).join('')}
      <button>Send</button></form>
    <div id=list style="height:150px;overflow:auto" onscroll="if (scrollTop > 100 && !window.more) insertAdjacentHTML('beforeend',
      '<button id=more onclick=saw(2)>Older entry</button>')"><p style="height:260px">Newer entries</p></div>`);
  const shown = await show(page, async () => {
    for (const row of ['Ada', 'Bo']) await person.click({ text: row, at: { x: 8, y: 8 } });
    await person.click({ label: 'Mail' });
    await person.type('bo');
    for (const size of ['Small', 'Large']) await person.click(size);
    await person.click('Send');
    await person.type('@example.test');
    await person.click('Send');
    await person.point({ selector: '#list' });
    for (let turn = 0; turn < 2; turn++) await person.xdotool('click', '--repeat', 3, 5, 'sleep', 0.5);
    await person.click('Older entry');
  });
  expect(shown.steps).toEqual([
    'goto',
    'click Bo',
    'type Mail {{mail}}',
    'check {{size}} true',
    'click Send',
    'scroll',
    'click Older entry',
  ]);
  await tsaagan.ok('replay', { path: shown.path, var: { mail: 'cy@example.test', size: 'Medium' } });
  expect(await page.saw()).toEqual([['bo@example.test', 'Large', 'Bo'], 2, ['cy@example.test', 'Medium', 'Bo'], 2]);
});

test('a tab that the person opens is not watched, and Finish on the badge ends the watch', async () => {
  const own = site.page('<button onclick="saw(1)">Private</button>');
  const page = site.page(
    '<body style="height:95vh"><button onclick="this.after(1)">First</button> <button onclick="this.after(2)">Later</button>',
  );
  const shown = await show(page, async () => {
    await person.click('First');
    await person.press('ctrl+t');
    await until('the new tab', async () => /^New Tab/.test(await person.xdotool('getwindowfocus', 'getwindowname')));
    // The new tab takes the focus once more when it has loaded.
    await person.xdotool('sleep', 2, 'key', 'ctrl+l');
    await person.type(`${own}\n`);
    await own.opened();
    await person.xdotool('sleep', 0.5);
    await person.press('Tab', 'Return');
    await expect.poll(() => own.saw()).toEqual([1]);
    await person.press('ctrl+w');
    const { width, height } = await page.eval('({ width: innerWidth, height: innerHeight })');
    await person.click({ selector: 'html', at: { x: width - 55, y: height - 36 } });
    await until('the watch to end', async () => !(await tsaagan.ok('record_status')).watching);
    await person.click('Later');
  });
  expect(shown.steps).toEqual(['goto', 'click First']);
});
