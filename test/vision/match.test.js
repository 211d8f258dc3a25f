import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Matcher } from '../../src/vision/match.js';

const spans = (wanted, read) => new Matcher(wanted).spans(read.split(' '));
const seeded = { seed: 3, numRuns: 300 };

describe('matching what OCR read', () => {
  it.each([
    ['Invoice 1048', 'lnvoice 1O48'],
    ['invoice 1048', 'lnvoice l048'],
    ['Save all', 'SaveaIl'],
    ['  save   AS ', 'Save as…'],
    ['Name', 'Name:'],
    ['Email', '© | Email'],
    ["Don't save", 'Don’t save'],
    ['(Größe)', 'Größe'],
    ['-5', '−5'],
    ['+', '+'],
  ])('takes %j for the whole of %j', (wanted, read) => {
    expect(spans(wanted, read)).toMatchObject([{ whole: true }]);
  });

  it.each([
    ['Invoice 1048', 'Invoice 1049'],
    ['Invoice 104', 'Invoice 1048'],
    ['Row 12', 'Row 1 2'],
    ['048', '1 048'],
    ['15', '1.5'],
    ['5', '-5'],
    ['5', '.5'],
    ['50', '50%'],
    ['10', 'IO'],
    ['Plan 1', 'Plan I'],
    ['Saved', 'Unsaved'],
    ['Save', 'Saved'],
    ['fail', 'fall'],
    ['fall', 'fail'],
    ['modem', 'modern'],
    ['C', 'C++'],
    ['', 'Save'],
  ])('does not find %j in %j', (wanted, read) => {
    expect(spans(wanted, read)).toEqual([]);
  });

  it('finds each place in a longer line, and calls none of them whole', () => {
    expect(spans('Edit', 'File Edit View Edit')).toEqual([
      { start: 1, end: 2, whole: false },
      { start: 3, end: 4, whole: false },
    ]);
  });

  it('finds any text in itself', () => {
    const word = fc.stringMatching(/^[A-Za-z0-9äß.,:()$%+-]{0,4}[A-Za-z][A-Za-z0-9.,:()$%+-]{0,4}$/);
    fc.assert(
      fc.property(fc.array(word, { minLength: 1, maxLength: 4 }), (words) => {
        expect(new Matcher(words.join(' ')).spans(words)).toEqual([{ start: 0, end: words.length, whole: true }]);
      }),
      seeded,
    );
  });

  it('never takes one number for another', () => {
    fc.assert(
      fc.property(fc.integer({ min: -120, max: 1200 }), fc.integer({ min: -120, max: 1200 }), (wanted, shown) => {
        expect(spans(`Order ${wanted}`, `Order ${shown}`).length).toBe(wanted === shown ? 1 : 0);
      }),
      seeded,
    );
  });
});
