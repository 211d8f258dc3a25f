import { TOTP } from 'otpauth';
import { beforeEach, expect, test } from 'vitest';
import { useSite, useTsaagan } from '../support/index.js';
import { useKeyring } from './keyring.js';

const PASSWORD = 'r1ght-Pässword';
const SEED = 'JBSWY3DPEHPK3PXP';
const keyring = useKeyring();
const site = useSite();
const tsaagan = useTsaagan({ env: keyring.env, start: { confirm: undefined } });

const form = (action, fields = '<input name=user><input type=password name=pass id=pass>') =>
  `<form method=post action="${action}">${fields}<button>Sign in</button></form>`;
const sentTo = (page) =>
  site.requests
    .filter(({ path, method }) => page.url.endsWith(path) && method === 'POST')
    .map(({ body }) => Object.fromEntries(new URLSearchParams(body)));
const set = (args) => tsaagan.ok('vault', { op: 'set', service: 'bank', account: 'ada', ...args });
const home = () => site.page('<h1>Accounts</h1><button id=delete>Delete payee</button>');
const isCurrent = (token) => new TOTP({ secret: SEED }).validate({ token }) !== null;

beforeEach(() => set({ origin: site.origins.main, secret: PASSWORD }));

test('signs in, and from then on holds consequential actions on that site in fresh mode too', async () => {
  const accounts = home();
  await tsaagan.open(site.page(form(accounts)));
  expect(await tsaagan.ok('login', { expectText: 'Accounts' })).toMatchObject({
    outcome: 'signed_in',
    account: 'ada',
    steps: ['user', 'pass', 'submit'],
  });
  expect(sentTo(accounts)).toEqual([{ user: 'ada', pass: PASSWORD }]);
  expect(await tsaagan.call('click', { text: 'Delete payee' })).toMatchObject({ code: 'needs_confirmation' });
});

test.each([
  ['with a message', '<p>Incorrect username or password.</p>', true],
  ['by showing the form again', '', true],
  ['on a page of its own', '<p>Login failed.</p>', false],
])('a password that is rejected %s is never sent again', async (_, message, formAgain) => {
  const again = site.page(message + (formAgain ? form('') : ''));
  const start = site.page(form(again));
  for (const _attempt of [1, 2]) {
    await tsaagan.open(start);
    expect(await tsaagan.call('login', { service: 'bank' })).toMatchObject({
      code: 'login_rejected',
      outcome: 'rejected',
    });
  }
  expect(sentTo(again)).toHaveLength(1);
});

test('goes on to a second bound origin, and fills split boxes that send themselves', async () => {
  await set({ origin: [site.origins.main, site.origins.foreign], secret: PASSWORD });
  await set({ kind: 'totp', secret: `otpauth://totp/bank?secret=${SEED}` });
  const accounts = home();
  const boxes = [0, 1, 2, 3, 4, 5].map(
    (box) => `<input name=d${box} maxlength=1 size=1 oninput="${box < 5 ? 'nextSibling.focus()' : 'form.submit()'}">`,
  );
  const code = site.page(`<p>Enter the code from your authenticator app.</p>${form(accounts, boxes.join(''))}`, {
    origin: 'foreign',
  });
  const password = site.page(form(code, '<input type=password name=pass>'), { origin: 'foreign' });
  await tsaagan.open(site.page(form(password, '<input name=user>')));
  await tsaagan.ok('login');
  expect([sentTo(password), sentTo(code)]).toEqual([[{ user: 'ada' }], [{ pass: PASSWORD }]]);
  expect(sentTo(accounts).map((digits) => isCurrent(Object.values(digits).join('')))).toEqual([true]);
});

test.each([
  `<p>We sent a code by SMS.</p>${form('', '<input autocomplete=one-time-code>')}`,
  '<p>Check your phone, and approve the request.</p>',
])('needs a human for %s', async (html) => {
  const step = site.page(html);
  await tsaagan.open(site.page(form(step)));
  expect(await tsaagan.call('login')).toMatchObject({ code: 'needs_human' });
  expect(await step.events('keydown')).toEqual([]);
});

test.each(['another port', 'another host', 'a foreign frame'])('types nothing on %s', async (place) => {
  await set({ kind: 'totp', secret: SEED });
  const inner = site.page(form(''), { origin: place === 'another port' ? 'sibling' : 'foreign' });
  await tsaagan.open(place === 'a foreign frame' ? site.page(`<iframe src="${inner}"></iframe>`) : inner, {
    waitUntil: 'load',
  });
  expect(await tsaagan.call('login', { service: 'bank' })).toMatchObject({ code: 'origin_mismatch' });
  expect(await tsaagan.call('type', { selector: '#pass', secret: 'bank' })).toMatchObject({ code: 'origin_mismatch' });
  if (place !== 'a foreign frame')
    expect(await tsaagan.call('totp', { service: 'bank' })).toMatchObject({ code: 'origin_mismatch' });
  expect(await inner.events('keydown', 'input')).toEqual([]);
});

test('signs in through a bound frame in a page of another site, with selectors', async () => {
  const accounts = home();
  const fields = '<input name=user id=u><input name=email><input type=password name=pass>';
  await tsaagan.open(
    site.page(`<iframe src="${site.page(form(accounts, fields))}" width=700></iframe>`, { origin: 'foreign' }),
  );
  await tsaagan.ok('login', { userSelector: '#u' });
  expect(sentTo(accounts)).toEqual([{ user: 'ada', email: '', pass: PASSWORD }]);
});

test('a rejection inside a frame is not taken for success', async () => {
  const frame = site.page(form(site.page('<p>Wrong password.</p>')));
  await tsaagan.open(site.page(`<h1>Portal</h1><iframe src="${frame}" width=700></iframe>`, { origin: 'foreign' }));
  expect(await tsaagan.call('login')).toMatchObject({ code: 'login_rejected' });
});

test('type secret= puts a password in a password field only, and a code in a code field', async () => {
  await tsaagan.ok('vault', { op: 'set', service: 'forum', origin: site.origins.main, secret: PASSWORD });
  await set({ kind: 'totp', secret: SEED });
  const page = await tsaagan.open(
    site.page('<input id=comment><input id=pass type=password><input id=code aria-label=Code>'),
  );
  expect(await tsaagan.call('type', { selector: '#comment', secret: 'forum' })).toMatchObject({ code: 'not_editable' });
  await tsaagan.ok('type', { selector: '#pass', secret: 'bank' });
  await tsaagan.ok('type', { selector: '#code', secret: 'bank' });
  expect([await page.value('comment'), await page.value('pass'), isCurrent(await page.value('code'))]).toEqual([
    '',
    PASSWORD,
    true,
  ]);
  expect(isCurrent((await tsaagan.ok('totp', { service: 'bank' })).code)).toBe(true);
  expect(await tsaagan.call('login')).toMatchObject({ code: 'ambiguous_target' });
});
