import { describe, expect, test } from 'vitest';
import { useSite, useTsaagan } from '../support/index.js';
import { canvasOf, markOf } from './pages.js';

const site = useSite();
const tsaagan = useTsaagan();
const open = (widgets, more = '') => tsaagan.open(site.page(canvasOf(widgets) + more));
const redraw = (page, index, change) =>
  page.eval((index, change) => Object.assign(widgets[index], change) && draw(), index, change);

const toolbar = [
  { text: 'Save', x: 20, y: 20, says: 'Draft stored' },
  { text: 'Save as', x: 170, y: 20 },
  { text: 'Invoice 1049', x: 320, y: 20 },
];
const rows = ['Alice', 'Bob'].flatMap((name, row) => [
  { kind: 'label', text: name, x: 20, y: 60 + row * 50 },
  { text: 'Remove', id: `remove row ${row}`, x: 200, y: 60 + row * 50 },
]);

describe('a canvas', () => {
  test('is clicked by its label, and the proof is read from its pixels', async () => {
    const page = await open(toolbar);
    const result = await tsaagan.ok('click', { text: 'save', expectText: 'Draft stored' });
    expect(await page.saw()).toEqual(['Save']);
    expect(result).toMatchObject({ via: { perception: 'ocr' }, verify: { effect: 'changed' } });
    expect(result.warning).toBeUndefined();
    expect(result.verify.changes).toContain('+ text "Draft stored"');

    const again = await tsaagan.ok('click', { text: 'Save', expectText: 'Draft stored' });
    expect(again.warning).toContain('proves nothing');
    expect(again.verify.effect).toBe('none');
    const unmet = await tsaagan.call('click', { text: 'Save as', expectGone: 'Draft stored', timeout: 3000 });
    expect(unmet.code).toBe('expectation_failed');
  });

  test('gets no click for another number, the opposite, or for one of two alike', async () => {
    const page = await open([...toolbar, ...rows, { text: "Don't print", x: 470, y: 20 }]);
    for (const text of ['Invoice 1048', 'Print'])
      expect(await tsaagan.call('click', { text })).toMatchObject({ code: 'not_found' });
    const { code, candidates } = await tsaagan.call('click', { text: 'Remove' });
    expect([code, candidates.map(({ row }) => row).sort()]).toEqual(['ambiguous_target', ['Alice', 'Bob']]);
    expect(await page.saw()).toEqual([]);
    await tsaagan.ok('click', { text: 'Remove', within: 'Bob' });
    expect(await page.saw()).toEqual(['remove row 1']);
  });

  test('comes before a sentence of the DOM that has the word', async () => {
    const page = await open(toolbar, '<p>Press Save when you are done.</p>');
    await tsaagan.ok('click', { text: 'Save' });
    expect(await page.saw()).toEqual(['Save']);
  });

  test('gets no click through a veil, or when the label changes under the pointer', async () => {
    const page = await open(toolbar, '<div id="veil" style="position:fixed;inset:0;background:#0002"></div>');
    expect(await tsaagan.call('click', { text: 'Save' })).toMatchObject({ code: 'covered' });
    await page.eval(() => {
      document.getElementById('veil').remove();
      widgets[2].onHover = () => Object.assign(widgets[2], { text: 'Invoice 1050' }) && draw();
    });
    const result = await tsaagan.call('click', { text: 'Invoice 1049' });
    expect(result).toMatchObject({ code: 'stale_ref', verify: { actionTaken: false } });
    expect(await page.events('click')).toEqual([]);
  });

  test('shows the effect of a DOM button, but its own hover style is none', async () => {
    const page = await open(toolbar, `<button onclick="note = 'Zoomed'; draw()">Zoom</button>`);
    expect((await tsaagan.ok('click', { text: 'Zoom' })).verify.changes).toContain('+ text "Zoomed"');
    await page.eval(() => {
      widgets[1].onHover = () => Object.assign(widgets[1], { kind: 'field' }) && draw();
    });
    expect((await tsaagan.ok('click', { text: 'Save as' })).verify.effect).toBe('none');
  });

  test('below the fold is scrolled to, hovered and dragged on', async () => {
    const page = await tsaagan.open(site.page(`<div style="height:2000px"></div>${canvasOf(toolbar)}`));
    await tsaagan.ok('hover', { text: 'Save as' });
    expect(await page.eval('hovered')).toBe('Save as');
    await tsaagan.ok('drag', { from: 'Invoice 1049', to: 'Save' });
    expect(await page.saw()).toEqual(['Invoice 1049 onto Save']);
  });

  test('is typed into, and read back', async () => {
    const page = await open([
      ...['City', 'Code', 'Password'].map((text, row) => ({ kind: 'label', text, x: 10, y: 20 + row * 50 })),
      { kind: 'field', text: 'Bern', x: 150, y: 20, width: 220 },
      { kind: 'field', text: '', x: 150, y: 70, width: 220, deaf: true },
      { kind: 'field', text: '', x: 150, y: 120, width: 220 },
    ]);
    const result = await tsaagan.ok('type', { label: 'City', text: 'Ulan Bator 17' });
    expect(result.verify.value).toBe('Ulan Bator 17');
    expect(await tsaagan.call('type', { label: 'Code', text: 'abc' })).toMatchObject({ code: 'focus_lost' });
    expect(await tsaagan.call('type', { label: 'Password', text: 'abc' })).toMatchObject({ code: 'origin_mismatch' });
    expect(await page.eval(() => widgets.slice(3).map(({ text }) => text))).toEqual(['Ulan Bator 17', '', '']);
    expect((await page.events('keydown')).at(-1).key).toBe('a');
  });

  test('takes no text that showed before for proof that it was typed', async () => {
    const page = await open([
      { kind: 'label', text: 'Lisbon', x: 10, y: 20 },
      { kind: 'field', text: '', x: 150, y: 70, width: 220 },
    ]);
    await tsaagan.ok('click_xy', { x: 300, y: 93 });
    await tsaagan.ok('type', { text: 'Lisbon' });
    await page.eval(() => {
      widgets[1].text = '';
      draw();
      addEventListener('keydown', (event) => event.key === 'b' && event.stopPropagation(), true);
    });
    expect(await tsaagan.call('type', { text: 'Lisbon' })).toMatchObject({ code: 'value_mismatch' });
    expect(await page.eval('widgets[1].text')).toBe('Lison');
  });

  test('is named as opaque, and read by find, extract, assert and wait_for', async () => {
    const page = await open([...toolbar, ...rows]);
    expect((await tsaagan.ok('snapshot')).snapshot).toMatch(/canvas \[opaque\][\s\S]*mode=vision/);
    const ocr = { via: { perception: 'ocr' } };
    expect(await tsaagan.ok('find', { text: 'Remove' })).toMatchObject({ ...ocr, count: 2 });
    expect(await tsaagan.ok('extract', { query: 'bob' })).toMatchObject({ ...ocr, text: 'Bob | Remove' });
    expect(await tsaagan.ok('assert', { text: 'Invoice 1049' })).toMatchObject(ocr);
    expect(await tsaagan.call('assert', { text: 'Invoice 1048' })).toMatchObject({ code: 'expectation_failed' });
    expect(await tsaagan.call('wait_for', { gone: 'Alice', timeout: 500 })).toMatchObject({ code: 'timeout' });
    const waiting = tsaagan.ok('wait_for', { text: 'Carol', gone: 'Alice' });
    await redraw(page, 3, { text: 'Carol' });
    expect(await waiting).toMatchObject(ocr);
  });

  test('that holds only noise gets no click', async () => {
    const page = await open([]);
    await page.eval(() => {
      const pen = document.querySelector('canvas').getContext('2d');
      const noise = pen.createImageData(640, 320);
      noise.data.set(noise.data.map((_, at) => (at % 4 === 3 ? 255 : Math.imul(at, at * 2654435761) >>> 24)));
      pen.putImageData(noise, 0, 0);
    });
    expect(await tsaagan.call('click', { text: 'Save' })).toMatchObject({ code: 'not_found' });
    expect(await page.saw()).toEqual([]);
  });
});

