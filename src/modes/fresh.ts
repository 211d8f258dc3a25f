import type { Deadline } from '../base/deadline.js';
import { homePath } from '../base/home.js';
import { ownBrowser } from '../chrome/browser/choose.js';
import { isPersonsProfile } from '../chrome/browser/profile.js';
import { chooseOwnProfile } from '../chrome/sign-ins/key-store.js';
import type { Driver } from '../engine/ports.js';
import type { StartOptions } from '../engine/start-options.js';
import { notePersonsProfile } from '../safety/policy/accounts.js';
import { openOwnBrowser } from './own-browser.js';

export async function openFresh(options: StartOptions, deadline: Deadline): Promise<Driver> {
  const browser = ownBrowser(options, homePath('profile-fresh'));
  const { note, ...choice } = await chooseOwnProfile(
    browser,
    options,
    homePath('profile-fresh', browser.kind.id),
    deadline,
  );
  if (options.userdata && isPersonsProfile(options.userdata)) notePersonsProfile(options.userdata);
  return openOwnBrowser({ mode: 'fresh', ...choice, flags: [], described: { note } }, options, deadline);
}
