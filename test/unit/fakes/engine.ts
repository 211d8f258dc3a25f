import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, vi } from 'vitest';
import type { Verbs } from '../../../protocol/tsaagan.js';
import type { Caller, Result } from '../../../src/engine/call.js';
import type { Guard } from '../../../src/engine/hooks.js';
import { Hub } from '../../../src/engine/session/hub.js';
import { createHub } from '../../../src/verbs/create-hub.js';
import { dispatch } from '../../../src/verbs/dispatch.js';
import { useFakeClock } from './clock.js';
import { FakeDriver } from './driver.js';
import type { FakePage } from './page.js';

export interface Engine {
  browser: FakeDriver;
  page: FakePage;
  call<Verb extends keyof Verbs>(verb: Verb, args?: Verbs[Verb]['args'], caller?: Partial<Caller>): Promise<Result>;
}

/** A fake clock and an empty state folder for the enclosing file. */
export function useEngine(): void {
  const home = mkdtempSync(join(tmpdir(), 'tsg-unit-'));
  useFakeClock();
  beforeAll(() => void vi.stubEnv('TSAAGAN_HOME', home));
  afterAll(() => rmSync(home, { recursive: true, force: true }));
}

/** The real verbs, engine and policy, in this process, started on a fake browser. `guard` runs after the real ones. */
export async function startEngine(start: Verbs['start']['args'] = {}, guard: Guard = {}): Promise<Engine> {
  const browser = new FakeDriver();
  const { hooks } = createHub();
  const hub = new Hub(async () => browser, { ...hooks, guards: [...hooks.guards, guard] });
  const call: Engine['call'] = (action, args, caller) => dispatch(hub, { action, args }, { face: 'sdk', ...caller });
  const started = await call('start', { pace: 'fast', ...start });
  if (!started.ok) throw new Error(started.error);
  return { browser, page: browser.page, call };
}
