import { readFileSync } from 'node:fs';
import type { Deadline } from '../../base/deadline.js';
import { homePath } from '../../base/home.js';
import { replaceFile } from '../../base/replace-file.js';
import { ownBrowser } from '../../chrome/browser/choose.js';
import type { Browser } from '../../chrome/browser/find.js';
import { launchBrowser, type OwnBrowser } from '../../chrome/browser/launch.js';
import {
  keptProfile,
  preferencesFile,
  removeProfile,
  seedPreferences,
  temporaryProfile,
} from '../../chrome/browser/own-profile.js';
import type { StartOptions } from '../../engine/start-options.js';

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

export async function launchOwn(options: StartOptions, deadline: Deadline): Promise<Launched> {
  const browser = ownBrowser(options, homePath('native-profile'));
  const kept = keptProfile(options, homePath('native-profile', browser.kind.id));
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
