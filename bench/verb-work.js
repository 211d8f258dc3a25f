import assert from 'node:assert/strict';
import { statSync } from 'node:fs';
import { repeat } from '../test/support/html.js';
import { timed } from './measure.js';
import { counterPage, settled, table } from './pages.js';

const controls = `<select id="size" aria-label="Size"><option>Even<option>Odd</select>
  <label><input type="checkbox" id="box">Agree</label>
  <p><span id="tip" onmouseenter="this.textContent = 'Tip ' + ++tips">Tip</span> <script>let tips = 0</script>
  <p><span id="card" style="user-select:none">Card</span> to <span id="bin" onmouseup="this.textContent = 'Bin ' + ++drops">Bin</span>
  <script>let drops = 0</script>
  <input type="file" id="picker" onchange="out.textContent = this.files[0].name">`;
const parity = (round) => (round % 2 ? 'Odd' : 'Even');

/**
 * One call of each verb. `args(round, context)` may prepare the page, and `check(text, round, context)` must give
 * true for the result as text. `context` is `{tsaagan, call, page}`.
 */
export const verbWork = {
  goto: { args: (_, { page }) => ({ url: page.url }), check: (_, round, { page }) => page.loads === round + 1 },
  reload: { check: (_, round, { page }) => page.loads === round + 1 },
  snapshot: { check: (text) => /button \W+Save/.test(text) },
  find: { args: () => ({ role: 'button', name: 'Save' }), check: (text) => /count\W+1\b/.test(text) },
  extract: { check: (text) => text.includes('Not saved') },
  wait_for: { args: () => ({ text: 'Not saved' }), check: (text, _, { page }) => text.includes(page.url) },
  assert: { args: () => ({ text: 'Not saved' }), check: (text) => /passed\W+true/.test(text) },
  tabs: { check: (text, _, { page }) => text.includes(page.url) },
  click: {
    args: () => ({ role: 'button', name: 'Save' }),
    check: async (text, round, { page }) =>
      text.includes(`Saved ${round} times`) && (await page.clicks()).length === round,
  },
  hover: {
    args: (_, { call }) => call('click', { selector: '#save' }).then(() => ({ selector: '#tip' })),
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
    args: (round) => ({ label: 'Name', text: `Ada ${round}` }),
    check: async (_, round, { page }) => (await page.value('field')).endsWith(`Ada ${round}`),
  },
  press: {
    args: (_, { call }) => call('click', { selector: '#field' }).then(() => ({ keys: 'x' })),
    check: async (_, round, { page }) => (await page.value('field')) === 'x'.repeat(round),
  },
  select: {
    args: (round) => ({ selector: '#size', value: parity(round) }),
    check: async (_, round, { page }) => (await page.value('size')) === parity(round),
  },
  check: {
    args: (round) => ({ selector: '#box', checked: round % 2 === 1 }),
    check: async (_, round, { page }) => (await page.eval('box.checked')) === (round % 2 === 1),
  },
  scroll: {
    args: (round) => ({ direction: round % 2 ? 'down' : 'up', pages: 0.5 }),
    check: async (_, round, { page }) => (await page.eval('scrollY > 200')) === (round % 2 === 1),
  },
  fill_form: {
    args: (round) => ({
      fields: [
        { label: 'Name', value: `Ada ${round}` },
        { label: 'Size', value: parity(round) },
      ],
    }),
    check: async (_, round, { page }) =>
      (await page.value('field')) === `Ada ${round}` && (await page.value('size')) === parity(round),
  },
  back: {
    args: (_, { call, page }) => call('goto', { url: new URL('/reply', page.url).href }).then(() => ({})),
    check: (text, _, { page }) => text.includes(page.url),
  },
  screenshot: { check: (text) => statSync(text.match(/\/[^\s"]+\.png/)[0]).size > 1000 },
  upload_file: {
    args: (round, { tsaagan }) => ({ selector: '#picker', path: tsaagan.file(`file-${round}.txt`, 'x') }),
    check: async (_, round, { page }) => (await page.eval('picker.files[0].name')) === `file-${round}.txt`,
  },
};

async function duration(call) {
  const { ms, result } = await timed(call);
  return { value: ms, result };
}

/**
 * Opens the verbs' page, with `more` at its end, and gives a sampler. `call(verb, args)` gives the result as text, and
 * `measure(call)` gives `{value, result}`.
 */
export async function prepareVerb(lab, tsaagan, verb, options) {
  const atDaemon = async (...request) => JSON.stringify(await tsaagan.ok(...request));
  const { measure = duration, more = repeat(60, () => '<p>Filler'), call = atDaemon } = options;
  const page = counterPage(lab.site, controls + more);
  await call('goto', { url: page.url, timeout: 120_000 });
  await page.opened();
  await settled(page);
  const context = { tsaagan, call, page };
  const { args, check } = verbWork[verb];
  return async (round) => {
    const given = await args?.(round, context);
    const { value, result } = await measure(() => call(verb, { ...given, timeout: 60_000 }));
    assert(await check(result, round, context), `${verb} did not do its work: ${result}`);
    return value;
  };
}

/** Each verb on a small page and on a large one. `prepare(lab, contender, verb, more)` gives its sampler. */
export function verbRows(prepare) {
  return Object.entries({ 'small page': undefined, '5,000 rows': table(5000) }).flatMap(([size, more]) =>
    Object.keys(verbWork).map((verb) => ({
      name: `${verb}, ${size}`,
      samples: 3,
      optional: true,
      prepare: (lab, name) => prepare(lab, name, verb, more),
    })),
  );
}
