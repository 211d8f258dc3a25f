import { existsSync, readFileSync } from 'node:fs';
import { cp, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { z } from 'zod';
import type { Deadline } from '../base/deadline.js';
import { messageOf, TsaaganError } from '../base/errors.js';
import { didYouMean, sameWord } from '../base/suggest.js';
import { userDataDir } from '../chrome/browser/catalogue.js';
import { isEveryday } from '../chrome/browser/choose.js';
import { findBrowser } from '../chrome/browser/find.js';
import type { ProfileCopy } from '../chrome/browser/own-profile.js';
import { profileHolder } from '../chrome/browser/profile.js';
import { isWithheld, withheldFolder } from '../chrome/browser/withheld.js';
import { cookieFiles } from '../chrome/sign-ins/cookie-handover.js';
import type { Driver } from '../engine/ports.js';
import type { StartOptions } from '../engine/start-options.js';
import { openOwnBrowser } from './own-browser.js';

/** What keeps a person signed in. Saved passwords, cards, history and extensions stay behind. */
const signInData = [...cookieFiles, 'Local Storage', 'IndexedDB', 'WebStorage/QuotaManager'];

const localStateSchema = z.object({
  os_crypt: z.unknown().optional(),
  profile: z
    .object({
      last_used: z.string().optional(),
      info_cache: z.record(z.string(), z.object({ name: z.string().optional() })).optional(),
    })
    .optional(),
});
type LocalState = z.infer<typeof localStateSchema>;

function readLocalState(dataDir: string): LocalState {
  const file = join(dataDir, 'Local State');
  try {
    return localStateSchema.parse(JSON.parse(readFileSync(file, 'utf8')));
  } catch {
    throw new TsaaganError(
      'file_error',
      `There is no browser profile to copy in ${dataDir}: "Local State" is ${existsSync(file) ? 'unreadable' : 'missing'}.`,
      'Name the browser that you use with browser=, or its user data folder with userdata=.',
    );
  }
}

/** A profile goes by its folder, "Profile 1", or by the name that the browser shows, "Work". */
function chooseProfile({ profile }: LocalState, wanted: string | undefined): string {
  if (!wanted) return profile?.last_used || 'Default';
  const known = Object.entries(profile?.info_cache ?? {}).map(([folder, { name = folder }]) => ({ folder, name }));
  const byFolder = known.filter(({ folder }) => sameWord(wanted, [folder]));
  const [match, another] = byFolder.length > 0 ? byFolder : known.filter(({ name }) => sameWord(wanted, [name]));
  if (match && !another) return match.folder;
  const suggestion = another ? '' : didYouMean(wanted, known.flatMap(Object.values));
  throw new TsaaganError(
    'bad_usage',
    another ? `Several profiles are named "${wanted}".` : `There is no profile "${wanted}".`,
    `${suggestion}Use one of: ${known.map(({ folder, name }) => `${folder} (${name})`).join(', ')}.`,
  );
}

async function copySignIn(source: string, state: LocalState, copy: string): Promise<void> {
  try {
    // On Windows this holds the key of the cookies.
    await writeFile(join(copy, 'Local State'), JSON.stringify({ os_crypt: state.os_crypt }));
    for (const part of signInData.filter((name) => existsSync(join(source, name)))) {
      // Through a link, the copy would write to the original.
      await cp(join(source, part), join(copy, 'Default', part), { recursive: true, dereference: true });
    }
  } catch (error) {
    throw new TsaaganError(
      'file_error',
      `The profile could not be copied: ${messageOf(error)}`,
      'Close the browser, and try again.',
    );
  }
}

/** Finds the profile to copy. None of it is copied until `fill` is called. */
export async function planClone(options: StartOptions, deadline: Deadline): Promise<ProfileCopy> {
  const browser = findBrowser(options.browser, isEveryday);
  const given = options.userdata ?? userDataDir(browser.kind);
  if (isWithheld(given)) throw withheldFolder(given, 'Use mode=native, which needs no copy.');
  // chrome://version shows the path of the profile, one level below the user data folder.
  const isProfile = existsSync(join(given, 'Preferences'));
  const dataDir = isProfile ? dirname(given) : given;
  const state = readLocalState(dataDir);
  const source = join(dataDir, isProfile ? basename(given) : chooseProfile(state, options.profile));
  if (!existsSync(source))
    throw new TsaaganError('file_error', `There is no profile at ${source}.`, 'Choose one with profile=.');
  const note =
    (await profileHolder(dataDir)) && 'The original is open, so a sign-in from the last half minute may be missing.';
  return {
    browser,
    fill: (copy) => deadline.race(copySignIn(source, state, copy), 'the profile to be copied'),
    // The browser would sign out of a Google account that it has cookies for but no token.
    flags: ['--allow-browser-signin=false'],
    described: { clonedFrom: source, note },
  };
}

/** Runs on a private copy of a real profile, made now and removed when the browser ends. */
export async function openClone(options: StartOptions, deadline: Deadline): Promise<Driver> {
  return openOwnBrowser({ mode: 'clone', ...(await planClone(options, deadline)) }, options, deadline);
}
