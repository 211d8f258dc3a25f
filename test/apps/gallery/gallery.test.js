import { readdirSync } from 'node:fs';
import { join, parse } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { expectFailure, useContract } from '../../contract/judge.js';
import { channel, refOf, until } from '../../support/index.js';
import { bundle } from './support/bundle.js';

// Each file in `libraries/` exports `pages` and `tasks`. docs/testing.md describes them.

const folder = join(import.meta.dirname, 'libraries');
/** A library may tell its model of a change a little after it shows it. */
const MODEL_MS = 1500;

const { site, tsaagan, snapshot } = useContract();
site.onlyEvents = 'submit';
const served = new Map();
const score = { passed: 0, 'honest failure': 0, 'false failure': 0, 'FALSE SUCCESS': 0 };

afterAll(() => console.log(`Gallery in ${channel}:`, JSON.stringify(score)));

function serve(path, type, text) {
  const headers = { 'content-type': `${type}; charset=utf-8`, 'cache-control': 'max-age=3600' };
  return site.route(path, (_, response) => response.writeHead(200, headers).end(text));
}

async function tagsFor(file) {
  const { script, style } = await bundle(join(folder, file));
  return `<link rel="stylesheet" href="${serve(`/${file}.css`, 'text/css', style)}">
    <script defer src="${serve(`/${file}.js`, 'text/javascript', script)}"></script>`;
}

async function openPage(file, name) {
  if (!served.has(file)) served.set(file, await tagsFor(file));
  const html = `<div id="app" data-page="${name}"></div>${served.get(file)}`;
  const page = await tsaagan.open(site.page(html), { timeout: 40_000 });
  await until(`${file} to render ${name}`, () => page.eval('typeof window.model === "function"'));
  return page;
}

function verdictOf(answeredRightly, modelIsRight, result) {
  if (answeredRightly && modelIsRight) return 'passed';
  if (result.ok) return 'FALSE SUCCESS';
  return modelIsRight ? 'false failure' : 'honest failure';
}

async function run(file, { page: name, call: [verb, given], model, reply = {}, fails }) {
  const page = await openPage(file, name);
  const args =
    typeof given === 'function' ? await given({ page, ref: async (words) => refOf(await snapshot(), words) }) : given;
  const result = await tsaagan.call(verb, args);
  const wrongModel = await expect
    .poll(() => page.eval('model()'), { timeout: MODEL_MS })
    .toEqual(model)
    .then(
      () => undefined,
      (error) => error,
    );
  const verdict = verdictOf(result.ok === !fails, !wrongModel, result);
  score[verdict]++;
  const held = JSON.stringify(await page.eval('model()'))?.slice(0, 200);
  expect(verdict, `The model is ${held}. The reply is ${JSON.stringify(result).slice(0, 1200)}`).toBe('passed');
  if (fails) expectFailure(result, fails);
  expect(result).toMatchObject(reply);
}

for (const file of readdirSync(folder)) {
  const { tasks } = await import(join(folder, file));
  const chosen = tasks.filter(({ quick }) => quick || process.env.FULL);
  if (chosen.length === 0) continue;
  describe(parse(file).name, () => {
    for (const task of chosen) test(task.name, () => run(file, task));
  });
}
