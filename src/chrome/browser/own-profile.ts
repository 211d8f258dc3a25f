import { existsSync, realpathSync, statSync } from 'node:fs';
import { mkdtemp, readdir, rm } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { TsaaganError } from '../../base/errors.js';
import { homeFolder } from '../../base/home.js';
import { replaceFile } from '../../base/replace-file.js';
import type { StartOptions } from '../../engine/start-options.js';
import { browserKinds, userDataDir } from './catalogue.js';
import type { Browser } from './find.js';
import { isRunning } from './processes.js';

/** How to open a browser on a copy of a person's profile. */
export interface ProfileCopy {
  browser: Browser;
  /** Fills an empty, temporary profile. */
  fill(profile: string): Promise<void>;
  flags: string[];
  /** Fields that `status` adds. */
  described: Record<string, unknown>;
}

/** A browser of our own changes its profile's settings, may hold no action for confirmation, and can be `reset`. */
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
    `${folder} is your everyday ${owner.name} profile, which Tsaagan never opens itself.`,
    'Use mode=clone for a copy of it, or mode=live or mode=native for the browser itself.',
  );
}

/** The lasting folder for a browser that Tsaagan opens: `userdata`, or else `usual`. None with `ephemeral`. */
export function keptProfile({ userdata, ephemeral }: StartOptions, usual: string): string | undefined {
  if (userdata && ephemeral) {
    throw new TsaaganError(
      'bad_usage',
      'userdata= keeps a profile, and ephemeral=true throws one away.',
      'Give one of the two.',
    );
  }
  if (ephemeral) return undefined;
  return userdata ? checkNotEveryday(userdata) : usual;
}

export const preferencesFile = (profile: string): string => join(profile, 'Default', 'Preferences');

/** The browser's own bubbles would take keys and clicks that are meant for the page. */
export function seedPreferences(profile: string): void {
  if (existsSync(preferencesFile(profile))) return;
  const preferences = {
    credentials_enable_service: false,
    autofill: { profile_enabled: false, credit_card_enabled: false },
    translate: { enabled: false },
    download: { default_directory: homeFolder('downloads'), prompt_for_download: false },
    download_bubble: { partial_view_enabled: false },
  };
  replaceFile(preferencesFile(profile), JSON.stringify(preferences));
}

export function removeProfile(profile: string): Promise<void> {
  return rm(profile, { recursive: true, force: true, maxRetries: 5 });
}

/** A private folder for a profile that ends with its browser. Those that a killed daemon left are removed first. */
export async function temporaryProfile(): Promise<string> {
  const folder = homeFolder('profiles-temporary');
  const leftOver = (await readdir(folder)).filter(
    (name) => /^\d+-/.test(name) && !isRunning(Number.parseInt(name, 10)),
  );
  await Promise.all(leftOver.map((name) => removeProfile(join(folder, name))));
  return mkdtemp(join(folder, `${process.pid}-`));
}
