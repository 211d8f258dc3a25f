import { readFileSync } from 'node:fs';
import type { Deadline } from '../../base/deadline.js';
import { TsaaganError } from '../../base/errors.js';
import { homePath } from '../../base/home.js';
import { replaceFile } from '../../base/replace-file.js';
import type { Browser } from '../../chrome/browser/find.js';
import { launchBrowser, type OwnBrowser } from '../../chrome/browser/launch.js';
import { ownBrowser } from '../../chrome/browser/own-bundle.js';
import {
  keptProfile,
  preferencesFile,
  removeProfile,
  seedPreferences,
  temporaryProfile,
} from '../../chrome/browser/own-profile.js';
import { profileHolder } from '../../chrome/browser/profile.js';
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
  seedPreferences(profile);
  const path = preferencesFile(profile);
  const preferences: { browser?: object } = JSON.parse(readFileSync(path, 'utf8'));
  preferences.browser = { ...preferences.browser, allow_javascript_apple_events: true };
  replaceFile(path, JSON.stringify(preferences));
}

/** Opens a browser of our own, from a bundle that is not running: a second process could take the first's events. */
export async function launchOwn(options: StartOptions, system: Bridge, deadline: Deadline): Promise<Launched> {
  const running = await runningBrowsers(system, deadline);
  const isRunning = (candidate: Browser): boolean => running.some(({ kind }) => kind === candidate.kind);
  const browser = await ownBrowser(options, deadline, { use: 'native', isRunning });
  const [pids = []] = await system.call('processes', { bundleIds: [browser.kind.bundleId] }, deadline);
  const kept = keptProfile(options, homePath('native-profile', browser.kind.id));
  // One that a killed daemon left on our profile is ended by the launch.
  const holder = kept && (await profileHolder(kept));
  if (pids.some((pid) => pid !== holder)) {
    throw new TsaaganError(
      'no_browser',
      `${browser.kind.name} is already running, and a second process of it could capture the Apple Events of the first.`,
      'Quit it, or stop the session that opened it. Without launch=true, Tsaagan drives the browser that you have open.',
    );
  }
  const profile = kept ?? (await temporaryProfile());
  const discard = async (): Promise<void> => (kept ? undefined : removeProfile(profile));
  const prepare = (): void => allowScripting(profile);
  try {
    const own = await launchBrowser({ browser, profile, prepare, args: ['about:blank'] }, deadline);
    const exited = own.exited.then(discard);
    return { browser, profile, process: { ...own, exited, close: () => own.close().then(() => exited) } };
  } catch (error) {
    await discard();
    throw error;
  }
}
