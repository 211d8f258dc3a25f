import { expect, test, vi } from 'vitest';
import { widgetPage } from '../apps/widgets.js';
import { useSite, useTsaagan } from '../support/index.js';
import { canvasOf, markOf, pdfOf, pixelsOf } from './pages.js';

vi.setConfig({ testTimeout: 240_000 });

const site = useSite();
const tsaagan = useTsaagan({ channel: 'native' });
// OCR is slow on a busy machine.
const ok = (verb, args) => tsaagan.ok(verb, { ...args, timeout: 100_000 });
const byPixels = { via: { perception: 'ocr', input: 'os' }, verify: { effect: 'changed' } };

async function openWidget(name) {
  const page = await tsaagan.open(await widgetPage(site, name));
  await expect.poll(() => page.eval('typeof model'), { timeout: 20_000 }).toBe('function');
  return page;
}

test('an ECharts legend is worked by its labels', async () => {
  const page = await openWidget('echarts');
  expect(await ok('click', { text: 'Union Ads' })).toMatchObject(byPixels);
  await ok('click', { text: 'Direct' });
  expect(await page.eval('model()')).toEqual(['Union Ads', 'Direct']);
});

test('a canvas data grid is clicked, edited and scrolled', async () => {
  const page = await openWidget('canvas-grid');
  expect(await ok('click', { text: 'Invoice 1048' })).toMatchObject(byPixels);
  await ok('click', { text: 'Open', within: 'Invoice 1049' });
  expect((await page.eval('model()')).clicked).toEqual([
    ['Invoice 1048', 'Number'],
    ['Invoice 1049', 'Action'],
  ]);
  await ok('click', { text: 'Contoso', within: 'Invoice 1041', double: true });
  await ok('type', { text: 'Woodgrove', submit: true });
  expect((await page.eval('model()')).customers[1]).toBe('Woodgrove');
  await ok('scroll', { text: 'Invoice 1045', direction: 'down', pixels: 1000, expectGone: 'Invoice 1040' });
});

test("a link in Chrome's PDF viewer is followed by its text", async () => {
  const invoices = [1048, 1049].map((number) => ({
    text: `Open invoice ${number}`,
    url: site.page(`<h1>Invoice page ${number}</h1>`),
  }));
  const pdf = pdfOf([{ text: 'Quarterly statement' }, ...Array(14).fill({ text: '' }), ...invoices]);
  const url = site.route('/statement.pdf', (_, response) =>
    response.writeHead(200, { 'content-type': 'application/pdf' }).end(pdf),
  );
  await ok('goto', { url, expectText: 'Quarterly statement' });
  expect((await ok('snapshot')).snapshot).toContain('PDF');
  await ok('scroll', { to_text: 'Open invoice 1049' });
  expect((await ok('extract')).text).toContain('Open invoice 1048');
  expect(await ok('click', { text: 'Open invoice 1049', expectText: 'Invoice page' })).toMatchObject(byPixels);
  expect(invoices.map(({ url }) => url.loads)).toEqual([0, 1]);
});

test('a zoomed page is cut from its window exactly, and its marks hit', async () => {
  const patch = '<div style="position:fixed;left:8px;top:400px;width:40px;height:40px;background:#f00"></div>';
  const page = await tsaagan.open(
    site.page(canvasOf([{ text: 'Tiny', x: 400, y: 200, width: 50, height: 18 }]) + patch),
  );
  await ok('click', { selector: 'canvas' });
  for (const zoom of [1.1, 1.25]) {
    await tsaagan.call('press', { keys: 'Control+=' });
    await expect.poll(() => page.eval('devicePixelRatio')).toBeCloseTo(zoom);
  }
  const { path, scale } = await ok('screenshot');
  expect([scale, (await pixelsOf(path)).first('255,0,0')]).toEqual([1.25, { x: 10, y: 500 }]);
  await ok('click', { som: markOf(await ok('snapshot', { mode: 'vision' }), 'Tiny') });
  expect(await page.saw()).toEqual([null, 'Tiny']);
});
