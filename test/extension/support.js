import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, vi } from 'vitest';
import { Deadline } from '../../src/base/deadline.js';
import { tolerate } from '../../src/base/errors.js';
import { until } from '../support/index.js';
import { Tsaagan } from '../support/tsaagan.js';

vi.mock('../../src/base/assets.js', () => ({ distPath: (...parts) => join(process.env.TEST_DIST, ...parts) }));

export const soon = (ms = 40_000) => new Deadline(ms);

/** Makes this process the daemon of an installation whose extension has the stand-in runtime. */
export function useInstallation() {
  const installation = new Tsaagan('extension', {});
  beforeAll(async () => {
    await installation.prepare();
    const dist = join(installation.folder, 'dist');
    for (const part of ['extension', 'extension-host.js'])
      cpSync(join('dist', part), join(dist, part), { recursive: true });
    cpSync(join(import.meta.dirname, 'runtime.js'), join(dist, 'extension/page.js'));
    for (const [name, value] of Object.entries({ ...installation.env, TEST_DIST: dist })) vi.stubEnv(name, value);
  });
  afterAll(() => installation.close());
  return installation;
}

/** A new, watched tab. */
export async function openTab({ channel }) {
  const id = await channel.openTab(undefined, soon());
  const events = [];
  const unwatch = await channel.watch(id, (event) => events.push(event), soon());
  const ask = (request, frame = 'top') => channel.run(id, frame, JSON.stringify(request), soon());
  const state = async () => JSON.parse((await ask({}).catch(tolerate('restricted_page', 'document_gone'))) ?? '{}');
  const arrive = (page) =>
    until(`${page} to load`, () => state().then(({ url, ready }) => url === String(page) && ready === 'complete'));
  const visit = (page) => channel.navigate(id, String(page), soon()).then(() => arrive(page));
  const seen = (kind) => events.filter((event) => event.kind === kind);
  return { id, events, seen, unwatch, ask, state, arrive, visit };
}
