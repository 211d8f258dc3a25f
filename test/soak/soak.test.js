import { describe, expect, test } from 'vitest';
import { useSite, useTsaagan } from '../support/index.js';
import { restlessPage } from './restless-page.js';

const ACTIONS = Number(process.env.SOAK_ACTIONS ?? 150);
const SEED = Number(process.env.SOAK_SEED ?? 7);
const ACTIONS_PER_PAGE = 250;
const REFUSALS = ['stale_ref', 'not_found', 'covered', 'not_visible', 'missed', 'focus_lost', 'value_mismatch'];

const site = useSite();

/** Each row of a snapshot, with the refs of its button and its field. */
const rowsOf = (snapshot) =>
  [...snapshot.matchAll(/(Parcel \d+)\n.*?"Star" \[ref=(e\d+)\]\n.*?"Note" \[ref=(e\d+)\]/g)].map(
    ([, name, star, note]) => ({ name, star, note }),
  );

describe.for([
  ['fresh', 0.8],
  ['native', 0.2],
])('in %s mode', ([channel, share]) => {
  const tsaagan = useTsaagan({ channel });
  const count = Math.round(ACTIONS * share);

  test(`${count} random actions on a restless page hit nothing wrong and claim nothing false`, {
    timeout: 60_000 + count * 1000,
  }, async () => {
    const tally = {};
    const faults = [];
    let state = SEED;
    const random = (below) => {
      state = (state * 16_807) % 2_147_483_647;
      return state % below;
    };
    let page;
    let rows;
    let heard;
    for (let done = 0; done < count; done++) {
      if (done % ACTIONS_PER_PAGE === 0)
        [page, heard, rows] = [await tsaagan.open(site.page(restlessPage(SEED + done))), 0, undefined];
      if (!rows || random(2) === 0) rows = rowsOf((await tsaagan.ok('snapshot')).snapshot);
      const { name, star, note } = rows[random(rows.length)];
      const text = `n${done}`;
      const [verb, args] = [
        ['click', { ref: star }],
        ['click', { ref: star }],
        ['click', { text: 'Star', within: name }],
        ['type', { ref: note, text }],
      ][random(4)];
      const result = await tsaagan.call(verb, args);
      const seen = (await page.saw()).slice(heard);
      heard += seen.length;

      const own = verb === 'click' ? `star ${name}` : `note ${name} `;
      const worked = verb === 'click' ? seen.length === 1 : seen.at(-1) === own + text;
      const fault = [
        !seen.every((event) => event.startsWith(own)) && 'wrong target',
        result.ok && !worked && 'false success',
        !result.ok && !REFUSALS.includes(result.code) && 'unexpected failure',
        !result.verify?.actionTaken && seen.length > 0 && 'unreported input',
      ].find(Boolean);
      if (fault) faults.push({ fault, verb, args, name, seen, error: result.error });
      const outcome = result.ok ? 'ok' : result.code;
      tally[outcome] = (tally[outcome] ?? 0) + 1;
    }
    console.info(channel, tally);
    expect(faults).toEqual([]);
    expect(tally.ok).toBeGreaterThan(count / 4);
  });
});
