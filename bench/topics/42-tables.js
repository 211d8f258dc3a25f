import { readFileSync } from 'node:fs';
import { repeat } from '../../test/support/html.js';
import { timed } from '../measure.js';

const row = (n) => `<tr><td>${n}</td><td>Client ${n}</td><td>Graz</td><td>${n * 7}.50</td></tr>`;
const table = (from, count) =>
  `<table><thead><tr><th>No.<th>Client<th>City<th>Amount</thead><tbody>${repeat(count, (n) => row(from + n))}</table>`;

/** Each gives a page for so many rows. */
const kinds = {
  'pages of 500': (count) => (request) => {
    const from = Number(request.query.from ?? 0);
    return table(from, 500) + (from + 500 < count ? `<a href="?from=${from + 500}">Next page</a>` : '');
  },
  'one table': (count) => table(0, count),
  'a virtual table': (count) => `<div id="pane" style="height:600px;overflow:auto"><div style="height:${count * 24}px">
    <table id="rows" style="position:relative;border-spacing:0;line-height:22px"></table></div></div><script>
    (pane.onscroll = () => {
      const first = Math.floor(pane.scrollTop / 24);
      rows.style.top = first * 24 + 'px';
      rows.innerHTML = Array.from({ length: Math.min(50, ${count} - first) }, (_, n) => (${row})(first + n)).join('');
    })()</script>`,
};

async function extractAll(lab, page, count) {
  const tsaagan = await lab.installation();
  await tsaagan.start();
  const { pid } = (await tsaagan.cli(['daemon', 'status'])).result;
  await tsaagan.ok('goto', { url: lab.site.page(page).url, timeout: 120_000 });
  const { ms, result } = await timed(() => tsaagan.ok('extract', { all: true }));
  const lines = readFileSync(result.path, 'utf8').trim().split('\n').slice(1);
  if (lines.length !== count || lines.some((line, n) => !line.startsWith(`${n},`)))
    throw new Error('The rows are wrong.');
  const [, peakKb] = /VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'));
  await tsaagan.run('stop');
  return { ms, MB: peakKb / 1024 };
}

export default {
  title: 'Whole tables, in fresh mode on Linux: the time of one `extract`, and the peak memory of the daemon',
  optional: true,
  contenders: ['Tsaagan'],
  rows: Object.entries(kinds).flatMap(([kind, pageOf]) =>
    [12_000, 120_000].flatMap((count) =>
      ['ms', 'MB'].map((unit) => ({
        name: `${count.toLocaleString('en')} rows, ${kind}, ${unit}`,
        unit,
        once: true,
        samples: 1,
        prepare: (lab) => async () =>
          (await lab.once(`${kind} ${count}`, () => extractAll(lab, pageOf(count), count)))[unit],
      })),
    ),
  ),
};
