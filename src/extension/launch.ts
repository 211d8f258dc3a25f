import { randomUUID } from 'node:crypto';
import type { Deadline } from '../base/deadline.js';
import { homePath } from '../base/home.js';
import { type Browser, findBrowser } from '../browser/find.js';
import { launchBrowser, type OwnBrowser } from '../browser/launch.js';
import { keptProfile, removeProfile, seedPreferences, temporaryProfile } from '../browser/own-profile.js';
import type { StartOptions } from '../engine/start-options.js';
import { findPeer, type Peer } from './discovery.js';
import { LAUNCH_VARIABLE } from './host-record.js';
import { installExtension, registerHost } from './install.js';
import { BLANK_PAGE } from './protocol.js';

export interface Launched {
  peer: Peer;
  browser: Browser;
  profile: string;
  exited: Promise<void>;
  close(): Promise<void>;
}

/** Google's builds ignore `--load-extension`, and take the same request over a private pipe. */
function loadOverPipe({ pipes }: OwnBrowser, path: string): void {
  // A pipe breaks only when the browser ends, which is reported by itself.
  for (const pipe of pipes) pipe.on('error', () => pipe.destroy()).resume();
  pipes[0]?.write(`${JSON.stringify({ id: 1, method: 'Extensions.loadUnpacked', params: { path } })}\0`);
}

/** Opens a browser of our own, and waits for the extension in it. */
export async function launchWithExtension(options: StartOptions, deadline: Deadline): Promise<Launched> {
  const browser = findBrowser(options.browser, ({ kind }) => kind.loadsExtensionByFlag);
  const byFlag = browser.kind.loadsExtensionByFlag;
  const extension = installExtension();
  const kept = keptProfile(
    options,
    homePath(options.mode === 'extension' ? 'ext-profile' : 'native-profile', browser.kind.id),
  );
  const profile = kept ?? (await temporaryProfile());
  const discard = async (): Promise<void> => (kept ? undefined : removeProfile(profile));
  const launchId = randomUUID();
  try {
    const own = await launchBrowser(
      {
        browser,
        profile,
        headless: options.headless,
        debuggingPipe: !byFlag,
        env: { [LAUNCH_VARIABLE]: launchId },
        prepare: () => {
          seedPreferences(profile);
          registerHost(browser.kind, profile);
        },
        args: [
          byFlag ? `--load-extension=${extension}` : '--enable-unsafe-extension-debugging',
          '--silent-debugger-extension-api',
          BLANK_PAGE,
        ],
      },
      deadline,
    );
    if (!byFlag) loadOverPipe(own, extension);
    const waitingFor = `${browser.kind.name} to start Tsaagan's extension`;
    const found = deadline.until(waitingFor, () => findPeer({ host: (host) => host.launchId === launchId }, deadline));
    const peer = await own.whenReady(found, waitingFor, deadline);
    const exited = own.exited.then(discard);
    return { peer, browser, profile, exited, close: () => own.close().then(() => exited) };
  } catch (error) {
    await discard();
    throw error;
  }
}
