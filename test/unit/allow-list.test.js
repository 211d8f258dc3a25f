import { expect, test } from 'vitest';
import { AllowList } from '../../src/safety/policy/allow-list.js';

test.each([
  [['bank.example'], ['id.bank.example', 'shop.example'], ['id.bank.example']],
  [['bank.example:8443'], ['id.bank.example'], ['id.bank.example:8443']],
  [['localhost:3000'], ['localhost:4000'], []],
  [['bank.example'], ['mybank.example'], []],
])('%j and %j both allow %j', (first, second, shared) => {
  const [a, b] = [new AllowList(first), new AllowList(second)];
  expect([a.intersect(b).entries, b.intersect(a).entries]).toEqual([shared, shared]);
});

test('lists with nothing in common allow no site, and say so', () => {
  const none = new AllowList(['bank.example']).intersect(new AllowList(['shop.example']));
  expect(none.allows('https://bank.example/')).toBe(false);
  expect(none.refusal('https://bank.example/').message).toContain('no site in common');
});
