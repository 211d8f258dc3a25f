import { existsSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { TsaaganError } from '../../base/errors.js';
import { currentPlatform, type Platform } from '../../base/platform.js';
import { didYouMean, sameWord } from '../../base/suggest.js';
import { type BrowserKind, browserKinds, executablePaths } from './catalogue.js';

/** A browser that is installed here. */
export interface Browser {
  kind: BrowserKind;
  executable: string;
  /** What it must be started with, in any mode. */
  flags?: string[];
}

const ids = browserKinds.map((kind) => kind.id);

const installStep: Record<Platform, string> = {
  macos: 'Install Google Chrome, Chromium, Brave or Edge (`brew install --cask google-chrome`)',
  linux: 'Install Chromium (`sudo apt-get install chromium`), Google Chrome, Brave or Edge',
  windows: 'Install Google Chrome, Chromium, Brave or Edge',
};

function namesOf(kind: BrowserKind): string[] {
  const windowsCommand = kind.id === 'edge' ? ['msedge'] : [];
  return [kind.id, kind.id.replace('chrome-', ''), kind.name, kind.bundleId, ...kind.linuxCommands, ...windowsCommand];
}

function kindNamed(name: string): BrowserKind | undefined {
  return browserKinds.find((kind) => sameWord(name, namesOf(kind)));
}

const isPath = (choice: string): boolean => /[\\/]/.test(choice);
const isFile = (path: string): boolean => existsSync(path) && statSync(path).isFile();

/** What the user asked for by `browser=` or TSAAGAN_BROWSER, if anything. */
export function browserChoice(wanted: string | undefined): string | undefined {
  return wanted?.trim() || process.env.TSAAGAN_BROWSER?.trim() || undefined;
}

/** The product that a name or a path means, installed or not. An unknown executable is taken for a Chromium. */
export function kindOf(choice: string): BrowserKind {
  const kind = isPath(choice)
    ? (kindNamed(basename(choice).replace(/\.(exe|app)$/i, '')) ?? kindNamed('chromium'))
    : kindNamed(choice);
  if (kind) return kind;
  throw new TsaaganError(
    'no_browser',
    `"${choice}" is not a browser that Tsaagan knows.`,
    `${didYouMean(choice, ids)}Use ${ids.join(', ')}, or the path of an executable.`,
  );
}

function browserAt(path: string): Browser {
  const full = resolve(path.replace(/^~(?=[\\/])/, homedir()));
  const executable = full.endsWith('.app') ? join(full, 'Contents/MacOS', basename(full, '.app')) : full;
  if (isFile(executable)) return { kind: kindOf(full), executable };
  throw new TsaaganError(
    'no_browser',
    `There is no browser executable at ${executable}.`,
    `Correct browser= or TSAAGAN_BROWSER. It takes a path, or one of ${ids.join(', ')}.`,
  );
}

/** In order of preference. */
export function installedBrowsers(): Browser[] {
  return browserKinds.flatMap((kind) => {
    const executable = executablePaths(kind).find(isFile);
    return executable ? [{ kind, executable }] : [];
  });
}

/** The browser that `wanted` or TSAAGAN_BROWSER names. With neither, the one that meets the earliest preference. */
export function findBrowser(wanted?: string, ...preferences: ((browser: Browser) => boolean)[]): Browser {
  const choice = browserChoice(wanted);
  if (choice && isPath(choice)) return browserAt(choice);
  const installed = installedBrowsers();
  const kind = choice ? kindOf(choice) : undefined;
  const found = kind
    ? installed.find((browser) => browser.kind === kind)
    : (preferences.flatMap((holds) => installed.filter(holds))[0] ?? installed[0]);
  if (found) return found;
  const step = installed[0]
    ? `Use browser=${installed.map((browser) => browser.kind.id).join(' or browser=')}`
    : installStep[currentPlatform()];
  throw new TsaaganError(
    'no_browser',
    kind ? `${kind.name} is not installed.` : 'No Chrome, Chromium, Brave or Edge is installed.',
    `${step}, or give the path of an executable with browser=PATH.`,
  );
}
