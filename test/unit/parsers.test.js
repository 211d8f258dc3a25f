import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { TsaaganError } from '../../src/base/errors.ts';
import { survivesMask } from '../../src/engine/actions/values.ts';
import { namedKeys, parseChords } from '../../src/engine/keys.ts';
import { refNumber } from '../../src/engine/session/refs.ts';
import { parseAddress, urlMatches } from '../../src/engine/url.ts';
import { textMatcher } from '../../src/page/dom/text.ts';
import { verbs } from '../../src/verbs/table.ts';
import { validate } from '../../src/verbs/validate.ts';

const holds = (...property) => fc.assert(fc.property(...property), { seed: 20270102, numRuns: 300 });
const anyText = fc.string({ unit: 'grapheme', maxLength: 30 });

/** The result, or the code of a refusal. Any other exception fails the test. */
function outcome(parse) {
  try {
    return parse();
  } catch (error) {
    expect(error).toBeInstanceOf(TsaaganError);
    return error.code;
  }
}

describe('keys', () => {
  test.for([
    ['return', [[[], 'Enter']]],
    ['ctrl + A', [[['Control'], 'a']]],
    ['Cmd-Shift-Z', [[['Meta', 'Shift'], 'z']]],
    ['Control++', [[['Control'], '+']]],
    ['Control+-', [[['Control'], '-']]],
    ['page down', [[[], 'PageDown']]],
    ['+', [[[], '+']]],
    [',', [[[], ',']]],
    [' ', [[[], 'Space']]],
    [
      'Tab, shift+tab A',
      [
        [[], 'Tab'],
        [['Shift'], 'Tab'],
        [[], 'A'],
      ],
    ],
  ])('%j', ([text, chords]) => {
    expect(parseChords(text).map(({ modifiers, key }) => [modifiers, key])).toEqual(chords);
  });

  test('written chords are read back in any letter case', () => {
    const chord = fc.record({
      modifiers: fc.subarray(['Control', 'Alt', 'Shift', 'Meta']),
      key: fc.constantFrom(...namedKeys, ...'0/;['),
    });
    holds(fc.array(chord, { minLength: 1 }), fc.constantFrom('toUpperCase', 'toLowerCase'), (chords, recase) => {
      const text = chords.map(({ modifiers, key }) => [...modifiers, key].join('+')).join(' ');
      expect(parseChords(text[recase]())).toEqual(chords);
    });
  });

  test('any text is keys or bad usage', () => {
    holds(anyText, (text) => {
      const result = outcome(() => parseChords(text));
      expect(
        result === 'bad_usage' || result.every(({ key }) => namedKeys.includes(key) || [...key].length === 1),
      ).toBe(true);
    });
  });
});

describe('addresses', () => {
  test.for([
    ['example.com', 'https://example.com/'],
    [' Example.COM/a b?x=1 ', 'https://example.com/a%20b?x=1'],
    ['example.com:8443/x', 'https://example.com:8443/x'],
    ['//example.com', 'https://example.com/'],
    ['localhost:3000', 'http://localhost:3000/'],
    ['127.0.0.1', 'http://127.0.0.1/'],
    ['[::1]:80/x', 'http://[::1]/x'],
    ['HTTP://example.com', 'http://example.com/'],
    ['localhost.example.com', 'https://localhost.example.com/'],
    ['two words', 'bad_usage'],
    ['http://', 'bad_usage'],
    ['java\nscript:alert(1)', 'not_allowed'],
    ['chrome://settings', 'not_allowed'],
  ])('%j is %s', ([typed, expected]) => {
    expect(outcome(() => parseAddress(typed).href)).toBe(expected);
  });

  test('a pattern is a part of the address before it is an expression', () => {
    expect(urlMatches('https://a.test/find?q=(x', 'find?q=(x')).toBe(true);
    expect(urlMatches('https://a.test/orders/17', 'orders/\\d+$')).toBe(true);
    expect(urlMatches('https://a.test/orders', '/done(')).toBe(false);
  });
});

describe('a masked value', () => {
  test.for([
    ['5551234567', '(555) 123-4567', true],
    ['555-123-4567', '(555) 123 4567', true],
    ['1250', '$1,250', true],
    ['12', '12.00', true],
    ['1250', '12.50', false],
    ['1250', '12,50 €', false],
    ['12.50', '1250', false],
    ['5', '-5', false],
    ['-5', '5', false],
    ['abc', 'ABC', false],
    ['a@b.c', 'ab.c', false],
  ])('%j held as %j: %s', ([typed, held, expected]) => {
    expect(survivesMask(typed, held)).toBe(expected);
  });

  test('never survives losing or gaining a letter', () => {
    holds(fc.stringMatching(/^[a-z0-9]{1,12}$/), fc.nat(), (typed, place) => {
      const at = place % typed.length;
      expect(survivesMask(typed, typed.slice(0, at) + typed.slice(at + 1))).toBe(false);
      expect(survivesMask(typed, `${typed.slice(0, at)}x${typed.slice(at)}`)).toBe(false);
    });
  });
});

describe('text matching', () => {
  test('any text finds itself, as text and not as a pattern', () => {
    holds(fc.stringMatching(/^[!-~]+( [!-~]+)*$/), (text) => {
      const matcher = textMatcher(text);
      expect([
        matcher.equals(text.toUpperCase()),
        matcher.mayHold(`x${text}x`),
        matcher.holdsWords(`a ${text} b`),
      ]).toEqual([true, true, true]);
    });
  });

  test('a number is never found in another', () => {
    holds(fc.nat(99_999), fc.nat(99), (number, more) => {
      for (const other of [`${number}${more}`, `${more}${number}`, `${number}.${more}`, `${more},${number}`]) {
        expect(textMatcher(String(number)).holdsWords(`Invoice ${other}`)).toBe(false);
      }
    });
  });
});

describe('arguments', () => {
  test.for(['e5', '5', '@e5', '[ref=e5]', ' E5 '])('%j is ref 5', (text) => {
    expect(refNumber(text)).toBe(5);
  });

  test('take their types from the schema, whatever the spelling of their names', () => {
    const args = { Label: 42, text: '007', SUBMIT: 'Yes', 'expect-text': 'Done', timeout: '500' };
    expect(validate({ action: 'Type', args }, verbs)).toMatchObject({
      timeout: 500,
      args: { label: '42', text: '007', submit: true, expectText: 'Done' },
    });
  });

  test('of any shape are accepted or refused with a code', () => {
    const request = fc.constantFrom(...verbs).chain(({ name, args }) =>
      fc.record({
        action: fc.constant(name),
        args: fc.dictionary(
          fc.constantFrom('timeout', '__proto__', ...Object.keys(args.shape)),
          fc.jsonValue({ maxDepth: 2 }),
          { maxKeys: 3 },
        ),
      }),
    );
    holds(request, (each) => {
      expect([each.action, 'bad_usage', 'not_allowed', 'unsupported']).toContain(
        outcome(() => validate(each, verbs).verb.name),
      );
    });
  });
});
