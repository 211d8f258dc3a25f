import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { expect } from 'vitest';

export const csvAt = (path) => parse(readFileSync(path), { bom: true });

/** One call takes exactly these names and rows, and says so. */
export async function expectWhole(tsaagan, expected, args = {}) {
  const result = await tsaagan.call('extract', { format: 'csv', all: true, ...args });
  expect(result, JSON.stringify(result)).toMatchObject({ ok: true });
  expect(csvAt(result.path).map(String), JSON.stringify(result)).toEqual(expected.map(String));
  expect(result, JSON.stringify(result)).toMatchObject({ rows: expected.length - 1, complete: true });
  return result;
}
