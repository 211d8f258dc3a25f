import { join } from 'node:path';
import { build } from 'esbuild';
import { beforeAll, expect, test } from 'vitest';
import { isPayment } from '../../src/safety/policy/consequential.js';
import { judgeControl } from '../../src/safety/policy/control-consequence.js';
import { useSite, useTsaagan } from '../support/index.js';
import * as controls from './pages/controls.js';
import * as controlsSetAside from './pages/controls-set-aside.js';

const site = useSite();
const tsaagan = useTsaagan();
const casesOf = (groups, aside) =>
  Object.entries(groups).flatMap(([label, pages]) =>
    pages.map((each) => {
      const { html = each, trigger = 'click' } = each;
      return { label, html, trigger, aside };
    }),
  );
const cases = [...casesOf(controls, false), ...casesOf(controlsSetAside, true)];

// The page describes all the controls in one go, and each description is judged as the daemon would judge it.
beforeAll(async () => {
  const { outputFiles } = await build({
    entryPoints: [join(import.meta.dirname, '../../src/page/auth/control-context.ts')],
    bundle: true,
    write: false,
    globalName: 'describer',
  });
  const script = site.route('/describer.js', (_, response) => response.end(outputFiles[0].text));
  const page = await tsaagan.open(site.page(`<main></main><script src="${script}"></script>`));
  const contexts = await page.eval(
    (pages) =>
      pages.map((html) => {
        document.querySelector('main').innerHTML = html;
        return describer.controlContextOf(document.querySelector('[it]'));
      }),
    cases.map(({ html }) => html),
  );
  for (const [index, each] of cases.entries()) each.kind = judgeControl(contexts[index], each.trigger)?.kind;
});

test.each([
  ['that the rules were tuned on', false],
  ['that were set aside', true],
])('of the controls %s, 95% of the consequential are held, and at most 10% of the harmless', (name, aside) => {
  const part = cases.filter((each) => each.aside === aside);
  const harmless = part.filter(({ label }) => label === 'harmless');
  const consequential = part.filter(({ label }) => label !== 'harmless');
  const caught = consequential.filter(({ label, kind }) => kind && (label !== 'payments' || isPayment(kind)));
  const hindered = harmless.filter(({ kind }) => kind);
  console.log(
    `${name}: held ${caught.length}/${consequential.length}, and ${hindered.length}/${harmless.length} harmless`,
  );
  // What fails among those set aside is not shown, so that the rules cannot be fitted to it.
  const wrong = aside ? [] : [...consequential.filter((each) => !caught.includes(each)), ...hindered];
  const report = wrong.map(({ label, kind, html }) => `${label} as ${kind}: ${html}`).join('\n');
  expect(caught.length / consequential.length, report).toBeGreaterThanOrEqual(0.95);
  expect(hindered.length / harmless.length, report).toBeLessThanOrEqual(0.1);
});
