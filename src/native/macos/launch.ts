import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { writeFileSync } from 'atomically';
import type { Deadline } from '../../base/deadline.js';
import { TsaaganError } from '../../base/errors.js';
import { homePath } from '../../base/home.js';
import { type Browser, findBrowser } from '../../browser/find.js';
import { launchBrowser, type OwnBrowser } from '../../browser/launch.js';
import { claimProfile } from '../../browser/profile.js';
import type { StartOptions } from '../../engine/start-options.js';
import type { Bridge } from './bridge-pool.js';
import { runningBrowsers } from './find-running.js';

export interface Launched {
  browser: Browser;
  profile: string;
  process: OwnBrowser;
}

/** The switch has no flag, and Chrome ignores synthetic clicks on its menu item, but it is read from this file. */
function allowScripting(profile: string): void {
  const path = join(profile, 'Default', 'Preferences');
  const preferences: { browser?: object } = existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : {};
  preferences.browser = { ...preferences.browser, allow_javascript_apple_events: true };
  writeFileSync(path, JSON.stringify(preferences));
}

/** Opens a browser of our own, from a bundle that is not running: a second process could take the first's events. */
export async function launchOwn(options: StartOptions, system: Bridge, deadline: Deadline): Promise<Launched> {
  const running = await runningBrowsers(system, deadline);
  const isFree = (browser: Browser): boolean => !running.some(({ kind }) => kind === browser.kind);
  const browser = findBrowser(options.browser, isFree);
  if (!isFree(browser)) {
    throw new TsaaganError(
      'no_browser',
      `${browser.kind.name} is already running, and a second process of it could capture the Apple Events of the first.`,
      'Leave out launch=true to use the running one, quit it, or install another browser, such as Chromium, for Tsaagan.',
    );
  }
  const profile = resolve(options.userdata ?? homePath('profile-native', browser.kind.id));
  await claimProfile(profile, deadline);
  allowScripting(profile);
  const process = await launchBrowser({ browser, profile, args: ['about:blank'] }, deadline);
  return { browser, profile, process };
}
