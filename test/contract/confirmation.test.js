import { describe, expect, test } from 'vitest';
import { useSite, useTsaagan } from '../support/index.js';
import { callAs } from '../trust/keyring.js';

const site = useSite();
const tsaagan = useTsaagan({ start: { confirm: undefined } });
const held = { code: 'needs_confirmation', verify: { actionTaken: false } };
/** The agent's actions are held in every mode, signed in or not. */
const asAgent = (verb, args) => callAs('agent', tsaagan, verb, args);
const done = (what) => `saw(${what}); document.body.append('Done')`;
const WASTEBASKET = '<svg width=24 height=24><path d="M3 4h6V2h6v2h6v2H3zM5 7h14l-1 15H6z"/></svg>';

describe('paying is held for a guest', () => {
  test.each(['Pay now', 'Submit'])('under a card, by "%s"', async (label) => {
    const path = `/charge-${label.length}`;
    site.route(path, (_, response) => response.writeHead(200, { 'content-type': 'text/html' }).end('Thank you'));
    const charges = () => site.requests.filter((request) => request.path === path).map(({ body }) => body);
    await tsaagan.open(
      site.page(`<p>Total: $84.20</p><form method=post action=${path}>
        <label>Card number <input name=number></label> <button>${label}</button></form>`),
    );
    await tsaagan.ok('type', { label: 'Card number', text: '4242424242424242' });
    const refused = await tsaagan.call('click', { text: label });
    const hold = { site: new URL(site.origins.main).host, control: `"${label}"`, payment: true, amount: '$84.20' };
    expect(refused).toMatchObject({ ...held, hold });
    expect(JSON.stringify(refused)).not.toContain('4242');
    expect(await tsaagan.call('press', { label: 'Card number', keys: 'Enter' })).toMatchObject(held);
    expect(charges()).toEqual([]);
    await tsaagan.ok('click', { text: label, confirm: true });
    expect(charges()).toEqual(['number=4242424242424242']);
  });

  test('with the amount and the recipient, and anew if they change', async () => {
    const page = await tsaagan.open(
      site.page(`<form onsubmit="${done('sum.value')}; return false"><label>Recipient <input></label>
        <label>Amount <input id=sum></label> <button>Confirm</button></form>`),
    );
    const fields = [
      { label: 'Recipient', value: 'Ann Lee' },
      { label: 'Amount', value: '250' },
    ];
    const hold = { payment: true, amount: '250', recipient: 'Ann Lee' };
    expect(await asAgent('fill_form', { fields, submit: true })).toMatchObject({ ...held, hold });
    expect(await asAgent('fill_form', { fields, submit: true, confirm: true })).toMatchObject({ ok: true });
    expect(await asAgent('click', { text: 'Confirm' })).toMatchObject({ ...held, hold });
    await page.eval("sum.value = '2500'");
    expect(await asAgent('click', { text: 'Confirm', confirm: true })).toMatchObject({ hold: { amount: '2500' } });
    expect(await page.saw()).toEqual(['250']);
  });
});

