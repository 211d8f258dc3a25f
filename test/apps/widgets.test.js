import { describe, expect, test } from 'vitest';
import { expectFailure, refInRow, useContract } from '../contract/judge.js';
import { refOf, until } from '../support/index.js';
import { widgetPage } from './widgets.js';

const { site, tsaagan, snapshot } = useContract();
const pages = new Map();

/** Opens a widget afresh, and gives the reader of its state. */
async function openWidget(name) {
  if (!pages.has(name)) pages.set(name, await widgetPage(site, name));
  const page = await tsaagan.open(pages.get(name));
  await until(`${name} to render`, () => page.eval('"model" in window'));
  return () => page.eval('model()');
}

describe('React', () => {
  test('controlled fields put their values in the state', async () => {
    const model = await openWidget('react');
    await tsaagan.ok('type', { label: 'Name', text: 'Zoë <z@example.org>' });
    await tsaagan.ok('type', { label: 'Day', text: '2027-06-30' });
    await tsaagan.ok('select', { role: 'combobox', name: 'Size', label: 'Large' });
    await tsaagan.ok('check', { label: 'Agreed' });
    expect(await model()).toMatchObject({ name: 'Zoë <z@example.org>', day: '2027-06-30', size: 'l', agreed: true });
  });

  test('a field whose state never changes is a mismatch', async () => {
    await openWidget('react');
    expectFailure(await tsaagan.call('type', { label: 'Frozen', text: 'new' }), 'value_mismatch');
  });

  test('refs from one snapshot survive rows that hand on their nodes', async () => {
    const model = await openWidget('react');
    const seen = await snapshot();
    const [ann, bob] = ['Ann', 'Bob'].map((row) => refInRow(seen, row, '"Archive"'));
    await tsaagan.ok('click', { ref: ann });
    expectFailure(await tsaagan.call('click', { ref: ann }), 'stale_ref');
    await tsaagan.ok('click', { ref: bob });
    expect((await model()).rows).toEqual(['Cy']);
  });

  test('react-select takes one choice, or several', async () => {
    const model = await openWidget('react');
    await tsaagan.ok('select', { ref: refOf(await snapshot(), 'combobox "Flavour"'), label: 'Vanilla' });
    await tsaagan.ok('select', { role: 'combobox', name: 'Toppings', values: ['Pistachio', 'Chocolate'] });
    expect(await model()).toMatchObject({ flavour: 'vanilla', toppings: ['pistachio', 'chocolate'] });
  });

  test('react-select is searched by typing, and a missing choice changes nothing', async () => {
    const model = await openWidget('react');
    await tsaagan.ok('type', { label: 'Flavour', text: 'pist', submit: true });
    expectFailure(await tsaagan.call('select', { role: 'combobox', name: 'Flavour', label: 'Mango' }), 'not_found');
    expect((await model()).flavour).toBe('pistachio');
  });
});

test('Vue models hold what a form was filled with', async () => {
  const model = await openWidget('vue');
  const values = { Name: '東京 #1', Nickname: 'zed', Age: 41, New: true, Size: 'Large' };
  await tsaagan.ok('fill_form', { fields: Object.entries(values).map(([label, value]) => ({ label, value })) });
  expect(await model()).toEqual({ name: '東京 #1', lazy: 'zed', age: 41, tags: ['new'], size: 'l' });
});

test('imask adds its punctuation, and what it drops is a mismatch', async () => {
  const model = await openWidget('imask');
  expect((await tsaagan.ok('type', { label: 'Phone', text: '2025550143' })).verify.value).toBe('(202) 555-0143');
  await tsaagan.ok('type', { label: 'Card', text: '4242-4242-4242-4242' });
  await tsaagan.ok('type', { label: 'Amount', text: '1234567.5' });
  expect(await model()).toEqual({ phone: '2025550143', card: '4242424242424242', amount: '1234567.5' });
  expectFailure(await tsaagan.call('type', { label: 'Phone', text: '+44 20 7946 0958' }), 'value_mismatch');
});

test.for([
  ['one line with brackets that it would close', 'call("a", [1, {b: 2'],
  ['indented lines', 'if (a) {\n  run("x");\n\n\treturn [\n}\n'],
  ['more lines than it draws', Array.from({ length: 150 }, (_, n) => `line(${n});`).join('\n')],
])('CodeMirror holds %s', async ([, text]) => {
  const model = await openWidget('codemirror');
  const { verify } = await tsaagan.ok('type', { label: 'Code', text });
  expect(await model()).toBe(text);
  expect(verify.value).toBeTruthy();
});

test('Quill holds typed text, and its toolbar formats it', async () => {
  const model = await openWidget('quill');
  await tsaagan.ok('type', { selector: '.ql-editor', text: 'Dear Zoë,\n1. <b>not a list</b>' });
  expect(await model()).toEqual([{ insert: 'Dear Zoë,\n1. <b>not a list</b>\n' }]);
  const long = Array.from({ length: 60 }, (_, n) => `Line ${n}`).join('\n');
  await tsaagan.ok('type', { selector: '.ql-editor', text: long });
  expect(await model()).toEqual([{ insert: `${long}\n` }]);
  await tsaagan.ok('type', { selector: '.ql-editor', text: 'Loud' });
  await tsaagan.ok('press', { keys: 'Mod+A' });
  await tsaagan.ok('click', { role: 'button', name: 'bold' });
  expect(await model()).toEqual([{ insert: 'Loud', attributes: { bold: true } }, { insert: '\n' }]);
});

test('Shoelace components are filled in, and their dialog is answered', async () => {
  const model = await openWidget('shoelace');
  const seen = await snapshot();
  await tsaagan.ok('type', { ref: refOf(seen, 'textbox "Name"'), text: 'Ada' });
  await tsaagan.ok('select', { ref: refOf(seen, 'combobox "Size"'), label: 'Large' });
  await tsaagan.ok('check', { ref: refOf(seen, 'checkbox "Agreed"') });
  await tsaagan.ok('check', { ref: refOf(seen, 'switch "Alerts"') });
  await tsaagan.ok('click', { text: 'Review', expectText: 'Check your answers' });
  expect(await snapshot()).not.toContain('"Review"');
  await tsaagan.ok('click', { text: 'Looks right', expectGone: 'Check your answers' });
  expect(await model()).toEqual({ name: 'Ada', size: 'l', agreed: 'on', alerts: 'on' });
});
