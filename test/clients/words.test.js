import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { splitWords } from '../../src/clients/cli/batch.ts';
import { parseWords } from '../../src/clients/cli/words.ts';

const args = {
  target: 'value',
  text: 'value',
  expectText: 'value',
  confirm: 'flag',
  newTab: 'flag',
  modifiers: 'list',
};
const click = { name: 'click', args, positional: ['target'] };
const seeded = { seed: 6, numRuns: 300 };

describe('the words of a call', () => {
  test.for([
    [['e5'], { target: 'e5' }],
    [['example.com/?a=b'], { target: 'example.com/?a=b' }],
    [['-5'], { target: '-5' }],
    [['text=007'], { text: '007' }],
    [['text='], { text: '' }],
    [['--text', 'a=b', '--expect-text=--x'], { text: 'a=b', expectText: '--x' }],
    [['EXPECT_TEXT=Done', 'e5'], { target: 'e5', expectText: 'Done' }],
    [['confirm'], { target: 'confirm' }],
    [['e5', 'confirm', 'new-tab'], { target: 'e5', confirm: true, newTab: true }],
    [['Confirm', 'expectText=Done'], { target: 'Confirm', expectText: 'Done' }],
    [['--confirm', 'e5'], { target: 'e5', confirm: true }],
    [['--confirm', 'false', '--no-new-tab'], { confirm: 'false', newTab: false }],
    [['modifiers=Shift', 'modifiers=Alt'], { modifiers: ['Shift', 'Alt'] }],
    [['--', 'x=1'], { target: 'x=1' }],
  ])('%j', ([words, expected]) => expect(parseWords(click, words)).toEqual(expected));

  test.for([
    [['txet=a'], /Did you mean `text`/],
    [['Save', 'changes'], /"changes".*quote/],
    [['e5', 'confrim'], /Did you mean `confirm`/],
    [['--text'], /needs a value/],
    [['--text', '--confirm'], /needs a value/],
    [['text=a', 'Text=b'], /twice/],
    [['constructor=a'], /no argument/],
  ])('%j is refused', ([words, reason]) => {
    const said = { asymmetricMatch: (error) => error.code === 'bad_usage' && reason.test(error.message + error.hint) };
    expect(() => parseWords(click, words)).toThrow(said);
  });

  test('a bare word is the text once a key has named the target', () => {
    const type = { name: 'type', args: { ...args, ref: 'value' }, positional: ['target', 'text'] };
    expect(parseWords(type, ['ref=e5', 'hello'])).toEqual({ ref: 'e5', text: 'hello' });
    expect(parseWords(type, ['e5'])).toEqual({ target: 'e5' });
  });

  test('any value arrives as it was typed', () => {
    const arrives = (text) => void expect(parseWords(click, [`text=${text}`])).toEqual({ text });
    fc.assert(fc.property(fc.string({ unit: 'binary' }), arrives), seeded);
  });
});

describe('a line of a batch', () => {
  test.for([
    ['type text="a  b" label=\'c "d"\'', ['type', 'text=a  b', 'label=c "d"']],
    ['click selector=#save # the blue one', ['click', 'selector=#save']],
    ['type text=$HOME* ""', ['type', 'text=$HOME*', '']],
    ['upload_file path=C:\\new\\a\\ b.txt', ['upload_file', 'path=C:\\new\\a b.txt']],
  ])('%s', ([line, words]) => expect(splitWords(line)).toEqual(words));

  test('gives back any words that were quoted', () => {
    const word = fc.string({ unit: fc.constantFrom(...'a #"\'\\=$“é') });
    const quote = (text) => `"${text.replace(/["\\]/g, '\\$&')}"`;
    const returns = (words) => void expect(splitWords(words.map(quote).join(' '))).toEqual(words);
    fc.assert(fc.property(fc.array(word), returns), seeded);
  });
});
