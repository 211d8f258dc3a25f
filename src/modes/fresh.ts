import { existsSync, realpathSync, statSync } from 'node:fs';
import { sep } from 'node:path';
import type { Deadline } from '../base/deadline.js';
import { TsaaganError } from '../base/errors.js';
import { homePath } from '../base/home.js';
import { currentPlatform } from '../base/platform.js';
import { browserKinds, userDataDir } from '../browser/catalogue.js';
import { type Browser, findBrowser } from '../browser/find.js';
import type { Driver } from '../engine/ports.js';
import type { StartOptions } from '../engine/start-options.js';
import { openOwnBrowser } from './own-browser.js';

/** A profile of our own has no use for the system's keychain, which would ask the person for a password. */
const noKeychain = ['--use-mock-keychain', '--password-store=basic'];

/** A second process of a macOS bundle can capture its Apple Events, so a browser that the person never uses is best. */
function leavesAppleEventsAlone({ kind }: Browser): boolean {
  return currentPlatform() === 'macos' && !existsSync(userDataDir(kind));
}

/** Fresh mode holds no action for confirmation, and `reset` empties its profile. */
function checkNotEveryday(folder: string): string {
  if (!existsSync(folder)) return folder;
  if (!statSync(folder).isDirectory())
    throw new TsaaganError('bad_usage', `${folder} is not a folder.`, 'Give a folder with userdata=.');
  const real = realpathSync(folder) + sep;
  const owner = browserKinds.find(
    (kind) => existsSync(userDataDir(kind)) && real.startsWith(realpathSync(userDataDir(kind)) + sep),
  );
  if (!owner) return folder;
  throw new TsaaganError(
    'not_allowed',
    `${folder} is your everyday ${owner.name} profile, which fresh mode never opens.`,
    'Use mode=clone for a copy of it, or mode=live or mode=native for the browser itself.',
  );
}

export async function openFresh(options: StartOptions, deadline: Deadline): Promise<Driver> {
  const { userdata, ephemeral } = options;
  if (userdata && ephemeral) {
    throw new TsaaganError(
      'bad_usage',
      'userdata= keeps a profile, and ephemeral=true throws one away.',
      'Give one of the two.',
    );
  }
  const browser = findBrowser(options.browser, leavesAppleEventsAlone);
  const kept = userdata ? checkNotEveryday(userdata) : homePath('profile-fresh', browser.kind.id);
  // A folder that the user made with their own browser has its cookies under the keychain's key.
  const flags = userdata ? [] : noKeychain;
  return openOwnBrowser({ mode: 'fresh', browser, profile: ephemeral ? undefined : kept, flags }, options, deadline);
}
