import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { until } from './processes.js';

/** For `NODE_OPTIONS`, so that `usageOf` can ask the daemon. */
export const PROBE_OPTION = `--require ${JSON.stringify(fileURLToPath(new URL('memory-probe.cjs', import.meta.url)))}`;

/** The daemon's `{rssMb, heapMb, cpuMs}`, after a garbage collection. */
export async function usageOf(tsaagan) {
  const path = join(tsaagan.home, 'usage.json');
  rmSync(path, { force: true });
  process.kill(tsaagan.processes().find(({ command }) => command.endsWith('daemon.js')).pid, 'SIGUSR2');
  await until('the daemon to report its memory', () => existsSync(path));
  return JSON.parse(readFileSync(path, 'utf8'));
}
