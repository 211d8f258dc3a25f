import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { csvLines, formatTable, tableFormatOf } from '../../src/workflows/tables/formats.ts';
import { rowsAfter } from '../../src/workflows/tables/overlap.ts';
import { TableFile } from '../../src/workflows/tables/table-file.ts';

const seeded = { seed: 7, numRuns: 200 };
const cellOf = (text) => parse(csvLines([[text, 'x']]))[0][0];

test.each(['=1+1', '+SUM(A1)', '-2+3', '@cmd', '＝1', '\t=1', '+43 1 234-56', '-1+A1'])('%j stays text', (text) => {
  expect(cellOf(text)).toBe(`'${text}`);
});

test.each(['-12.50', '+3%', '-1,234.50', '-$5.00', '-1 234,50 €', '-', '1e5', 'a=b'])('%j is left as it is', (text) => {
  expect(cellOf(text)).toBe(text);
});

test('no formula hides behind a semicolon', () => {
  expect(parse(csvLines([['a;=1+1']]), { delimiter: ';' })).toEqual([['a;=1+1']]);
});

test('JSON has numbers only where nothing is lost', () => {
  const cells = ['12.50', '-3', '0', '007', '1.000', '1,000', '12345678901234567', '', '1e3'];
  const [row] = JSON.parse(formatTable('json', [...'abcdefghi'], [cells]));
  expect(Object.values(row)).toEqual([12.5, -3, 0, ...cells.slice(3)]);
});

test('arguments for tables imply a format, and are refused for text', () => {
  expect(tableFormatOf({ page: 1 })).toBeUndefined();
  expect(tableFormatOf({ page: 1, all: true })).toBe('csv');
  expect(tableFormatOf({ page: 1, path: '/a/B.JSON' })).toBe('json');
  expect(() => tableFormatOf({ page: 1, all: true, format: 'markdown' })).toThrow('is for tables');
  expect(() => tableFormatOf({ page: 2, format: 'csv' })).toThrow('for text');
  expect(() => tableFormatOf({ page: 1, path: 'a.xlsx' })).toThrow('CSV');
});

test.each(['csv', 'json'])('a %s file is whole after each batch, and takes a late column', async (format) => {
  const folder = mkdtempSync(join(tmpdir(), 'table-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = join(folder, 'rows');
  const read = () =>
    format === 'csv' ? parse(readFileSync(path), { bom: true, columns: true }) : JSON.parse(readFileSync(path));
  const file = await TableFile.create(path, format);
  await file.append(['a'], []);
  await file.append(['a'], [['x\n"y"'], ['']]);
  expect(read()).toEqual([{ a: 'x\n"y"' }, { a: '' }]);
  await file.append(['a', 'b'], [['z', 'é']]);
  await file.close();
  expect(read().map(({ a, b = '' }) => a + b)).toEqual(['x\n"y"', '', 'zé']);
  expect(readFileSync(path, 'utf8').startsWith('\ufeff')).toBe(format === 'csv');
});

test('overlapping windows give each row once, however many are equal', () => {
  const texts = fc.array(fc.constantFrom('a', 'b'), { minLength: 1, maxLength: 80 });
  const steps = fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 1 });
  const property = fc.property(texts, steps, fc.boolean(), (all, strides, indexed) => {
    const rows = all.map((text, n) => ({
      cells: { 0: text },
      top: n * 30,
      left: 0,
      height: 30,
      index: indexed ? n + 2 : undefined,
    }));
    const taken = [];
    for (let from = 0, step = 0; taken.length < rows.length; from += strides[step++ % strides.length]) {
      const window = rows.slice(from, from + 10).map((row, node) => ({ ...row, node }));
      taken.push(...rowsAfter(taken.slice(-4), window, { recycles: true }));
    }
    expect(taken.map(({ top }) => top)).toEqual(rows.map(({ top }) => top));
  });
  fc.assert(property, seeded);
});

test.each([true, false])('a window that skips rows is not taken (indexed: %s)', (indexed) => {
  const row = (n) => ({
    cells: { 0: `row ${n}` },
    top: n * 30,
    left: 0,
    height: 30,
    node: 1,
    index: indexed ? n + 1 : undefined,
  });
  expect(rowsAfter([row(0), row(1)], [row(3), row(4)], { recycles: true })).toBeUndefined();
});
