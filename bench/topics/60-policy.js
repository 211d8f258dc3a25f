import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';

const ACTIONS = 1000;
const root = join(import.meta.dirname, '../..');

/** The guards and stages alone, since their share of a whole click is too small to tell from its noise. */
async function loadPolicy() {
  const outfile = join(root, 'node_modules/.cache/tsaagan-bench/policy.js');
  const contents = "export * from './src/safety/policy/hooks.ts'; export * from './src/safety/secrets/redactor.ts'";
  await build({
    stdin: { contents, resolveDir: root },
    outfile,
    bundle: true,
    format: 'esm',
    platform: 'node',
    packages: 'external',
  });
  return import(pathToFileURL(outfile));
}

async function click({ policyGuards, policyStages }) {
  const url = 'https://shop.example/cart';
  const tab = { top: { url }, state: {} };
  const session = { state: {}, browser: {}, driver: { mode: 'native' }, current: tab };
  tab.session = session;
  const call = {
    verb: 'click',
    traits: { kind: 'act' },
    state: {},
    args: { ref: 'e5' },
    caller: { face: 'sdk' },
    session,
  };
  const act = { call, session, tab, notes: {}, frames: new Set(), deadline: {} };
  const found = { role: 'button', name: 'Save changes', row: '' };
  for (const guard of policyGuards) await guard.admit?.(act);
  for (const guard of policyGuards) await guard.approve?.(act, { input: 'click', target: { found, frame: tab.top } });
  for (const guard of policyGuards) await guard.review?.(act, { state: {}, failures: [] });
  const verify = { urlBefore: url, urlAfter: url, changes: Array(10).fill('+ text "Saved at last" [ref=e9]') };
  return Object.values(policyStages).reduce((result, stage) => stage(result, call, 1), {
    ok: true,
    verify,
    target: found,
  });
}

export default {
  title: 'What the policy adds to a click in the daemon',
  contenders: ['Tsaagan'],
  rows: [
    {
      name: 'Guards, redactor with one secret, and audit',
      unit: 'µs',
      async prepare() {
        const policy = await loadPolicy();
        policy.redactor.learn('c0rrect-Horse&');
        return async () => {
          const home = mkdtempSync(join(tmpdir(), 'tsg-policy-'));
          process.env.TSAAGAN_HOME = home;
          const startedAt = performance.now();
          for (let action = 0; action < ACTIONS; action++) await click(policy);
          const microseconds = ((performance.now() - startedAt) * 1000) / ACTIONS;
          delete process.env.TSAAGAN_HOME;
          assert.equal(readFileSync(join(home, 'audit.jsonl'), 'utf8').trim().split('\n').length, ACTIONS);
          rmSync(home, { recursive: true });
          return microseconds;
        };
      },
    },
  ],
};
