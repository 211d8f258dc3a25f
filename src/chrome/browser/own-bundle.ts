import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { mkdtemp, readdir, rename, rm } from 'node:fs/promises';
import { userInfo } from 'node:os';
import { basename, dirname, join, relative } from 'node:path';
import { promisify } from 'node:util';
import type { Deadline } from '../../base/deadline.js';
import { messageOf, TsaaganError } from '../../base/errors.js';
import { homeFolder } from '../../base/home.js';
import { currentPlatform } from '../../base/platform.js';
import type { StartOptions } from '../../engine/start-options.js';
import { type BrowserKind, userDataDir } from './catalogue.js';
import { type Browser, findBrowser } from './find.js';

// macOS sends links, Dock clicks and scripts to any one process of a bundle id, headless or not, and however it was
// started. So a browser of our own runs from a bundle that the person does not use, or from a copy with another id.

/** Native mode needs to be the only process of its bundle, so it has a copy to itself. */
type Use = 'native' | 'debugged';

/** A profile of our own has no use for the system's keychain, which would ask the person for a password. */
const noKeychain = ['--use-mock-keychain', '--password-store=basic'];
const OTHER_WAYS =
  'Install a second browser that you leave to Tsaagan, such as Chrome for Testing or Chrome Beta, or drive your own with mode=native.';

/** The folders of the copies that this daemon may be running. Any other is of an earlier version, or half made. */
const inUse = new Set<string>();
/** By folder. The making outlasts a `start` that runs out of time. */
const making = new Map<string, Promise<void>>();

const plistOf = (bundle: string): string => join(bundle, 'Contents/Info.plist');
const bundleOf = ({ executable }: Browser): string | undefined =>
  /^(.+\.app)\/Contents\/MacOS\/[^/]+$/.exec(executable)?.[1];

/** The folder alone proves nothing: crash reports and native-messaging hosts go there whatever the profile. */
export function isEveryday({ kind }: { kind: BrowserKind }): boolean {
  return existsSync(join(userDataDir(kind), 'Local State'));
}

/** Google's builds read their policies under a fixed id. A copy of any other would escape its administrator's. */
function refuseIfManaged(kind: BrowserKind): void {
  const policies = ['', userInfo().username].map((user) =>
    join('/Library/Managed Preferences', user, `${kind.bundleId}.plist`),
  );
  if (kind.bundleId.startsWith('com.google.') || !policies.some(existsSync)) return;
  throw new TsaaganError('not_allowed', `${kind.name} is managed, and a copy would not obey its policies.`, OTHER_WAYS);
}

async function makeCopy(bundle: string, folder: string, bundleId: string): Promise<void> {
  const run = promisify(execFile);
  const parent = dirname(folder);
  const stale = (await readdir(parent)).map((name) => join(parent, name)).filter((path) => !inUse.has(path));
  await Promise.all(stale.map((path) => rm(path, { recursive: true, force: true })));
  const draft = await mkdtemp(`${folder}-draft-`);
  const copy = join(draft, basename(bundle));
  const entries = {
    CFBundleIdentifier: bundleId,
    // Opened from the Dock, with no flags, it must not find the person's profile.
    CrProductDirName: bundleId,
    // Nor may it be offered for links and files, or stand in for the original with the updater.
    CFBundleURLTypes: [],
    CFBundleDocumentTypes: [],
    KSProductID: bundleId,
  };
  // `codesign` refuses files that have extended attributes.
  await run('/usr/bin/ditto', ['--norsrc', '--noqtn', bundle, copy]);
  for (const [key, value] of Object.entries(entries)) {
    const typed = typeof value === 'string' ? ['-string', value] : ['-json', JSON.stringify(value)];
    await run('/usr/bin/plutil', ['-replace', key, ...typed, plistOf(copy)]);
  }
  await run('/usr/bin/codesign', ['--force', '--deep', '--sign', '-', copy]);
  await rename(draft, folder);
}

/** On macOS, a copy of the browser under an id of its own, made once for each version. Elsewhere, the browser itself. */
export async function copyApart(browser: Browser, use: Use, deadline: Deadline): Promise<Browser> {
  const { kind, executable } = browser;
  const bundle = bundleOf(browser);
  if (currentPlatform() !== 'macos' || !bundle) return browser;
  refuseIfManaged(kind);
  const bundleId = `tsaagan.${use}.${kind.bundleId}`;
  const version = createHash('sha256')
    .update(readFileSync(plistOf(bundle)))
    .digest('hex')
    .slice(0, 12);
  // Spotlight passes over a folder of that name.
  const folder = join(homeFolder('browsers.noindex', bundleId), version);
  inUse.add(folder);
  if (!existsSync(folder) && !making.has(folder)) {
    making.set(
      folder,
      makeCopy(bundle, folder, bundleId).finally(() => making.delete(folder)),
    );
  }
  const made = Promise.resolve(making.get(folder)).catch((error: unknown) => {
    throw new TsaaganError(
      'no_browser',
      `A second process of ${kind.name} would take links and scripts meant for yours, and it could not be copied under another name: ${messageOf(error)}`,
      OTHER_WAYS,
    );
  });
  await deadline.race(made, `a copy of ${kind.name} to be made`);
  return {
    kind: { ...kind, bundleId },
    executable: join(folder, relative(dirname(bundle), executable)),
    flags: noKeychain,
    ifItFails: `This was a copy of ${kind.name} under another name, which macOS may refuse to run. ${OTHER_WAYS}`,
  };
}

export interface Wishes {
  use?: Use;
  /** Among browsers that are equally free, which to take first. */
  preferred?(browser: Browser): boolean;
  isRunning?(browser: Browser): boolean;
}

/** The browser to open on a profile of Tsaagan's own. */
export async function ownBrowser(options: StartOptions, deadline: Deadline, wishes: Wishes = {}): Promise<Browser> {
  const { use = 'debugged', preferred, isRunning } = wishes;
  const onMac = currentPlatform() === 'macos';
  // A folder that the person made has its cookies under their own browser's key, and any other would lose them.
  if (options.userdata) return findBrowser(options.browser, onMac ? isEveryday : preferred);
  const isFree = (browser: Browser): boolean => !isEveryday(browser) && !isRunning?.(browser);
  const browser = findBrowser(options.browser, onMac ? isFree : preferred);
  return { ...(isFree(browser) ? browser : await copyApart(browser, use, deadline)), flags: noKeychain };
}
