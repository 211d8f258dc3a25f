import type { Deadline } from '../../base/deadline.js';
import { TsaaganError } from '../../base/errors.js';
import { homePath } from '../../base/home.js';
import { type BrowserKind, browserKinds, userDataDir } from '../../chrome/browser/catalogue.js';
import { isEveryday } from '../../chrome/browser/choose.js';
import { browserChoice, kindOf } from '../../chrome/browser/find.js';
import type { Bridge } from './bridge-pool.js';
import { commandLines } from './tools.js';

export interface RunningBrowser {
  kind: BrowserKind;
  pid: number;
}

const PROFILE_FLAG = ' --user-data-dir=';

/** Each process of a known browser, front to back. Those with no window on screen come last. */
async function runningBrowsers(system: Bridge, deadline: Deadline): Promise<RunningBrowser[]> {
  const bundleIds = browserKinds.map(({ bundleId }) => bundleId);
  const processes = await system.call('processes', { bundleIds }, deadline);
  const owners = await system.call('windowOwners', {}, deadline);
  const depth = ({ pid }: RunningBrowser): number => (owners.includes(pid) ? owners.indexOf(pid) : owners.length);
  return browserKinds
    .flatMap((kind, index) => (processes[index] ?? []).map((pid) => ({ kind, pid })))
    .sort((a, b) => depth(a) - depth(b));
}

/** The person's browser: the frontmost, of the kind that `wanted` or TSAAGAN_BROWSER names, if either does. */
export async function findRunning(
  wanted: string | undefined,
  system: Bridge,
  deadline: Deadline,
): Promise<RunningBrowser> {
  const choice = browserChoice(wanted);
  const named = choice ? kindOf(choice) : undefined;
  const running = (await runningBrowsers(system, deadline)).filter(({ kind }) => !named || kind === named);
  const commands = running.length > 0 ? await commandLines(deadline) : undefined;
  const has = ({ pid }: RunningBrowser, flag: string): boolean => commands?.get(pid)?.includes(flag) ?? false;
  // Tsaagan and other tools start further processes, each on a profile of its own.
  const candidates = running.filter((one) => !has(one, ' --headless') && !has(one, `${PROFILE_FLAG}${homePath()}/`));
  const isOnUsualProfile = (one: RunningBrowser): boolean =>
    isEveryday(one) && (!has(one, PROFILE_FLAG) || has(one, PROFILE_FLAG + userDataDir(one.kind)));
  const found = candidates.find(isOnUsualProfile) ?? candidates[0];
  if (found) return found;
  throw new TsaaganError(
    'no_browser',
    named ? `${named.name} is not running.` : 'No Chrome, Chromium, Brave or Edge is running.',
    'Open it and start again, or let Tsaagan open a browser of its own with launch=true.',
  );
}
