import { repeat } from '../../test/support/html.js';
import { table } from '../pages.js';
import { prepareVerb } from '../verb-work.js';

const shadowTree = (depth) =>
  depth === 0
    ? '<a href="#leaf">Leaf</a>'
    : `<div><template shadowrootmode="open">${shadowTree(depth - 1)}</template></div>`;

/** Each gives what is added to the page. */
const situations = {
  'a page that never stops changing': () => `<div id="quotes">${repeat(200, () => '<p>0</p>')}</div>
    <script>setInterval(() => { for (const quote of quotes.children) quote.textContent = Math.random() }, 16)</script>`,
  '100 shadow trees, each 30 deep': () => repeat(100, () => shadowTree(30)),
  '30 frames from another site': (lab) =>
    repeat(30, (n) => `<iframe src="${lab.site.page(`<a href="#">Frame ${n}</a>`, { origin: 'foreign' })}"></iframe>`),
  '50,000 rows': () => table(50_000),
  '50 tabs': (lab, tsaagan) =>
    lab.once('tabs', async () => {
      for (let n = 0; n < 49; n++) await tsaagan.ok('new_tab', { url: lab.site.page(`Tab ${n}`).url });
      return '';
    }),
};

export default {
  title: 'Awkward inputs, in fresh mode, at the daemon',
  optional: true,
  contenders: ['Tsaagan'],
  rows: Object.entries(situations).flatMap(([situation, more]) =>
    ['snapshot', 'click', 'type'].map((verb) => ({
      name: `${verb}, ${situation}`,
      samples: 3,
      async prepare(lab) {
        const tsaagan = await lab.tsaagan();
        return prepareVerb(lab, tsaagan, verb, { more: await more(lab, tsaagan) });
      },
    })),
  ),
};
