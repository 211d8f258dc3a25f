import assert from 'node:assert/strict';
import { repeat } from '../test/support/html.js';
import { timed } from './measure.js';
import { counterPage, settled } from './pages.js';

const controls = `<select id="size" aria-label="Size"><option>Even<option>Odd</select>
  <label><input type="checkbox" id="box">Agree</label>
  <p><span id="tip" onmouseenter="this.textContent = 'Tip ' + ++tips">Tip</span> <script>let tips = 0</script>
  <p><span id="card" style="user-select:none">Card</span> to <span id="bin" onmouseup="this.textContent = 'Bin ' + ++drops">Bin</span>
  <script>let drops = 0</script>
  <input type="file" id="picker" onchange="out.textContent = this.files[0].name">`;
const parity = (round) => (round % 2 ? 'Odd' : 'Even');

/**
 * One call of each verb. `args(round, context)` may prepare the page, and `check(result, round, context)` must give
 * true. `context` is `{tsaagan, page}`.
 */
export const verbWork = {
  goto: { args: (_, { page }) => ({ url: page.url }), check: (_, round, { page }) => page.loads === round + 1 },
  reload: { check: (_, round, { page }) => page.loads === round + 1 },
  snapshot: { check: ({ snapshot }) => snapshot.includes('button "Save"') },
  find: { args: () => ({ role: 'button', name: 'Save' }), check: ({ count }) => count === 1 },
  extract: { check: ({ text }) => text.includes('Not saved') },
  wait_for: { args: () => ({ text: 'Not saved' }), check: ({ url }, _, { page }) => url === page.url },
  assert: { args: () => ({ text: 'Not saved' }), check: ({ passed }) => passed },
  tabs: { check: ({ tabs }, _, { page }) => tabs.some(({ url }) => url === page.url) },
  click: {
    args: () => ({ role: 'button', name: 'Save' }),
    check: async ({ verify }, round, { page }) =>
      verify.changes.join().includes(`Saved ${round} times`) && (await page.clicks()).length === round,
  },
  hover: {
    args: (_, { tsaagan }) => tsaagan.ok('click', { selector: '#save' }).then(() => ({ selector: '#tip' })),
    check: (_, __, { page }) => page.eval('tip.matches(":hover")'),
  },
  drag: {
    args: () => ({ fromSelector: '#card', toSelector: '#bin' }),
    check: async (_, round, { page }) => (await page.eval('drops')) === round,
  },
  type: {
    args: (round) => ({ label: 'Name', text: `Ada ${round}` }),
    check: async (_, round, { page }) => (await page.value('field')) === `Ada ${round}`,
  },
  paste: {
    args: (round) => ({ label: 'Name', text: `Ada ${round}`, clear: true }),
    check: async (_, round, { page }) => (await page.value('field')) === `Ada ${round}`,
  },
  press: {
    args: () => ({ selector: '#field', keys: 'x' }),
    check: async (_, round, { page }) => (await page.value('field')) === 'x'.repeat(round),
  },
  select: {
    args: (round) => ({ selector: '#size', label: parity(round) }),
    check: async (_, round, { page }) => (await page.value('size')) === parity(round),
  },
  check: {
    args: (round) => ({ label: 'Agree', checked: round % 2 === 1 }),
    check: async (_, round, { page }) => (await page.eval('box.checked')) === (round % 2 === 1),
  },
  scroll: {
    args: (round) => ({ direction: round % 2 ? 'down' : 'up', pixels: 360 }),
    check: async (_, round, { page }) => (await page.eval('scrollY > 200')) === (round % 2 === 1),
  },
  upload_file: {
    args: (round, { tsaagan }) => ({ selector: '#picker', path: tsaagan.file(`file-${round}.txt`, 'x') }),
    check: async (_, round, { page }) => (await page.eval('picker.files[0].name')) === `file-${round}.txt`,
  },
};

async function duration(call) {
  const { ms, result } = await timed(call);
  return { value: ms, result };
}

/** Opens the verbs' page, with `more` at its end, and gives a sampler. `measure(call)` gives `{value, result}`. */
export async function prepareVerb(lab, tsaagan, verb, { measure = duration, more = repeat(60, () => '<p>Filler') }) {
  const context = { tsaagan, page: await tsaagan.open(counterPage(lab.site, controls + more), { timeout: 120_000 }) };
  await settled(context.page);
  const { args, check } = verbWork[verb];
  return async (round) => {
    const given = await args?.(round, context);
    const { value, result } = await measure(() => tsaagan.ok(verb, { ...given, timeout: 60_000 }));
    assert(await check(result, round, context), `${verb} did not do its work: ${JSON.stringify(result)}`);
    return value;
  };
}
