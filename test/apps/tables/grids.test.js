import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { useContract } from '../../contract/judge.js';
import { until } from '../../support/index.js';
import { bundle } from '../gallery/support/bundle.js';
import { pages } from './grids.jsx';
import { expectWhole } from './support.js';

const { site, tsaagan } = useContract();
site.onlyEvents = 'submit';
let tags;

beforeAll(async () => {
  const { script, style } = await bundle(join(import.meta.dirname, 'grids.jsx'));
  const headers = { 'content-type': 'text/javascript; charset=utf-8', 'cache-control': 'max-age=3600' };
  const source = site.route('/grids.js', (_, response) => response.writeHead(200, headers).end(script));
  tags = `<style>${style}</style><script defer src="${source}"></script>`;
});

test.each(Object.keys(pages))('%s', { timeout: 120_000 }, async (name) => {
  const page = await tsaagan.open(site.page(`<div id="app" data-page="${name}"></div>${tags}`), { timeout: 40_000 });
  await until('the grid to be drawn', () => page.eval('window.model && app.textContent.match(/Client \\d|0:0/)'));
  expect(await tsaagan.ok('extract', { format: 'csv' })).toMatchObject({ complete: false });
  await expectWhole(tsaagan, await page.eval('model()'));
});
