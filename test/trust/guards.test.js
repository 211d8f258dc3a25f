import { mkdirSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { useSite, useTsaagan } from '../support/index.js';
import { callAs } from './keyring.js';
import { drawn } from './pages/wall-pages.js';

const site = useSite();
const tsaagan = useTsaagan({ start: { confirm: undefined } });
const held = { code: 'needs_confirmation', verify: { actionTaken: false } };
const SHOP = `<form onsubmit="saw('paid'); this.append(1); return false"><button id=pay>Pay 20 €</button><input aria-label=Note></form>
  <button id=erase onclick="this.after(1)">Konto löschen <b>×</b></button> <button id=filter onclick="this.after(1)">Remove filter</button>`;

/** A session of its own on the same browser, which ends with the test. */
async function sessionWith(rules) {
  const session = 'ruled';
  await tsaagan.ok('start', { ...(await tsaagan.startArgs()), ...rules, session });
  onTestFinished(() => tsaagan.ok('stop', { session }));
  return (verb, args, face = 'cli') => callAs(face, tsaagan, verb, { ...args, session });
}

describe('a consequential action', () => {
  test('is flagged but not held in a fresh browser, except for a payment or the agent', async () => {
    const page = await tsaagan.open(site.page(SHOP));
    expect(await tsaagan.call('click', { text: 'Pay 20 €' })).toMatchObject(held);
    expect(await callAs('agent', tsaagan, 'click', { selector: '#erase' })).toMatchObject(held);
    expect(await tsaagan.ok('click', { selector: '#erase' })).toMatchObject({ consequential: true });
    expect(await page.clicks()).toEqual(['erase']);
  });

  test('is held through a wrapper, an image button and the clipboard', async () => {
    const page = await tsaagan.open(
      site.page(`<span id=wrapper><input type=button value=Delete onclick="saw('deleted')"></span>
        <form onsubmit="saw('paid'); return false"><input aria-label=Note><input type=image alt="Pay now"></form>`),
    );
    for (const [verb, args] of [
      ['click', { selector: '#wrapper' }],
      ['press', { label: 'Note', keys: 'Enter' }],
      ['press', { label: 'Note', keys: 'Control+V' }],
    ]) {
      expect(await callAs('agent', tsaagan, verb, args)).toMatchObject(held);
    }
    expect(await page.events()).toEqual([]);
  });

  test('is held by every route, until it is confirmed', async () => {
    const call = await sessionWith({ confirm: true });
    const page = site.page(SHOP);
    await call('goto', { url: page.url });
    const routes = [
      ['click', { selector: '#erase' }],
      ['click', { selector: '#erase b' }],
      ['drag', { fromSelector: '#erase', dx: 2 }],
      ['click_xy', { x: 20, y: 18 }],
      ['press', { keys: 'Enter', label: 'Note' }],
      ['press', { keys: 'Space', selector: '#pay' }],
      ['type', { label: 'Note', text: 'a', submit: true }],
      ['fill_form', { fields: [{ label: 'Note', value: 'a' }], submit: true }],
    ];
    for (const [verb, args] of routes) expect(await call(verb, args), verb).toMatchObject(held);
    expect(await page.events('mousedown', 'keydown')).toEqual([]);
    expect(await call('click', { text: 'Remove filter' })).not.toHaveProperty('consequential');
    expect(await call('type', { label: 'Note', text: 'a', submit: true, confirm: true })).toMatchObject({ ok: true });
    expect(await page.saw()).toEqual(['paid']);
  });

  test('is held at its dialog when the control has no telling name', async () => {
    const call = await sessionWith({ confirm: true });
    const page = site.page(`<button onclick="saw(confirm('Do you really want to delete this payee?'))">×</button>`);
    await call('goto', { url: page.url });
    await call('click', { role: 'button' });
    expect(await call('handle_dialog', { accept: true })).toMatchObject(held);
    expect(await call('handle_dialog', { accept: true, confirm: true })).toMatchObject({ ok: true });
    expect(await page.saw()).toEqual([true]);
  });

  test("is held at the OK of a page's own dialog, but not twice, and not when that asks nothing", async () => {
    const call = await sessionWith({ confirm: true });
    const ask = (text) => `onclick="asked.textContent = '${text}'; box.showModal()"`;
    const page = site.page(`<button id=icon ${ask('Delete this payee?')}>×</button>
      <button id=named ${ask('Delete this payee?')}>Delete</button> <button id=tip ${ask('You can delete payees here.')}>Tip</button>
      <dialog id=box><p id=asked></p><button onclick="saw(asked.textContent); box.close()">OK</button></dialog>`);
    await call('goto', { url: page.url });
    await call('click', { selector: '#icon' });
    expect(await call('click', { text: 'OK' })).toMatchObject(held);
    expect(await call('press', { keys: 'Enter' })).toMatchObject(held);
    expect(await page.saw()).toEqual([]);
    await call('click', { text: 'OK', confirm: true });
    for (const selector of ['#named', '#tip']) {
      await call('click', { selector, confirm: true });
      expect(await call('click', { text: 'OK' })).toMatchObject({ ok: true });
    }
    expect(await page.saw()).toHaveLength(3);
  });

  test('is held at its dialog though that was accepted in advance, unless the user confirmed that', async () => {
    const call = await sessionWith({ confirm: true });
    const page = site.page(`<button onclick="saw(confirm('Delete this payee?'))">×</button>`);
    await call('goto', { url: page.url });
    await call('handle_dialog', { accept: true, confirm: true }, 'mcp');
    expect((await call('click', { role: 'button' }, 'mcp')).warning).toContain('needs confirmation');
    expect(await call('handle_dialog', { accept: true }, 'mcp')).toMatchObject(held);
    await call('handle_dialog', { accept: false });
    await call('handle_dialog', { accept: true, confirm: true });
    await call('click', { role: 'button' });
    expect(await page.saw()).toEqual([false, true]);
  });

  test('is held when its label is only drawn', async () => {
    const call = await sessionWith({ confirm: true });
    const page = site.page(drawn('Delete account'));
    await call('goto', { url: page.url });
    expect(await call('click', { text: 'Delete account', timeout: 40_000 })).toMatchObject(held);
    expect(await call('press', { keys: 'a', text: 'Delete account', timeout: 40_000 })).toMatchObject(held);
    expect(await page.clicks()).toEqual([]);
  });

  test("takes a model's confirm=true only for what was just held, and only once", async () => {
    const call = await sessionWith({ confirm: true });
    const page = site.page(SHOP);
    await call('goto', { url: page.url });
    const outcomes = [];
    for (const id of ['pay', 'erase', 'erase', 'erase'])
      outcomes.push((await call('click', { selector: `#${id}`, confirm: true }, 'mcp')).ok);
    expect([outcomes, await page.clicks()]).toEqual([[false, false, true, false], ['erase']]);
    expect(await call('start', { confirm: false }, 'mcp')).toMatchObject({ code: 'not_allowed' });
  });
});

test('an upload from a folder of keys is held, through a link too', async () => {
  const key = join(tsaagan.env.HOME, '.ssh', 'work');
  mkdirSync(join(key, '..'));
  writeFileSync(key, 'not a real key');
  symlinkSync(key, join(tsaagan.folder, 'photo.png'));
  const page = await tsaagan.open(site.page('<input type=file id=file>'));
  for (const path of [key, join(tsaagan.folder, 'photo.png'), join(tsaagan.home, 'audit.jsonl')]) {
    expect(await tsaagan.call('upload_file', { path })).toMatchObject(held);
  }
  expect(await page.value('file')).toBe('');
  await tsaagan.ok('upload_file', { path: key, confirm: true });
  expect(await page.value('file')).toContain('work');
});

test('file: addresses open only once they are switched on', async () => {
  const url = `file://${tsaagan.file('note.html', '<h1>Local note</h1>')}`;
  expect(await tsaagan.call('goto', { url })).toMatchObject({ code: 'not_allowed' });
  const call = await sessionWith({ files: true });
  expect(await call('goto', { url, expectText: 'Local note' })).toMatchObject({ ok: true });
});

test('pace spaces the actions of all sessions, and a long Retry-After is rate_limited', async () => {
  const other = await sessionWith({});
  const arrivals = [];
  const page = site.page(() => `<button onclick="fetch('/busy')">Load ${arrivals.push(Date.now())}</button>`, {
    origin: 'sibling',
  });
  site.route('/busy', (_, response) => response.writeHead(429, { 'retry-after': '120' }).end());
  await tsaagan.ok('pace', { set: 'slow', domain: site.origins.sibling });
  await tsaagan.open(page);
  expect(await other('goto', { url: page.url })).toMatchObject({ pace: 'slow', waitedMs: expect.any(Number) });
  expect(arrivals[1] - arrivals[0]).toBeGreaterThanOrEqual(595);
  await tsaagan.ok('click', { role: 'button' });
  const refused = await other('reload');
  expect([refused.code, refused.retryAfterMs > 60_000, arrivals.length]).toEqual(['rate_limited', true, 2]);
});

test('human pace types key by key', async () => {
  const call = await sessionWith({ pace: 'human' });
  const page = site.page('<input aria-label=Note onkeydown="saw(event.timeStamp)">');
  await call('goto', { url: page.url });
  expect(await call('type', { label: 'Note', text: 'abcdefgh' })).toMatchObject({ ok: true, pace: 'human' });
  const times = await page.saw();
  expect([times.length, times.at(-1) - times[0] > 300]).toEqual([8, true]);
});

describe('a fresh browser holds consequential actions on a site', () => {
  /** The same server under a name that is a site of its own. */
  const on = (name, page) => Object.assign(new URL(page.url), { hostname: `${name}.localhost` }).href;
  const erase = () => tsaagan.call('click', { selector: '#erase' });

  test('that a typed password led to, but not on the next one that is opened', async () => {
    const shop = site.page(SHOP);
    const form = site.page(`<form action="${on('shop', shop)}" method=post><input type=password id=pass></form>`);
    await tsaagan.ok('goto', { url: on('id', form) });
    await tsaagan.ok('type', { selector: '#pass', text: 'typed-by-hand-1', submit: true, expectText: 'Remove filter' });
    await tsaagan.ok('goto', { url: on('other', shop) });
    expect(await erase()).toMatchObject({ ok: true });
    for (const name of ['id', 'shop']) {
      await tsaagan.ok('goto', { url: on(name, shop) });
      expect(await erase()).toMatchObject(held);
    }
  });

  test('of a profile that the person made', async () => {
    const userdata = join(tsaagan.folder, 'theirs');
    mkdirSync(userdata);
    writeFileSync(join(userdata, 'Local State'), '{}');
    const call = await sessionWith({ userdata });
    await call('goto', { url: on('new', site.page(SHOP)) });
    expect(await call('click', { selector: '#erase' })).toMatchObject(held);
  });

  test('whose cookies were given to it, and gives no consent there either', async () => {
    await tsaagan.ok('goto', { url: on('given', site.page(SHOP)) });
    await tsaagan.ok('cookies', { set: 'sid=1' });
    expect(await erase()).toMatchObject(held);
    const banner = site.page(
      '<div role=dialog>We use cookies. <button id=yes onclick="parentNode.remove()">Accept all</button></div>',
    );
    await tsaagan.ok('goto', { url: on('given', banner) });
    expect([(await tsaagan.ok('dismiss_overlays')).dismissed, await banner.clicks()]).toEqual([[], []]);
    expect([(await tsaagan.ok('dismiss_overlays', { accept: true })).dismissed, await banner.clicks()]).toEqual([
      ['Accept all'],
      ['yes'],
    ]);
  });
});

test('the audit log outlives the daemon, is rotated, and holds no typed text', async () => {
  await tsaagan.open(site.page(SHOP));
  await tsaagan.ok('type', { label: 'Note', text: 'private words' });
  await tsaagan.call('type', { label: 'Missing', text: 'private words' });
  await tsaagan.run('stop');
  writeFileSync(join(tsaagan.home, 'audit.jsonl'), `${' '.repeat(5_000_000)}\n`, { flag: 'a' });
  await tsaagan.run('pace', { domain: 'a.example' });
  const { entries } = await tsaagan.run('audit', { n: 4 });
  expect(entries.map(({ verb, code }) => code ?? verb)).toEqual(['type', 'not_found', 'stop', 'pace']);
  expect(JSON.stringify(entries)).not.toContain('private');
  expect(statSync(join(tsaagan.home, 'audit.jsonl')).size).toBeLessThan(1000);
});
