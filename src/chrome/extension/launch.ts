import { randomUUID } from 'node:crypto';
import { Deadline } from '../../base/deadline.js';
import { hasCode, TsaaganError } from '../../base/errors.js';
import { homePath } from '../../base/home.js';
import type { StartOptions } from '../../engine/start-options.js';
import { ownBrowser } from '../browser/choose.js';
import type { Browser } from '../browser/find.js';
import { launchBrowser, type OwnBrowser } from '../browser/launch.js';
import { type ProfileCopy, removeProfile, seedPreferences, temporaryProfile } from '../browser/own-profile.js';
import { chooseOwnProfile, type ProfileChoice } from '../sign-ins/key-store.js';
import { findPeer, type Peer } from './discovery.js';
import { installExtension, registerNativeHost } from './install.js';
import { LAUNCH_VARIABLE } from './native-host-record.js';
import { BLANK_PAGE } from './protocol.js';

export interface Launched {
  peer: Peer;
  browser: Browser;
  profile: string;
  note?: string;
  exited: Promise<void>;
  close(): Promise<void>;
}

/** Google's builds ignore `--load-extension`, and take the same request over a private pipe. */
function loadOverPipe({ pipes }: OwnBrowser, path: string): void {
  // A pipe breaks only when the browser ends, which is reported by itself.
  for (const pipe of pipes) pipe.on('error', () => pipe.destroy()).resume();
  pipes[0]?.write(`${JSON.stringify({ id: 1, method: 'Extensions.loadUnpacked', params: { path } })}\0`);
}

async function awaitExtension(own: OwnBrowser, { kind }: Browser, launchId: string, deadline: Deadline): Promise<Peer> {
  const waitingFor = `${kind.name} to start Tsaagan's extension`;
  const givingUp = new AbortController();
  const search = new Deadline(deadline.remainingMs, givingUp.signal);
  const found = search.until(waitingFor, () =>
    findPeer({ nativeHost: (nativeHost) => nativeHost.launchId === launchId }, search),
  );
  try {
    return await own.whenReady(found, waitingFor, deadline);
  } catch (error) {
    if (!hasCode(error, 'timeout')) throw error;
    const hint = 'A policy, or a Snap or Flatpak sandbox, may block extensions or their hosts. Try another browser=.';
    throw new TsaaganError('timeout', error.message, hint);
  } finally {
    givingUp.abort();
  }
}

async function chooseProfile(options: StartOptions, deadline: Deadline): Promise<ProfileChoice> {
  const profiles = options.mode === 'extension' ? 'ext-profile' : 'native-profile';
  const browser = ownBrowser(options, homePath(profiles), ({ kind }) => kind.loadsExtensionByFlag);
  return chooseOwnProfile(browser, options, homePath(profiles, browser.kind.id), deadline);
}

/** Opens a browser of our own, and waits for the extension in it. */
export async function launchWithExtension(
  options: StartOptions,
  deadline: Deadline,
  copy?: ProfileCopy,
): Promise<Launched> {
  const { browser, profile: kept, note }: ProfileChoice = copy ?? (await chooseProfile(options, deadline));
  const byFlag = browser.kind.loadsExtensionByFlag;
  const extension = installExtension();
  const profile = kept ?? (await temporaryProfile());
  const discard = async (): Promise<void> => (kept ? undefined : removeProfile(profile));
  const launchId = randomUUID();
  try {
    await copy?.fill(profile);
    const own = await launchBrowser(
      {
        browser,
        profile,
        headless: options.headless,
        debuggingPipe: !byFlag,
        // On Linux, Chrome otherwise stays off the accessibility bus. It still builds no tree until one is asked for.
        env: { [LAUNCH_VARIABLE]: launchId, ACCESSIBILITY_ENABLED: '1' },
        prepare: () => {
          seedPreferences(profile);
          registerNativeHost(browser.kind, profile);
        },
        args: [
          byFlag ? `--load-extension=${extension}` : '--enable-unsafe-extension-debugging',
          '--silent-debugger-extension-api',
          ...(copy?.flags ?? []),
          BLANK_PAGE,
        ],
      },
      deadline,
    );
    if (!byFlag) loadOverPipe(own, extension);
    const peer = await awaitExtension(own, browser, launchId, deadline);
    const exited = own.exited.then(discard);
    return { peer, browser, profile, note, exited, close: () => own.close().then(() => exited) };
  } catch (error) {
    await discard();
    throw error;
  }
}
