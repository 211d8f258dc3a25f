import { opendir } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { SetupRequest } from '../../base/check.js';
import type { Deadline } from '../../base/deadline.js';
import { tolerate } from '../../base/errors.js';
import { isEveryday } from '../../chrome/browser/choose.js';
import { findBrowser } from '../../chrome/browser/find.js';
import { Bridge } from './bridge-pool.js';
import { outOfReach } from './downloads.js';
import { findRunning } from './find-running.js';
import { paneAddress, SYSTEM_EVENTS } from './permissions.js';
import { appleError, type Grants } from './protocol.js';
import { open } from './tools.js';

/** Asks macOS for one thing that `doctor` found missing. A prompt that blocks is waited on until the deadline. */
export async function requestOfMacos(
  what: SetupRequest,
  browser: string | undefined,
  deadline: Deadline,
): Promise<void> {
  const system = new Bridge();
  const askFor = async (grant: keyof Grants, pane: string): Promise<void> => {
    await system.call('requestGrant', { grant }, deadline);
    await open([paneAddress(pane)], deadline);
  };
  const askToControl = async (bundleId: string): Promise<void> => {
    const status = await system.call('consent', { bundleId, ask: true }, deadline);
    if (status === appleError.automationDenied) await open([paneAddress('Automation')], deadline);
  };
  const requests: Record<SetupRequest, () => Promise<void>> = {
    accessibility: () => askFor('accessibility', 'Accessibility'),
    'screen-recording': () => askFor('screenRecording', 'ScreenCapture'),
    // As a new process, since a headless one of the same application would otherwise be taken for it.
    'running-browser': () =>
      open(['-n', '-a', join(findBrowser(browser, isEveryday).executable, '../../..')], deadline),
    automation: async () => askToControl((await findRunning(browser, system, deadline)).kind.bundleId),
    async 'file-panel'(): Promise<void> {
      // macOS asks only about an application that is running.
      await open(['-g', '-b', SYSTEM_EVENTS], deadline);
      await deadline.until('System Events to start', async () => {
        return (await system.call('consent', { bundleId: SYSTEM_EVENTS }, deadline)) !== appleError.notRunning;
      });
      await askToControl(SYSTEM_EVENTS);
    },
    async downloads(): Promise<void> {
      const opening = opendir(join(homedir(), 'Downloads')).then((folder) => folder.close(), outOfReach);
      await deadline.race(opening, 'an answer about the Downloads folder');
    },
  };
  await requests[what]()
    .catch(tolerate('timeout'))
    .finally(() => system.close());
}
