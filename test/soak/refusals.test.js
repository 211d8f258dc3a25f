import { expect, test } from 'vitest';
import { useSite, useTsaagan } from '../support/index.js';
import { changingPage, LAYOUTS } from './changing-page.js';

// This page changes only between calls. So a refusal of a parcel that is still there is a false one.

const ACTIONS = Math.ceil(Number(process.env.SOAK_ACTIONS ?? 150) / LAYOUTS.length);
const site = useSite();
const tsaagan = useTsaagan();
site.onlyEvents = 'none';

/** Each gives a call, and the input that the page should report for it. */
const moves = [
  ({ name, star }) => star && ['click', { ref: star }, `star ${name}`],
  ({ name, note }, text) => ['type', { ref: note, text }, `note ${name}`],
  ({ name, star }) => ['click', { text: 'Star', within: name }, star && `star ${name}`],
  ({ name }, text) => ['type', { label: 'Note', within: name, text }, `note ${name}`],
  ({ name, layout }) => layout === 'table' && ['click', { within: name, column: 'Spare' }, `spare ${name}`],
  ({ name, layout }, text) => layout === 'table' && ['type', { within: name, column: 'Note', text }, `note ${name}`],
  ({ pagers }) => ['click', { ref: pagers[0] }, 'pager 1'],
  () => ['click', { text: 'More', nth: 2 }, 'pager 2'],
];

async function look(page, layout) {
  const refsOf = async (selector) => (await tsaagan.ok('find', { selector })).matches.map(({ ref }) => ref);
  const [stars, notes, pagers] = [await refsOf('.star'), await refsOf('input'), await refsOf('.pager')];
  const items = await page.eval('change([])');
  return items.map(({ name, locked }) => ({
    name,
    layout,
    pagers,
    note: notes.shift(),
    star: locked ? undefined : stars.shift(),
  }));
}

test('on a page that changes between calls, nothing wrong is hit and under 1% is refused', {
  timeout: 60_000 + ACTIONS * 4000,
}, async () => {
  let state = Number(process.env.SOAK_SEED ?? 7);
  const random = (below) => {
    state = (state * 16_807) % 2_147_483_647;
    return state % below;
  };
  const [wrong, refused] = [[], []];
  for (const layout of LAYOUTS) {
    const page = await tsaagan.open(site.page(changingPage(layout)));
    let rows;
    for (let done = 0; done < ACTIONS; ) {
      if (!rows || random(3) === 0) rows = await look(page, layout);
      const row = rows[random(rows.length)];
      const [verb, args, input] = moves[random(moves.length)](row, `n${done}`) || [];
      if (!verb) continue;
      done++;
      const picks = Array.from({ length: random(3) }, () => [random(60), random(70)]);
      const items = await page.eval((chosen) => change(chosen), picks);
      const isThere = input?.startsWith('pager') || items.some(({ name }) => name === row.name);
      const result = await tsaagan.call(verb, args);
      const inputs = [...new Set(await page.saw())];
      page.log.saw.length = 0;
      const step = { layout, args, name: row.name, inputs, error: result.error };
      if (inputs.some((each) => each !== input) || (result.ok && inputs.length === 0)) wrong.push(step);
      else if (!result.ok && input && isThere) refused.push(step);
    }
  }
  console.info({ actions: ACTIONS * LAYOUTS.length, wrong: wrong.length, refused: refused.map(({ error }) => error) });
  expect(wrong).toEqual([]);
  expect(refused.length, JSON.stringify(refused, null, 1)).toBeLessThan(ACTIONS * LAYOUTS.length * 0.01);
});
