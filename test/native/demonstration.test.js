import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { until, useSite, useTsaagan } from '../support/index.js';
import { Person, STEADY_WINDOW } from '../support/person.js';

const PASSWORD = 'correct-horse-41';
const site = useSite();
const tsaagan = useTsaagan({
  channel: process.env.SHOWN_IN,
  start: false,
  display: true,
  browserFlags: STEADY_WINDOW,
});
const person = new Person(tsaagan);
beforeAll(async () => {
  Object.assign(tsaagan.env, { TSG_USER: 'ada', TSG_PASS: PASSWORD, TSG_ORIGIN: site.origins.main });
  await tsaagan.start(tsaagan.channel === 'fresh' ? { headless: false } : {});
  await person.calibrate(await tsaagan.open(site.page('<body style="height:100vh">')));
});

/** Records what the person does on a page. `steps` has each step as one line. */
async function show(page, task) {
  await tsaagan.open(page);
  await tsaagan.ok('record_start', { watch: true });
  onTestFinished(() => tsaagan.call('record_stop'));
  await task();
  const stopped = await tsaagan.ok('record_stop');
  const text = readFileSync(stopped.path, 'utf8');
  const record = JSON.parse(text);
  if (process.env.PRINT_RECORDS) console.log(JSON.stringify(record.steps), record.variables);
  const steps = record.steps.map(({ action, args }) =>
    [
      action,
      args.name,
      args.from,
      args.to,
      args.text,
      args.value,
      args.keys,
      args.checked,
      args.accept,
      args.submit && 'submit',
    ]
      .filter((part) => part !== undefined)
      .join(' '),
  );
  return { ...stopped, text, record, steps };
}

const posted = (path) =>
  site.requests
    .filter((request) => request.path === path && request.method === 'POST')
    .map(({ body }) => Object.fromEntries(new URLSearchParams(body)));
const answerWith = (path, html) =>
  site.route(path, (_, response) => response.writeHead(200, { 'content-type': 'text/html' }).end(html));

const CITY_LIST = `<div id=city role=combobox tabindex=0 aria-label=City aria-controls=cities aria-expanded=false
    style="border:1px solid;width:160px" onclick="toggle()">Choose</div><input type=hidden name=city>
  <ul id=cities role=listbox hidden style="position:absolute;background:white;margin:0"
    onclick="city.textContent = document.forms[0].city.value = event.target.textContent; toggle()">
    <li role=option>Oslo<li role=option>Lima<li role=option>Pune</ul>
  <script>const toggle = () => { cities.hidden = !cities.hidden; city.ariaExpanded = !cities.hidden }</script>`;

test('a form that was filled in with slips gives one step for each field, and replays with other values', async () => {
  answerWith('/order', '<p role=status>Order placed</p>');
  const page = site.page(`<h1>New order</h1><p>Fill this in.</p><form method=post action=/order>
    <p><label>Name <input name=name></label> <label>Note <input name=note></label>
    <p><label><input type=checkbox name=gift> Gift</label> <label><input type=checkbox name=rush> Rush</label>
    ${CITY_LIST}<p style="margin-top:90px"><button>Place order</button></form>`);
  const shown = await show(page, async () => {
    await person.click({ label: 'Note' });
    await person.type('Ad');
    await person.press('BackSpace', 'BackSpace', 'shift+Tab');
    await person.type('Adq');
    await person.click('Fill this in.');
    for (const box of ['Rush', 'Gift', 'Rush']) await person.click(box);
    for (const city of ['Lima', 'Oslo']) {
      await person.click({ selector: '#city' });
      await person.click({ role: 'option', name: city });
    }
    await person.click({ label: 'Name' });
    await person.press('End', 'BackSpace', 'a');
    await person.click('Place order');
    await person.see('Order placed');
  });
  expect(shown.steps).toEqual([
    'goto',
    'type Name {{name}}',
    'check Gift true',
    'select City {{city}}',
    'click Place order',
  ]);
  expect(shown.record.variables).toEqual({ name: 'Ada', city: 'Oslo' });
  expect(shown.record.steps.at(-1).expect).toMatchObject({
    url: `${site.origins.main}/order`,
    shows: ['Order placed'],
  });
  await tsaagan.ok('replay', { path: shown.path, var: { name: 'Bo', city: 'Pune' } });
  expect(posted('/order')).toEqual([
    { name: 'Ada', note: '', gift: 'on', city: 'Oslo' },
    { name: 'Bo', note: '', gift: 'on', city: 'Pune' },
  ]);
});

test('a sign-in becomes `login`, and what a step cannot do stops the replay', async () => {
  answerWith(
    '/session',
    '<h1>Sketch</h1><canvas aria-label=Pad width=200 height=100></canvas><button>Sign out</button>',
  );
  const page =
    site.page(`<h1>Sign in</h1><form method=post action=/session><label>User <input name=user autofocus></label>
    <label>Password <input name=pass type=password></label><button>Sign in</button></form>`);
  const shown = await show(page, async () => {
    await person.click({ label: 'User' });
    await person.type(`ada\t${PASSWORD}\n`);
    await person.see('Sketch');
    await person.click({ selector: 'canvas' });
  });
  expect(shown.steps).toEqual(['goto', 'login', 'manual']);
  expect(shown.manual).toEqual([expect.stringContaining('canvas "Pad"')]);
  expect(shown.text).not.toContain(PASSWORD);
  expect(await tsaagan.call('replay', { path: shown.path })).toMatchObject({ code: 'needs_human', failedStep: 3 });
  expect(posted('/session')).toEqual(Array(2).fill({ user: 'ada', pass: PASSWORD }));
});

test('a page cannot add a step, and Tsaagan does not act meanwhile', async () => {
  const page =
    site.page(`<button id=pay>Pay</button><input id=to aria-label=To><input id=all type=checkbox aria-label=All>
    <select id=plan aria-label=Plan><option>Free<option>Gold</select><button onclick="this.after('Seen')">Look</button>`);
  const forge = () => {
    const gesture = { kind: 'click', id: 'x:1', revision: 1, at: Date.now(), subject: { durable: { name: 'Pay' } } };
    for (const type of ['pointerdown', 'pointerup', 'click'])
      pay.dispatchEvent(new PointerEvent(type, { bubbles: true, composed: true }));
    all.click();
    to.focus();
    to.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', bubbles: true }));
    document.execCommand('insertText', false, 'mallory');
    plan.selectedIndex = 1;
    plan.dispatchEvent(new Event('input', { bubbles: true }));
    sessionStorage['tsaagan:x'] = JSON.stringify([gesture]);
    window.__tsaaganPush?.(`gesture:${JSON.stringify(gesture)}`);
    for (const report of [
      { kind: 'pushed', text: `gesture:${JSON.stringify(gesture)}` },
      { kind: 'dialog', dialog: { type: 'confirm', message: 'Pay?' } },
      { kind: 'dialogClosed', answer: { accept: true } },
    ])
      dispatchEvent(new CustomEvent('tsaagan:report', { detail: JSON.stringify(report) }));
    history.pushState(null, '', '#paid');
    history.back();
  };
  const shown = await show(page, async () => {
    await page.eval(forge);
    await person.click('Look');
    await page.eval(forge);
    expect(await tsaagan.call('click', { text: 'Pay' })).toMatchObject({ code: 'not_allowed' });
    await page.eval(() => void setTimeout(() => location.replace('/reply?body=Elsewhere')));
    await person.see('Elsewhere');
  });
  expect(shown.steps).toEqual(['goto', 'click Look']);
});

describe.runIf(process.env.FULL)('further kinds of input', () => {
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
});
