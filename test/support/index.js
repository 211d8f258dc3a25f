import { afterAll, beforeAll } from 'vitest';
import { Site } from './site.js';
import { Tsaagan } from './tsaagan.js';

export { startDisplay } from './display.js';
export { signal, until } from './processes.js';
export { cliWords } from './tsaagan.js';

/** The channel of the running project. Tests that run once get `fresh`. */
export const channel = process.env.TEST_CHANNEL ?? 'fresh';

/** A site for the enclosing file or `describe`. */
export function useSite() {
  const site = new Site();
  beforeAll(() => site.start());
  afterAll(() => site.close());
  return site;
}

/** A started Tsaagan for the enclosing file or `describe`. With `start: false` it is only prepared. */
export function useTsaagan(options = {}) {
  const tsaagan = new Tsaagan(options.channel ?? channel, options);
  beforeAll(async () => {
    await tsaagan.prepare();
    if (options.start !== false) await tsaagan.start();
  });
  afterAll(() => tsaagan.close());
  return tsaagan;
}

/** The ref on the one line of a snapshot that contains `words`. */
export function refOf(snapshot, words) {
  const lines = snapshot.split('\n').filter((line) => line.includes(words) && line.includes('[ref='));
  if (lines.length !== 1) throw new Error(`${lines.length} lines with a ref contain ${words}:\n${snapshot}`);
  return lines[0].match(/\[ref=(\w+)\]/)[1];
}
