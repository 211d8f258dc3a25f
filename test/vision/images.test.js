import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { useSite, useTsaagan } from '../support/index.js';
import { canvasOf, markOf, pixelsOf } from './pages.js';

const site = useSite();
const tsaagan = useTsaagan();
const open = (html) => tsaagan.open(site.page(`<style>body { margin: 0 }</style>${html}`));
const patch = (id, top) =>
  `<div id="${id}" style="position:absolute;left:40px;top:${top}px;width:90px;height:50px;background:#f00"></div>`;
const RED = '255,0,0';

describe('screenshot', () => {
  test('takes the viewport, an element or the whole page', async () => {
    await open(patch('near', 30) + patch('far', 2000));
    expect((await pixelsOf((await tsaagan.ok('screenshot')).path)).count(RED)).toBe(90 * 50);
    expect((await pixelsOf((await tsaagan.ok('screenshot', { fullPage: true })).path)).count(RED)).toBe(2 * 90 * 50);
    const path = join(tsaagan.folder, 'new', 'far.png');
    expect(await tsaagan.ok('screenshot', { selector: '#far', path })).toMatchObject({
      path,
      width: 90,
      height: 50,
      scale: 1,
    });
    expect((await pixelsOf(path)).count(RED)).toBe(90 * 50);
  });

  test('shows no secret field, revealed or in a foreign frame, in any kind of image', async () => {
    const field = (value, more = '') => `<input ${more} value="${value}" style="color:#f00;font:bold 40px sans-serif">`;
    const inner = site.page(field('hunter2', 'name="password"'), { origin: 'foreign' });
    const page = await open(
      `<div style="height:900px"></div>${field('hunter2', 'id="a" type="password"')}<iframe src="${inner}"></iframe>`,
    );
    await inner.opened();
    await tsaagan.ok('scroll', { selector: 'iframe' });
    await tsaagan.ok('snapshot');
    await page.eval(() => document.getElementById('a').setAttribute('type', 'text'));
    const paths = [
      (await tsaagan.ok('screenshot')).path,
      (await tsaagan.ok('screenshot', { fullPage: true })).path,
      (await tsaagan.ok('screenshot', { selector: '#a' })).path,
      (await tsaagan.ok('snapshot', { mode: 'vision' })).screenshot,
    ];
    for (const path of paths) expect((await pixelsOf(path)).count(RED), path).toBe(0);
    await open(field('public'));
    expect((await pixelsOf((await tsaagan.ok('screenshot')).path)).count(RED)).toBeGreaterThan(100);
  });

  test('refuses a page that is too large, and a path that is no image', async () => {
    await open('<div style="height:200000px"></div>');
    expect(await tsaagan.call('screenshot', { fullPage: true })).toMatchObject({ code: 'too_large' });
    expect(await tsaagan.call('screenshot', { path: join(tsaagan.folder, 'notes.txt') })).toMatchObject({
      code: 'bad_usage',
    });
  });
});

describe('diff', () => {
  test('compares before and after, or two files', async () => {
    const page = await open(patch('box', 30));
    const { path: before } = await tsaagan.ok('screenshot');
    await page.eval(() => document.getElementById('box').remove());
    expect(await tsaagan.ok('diff')).toMatchObject({
      changedPixels: 4500,
      regions: [{ x: 40, y: 30, width: 90, height: 50 }],
    });
    expect(await tsaagan.ok('diff', { before, after: before })).toMatchObject({ changed: false, regions: [] });
  });

  test('names what is wrong with an image', async () => {
    const plain = (width, height) =>
      sharp({ create: { width, height, channels: 3, background: 'white' } })
        .png()
        .toBuffer();
    const small = tsaagan.file('small.png', await plain(10, 10));
    const failure = async (after) => tsaagan.call('diff', { before: small, after });
    expect((await failure(tsaagan.file('wide.png', await plain(20, 10)))).error).toContain('10x10 and 20x10');
    const huge = tsaagan.file('huge.svg', '<svg xmlns="http://www.w3.org/2000/svg" width="9000" height="9000"/>');
    expect(await failure(huge)).toMatchObject({ code: 'too_large' });
    for (const path of [
      tsaagan.file('text.png', 'no image'),
      tsaagan.file('empty.png', ''),
      `${small}.gone`,
      tsaagan.folder,
    ]) {
      expect(await failure(path)).toMatchObject({ code: 'file_error', error: expect.stringContaining(path) });
    }
  });
});

describe('marks', () => {
  const modal = `<button>Behind</button><dialog><button id="yes">Yes</button></dialog><script>document.querySelector('dialog').showModal()</script>`;

  test('cover a modal and not what is behind it, and leave no trace', async () => {
    const page = await open(modal);
    const markup = await page.eval('document.documentElement.outerHTML');
    const { marks } = await tsaagan.ok('snapshot', { mode: 'vision' });
    expect(Object.values(marks).map(({ name }) => name)).toEqual(['Yes']);
    expect(await page.eval('document.documentElement.outerHTML')).toBe(markup);
  });

  test('show in the page on request, let clicks through, and go with the next action', async () => {
    const page = await open(modal);
    const { path: before } = await tsaagan.ok('screenshot');
    const marked = await tsaagan.ok('snapshot', { mode: 'vision', overlay: true });
    const { cx, cy } = marked.marks[markOf(marked, 'Yes')];
    expect((await tsaagan.ok('diff', { before })).changedPixels).toBeGreaterThan(100);
    expect(await page.eval((x, y) => document.elementFromPoint(x, y).id, cx, cy)).toBe('yes');
    const { verify } = await tsaagan.ok('click', { som: markOf(marked, 'Yes') });
    expect([verify.effect, verify.late, await page.clicks()]).toEqual(['none', undefined, ['yes']]);
    expect(await page.eval('document.documentElement.childElementCount')).toBe(2);
  });
});

test('lang takes installed data, and names what is missing or broken', async () => {
  const page = await open(canvasOf([{ text: 'Weiter', x: 20, y: 20 }]));
  expect(await tsaagan.call('click', { text: 'Weiter', lang: 'deu' })).toMatchObject({
    code: 'unsupported',
    hint: expect.stringContaining('tessdata'),
  });
  const english = join(
    dirname(createRequire(import.meta.url).resolve('@tesseract.js-data/eng')),
    '4.0.0_best_int/eng.traineddata.gz',
  );
  mkdirSync(join(tsaagan.home, 'tessdata'));
  writeFileSync(join(tsaagan.home, 'tessdata/bad.traineddata'), 'not language data');
  writeFileSync(join(tsaagan.home, 'tessdata/copy.traineddata.gz'), readFileSync(english));
  expect(await tsaagan.call('click', { text: 'Weiter', lang: 'bad' })).toMatchObject({ code: 'file_error' });
  expect(await page.saw()).toEqual([]);
  await tsaagan.ok('click', { text: 'Weiter', lang: 'Copy' });
  expect(await page.saw()).toEqual(['Weiter']);
});
