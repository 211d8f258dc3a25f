import { randomBytes } from 'node:crypto';
import { chacha20poly1305 } from '@noble/ciphers/chacha.js';
import { expect, test } from 'vitest';
import { Log, unseal } from '../../src/workflows/records/demonstration/log.ts';
import { stepsOf } from '../../src/workflows/records/demonstration/move-steps.ts';
import { movesOf } from '../../src/workflows/records/demonstration/moves.ts';
import { tidied } from '../../src/workflows/records/demonstration/tidy.ts';

const SITE = 'https://shop.example';
const subject = (role, name, found) => ({ key: name, found: { role, name, ...found }, durable: { role, name } });
const effect = (more) => ({ changed: true, idle: false, changes: [], views: ['a', 'b'], ...more });
const click = (name, more) => ({
  kind: 'click',
  button: 'left',
  modifiers: [],
  subject: subject('button', name),
  effect: effect(),
  ...more,
});
const text = (name, value, before = '', more = {}) => ({
  kind: 'text',
  value,
  before,
  subject: subject('textbox', name),
  ...more,
});
const keys = (name, chord, more) => ({ kind: 'keys', keys: chord, subject: subject('textbox', name), ...more });
const leave = (by) => ({ kind: 'departure', by });
const arrive = (path, more) => ({ kind: 'arrival', how: 'navigate', referred: true, url: SITE + path, ...more });

/** The record of these entries, a second apart, with each step after the opening `goto` as a line. */
function recordOf(...entries) {
  const log = [arrive('/', { how: 'first' }), ...entries].map((entry, index) => ({
    tab: '1',
    at: index * 1000,
    ...entry,
  }));
  const variables = {};
  const steps = stepsOf(tidied(movesOf(log)), variables);
  const lines = steps
    .slice(1)
    .map(({ action, args }) => [action, args.name ?? args.keys ?? args.url ?? args.accept].join(' ').trim());
  return { steps, lines, variables };
}

test('a field is one step while the form is being filled in, and another after it was sent', () => {
  const { lines, variables } = recordOf(
    text('Item', 'Pto'),
    text('Count', '2'),
    text('Item', 'Pot', 'Pto'),
    click('Add'),
    text('Item', 'Pan', 'Pot'),
    click('Add'),
  );
  expect(lines).toEqual(['type Item', 'type Count', 'click Add', 'type Item', 'click Add']);
  expect(variables).toEqual({ item: 'Pot', count: '2', item_2: 'Pan' });
});

test('values that a field for tags took one after another are all kept', () => {
  const { variables } = recordOf(text('Tags', 'red'), keys('Tags', ','), text('Tags', 'blue'), text('Tags', 'green'));
  expect(Object.values(variables)).toEqual(['red', 'blue', 'green']);
});

test('a form that the server refused is sent once, but one that it took twice is sent twice', () => {
  const answered = (name) =>
    arrive('/new', { effect: effect({ changes: [{ sign: '+', line: { role: 'text', message: 'alert', name } }] }) });
  const tries = (message) =>
    recordOf(text('Name', 'a'), click('Save'), leave('page'), answered(message), text('Name', 'ab', 'a'), click('Save'))
      .lines;
  expect(tries('That name is already taken')).toEqual(['type Name', 'click Save']);
  expect(tries('Saved')).toEqual(['type Name', 'click Save', 'type Name', 'click Save']);
});

test('a sign-in over two pages, with a wrong password first, is one `login` and holds no secret', () => {
  const password = (value) => ({
    ...text('Password', value),
    subject: subject('textbox', 'Password', { secret: true }),
    signIn: { stage: 'password' },
  });
  const send = (stage) => [click('Next', { signIn: { stage } }), leave('page'), arrive('/signin')];
  const { steps, lines, variables } = recordOf(
    text('Mail', 'ada@example.test', '', { signIn: { stage: 'user', user: true } }),
    ...send('user'),
    password('wrong-one'),
    click('Show password'),
    ...send('password'),
    password('right-one'),
    ...send('password'),
    click('Orders'),
  );
  expect(lines).toEqual(['login', 'click Orders']);
  expect(JSON.stringify([steps, variables])).not.toMatch(/wrong-one|right-one/);
});

test('a card number or a new password becomes a variable that has to be given', () => {
  const fresh = {
    ...text('New password', 'plain words'),
    subject: subject('textbox', 'New password', { secret: true }),
  };
  expect(recordOf(text('Card', '4242 4242 4242 4242'), fresh).variables).toEqual({ card: null, new_password: null });
});

test.each([
  ['the page', [leave('page'), arrive('/b', { referred: false })], []],
  ['the address bar', [leave('person'), arrive('/b', { referred: false })], [`goto ${SITE}/b`]],
  ['a page while the person is elsewhere', [leave('person'), arrive('/b')], ['manual']],
  ['something that was not seen', [arrive('/b')], ['manual']],
  ['the reload button', [leave('person'), arrive('/', { how: 'reload' })], ['reload']],
])('a page that is left by %s', (_, entries, lines) => {
  expect(recordOf(text('Name', 'a'), ...entries).lines).toEqual(['type Name', ...lines]);
});

test('a target that cannot be named, and a dialog whose answer was not seen, are left to the person', () => {
  const nameless = click('Go', { subject: { key: 'x', found: { role: 'button', name: '', markup: 'button.x' } } });
  const dialog = { kind: 'dialog', dialog: { type: 'confirm', message: 'Sure?' } };
  expect(recordOf(nameless, click('Delete'), dialog).lines).toEqual(['manual', 'click Delete', 'manual']);
});

test('a late copy of a gesture does not replace a newer one', () => {
  const log = new Log();
  for (const revision of [2, 3, 1]) log.add({ id: 'a:1', at: 1, revision });
  expect(log.entries()).toMatchObject([{ revision: 3 }]);
});

test('what a page has changed or made up in its storage is not taken', () => {
  const [key, nonce] = [randomBytes(32), randomBytes(12)];
  const data = Buffer.from(chacha20poly1305(key, nonce).encrypt(Buffer.from('[{"id":"a:1"}]')));
  const read = (sealed) => unseal(sealed, key.toString('hex'));
  const stored = (bytes) => `${nonce.toString('hex')}.${bytes.toString('hex')}`;
  expect(read(stored(data))).toEqual([{ id: 'a:1' }]);
  for (let place = 0; place < data.length; place++)
    expect(read(stored(Buffer.from(data.map((byte, at) => (at === place ? byte ^ 1 : byte)))))).toEqual([]);
  expect(['', '.', '[{"id":"a:1"}]', stored(data.subarray(0, 20))].flatMap(read)).toEqual([]);
});
