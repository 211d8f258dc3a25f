import assert from 'node:assert/strict';
import { timed } from '../measure.js';
import { htmlOf, labelAt, SCREEN, score, screensOf } from '../vision/corpus.js';
import { readWithStock, stockWorker } from '../vision/stock.js';

const STOCK = 'tesseract.js alone';

async function show(lab, html, scale = 1) {
  const tsaagan = await lab.tsaagan('fresh', { browserFlags: [`--force-device-scale-factor=${scale}`] });
  await tsaagan.ok('resize', SCREEN);
  return { tsaagan, page: await tsaagan.open(lab.site.page(html)) };
}

function stock(lab) {
  return lab.once('stock', async () => {
    const worker = await stockWorker();
    lab.defer(() => worker.terminate());
    return worker;
  });
}

/** Tsaagan really clicks, and the page says what was hit. The other is judged by the point that it finds. */
async function scoreScreen(lab, screen, contender) {
  const { tsaagan, page } = await show(lab, htmlOf(screen), screen.scale);
  const { path, scale } = await tsaagan.ok('screenshot');
  assert.equal(scale, screen.scale);
  if (contender === STOCK) {
    const pointOf = await readWithStock(await stock(lab), path);
    return score(screen, (text) => pointOf(text) && labelAt(screen, pointOf(text)));
  }
  return score(screen, async (text) => {
    await tsaagan.call('click', { text });
    return (await page.eval('pressed.splice(0)'))[0];
  });
}

function corpusRows(part) {
  const scores = (lab, contender) =>
    lab.once(`${part} ${contender}`, async () => {
      const all = [];
      for (const screen of screensOf(part)) {
        all.push(await scoreScreen(lab, screen, contender));
        console.error(`  ${contender}, ${screen.name}: ${JSON.stringify(all.at(-1))}`);
      }
      return all;
    });
  const sum = (all, count) => all.reduce((total, each) => total + count(each), 0);
  const labels = sum(screensOf(part), (screen) => screen.labels.length);
  const row = (fields, figure) => ({
    ...fields,
    once: true,
    optional: true,
    prepare: (lab, contender) => async () => figure(await scores(lab, contender)),
  });
  return [
    row(
      { name: `Corpus, ${part}: of ${labels} labels, not clicked`, unit: '%', goal: '3' },
      (all) => 100 - (100 * sum(all, ({ clicked }) => clicked)) / labels,
    ),
    row({ name: `Corpus, ${part}: wrong clicks`, unit: 'clicks', goal: '0' }, (all) =>
      sum(all, ({ wrong }) => wrong.length),
    ),
  ];
}

/** Each round draws every label a fraction of a pixel larger, so that none has been seen before. */
function unseenScreen(round) {
  const [screen] = screensOf('tuning');
  const larger = (font) => font.replace(/\d+/, (size) => Number(size) + round * 0.07);
  return { ...screen, labels: screen.labels.map((label) => ({ ...label, font: larger(label.font) })) };
}

function reading(screenOf) {
  return (lab, contender) => async (round) => {
    const screen = screenOf(round);
    const { tsaagan } = await show(lab, htmlOf(screen));
    const { path } = await tsaagan.ok('screenshot');
    if (contender === STOCK) {
      const worker = await stock(lab);
      return (await timed(() => readWithStock(worker, path))).ms;
    }
    const { ms, result } = await timed(() => tsaagan.ok('extract', { timeout: 60_000 }));
    assert(screen.labels.filter(({ text }) => result.text.includes(text)).length >= screen.labels.length * 0.85);
    return ms;
  };
}

async function marks(lab) {
  const buttons = Array.from({ length: 150 }, (_, n) => `<button style="width:100px;margin:12px">Action ${n}</button>`);
  const { tsaagan } = await show(lab, buttons.join(''));
  return async () => {
    const { ms, result } = await timed(() => tsaagan.ok('snapshot', { mode: 'vision' }));
    assert.equal(result.count, 150);
    return ms;
  };
}

export default {
  title: 'Vision, at the daemon, capture included',
  contenders: ['Tsaagan', STOCK],
  rows: [
    {
      name: 'A new 1280x800 screen of 48 labels, read warm',
      goal: '400',
      samples: 5,
      warmUps: 2,
      prepare: reading(unseenScreen),
    },
    {
      name: 'The same screen again',
      goal: '50',
      samples: 9,
      contenders: ['Tsaagan'],
      prepare: reading(() => unseenScreen(0)),
    },
    { name: 'Marks for 150 DOM targets', goal: '150', contenders: ['Tsaagan'], prepare: marks },
    ...corpusRows('held-out'),
    ...corpusRows('tuning'),
  ],
};
