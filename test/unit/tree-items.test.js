import { expect, test } from 'vitest';
import { itemsIn, matchesOf } from '../../src/engine/targets/tree/items.ts';

const node = (role, name = '', ...children) => ({ role, name, children, box: { x: 0, y: 0, width: 9, height: 9 } });
const group = (...children) => node('generic', '', ...children);
const card = (name, ...controls) => group(node('text', name), group(...controls.map((each) => node('button', each))));
const found = (roots, query, want = 'any') =>
  matchesOf(itemsIn([node('document', '', ...roots)]), query, want).map(({ item }) => `${item.name} (${item.row})`);

test('a namesake is known by its row, and `within` never reaches into another', () => {
  const cards = [card('Visa', 'Remove'), card('Amex', 'Remove', 'Renew')];
  expect(found(cards, { text: 'remove' })).toEqual(['Remove (Visa)', 'Remove (Amex)']);
  expect(found(cards, { text: 'Remove', within: 'amex' })).toEqual(['Remove (Amex)']);
  expect(found(cards, { text: 'Renew', within: 'Visa' })).toEqual([]);
});

test('a whole name comes before a part, and a part is whole words', () => {
  const buttons = ['Pay later', 'Payments', 'Pay'].map((name) => node('button', name));
  expect(found(buttons, { text: 'Pay' })).toEqual(['Pay ()', 'Pay later ()']);
  expect(found(buttons, { text: '+' })).toEqual([]);
});

test('a label stands for its field', () => {
  const label = group(node('text', 'Town:'), { ...node('textbox', 'Town:'), value: '' });
  expect(found([label, node('button', 'Town')], { text: 'Town' }, 'text')).toEqual(['Town: ()']);
});
