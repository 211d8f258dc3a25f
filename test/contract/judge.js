// @ts-check

import { afterEach, expect } from 'vitest';
import { errorCodes } from '../../src/base/errors.js';
import { refOf, useSite, useTsaagan } from '../support/index.js';
import { roundTrip } from '../support/round-trip.js';

export { button, repeat } from '../support/html.js';

/** One site and one browser for a file of the contract. */
export function useContract(options) {
  const site = useSite();
  const tsaagan = useTsaagan(options);
  if (process.env.ROUND_TRIP || options?.roundTrip)
    afterEach(async () => expect((await roundTrip(tsaagan)).misses).toEqual([]));
  const snapshot = async (args) => (await tsaagan.ok('snapshot', args)).snapshot;
  return {
    site,
    tsaagan,
    snapshot,
    open: (html, pageOptions) => tsaagan.open(site.page(html, pageOptions)),
    ref: async (words) => refOf(await snapshot(), words),
  };
}

/** A failure with one of `codes`, a cause, a next step and no stack trace. */
export function expectFailure(result, ...codes) {
  const shown = JSON.stringify(result).slice(0, 1500);
  expect(errorCodes).toEqual(expect.arrayContaining(codes));
  expect(result.ok, shown).toBe(false);
  expect(codes, shown).toContain(result.code);
  expect(result.error, shown).toMatch(/\w+ \S+/);
  expect(result.hint, shown).toMatch(/\w+ \S+/);
  expect(JSON.stringify(result)).not.toMatch(/ at \S+ \(\S+:\d+:\d+\)/);
}

/** A failure that says that no input was sent, and a page that agrees. */
export async function expectRefusal(result, page, ...codes) {
  expect(await page.events(), JSON.stringify(result)).toEqual([]);
  expectFailure(result, ...codes);
  expect(result.verify?.actionTaken).toBe(false);
}

/** The ref of the first `control` at or after the snapshot line that holds `row`. */
export function refInRow(snapshot, row, control) {
  const lines = snapshot.split('\n');
  const rowIndex = lines.findIndex((line) => line.includes(row));
  expect(rowIndex, snapshot).not.toBe(-1);
  return refOf(lines.slice(rowIndex).find((line) => line.includes(control)) ?? snapshot, control);
}
