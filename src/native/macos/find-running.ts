import type { Deadline } from '../../base/deadline.js';
import { TsaaganError } from '../../base/errors.js';
import { type BrowserKind, browserKinds } from '../../chrome/browser/catalogue.js';
import { browserChoice, kindOf } from '../../chrome/browser/find.js';
import { isEveryday } from '../../chrome/browser/own-bundle.js';
import type { Bridge } from './bridge-pool.js';
import { severalProcesses } from './faults.js';

export interface RunningBrowser {
  kind: BrowserKind;
  pids: number[];
}

/** The known browsers that are running, front to back. Those with no window on screen come last. */
export async function runningBrowsers(system: Bridge, deadline: Deadline): Promise<RunningBrowser[]> {
  const bundleIds = browserKinds.map(({ bundleId }) => bundleId);
  const processes = await system.call('processes', { bundleIds }, deadline);
  const owners = await system.call('windowOwners', {}, deadline);
  const depth = ({ pids }: RunningBrowser): number => {
    const position = owners.findIndex((pid) => pids.includes(pid));
    return position < 0 ? owners.length : position;
  };
  return browserKinds
    .map((kind, index) => ({ kind, pids: processes[index] ?? [] }))
    .filter(({ pids }) => pids.length > 0)
    .sort((a, b) => depth(a) - depth(b));
}

/** The person's browser: the one that `wanted` or TSAAGAN_BROWSER names, or else the frontmost. */
export async function findRunning(
  wanted: string | undefined,
  system: Bridge,
  deadline: Deadline,
): Promise<{ kind: BrowserKind; pid: number }> {
  const choice = browserChoice(wanted);
  const named = choice ? kindOf(choice) : undefined;
  const running = (await runningBrowsers(system, deadline)).filter(({ kind }) => !named || kind === named);
  // One that the person has never used may be another session's own.
  const found = running.find(isEveryday) ?? running[0];
  const [pid, ...others] = found?.pids ?? [];
  if (!found || pid === undefined) {
    throw new TsaaganError(
      'no_browser',
      named ? `${named.name} is not running.` : 'No Chrome, Chromium, Brave or Edge is running.',
      'Open it and start again, or let Tsaagan open a browser of its own with launch=true.',
    );
  }
  if (others.length > 0) throw severalProcesses(found.kind.name);
  return { kind: found.kind, pid };
}
