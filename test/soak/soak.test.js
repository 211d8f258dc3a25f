import { describe, test } from 'vitest';
import { Deadline } from '../../src/base/deadline.ts';
import { useSite, useTsaagan } from '../support/index.js';
import { PROBE_OPTION, usageOf } from '../support/usage.js';
import { moves } from './moves.js';
import { restlessPage } from './restless-page.js';

const ACTIONS = Number(process.env.SOAK_ACTIONS ?? 150);
const SEED = Number(process.env.SOAK_SEED ?? 7);
/** A shorter run ends before the code is warm. */
const JUDGES_MEMORY = ACTIONS >= 2000;
/** The largest growth from half way to the end. */
const FLAT = { rssMb: 25, heapMb: 4, pageHeapMb: 2, droppedRowsAlive: 100 };
/** Twice an action's own deadline. */
const HANG_MS = 20_000;
const REFUSALS = ['stale_ref', 'not_found', 'covered', 'not_visible', 'missed', 'focus_lost', 'value_mismatch'];

const site = useSite();
site.onlyEvents = 'none';

/** Each row of a snapshot, with the refs of its controls. */
function rowsOf(snapshot) {
  const controls = ['Star', 'Note', 'Size', 'Done'].map((name) => `\\n.*?"${name}".*?\\[ref=(e\\d+)\\].*`);
  return [...snapshot.matchAll(new RegExp(`(Parcel \\d+)${controls.join('')}`, 'g'))].map(
    ([, name, star, note, size, done]) => ({ name, star, note, size, done }),
  );
}

/** A session keeps its latest refs and actions. With those stores full, any growth is a leak. */
async function fillStores(tsaagan) {
  await tsaagan.open(site.page('<p><a href="#">Link</a></p>'.repeat(2000)));
  for (let round = 0; round < 16; round++) {
    await tsaagan.ok('reload');
    await tsaagan.ok('snapshot', { full: true, timeout: 60_000 });
  }
}

describe.concurrent.for([
  ['fresh', 0.8],
  ['native', 0.2],
])('in %s mode', ([channel, share]) => {
  const tsaagan = useTsaagan({
    channel,
    env: { NODE_OPTIONS: PROBE_OPTION },
    browserFlags: ['--js-flags=--expose-gc', '--enable-precise-memory-info'],
  });
  const count = Math.round(ACTIONS * share);
  const call = (verb, args) => new Deadline(HANG_MS).race(tsaagan.call(verb, args), `${verb} ${JSON.stringify(args)}`);

  test(`${count} random actions on a restless page hit nothing wrong, claim nothing false, and never hang`, {
    timeout: 120_000 + count * 2000,
  }, async ({ expect }) => {
    if (JUDGES_MEMORY) await fillStores(tsaagan);
    const page = await tsaagan.open(site.page(restlessPage(SEED)));
    const footprint = async () => ({ ...(await usageOf(tsaagan)), ...(await page.eval('footprint()')) });
    const tally = {};
    const faults = [];
    let state = SEED;
    const random = (below) => {
      state = (state * 16_807) % 2_147_483_647;
      return state % below;
    };
    let [rows, halfWay, lastHovered, slowestMs] = [[], undefined, '', 0];
    for (let done = 0; done < count; done++) {
      if (JUDGES_MEMORY && done === count >> 1) halfWay = await footprint();
      if (done === 0 || random(2) === 0) rows = rowsOf((await call('snapshot')).snapshot);
      const row = rows[random(rows.length)];
      const values = { text: `n${done}`, option: 'SML'[random(3)], flag: random(2) === 0 };
      const { verb, args, touches, worked } = moves[random(moves.length)](row, values);
      const startedAt = performance.now();
      const result = await call(verb, args);
      slowestMs = Math.max(slowestMs, Math.round(performance.now() - startedAt));

      // The page answers after all that it has reported, so the log is complete.
      const { parcel, scrollY } = await page.eval((name) => ({ parcel: parcelNamed(name), scrollY }), row.name);
      const seen = page.log.saw.splice(0);
      const inputs = seen.filter(({ got }) => got);
      const hovered = [lastHovered, ...seen.flatMap(({ over }) => over ?? [])];
      const fault = [
        !inputs.every(({ got, name }) => name === row.name && touches.includes(got)) && 'wrong target',
        result.ok && !worked({ result, inputs, parcel, hovered, scrollY }) && 'false success',
        !result.ok && !REFUSALS.includes(result.code) && 'unexpected failure',
        !result.verify?.actionTaken && inputs.length > 0 && 'unreported input',
      ].find(Boolean);
      if (fault) faults.push({ fault, done, verb, args, name: row.name, parcel, inputs, scrollY, result });
      lastHovered = hovered.at(-1);
      const outcome = result.ok ? 'ok' : result.code;
      tally[verb] = { ...tally[verb], [outcome]: (tally[verb]?.[outcome] ?? 0) + 1 };
    }
    const atEnd = halfWay && (await footprint());
    console.info(channel, { ...tally, slowestMs, ...(halfWay && { halfWay, atEnd }) });
    expect.soft(faults).toEqual([]);
    expect(Object.values(tally).reduce((sum, { ok = 0 }) => sum + ok, 0)).toBeGreaterThan(count / 4);
    if (!JUDGES_MEMORY) return;
    for (const [verb, { ok }] of Object.entries(tally)) expect.soft(ok, `successes of ${verb}`).toBeGreaterThan(0);
    for (const [measure, most] of Object.entries(FLAT))
      expect.soft(atEnd[measure] - halfWay[measure], `growth of ${measure}`).toBeLessThan(most);
  });
});
