import { readFileSync } from 'node:fs';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { useSite, useTsaagan } from '../support/index.js';
import { done, on, scriptedModel } from './model-server.js';

const site = useSite();
const tsaagan = useTsaagan({ start: false });

test('the goal server runs goals in turn, turns others away, and cancels', { timeout: 180_000 }, async () => {
  const page = site.page(`<button onclick="saw(1); this.after('Lamp is on')">Switch</button>`);
  const model = scriptedModel(site, {
    planner: [{ plan: [] }, () => new Promise(() => undefined)],
    navigator: [on('click', 'Switch'), done('On')],
    validator: [{ success: true, evidence: 'Lamp is on' }],
  });
  const { port, tokenFile, pid } = (await tsaagan.cli(['serve', 'port=0'], { env: model.env })).result;
  const { token } = JSON.parse(readFileSync(tokenFile, 'utf8'));
  const ask = (route, body, headers, signal) =>
    new Promise((resolve, reject) => {
      const [method, path] = route.split(' ');
      const all = { 'x-tsaagan-token': token, 'content-type': 'application/json', ...headers };
      request({ host: '127.0.0.1', port, method, path, headers: all, signal }, async (response) =>
        resolve({ status: response.statusCode, ...JSON.parse(await text(response)) }),
      )
        .on('error', reject)
        .end(typeof body === 'object' ? JSON.stringify(body) : body);
    });
  const goal = { goal: 'Switch it on', start_url: page.url };

  for (const [status, body, headers] of [
    [401, goal, { 'x-tsaagan-token': 'wrong' }],
    [403, goal, { origin: 'http://localhost' }],
    [403, goal, { host: 'example.test' }],
    [415, goal, { 'content-type': 'text/plain' }],
    [400, '{', {}],
    [400, { ...goal, mode: 'native' }, {}],
    [413, { goal: 'x'.repeat(2_200_000) }, {}],
  ]) {
    expect(await ask('POST /goal', body, headers)).toMatchObject({ status, ok: false });
  }
  expect(model.calls).toEqual([]);

  expect(await ask('POST /goal', goal)).toMatchObject({
    status: 200,
    ok: true,
    result: 'On',
    trajectory: [{ action: 'goto' }, { action: 'click', verify: { effect: 'changed' } }],
  });
  expect(page.log.saw).toEqual([1]);
  expect((await ask('GET /journal')).runs).toMatchObject([{ goal: goal.goal, ok: true }]);

  const stuck = ask('POST /goal', { goal: 'Think for ever' });
  await expect.poll(() => model.roles().filter((role) => role === 'planner').length, { timeout: 90_000 }).toBe(2);
  const leaving = new AbortController();
  const waiting = Promise.allSettled(Array.from({ length: 8 }, () => ask('POST /goal', goal, {}, leaving.signal)));
  await expect.poll(() => ask('GET /health')).toMatchObject({ busy: true, queued: 8 });
  expect((await ask('POST /goal', goal)).status).toBe(429);
  leaving.abort();
  await waiting;
  await ask('POST /cancel');
  expect(await stuck).toMatchObject({ ok: false, stopped: 'cancelled' });
  await expect.poll(() => ask('GET /health')).toMatchObject({ busy: false });
  expect(page.log.saw).toEqual([1]);

  await tsaagan.cli(['serve', 'stop']);
  await expect.poll(() => tsaagan.processes().map((process) => process.pid)).not.toContain(pid);
});

test('`bench` goes by the sites, not by what the runs claim', { timeout: 180_000 }, async () => {
  const model = scriptedModel(site, {
    navigator: [
      (prompt) =>
        prompt.includes('Star invoice') && !prompt.includes('saved')
          ? { action: 'click', args: { text: 'Star', within: 'Invoice 1048' } }
          : done('Yes'),
    ],
    validator: [(prompt) => ({ success: true, evidence: prompt.includes('saved') ? 'has been saved' : 'Bench' })],
  });
  const { result } = await tsaagan.cli(['bench'], { env: model.env });
  expect(result).toMatchObject({
    taskSuccessRate: 0.2,
    falseSuccesses: 4,
    capabilityMatrix: { self_heal: true, vision_som: true, structural_verify: true },
  });
  expect(result.tasks.filter(({ passed }) => passed)).toMatchObject([{ id: 'row' }]);

  const { url } = site.page('Bench');
  const tasks = [
    { id: 'there', goal: 'Look', start_url: url, check: { text: 'Bench' } },
    { id: 'absent', goal: 'Look', start_url: url, check: { url: '/other' } },
  ];
  const own = await tsaagan.cli(['bench', tsaagan.file('tasks.json', `\ufeff${JSON.stringify(tasks)}\r\n`)], {
    env: model.env,
  });
  expect(own.result.tasks.map(({ passed }) => passed)).toEqual([true, false]);
  const wrong = await tsaagan.cli(
    ['bench', tsaagan.file('wrong.json', JSON.stringify([tasks[0], { ...tasks[1], check: {} }]))],
    { env: model.env },
  );
  expect(wrong.result.error).toMatch(/wrong\.json, at \[1\]\.check/);
});
