import { existsSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { currentPlatform, type Platform } from '../../base/platform.js';

/** One product of the Chromium family. */
export interface BrowserKind {
  /** What `browser=` takes. */
  id: string;
  /** As people know it, and the name of its macOS application. */
  name: string;
  bundleId: string;
  /** Google's own builds ignore `--load-extension`. */
  loadsExtensionByFlag: boolean;
  linuxCommands: string[];
  /** Below each folder that Windows installs programs in. */
  windowsExecutable: string;
  /** Below the platform's folder for application data. */
  dataFolder: Record<Platform, string>;
  /** Further folders, beside `dataFolder`, in which it looks for native-messaging hosts on macOS. */
  macosHostFolders?: string[];
  /** Where it looks for native-messaging hosts on Windows, below HKCU. */
  registryKey: string;
}

function chrome(channel: '' | 'Beta' | 'Dev' | 'Canary', linuxName: string, windowsName: string): BrowserKind {
  const lower = channel.toLowerCase();
  const product = `Chrome ${channel}`.trim();
  return {
    id: channel ? `chrome-${lower}` : 'chrome',
    name: `Google ${product}`,
    bundleId: channel ? `com.google.Chrome.${lower}` : 'com.google.Chrome',
    loadsExtensionByFlag: false,
    linuxCommands: channel ? [linuxName] : [linuxName, `${linuxName}-stable`],
    windowsExecutable: `Google/${windowsName}/Application/chrome.exe`,
    dataFolder: { macos: `Google/${product}`, linux: linuxName, windows: `Google/${windowsName}/User Data` },
    registryKey: 'Software\\Google\\Chrome',
  };
}

/** In order of preference. */
export const browserKinds: readonly BrowserKind[] = [
  chrome('', 'google-chrome', 'Chrome'),
  {
    id: 'chromium',
    name: 'Chromium',
    bundleId: 'org.chromium.Chromium',
    loadsExtensionByFlag: true,
    linuxCommands: ['chromium', 'chromium-browser'],
    windowsExecutable: 'Chromium/Application/chrome.exe',
    dataFolder: { macos: 'Chromium', linux: 'chromium', windows: 'Chromium/User Data' },
    registryKey: 'Software\\Chromium',
  },
  {
    id: 'brave',
    name: 'Brave Browser',
    bundleId: 'com.brave.Browser',
    loadsExtensionByFlag: true,
    linuxCommands: ['brave-browser', 'brave'],
    windowsExecutable: 'BraveSoftware/Brave-Browser/Application/brave.exe',
    dataFolder: {
      macos: 'BraveSoftware/Brave-Browser',
      linux: 'BraveSoftware/Brave-Browser',
      windows: 'BraveSoftware/Brave-Browser/User Data',
    },
    macosHostFolders: ['Google/Chrome'],
    registryKey: 'Software\\Google\\Chrome',
  },
  {
    id: 'edge',
    name: 'Microsoft Edge',
    bundleId: 'com.microsoft.edgemac',
    loadsExtensionByFlag: true,
    linuxCommands: ['microsoft-edge', 'microsoft-edge-stable'],
    windowsExecutable: 'Microsoft/Edge/Application/msedge.exe',
    dataFolder: { macos: 'Microsoft Edge', linux: 'microsoft-edge', windows: 'Microsoft/Edge/User Data' },
    registryKey: 'Software\\Microsoft\\Edge',
  },
  chrome('Beta', 'google-chrome-beta', 'Chrome Beta'),
  chrome('Dev', 'google-chrome-unstable', 'Chrome Dev'),
  chrome('Canary', 'google-chrome-canary', 'Chrome SxS'),
  {
    id: 'chrome-for-testing',
    name: 'Google Chrome for Testing',
    bundleId: 'com.google.chrome.for.testing',
    loadsExtensionByFlag: true,
    linuxCommands: ['google-chrome-for-testing'],
    windowsExecutable: 'Google/Chrome for Testing/Application/chrome.exe',
    dataFolder: {
      macos: 'Google/Chrome for Testing',
      linux: 'google-chrome-for-testing',
      windows: 'Google/Chrome for Testing/User Data',
    },
    macosHostFolders: ['Google/ChromeForTesting'],
    registryKey: 'Software\\Google\\Chrome for Testing',
  },
];

const downloadCaches = (): string[] =>
  ['.cache/puppeteer/chrome', 'Library/Caches/ms-playwright'].map((folder) => join(homedir(), folder));

/** Whether Puppeteer or Playwright put it there. */
export const isDownloaded = (executable: string): boolean =>
  downloadCaches().some((cache) => executable.startsWith(cache));

/** The folders that those tools unpack Chrome for Testing into on macOS, each tool's newest first. */
function downloadFolders(): string[] {
  return downloadCaches()
    .filter((cache) => existsSync(cache))
    .flatMap((cache) =>
      readdirSync(cache)
        .sort((a, b) => b.localeCompare(a, 'en', { numeric: true }))
        .map((version) => join(cache, version, `chrome-mac-${process.arch}`)),
    );
}

/** Where its executable may be on this system. */
export function executablePaths(kind: BrowserKind): string[] {
  const { env } = process;
  switch (currentPlatform()) {
    case 'macos':
      return [
        '/Applications',
        join(homedir(), 'Applications'),
        ...(kind.id === 'chrome-for-testing' ? downloadFolders() : []),
      ].map((folder) => join(folder, `${kind.name}.app`, 'Contents/MacOS', kind.name));
    case 'windows':
      return [env.LOCALAPPDATA, env.PROGRAMFILES, env['PROGRAMFILES(X86)']].flatMap((folder) =>
        folder ? [join(folder, kind.windowsExecutable)] : [],
      );
    case 'linux':
      return [...(env.PATH ?? '').split(delimiter).filter(Boolean), '/usr/bin'].flatMap((folder) =>
        kind.linuxCommands.map((command) => join(folder, command)),
      );
  }
}

function applicationData(): string {
  switch (currentPlatform()) {
    case 'macos':
      return join(homedir(), 'Library/Application Support');
    case 'windows':
      return process.env.LOCALAPPDATA || join(homedir(), 'AppData/Local');
    case 'linux':
      return process.env.XDG_CONFIG_HOME || join(homedir(), '.config');
  }
}

/** The folder of the person's own profiles. */
export function userDataDir(kind: BrowserKind): string {
  return join(applicationData(), kind.dataFolder[currentPlatform()]);
}

/** Where it looks for native-messaging manifests, when it runs on `dataDir`. Windows uses `registryKey` instead. */
export function nativeMessagingDirs(kind: BrowserKind, dataDir: string): string[] {
  const further = currentPlatform() === 'macos' ? (kind.macosHostFolders ?? []) : [];
  return [dataDir, ...further.map((folder) => join(applicationData(), folder))].map((folder) =>
    join(folder, 'NativeMessagingHosts'),
  );
}
