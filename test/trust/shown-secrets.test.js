import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { beforeAll, describe, expect, test } from 'vitest';
import { readPdf } from '../apps/pdf.js';
import { useSite, useTsaagan } from '../support/index.js';
import { store, useKeyring } from './keyring.js';

const PASSWORD = 'Manchester1987!';
const SEED = 'K5QXG2DBNZTXI33OEBCEGIDBOJSWC4ZA';
const GROUPS = SEED.toLowerCase().match(/.{4}/g);
const keyring = useKeyring();
const site = useSite();

/** Secrets are drawn in red and ordinary words in blue, so that a picture is judged by its pixels. */
const echoingPage = (extra = '') => `<style>body { font: 24px sans-serif } b, input, i::after { color: red }
    i::after { content: attr(data-text) } u { color: blue }</style>
  <p><u>Manchester</u> account. Your password: <b id=password>${PASSWORD}</b> Keep it safe.</p>
  <div style="display: flex; gap: 9px">${GROUPS.map((group) => `<b style="display: block">${group}</b>`).join('')}</div>
  <p><input aria-label=Note value="${PASSWORD}"> <i data-text="${PASSWORD}"></i> <a href="/x?p=${PASSWORD}">Link</a></p>
  ${extra}<p style="margin-top: 1500px"><b>${GROUPS.join(' ')}</b></p>`;
const CANVAS = `<canvas id=c width=600 height=60></canvas><script>const pen = c.getContext('2d');
  pen.font = '26px sans-serif'; pen.fillText('Saved as', 10, 40); pen.fillStyle = 'red'; pen.fillText('${PASSWORD}', 200, 40)</script>`;

async function inkOf(path) {
  const pixels = await sharp(path).removeAlpha().raw().toBuffer();
  const ink = { red: 0, blue: 0 };
  for (let at = 0; at < pixels.length; at += 3) {
    const [red, green, blue] = pixels.subarray(at, at + 3);
    if (red > 240 && green < 15 && blue < 15) ink.red++;
    if (blue > 240 && green < 15 && red < 15) ink.blue++;
  }
  return ink;
}

const expectNoSecretIn = (output) => expect(JSON.stringify(output)).not.toMatch(/1987|k5qx|nztx|c4za/i);

describe.each(process.env.FULL ? ['fresh', 'native', 'applescript'] : ['fresh', 'native'])('%s', (channel) => {
  const tsaagan = useTsaagan({ channel, env: keyring.env, start: false });
  beforeAll(async () => {
    // With no session the daemon ends after each of these, so the one that browses has never seen them.
    await store(tsaagan, { service: 'bank', origin: site.origins.main }, PASSWORD);
    await store(tsaagan, { service: 'bank', kind: 'totp' }, SEED);
    await tsaagan.start();
  });

  test('the first reply from a site is without its secrets, and keeps its words', async () => {
    const arrival = await tsaagan.ok('goto', { url: site.page(echoingPage(), { title: PASSWORD }).url });
    const [snapshot, extract] = [await tsaagan.ok('snapshot'), await tsaagan.ok('extract')];
    expectNoSecretIn([arrival.verify.title, arrival.snapshot, snapshot.snapshot, extract.text]);
    expect(extract.text).toContain('Manchester account. Your password: [secret] Keep it safe.');
  });

  test('pictures, OCR text and reports are without them', async () => {
    const framed = site.page(`<b style="color: red; font-size: 24px">${PASSWORD}</b>`, { origin: 'foreign' });
    await tsaagan.open(site.page(echoingPage(`${CANVAS}<iframe height=60 src="${framed.url}"></iframe>`)));
    const timeout = 50_000;
    const marks = await tsaagan.ok('snapshot', { mode: 'vision', timeout });
    const pictures = [marks.screenshot, (await tsaagan.ok('screenshot', { timeout })).path];
    if (channel !== 'applescript') pictures.push((await tsaagan.ok('screenshot', { fullPage: true, timeout })).path);
    for (const picture of pictures) {
      const { red, blue } = await inkOf(picture);
      expect(red, picture).toBe(0);
      expect(blue).toBeGreaterThan(100);
    }
    const { text } = await tsaagan.ok('extract', { timeout });
    expect(text).toContain('Saved as');
    expectNoSecretIn([text, marks.snapshot]);

    const path = join(tsaagan.folder, 'report.html');
    await tsaagan.ok('report', { path });
    const embedded = [...readFileSync(path, 'utf8').matchAll(/base64,([^"]+)/g)];
    expect(embedded).toHaveLength(pictures.length);
    for (const [, data] of embedded) expect((await inkOf(Buffer.from(data, 'base64'))).red).toBe(0);
  });

  if (channel === 'applescript') return;
  test('a PDF is without them, and the page is left as it was', async () => {
    const forPrint = `<style>@media screen { #paper { display: none } }</style><p id=paper>On paper: ${PASSWORD}</p>`;
    const page = await tsaagan.open(site.page(echoingPage(forPrint), { title: PASSWORD }));
    const state = '[document.documentElement.outerHTML, document.getAnimations().length]';
    const before = await page.eval(state);
    const { path } = await tsaagan.ok('pdf');
    const pdf = await readPdf(path);
    expect(pdf.text).toContain('Manchester account. Your password: [secret] Keep it safe.');
    expect(pdf.text).toContain('On paper: [secret]');
    expect(pdf.links).toHaveLength(1);
    expectNoSecretIn([pdf.text, pdf.title, pdf.links]);
    expect(await page.eval(state)).toEqual(before);
  });
});
