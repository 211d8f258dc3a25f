import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { timed } from '../measure.js';
import { counterPage, settled, table } from '../pages.js';

const extras = `<script>console.error('Broken'); document.cookie = 'sid=1'; localStorage.setItem('user', 'Ada');
  save.__vueParentComponent = { type: { name: 'SaveButton' } }</script>
  <a id="file" href="/download?name=a.txt&size=5">Export</a>`;

function showBanner() {
  const banner = document.body.appendChild(document.createElement('div'));
  banner.style = 'position:fixed;inset:auto 0 0;padding:30px;background:#eee';
  banner.innerHTML =
    'We use cookies. <button>Accept all</button> <button id="no" onclick="parentNode.remove()">Reject all</button>';
}

const statusOfMock = (page) => page.eval(async () => (await fetch('/mock')).status);

/** `before` prepares the page off the clock, and `check` must give true. Each takes `{tsaagan, page, round, result}`. */
const work = {
  network: { check: ({ result, page }) => result.requests.some(({ url }) => url === page.url) },
  console_log: { check: ({ result }) => result.entries.at(-1).text === 'Broken' },
  cookies: { check: ({ result }) => result.cookies[0].name === 'sid' },
  state_save: {
    args: () => ({ name: 'bench', overwrite: true, plain: true }),
    check: ({ result }) => readFileSync(result.path, 'utf8').includes('Ada'),
  },
  state_load: {
    before: ({ tsaagan }) => tsaagan.ok('state_save', { name: 'bench', overwrite: true, plain: true, timeout: 60_000 }),
    args: () => ({ name: 'bench' }),
    check: ({ page, round }) => page.loads === round + 1,
  },
  downloads: {
    before: ({ tsaagan }) => tsaagan.ok('click', { selector: '#file', timeout: 60_000 }),
    check: ({ result }) => readFileSync(result.downloads.at(-1).path, 'utf8') === 'xxxxx',
  },
  pdf: { check: ({ result }) => readFileSync(result.path, 'latin1').startsWith('%PDF') },
  dismiss_overlays: {
    before: ({ page }) => page.eval(showBanner),
    check: async ({ page, round }) => (await page.clicks()).filter((id) => id === 'no').length === round,
  },
  html: { check: ({ result }) => result.html.includes('<h1>Account</h1>') },
  source: { args: () => ({ selector: '#save' }), check: ({ result }) => result.component === 'SaveButton' },
  eval: {
    args: () => ({ js: '++count' }),
    check: async ({ result, page }) => result.value === (await page.eval('count')),
  },
  route: {
    before: ({ tsaagan }) => tsaagan.ok('unroute', { all: true }),
    args: () => ({ url: '/mock', status: 201 }),
    check: async ({ page }) => (await statusOfMock(page)) === 201,
  },
  unroute: {
    before: ({ tsaagan }) => tsaagan.ok('route', { url: '/mock', status: 201 }),
    args: () => ({ all: true }),
    check: async ({ page }) => (await statusOfMock(page)) === 404,
  },
  resize: {
    args: ({ round }) => ({ width: 900 + round, height: 700 }),
    check: async ({ page, round }) => (await page.eval('innerWidth')) === 900 + round,
  },
  reset: {
    before: ({ tsaagan, page }) => tsaagan.open(page, { timeout: 60_000 }).then(settled),
    args: () => ({ confirm: true }),
    check: async ({ tsaagan, result }) =>
      result.cookies === 1 && (await tsaagan.ok('cookies', { all: true })).cookies.length === 0,
  },
};

const pages = { 'Small page': '', '5,000 rows': table(5000) };

export default {
  title: "The debugger's verbs, in fresh mode, at the daemon",
  optional: true,
  contenders: Object.keys(pages),
  rows: Object.entries(work).map(([verb, { before, args, check }]) => ({
    name: verb,
    samples: 3,
    async prepare(lab, size) {
      // Unequal options give each size a browser of its own.
      const tsaagan = await lab.tsaagan('fresh', { env: { TSG_ENABLE_EVAL: '1', PAGE_SIZE: size } });
      const page = await tsaagan.open(counterPage(lab.site, extras + pages[size]), { timeout: 120_000 });
      return async (round) => {
        const context = { tsaagan, page, round };
        await before?.(context);
        await settled(page);
        const { ms, result } = await timed(() => tsaagan.ok(verb, { ...args?.(context), timeout: 120_000 }));
        assert(await check({ ...context, result }), `${verb} did not do its work: ${JSON.stringify(result)}`);
        return ms;
      };
    },
  })),
};
