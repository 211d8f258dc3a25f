import { existsSync } from 'node:fs';
import type { Deadline } from '../base/deadline.js';
import { homePath } from '../base/home.js';
import { currentPlatform } from '../base/platform.js';
import { userDataDir } from '../browser/catalogue.js';
import { type Browser, findBrowser } from '../browser/find.js';
import { keptProfile } from '../browser/own-profile.js';
import { isPersonsProfile } from '../browser/profile.js';
import type { Driver } from '../engine/ports.js';
import type { StartOptions } from '../engine/start-options.js';
import { notePersonsProfile } from '../policy/accounts.js';
import { openOwnBrowser } from './own-browser.js';

/** A profile of our own has no use for the system's keychain, which would ask the person for a password. */
const noKeychain = ['--use-mock-keychain', '--password-store=basic'];

/** A second process of a macOS bundle can capture its Apple Events, so a browser that the person never uses is best. */
function leavesAppleEventsAlone({ kind }: Browser): boolean {
  return currentPlatform() === 'macos' && !existsSync(userDataDir(kind));
}

export async function openFresh(options: StartOptions, deadline: Deadline): Promise<Driver> {
  const browser = findBrowser(options.browser, leavesAppleEventsAlone);
  const profile = keptProfile(options, homePath('profile-fresh', browser.kind.id));
  if (options.userdata && isPersonsProfile(options.userdata)) await notePersonsProfile(options.userdata);
  // A folder that the user made with their own browser has its cookies under the keychain's key.
  const flags = options.userdata ? [] : noKeychain;
  return openOwnBrowser({ mode: 'fresh', browser, profile, flags }, options, deadline);
}
