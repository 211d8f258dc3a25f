import { existsSync } from 'node:fs';
import { userDataDir } from '../browser/catalogue.js';
import { type Browser, browserChoice, findBrowser, installedBrowsers } from '../browser/find.js';
import type { StartOptions } from '../engine/start-options.js';
import { installExtension, registerHost } from './install.js';

export interface Prepared {
  /** The browsers' names. */
  browsers: string[];
  /** What "Load unpacked" takes. */
  folder: string;
  /** The native-messaging manifests written. */
  manifests: string[];
}

/** The one that was named, or else each that the person has used. */
function chooseBrowsers({ browser, userdata }: Pick<StartOptions, 'browser' | 'userdata'>): Browser[] {
  const named = browserChoice(browser) ?? userdata;
  const used = named ? [] : installedBrowsers().filter(({ kind }) => existsSync(userDataDir(kind)));
  return used.length > 0 ? used : [findBrowser(browser)];
}

/** Does all that can be done for the person's own browser from outside it. */
export function prepareBrowsers(options: Pick<StartOptions, 'browser' | 'userdata'>): Prepared {
  const kinds = chooseBrowsers(options).map(({ kind }) => kind);
  const manifests = kinds.flatMap((kind) => registerHost(kind, options.userdata ?? userDataDir(kind)));
  return { browsers: kinds.map(({ name }) => name), folder: installExtension(), manifests: [...new Set(manifests)] };
}
