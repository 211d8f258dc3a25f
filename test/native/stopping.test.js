import { afterEach, expect, test } from 'vitest';
import { until, useSite, useTsaagan } from '../support/index.js';
import { personAt, stoppingTests } from '../support/stopping.js';

const site = useSite();
const tsaagan = useTsaagan();
const person = personAt(tsaagan);
afterEach(() => tsaagan.call('resume'));

stoppingTests(tsaagan, site);

test('taking the mouse ends a batch between its steps, and sets no stop', async () => {
  const page = await tsaagan.open(site.page('<button id="go" onclick="document.title += 1">Go</button>'));
  const click = { action: 'click', args: { text: 'Go' } };
  const batch = tsaagan.call('batch', { steps: [click, { action: 'wait_for', args: { text: 'Never' } }, click] });
  await until('the first click', () => page.log.events.some(({ type }) => type === 'click'));
  await person.xdotool('mousemove_relative', 40, 40);
  expect(await batch).toMatchObject({ code: 'user_active' });
  expect(await page.clicks()).toEqual(['go']);
  await tsaagan.ok('click', { text: 'Go' });
});

test('a page that keeps Escape to itself cannot keep the person from stopping', async () => {
  const page = await tsaagan.open(
    site.page(`<script>addEventListener('keydown', (event) => event.stopImmediatePropagation(), true)</script>
      <button id="go" onclick="document.title += 1">Go</button>`),
  );
  await tsaagan.ok('click', { text: 'Go' });
  await person.escapeTwice();
  await person.untilStopped();
  expect(await tsaagan.call('click', { text: 'Go' })).toMatchObject({ code: 'stopped_by_user' });
  expect(await page.clicks()).toEqual(['go']);
});

test('a press on Stop outlasts the session and its daemon', async () => {
  const go = '<button id="go">Go</button>';
  await tsaagan.open(site.page(go));
  await person.press('acting');
  await tsaagan.run('stop');
  await tsaagan.start();
  const page = site.page(go);
  expect(await tsaagan.call('goto', { url: page.url })).toMatchObject({ code: 'stopped_by_user' });
  expect(page.loads).toBe(0);
});