describe('a composer', () => {
  const sendsOn = (keys) =>
    `onkeydown="if (event.key === 'Enter' && ${keys}) { event.preventDefault(); ${done("'sent'")} }"`;
  const CHAT = `<div><textarea aria-label=Text ${sendsOn('!event.shiftKey')}></textarea><button>Send</button></div>`;

  test('is held at Enter, but not at Shift+Enter', async () => {
    const page = await tsaagan.open(site.page(CHAT));
    expect(await asAgent('type', { label: 'Text', text: 'Hi', submit: true })).toMatchObject(held);
    expect(await asAgent('press', { label: 'Text', keys: 'a Enter' })).toMatchObject(held);
    expect(await asAgent('press', { label: 'Text', keys: 'Shift+Enter' })).toMatchObject({ ok: true });
    expect(await asAgent('press', { keys: 'Enter' })).toMatchObject(held);
    expect(await page.saw()).toEqual([]);
  });

  test("is held at Control+Enter in a mail's body, where Enter only ends a line", async () => {
    const page = await tsaagan.open(
      site.page(`<input aria-label=To value=bo@example.com><input aria-label=Subject>
        <div contenteditable aria-label=Body ${sendsOn('event.ctrlKey')}>Hello</div><button>Send</button>`),
    );
    expect(await asAgent('press', { label: 'Body', keys: 'Enter' })).toMatchObject({ ok: true });
    const hold = { payment: false, recipient: 'bo@example.com' };
    expect(await asAgent('press', { keys: 'Control+Enter' })).toMatchObject({ ...held, hold });
    expect(await page.saw()).toEqual([]);
  });

  test("asks once for a model's paste and Enter, and does each once", async () => {
    const page = await tsaagan.open(site.page(CHAT));
    const args = { label: 'Text', keys: 'Control+V Enter' };
    expect(await asAgent('press', args)).toMatchObject({ ...held, error: expect.stringMatching(/clipboard.*"Send"/) });
    expect(await asAgent('press', { ...args, confirm: true })).toMatchObject({ ok: true });
    const keys = (await page.events('keydown')).map(({ key }) => key.toLowerCase());
    expect([keys.filter((key) => key === 'v' || key === 'enter'), await page.saw()]).toEqual([
      ['v', 'enter'],
      ['sent'],
    ]);
  });

  test('says not to repeat a call that is held half way', async () => {
    const page = await tsaagan.open(site.page(CHAT));
    const refused = await asAgent('press', { label: 'Text', keys: 'a Tab Enter' });
    expect(refused).toMatchObject({ code: 'needs_confirmation', hint: expect.stringContaining('do not repeat') });
    expect(await page.clicks()).toEqual([]);
  });
});

test('a link that only says Delete is held, whatever its address', async () => {
  const page = await tsaagan.open(
    site.page('<table><tr><td>Order 41<td><a id="gone" href="index.php?route=/sql">Delete</a></table>'),
  );
  expect(await asAgent('click', { text: 'Delete' })).toMatchObject(held);
  expect(await page.clicks()).toEqual([]);
});

test('a wastebasket with no name is held, and a plain link is not', async () => {
  const next = site.page('Stores');
  const page = await tsaagan.open(
    site.page(
      `<p>Ann Lee <button id=first onclick="${done("'deleted'")}">${WASTEBASKET}</button></p><a href="${next}">Best Buy</a>`,
    ),
  );
  expect(await asAgent('click', { selector: '#first' })).toMatchObject({ ...held, hold: { kind: 'delete' } });
  expect(await page.saw()).toEqual([]);
  expect(await asAgent('click', { text: 'Best Buy' })).not.toHaveProperty('consequential');
  expect(next.loads).toBe(1);
});

test('a question that is the first to speak of paying is held, though its control was allowed', async () => {
  const page = await tsaagan.open(
    site.page(`<button onclick="box.showModal()">Cancel booking</button>
      <dialog id=box><p>You will be charged €40.</p><button onclick="${done("'charged'")}">OK</button></dialog>`),
  );
  await tsaagan.ok('click', { text: 'Cancel booking', confirm: true });
  expect(await tsaagan.call('click', { text: 'OK' })).toMatchObject({
    ...held,
    hold: { payment: true, amount: '€40' },
  });
  expect(await page.saw()).toEqual([]);
});

test('an upload of keys or passwords is held', async () => {
  const page = await tsaagan.open(site.page('<input type=file id=file>'));
  for (const name of ['server.key', 'prod.env', 'id_ed25519_work', 'credentials.json', 'Chrome Passwords.csv'])
    expect(await tsaagan.call('upload_file', { path: tsaagan.file(name, 'made up') }), name).toMatchObject(held);
  expect(await page.value('file')).toBe('');
});
