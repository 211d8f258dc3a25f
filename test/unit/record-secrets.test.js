import { expect, test } from 'vitest';
import { secretKindOf } from '../../src/base/secret-fields.ts';
import { withoutMasks } from '../../src/workflows/records/masks.ts';
import { isSecretEntry } from '../../src/workflows/records/secret-values.ts';

test.each([
  ['password', ['Passwort', 'pwd', 'cc-csc']],
  [
    'key',
    ['apiKey', 'OPENAI_API_KEY', 'Client secret', 'Personal access token', 'CVV2', 'Security code', 'Prüfnummer'],
  ],
  ['code', ['one-time-code', 'otp', '2FA code', 'Enter the 6-digit code', 'Code de vérification']],
  [undefined, ['Token name', 'Search API keys', 'Postal code', 'Promo code', 'Keywords', 'Shipping', 'Secretary']],
])('a field is for a %s by its name', (kind, names) => {
  expect(names.filter((name) => secretKindOf([name]) !== kind)).toEqual([]);
});

test('a key is known by its looks in any field, and an id is not taken for one', () => {
  const isSecret = (value) => isSecretEntry(value, undefined);
  const keys = [`KEY=zq_live_${'aB3'.repeat(9)}`, 'x7Kp2'.repeat(8), '4242 4242 4242 4242'];
  const others = ['123e4567-e89b-12d3-a456-426614174000', 'report_2027_Q1_final', 'ab12'.repeat(10), 'INV-2027-000123'];
  expect(keys.filter(isSecret)).toEqual(keys);
  expect(others.filter(isSecret)).toEqual([]);
});

test('no mask is left in a record for a replay to enter', () => {
  const record = withoutMasks({
    variables: { city: 'To [secret]', item: 'Pot' },
    steps: [
      {
        action: 'goto',
        args: { url: 'https://a.example/?q=[secret]' },
        expect: { url: '/[secret]', shows: ['[secret] FC', 'Hi'] },
      },
    ],
  });
  expect(record).toEqual({
    variables: { city: null, item: 'Pot', masked: null },
    steps: [{ action: 'goto', args: { url: 'https://a.example/?q={{masked}}' }, expect: { shows: ['Hi'] } }],
  });
});
