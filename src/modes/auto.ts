import type { Deadline } from '../base/deadline.js';
import { asTsaaganError, hasCode, tolerate } from '../base/errors.js';
import { type Driver, TOP_FRAME } from '../engine/ports.js';
import type { StartOptions } from '../engine/start-options.js';
import type { PageRequest } from '../page/protocol/core.js';

type Open = (options: StartOptions, deadline: Deadline) => Promise<Driver>;

const PROBE_MS = 1000;
const freshOnly = ['headless', 'ephemeral', 'proxy', 'timezone'] as const;

function explained(driver: Driver, why: string): Driver {
  return { ...driver, describe: () => ({ ...driver.describe(), why }) };
}

/** Apple Events list tabs even while scripts are switched off, which only running one shows. */
async function checkScripting({ channel }: Driver, deadline: Deadline): Promise<void> {
  const [front] = await channel.windows(deadline);
  const request: PageRequest = { method: 'state' };
  if (!front) return;
  await channel
    .run(front.tabId, TOP_FRAME, JSON.stringify(request), deadline.within(PROBE_MS))
    .catch(tolerate('restricted_page', 'document_gone', 'tab_gone', 'timeout'));
}

/** Native where the desktop is ready, and fresh otherwise. `status` says why. */
export async function openAuto(options: StartOptions, deadline: Deadline, open: Open): Promise<Driver> {
  const fresh = async (why: string): Promise<Driver> =>
    explained(await open({ ...options, mode: 'fresh', cdp: undefined }, deadline), why);
  const asked = freshOnly.find((name) => options[name]);
  if (asked) return fresh(`${asked}= needs a browser of Tsaagan's own.`);
  let native: Driver | undefined;
  try {
    // Half of the time is kept for the other choice.
    native = await open({ ...options, mode: 'native' }, deadline.within(deadline.remainingMs / 2));
    await native.input.check?.(deadline);
    await checkScripting(native, deadline);
    return explained(native, 'The desktop is ready for native mode.');
  } catch (error) {
    await native?.close();
    if (hasCode(error, 'cancelled', 'bad_usage')) throw error;
    const { message, hint } = asTsaaganError(error);
    return fresh(`Native mode is not ready: ${message} ${hint}`);
  }
}