test('text in an image is clicked', async () => {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="300" height="60"><text x="160" y="36" font-size="18" font-family="Liberation Sans">Spring offer</text></svg>`;
  const page = await tsaagan.open(
    site.page(`<img onclick="saw(event.offsetX > 160)" src="data:image/svg+xml,${encodeURIComponent(svg)}">`),
  );
  await tsaagan.ok('click', { text: 'Spring offer' });
  expect(await page.saw()).toEqual([true]);
});

describe('a mark', () => {
  test('has one numbering for the DOM and for pixels', async () => {
    const page = await open(toolbar, '<button id="help">Help</button>');
    const marked = await tsaagan.ok('snapshot', { mode: 'vision' });
    expect(Object.values(marked.marks).map(({ name, source }) => `${source} ${name}`)).toEqual([
      'dom Help',
      'ocr Save',
      'ocr Save as',
      'ocr Invoice 1049',
    ]);
    await tsaagan.ok('click', { som: markOf(marked, 'Save as') });
    await tsaagan.ok('click', { ref: `e${markOf(marked, 'Invoice 1049')}` });
    await tsaagan.ok('click', { i: markOf(marked, 'Help') });
    expect([await page.saw(), (await page.clicks()).at(-1)]).toEqual([['Save as', 'Invoice 1049'], 'help']);
  });

  test('follows its text and its row, and is stale without them', async () => {
    const page = await open([...toolbar, ...rows]);
    const marked = await tsaagan.ok('snapshot', { mode: 'vision' });
    const removeAlice = markOf(marked, 'Remove');
    await redraw(page, 2, { text: 'Invoice 1048' });
    await redraw(page, 0, { text: 'Save and send' });
    await redraw(page, 3, { text: 'Carol' });
    for (const som of [markOf(marked, 'Invoice 1049'), markOf(marked, 'Save'), removeAlice]) {
      expect(await tsaagan.call('click', { som })).toMatchObject({ code: 'stale_ref' });
    }
    expect(await page.saw()).toEqual([]);
    await redraw(page, 5, { text: 'Alice' });
    expect(await tsaagan.ok('click', { som: removeAlice })).toMatchObject({ selfHealed: true });
    expect(await page.saw()).toEqual(['remove row 1']);

    const other = await open(toolbar);
    expect(await tsaagan.call('click', { som: markOf(marked, 'Save as') })).toMatchObject({ code: 'stale_ref' });
    expect(await other.saw()).toEqual([]);
  });
});
