// Which key protects the cookies of a profile of our own. Chrome deletes the cookies that it cannot decrypt, so a
// profile that has used the key store is never opened without it.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Deadline } from '../../base/deadline.js';
import { TsaaganError } from '../../base/errors.js';
import { currentPlatform } from '../../base/platform.js';
import { replaceFile } from '../../base/replace-file.js';
import type { StartOptions } from '../../engine/start-options.js';
import type { Browser } from '../browser/find.js';
import { keptProfile } from '../browser/own-profile.js';
import { claimProfile } from '../browser/profile.js';
import { cookieFiles, rewriteCookies } from './cookie-handover.js';
import { isSecretServiceOpen } from './secret-service.js';

export interface ProfileChoice {
  /** With the flags that choose the key. */
  browser: Browser;
  /** Without one the profile is temporary. */
  profile?: string;
  /** For `status`, when the usual profile cannot be opened. */
  note?: string;
}

const NO_KEY = 'The keyring is locked or cannot be reached, and holds the key to the cookies in';
const UNLOCK = 'Unlock it, run `tsaagan stop`, and start again from a desktop session';

const markerOf = (profile: string): string => join(profile, 'tsaagan-key-store.json');
const using = (browser: Browser, store: 'gnome-libsecret' | 'basic'): Browser => ({
  ...browser,
  flags: [`--password-store=${store}`],
});

/** Chrome still reads the cookies that are under its fixed key, but would leave them under it. */
async function moveToKeyStore(browser: Browser, profile: string, deadline: Deadline): Promise<void> {
  await claimProfile(profile, deadline);
  replaceFile(markerOf(profile), JSON.stringify({ version: 1 }));
  if (cookieFiles.some((name) => existsSync(join(profile, 'Default', name)))) {
    await rewriteCookies(browser, profile, deadline);
  }
}

/** The profile to open, `usual` unless the options name another, and the key for it. */
export async function chooseOwnProfile(
  browser: Browser,
  options: StartOptions,
  usual: string,
  deadline: Deadline,
): Promise<ProfileChoice> {
  const profile = keptProfile(options, usual);
  // On macOS the browser comes with the flags that choose its key.
  if (currentPlatform() !== 'linux') return { browser, profile };
  const needsStore = profile !== undefined && existsSync(markerOf(profile));
  // Only the browser knows which key it chose for a folder that has been used before.
  if (!needsStore && options.userdata && existsSync(join(options.userdata, 'Local State'))) return { browser, profile };

  if (await isSecretServiceOpen(deadline)) {
    const withStore = using(browser, 'gnome-libsecret');
    if (profile && !needsStore) await moveToKeyStore(withStore, profile, deadline);
    return { browser: withStore, profile };
  }
  if (!needsStore) return { browser: using(browser, 'basic'), profile };
  if (options.userdata) {
    throw new TsaaganError('permission_denied', `${NO_KEY} ${profile}.`, `${UNLOCK}. Or use ephemeral=true.`);
  }
  return {
    browser: using(browser, 'basic'),
    profile: `${usual}-no-keyring`,
    note: `${NO_KEY} ${usual}, so this is another profile. ${UNLOCK} for those sign-ins.`,
  };
}
