// The ways in which real providers answer and fail, played by the scripted server.
import { expect, test, vi } from 'vitest';
import { z } from 'zod';
import { modelBases } from '../../src/base/model-providers.ts';
import { Model } from '../../src/clients/agent/model.ts';
import { chooseEndpoint } from '../../src/clients/agent/providers.ts';
import { providerOrigins } from '../../src/safety/api/providers.ts';
import { until, useSite, useTsaagan } from '../support/index.js';
import { store, useKeyring } from '../trust/keyring.js';
import { done, scriptedModel } from './model-server.js';

const site = useSite();
const keyring = useKeyring();
const tsaagan = useTsaagan({ start: false, env: keyring.env });
const answer = (status, body, headers) => ({ status, body: JSON.stringify(body), headers });

function asking(first, signal = new AbortController().signal) {
  const server = scriptedModel(site, { planner: [first, { plan: ['Go'] }] });
  const model = new Model(chooseEndpoint({}, server.env), signal);
  const plan = model.ask('planner', { system: 'You are the planner', user: 'Plan' }, z.object({ plan: z.any() }));
  return { server, model, plan };
}

test.for([
  ["OpenRouter's failure under a 200", answer(200, { error: { code: 502, message: 'Down' } }, { 'retry-after': '0' })],
  ["Groq's refusal of the model's own reply", answer(400, { error: { code: 'tool_use_failed' } })],
])('%s is tried again', async ([, failure]) => {
  expect(await asking(failure).plan).toEqual({ plan: ['Go'] });
});

test.for([
  ["Google's error in a list", answer(400, [{ error: { code: 400, message: 'Bad key' } }]), 'no_model', 'Bad key'],
  [
    'an error under a 200',
    answer(200, { choices: [{ error: { code: 403, message: 'Flagged' } }] }),
    'no_model',
    'Flagged',
  ],
  [
    'a 429 for want of credit',
    answer(429, { error: { code: 'insufficient_quota', message: 'Pay' } }),
    'no_model',
    'Pay',
  ],
  [
    'a limit for the day',
    answer(429, { error: { message: 'Daily' } }, { 'retry-after': '7200' }),
    'rate_limited',
    'Daily',
  ],
  [
    "Google's limit for the day",
    answer(429, [{ error: { message: 'Daily', details: [{}, { retryDelay: '7200s' }] } }]),
    'rate_limited',
    'Daily',
  ],
])('%s ends the call at once, with its cause', async ([, failure, code, cause]) => {
  const { server, plan } = asking(failure);
  await expect(plan).rejects.toMatchObject({ code, message: expect.stringContaining(cause) });
  expect(server.calls).toHaveLength(1);
});

test('thinking that shows only in the total counts towards the budget', async () => {
  const usage = { prompt_tokens: 100, completion_tokens: 10, total_tokens: 900 };
  const { model, plan } = asking(answer(200, { choices: [{ message: { content: '{"plan": []}' } }], usage }));
  await plan;
  expect(model.tokens).toBe(900);
});

test('headers that the environment holds for OpenAI go to no other provider', async ({ onTestFinished }) => {
  vi.stubEnv('OPENAI_CUSTOM_HEADERS', 'x-gateway-key: hush');
  onTestFinished(() => vi.unstubAllEnvs());
  const { server, plan } = asking({ plan: [] });
  await plan;
  expect(JSON.stringify(server.calls)).not.toContain('hush');
  expect(server.calls[0].key).toBe('Bearer key-for-tests');
});

test('a model that takes no pictures is refused for vision=true before any call', () => {
  expect(() => chooseEndpoint({ vision: true }, { GROQ_API_KEY: 'g' })).toThrow('takes no pictures');
});

test("the vault binds each provider's key to the origin that the agent calls", () => {
  for (const [name, base] of Object.entries(modelBases)) expect(providerOrigins(name)).toEqual([new URL(base).origin]);
});

test('with no key in the environment, the one in the vault is used, and only where it is bound', async () => {
  const page = site.page('<h1>Total 17</h1>');
  const model = scriptedModel(site, { navigator: [done('17')], validator: [{ success: true, evidence: 'Total 17' }] });
  const run = async (url) => {
    const env = { TSG_LLM_BASE_URL: url, TSG_LLM_PROVIDER: 'anthropic', TSG_LLM_API_KEY: '' };
    return tsaagan.cli(['run', 'Find the total', `start_url=${page.url}`, 'replay=false'], { env });
  };
  await store(tsaagan, { service: 'anthropic', kind: 'api', origin: site.origins.main }, 'key-in-the-vault');
  const { result, stdout, stderr } = await run(model.url);
  expect(result).toMatchObject({ ok: true });
  expect(new Set(model.calls.map(({ key }) => key))).toEqual(new Set(['Bearer key-in-the-vault']));
  expect(stdout + stderr).not.toContain('key-in-the-vault');

  const calls = model.calls.length;
  const elsewhere = await run(model.url.replace(site.origins.main, site.origins.sibling));
  expect([elsewhere.result.code, model.calls.length]).toEqual(['no_model', calls]);
});

test.for(process.env.FULL ? ['SIGINT'] : [])(
  '%s ends a run that waits out a limit',
  { timeout: 120_000 },
  async (signal) => {
    const model = scriptedModel(site, { planner: [{ status: 429, headers: { 'retry-after': '59' } }] });
    const { child, done: ended } = tsaagan.spawn(['run', 'Wait'], { env: model.env });
    await until('the first call', () => model.calls.length > 0, 60_000);
    const interruptedAt = performance.now();
    child.kill(signal);
    expect((await ended).result).toMatchObject({ ok: false, code: 'cancelled' });
    expect(performance.now() - interruptedAt).toBeLessThan(45_000);
  },
);
