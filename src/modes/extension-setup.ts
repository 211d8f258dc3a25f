import { existsSync } from 'node:fs';
import { TsaaganError } from '../base/errors.js';
import { userDataDir } from '../chrome/browser/catalogue.js';
import { type Browser, browserChoice, findBrowser, installedBrowsers } from '../chrome/browser/find.js';
import { isExtensionConnected } from '../chrome/extension/connect.js';
import { installExtension, registerNativeHost } from '../chrome/extension/install.js';
import type { StartOptions } from '../engine/start-options.js';

type Choice = Pick<StartOptions, 'browser' | 'userdata'>;

export interface SetupReport {
  connected: boolean;
  browser: string;
  note: string;
  /** What "Load unpacked" takes. */
  folder: string;
  /** The native-messaging manifests that were written. */
  manifests: string[];
  steps?: string[];
}

/** The one that was named, or else each that the person has used. */
function chooseBrowsers({ browser, userdata }: Choice): Browser[] {
  const named = browserChoice(browser) ?? userdata;
  const used = named ? [] : installedBrowsers().filter(({ kind }) => existsSync(userDataDir(kind)));
  return used.length > 0 ? used : [findBrowser(browser)];
}

/** Does all that can be done for the person's browser from outside it, and says what is left. */
export async function setUpOwnBrowser(choice: Choice): Promise<SetupReport> {
  if (choice.userdata && !existsSync(choice.userdata)) {
    throw new TsaaganError(
      'file_error',
      `There is no folder ${choice.userdata}.`,
      "Give the folder of the browser's --user-data-dir, or leave userdata= out.",
    );
  }
  const kinds = chooseBrowsers(choice).map(({ kind }) => kind);
  const manifests = [
    ...new Set(kinds.flatMap((kind) => registerNativeHost(kind, choice.userdata ?? userDataDir(kind)))),
  ];
  const browser = kinds.map(({ name }) => name).join(' or ');
  const prepared = { browser, folder: installExtension(), manifests };
  if (await isExtensionConnected(choice.browser)) {
    const note = 'The extension is connected. Run `tsaagan start mode=native`, or mode=extension.';
    return { connected: true, ...prepared, note };
  }
  return {
    connected: false,
    ...prepared,
    note: 'A browser lets only you add an extension, so one step is left. It is needed once for each profile.',
    steps: [
      `In ${browser}, open chrome://extensions and switch on "Developer mode".`,
      `Click "Load unpacked" and choose ${prepared.folder} (type or paste the path, as it may be hidden).`,
      'Run `tsaagan start mode=native`, or mode=extension.',
    ],
  };
}
