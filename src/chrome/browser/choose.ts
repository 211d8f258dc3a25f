// Which browser Tsaagan opens for itself. macOS sends links and Dock clicks to any one process of an application,
// so there it takes one that the person does not use, if there is one.
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { currentPlatform } from '../../base/platform.js';
import type { StartOptions } from '../../engine/start-options.js';
import { type BrowserKind, isDownloaded, userDataDir } from './catalogue.js';
import { type Browser, findBrowser } from './find.js';
import { isWithheld } from './withheld.js';

/** The Keychain would ask for the person's password. Our profiles' cookies are under this key, and lost under another. */
const noKeychain = ['--use-mock-keychain', '--password-store=basic'];
/** A downloaded browser is never updated. */
const OLDEST_DOWNLOAD_MS = 180 * 24 * 3600 * 1000;

/** The folder alone proves nothing: crash reports and native-messaging hosts go there whatever the profile. */
export function isEveryday({ kind }: { kind: BrowserKind }): boolean {
  return existsSync(join(userDataDir(kind), 'Local State')) || isWithheld(userDataDir(kind));
}

/** The browser for a profile of Tsaagan's own. `profiles` is the folder that holds one for each browser. */
export function ownBrowser(
  options: StartOptions,
  profiles: string,
  preferred?: (browser: Browser) => boolean,
): Browser {
  if (currentPlatform() !== 'macos') {
    const browser = findBrowser(options.browser, ...(preferred ? [preferred] : []));
    return options.userdata ? browser : { ...browser, flags: noKeychain };
  }
  // A folder that the person made has its cookies under their own browser's key, and any other would lose them.
  if (options.userdata) return findBrowser(options.browser, isEveryday);
  const hasSignIns = ({ kind }: Browser): boolean => existsSync(join(profiles, kind.id));
  const isRecent = ({ executable }: Browser): boolean => Date.now() - statSync(executable).ctimeMs < OLDEST_DOWNLOAD_MS;
  const chosen = findBrowser(
    options.browser,
    (browser) => !isEveryday(browser) && !isDownloaded(browser.executable),
    // A download that another tool makes must not move Tsaagan away from the profile that it has.
    (browser) => hasSignIns(browser) && !isEveryday(browser),
    hasSignIns,
    (browser) => !isEveryday(browser) && isRecent(browser),
  );
  return { ...chosen, flags: noKeychain };
}
