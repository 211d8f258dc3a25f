import { expect, test } from 'vitest';
import { PASSWORD, useDemonstrations } from './demonstration.js';

const { site, tsaagan, person, show } = useDemonstrations();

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
