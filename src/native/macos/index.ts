import type { Deadline } from '../../base/deadline.js';
import { hasCode, TsaaganError } from '../../base/errors.js';
import { type BrowserKind, userDataDir } from '../../chrome/browser/catalogue.js';
import { browserChoice } from '../../chrome/browser/find.js';
import { isRunning } from '../../chrome/browser/processes.js';
import type { StartOptions } from '../../engine/start-options.js';
import type { NativeBrowser } from '../browser.js';
import { MacBackend } from './backend.js';
import { Bridge } from './bridge-pool.js';
import { AppleEventsChannel } from './channel.js';
import { findRunning } from './find-running.js';
import { launchOwn } from './launch.js';
import { loadNut } from './nut.js';
import { fixes } from './permissions.js';
import { appleError, type Target } from './protocol.js';

const LIVENESS_POLL_MS = 500;
const STARTING_MS = 5000;

/** One process of a browser, the person's or our own. */
interface Instance {
  kind: BrowserKind;
  target: Target;
  profile: string;
  gone: Promise<void>;
  close(): Promise<void>;
}

/** The first event to a browser waits on the Automation prompt, so it gets all the time there is. */
async function firstTabIds(name: string, target: Target, system: Bridge, deadline: Deadline): Promise<string[]> {
  const prompts = (await system.call('consent', target, deadline)) === appleError.automationNotAsked;
  try {
    return await system.call('tabIds', target, deadline);
  } catch (error) {
    if (!prompts || !hasCode(error, 'timeout')) throw error;
    throw new TsaaganError(
      'permission_denied',
      `macOS is asking whether Tsaagan may control ${name}, and has had no answer.`,
      `${fixes.automationPrompt(name)} Then start again.`,
    );
  }
}

/** A browser that is starting has not yet checked in with the system, or has no objects to answer with. */
function tolerateStarting(error: unknown): undefined {
  const failed = error instanceof TsaaganError && error.details.appleError === appleError.scriptFailed;
  if (!failed && !hasCode(error, 'browser_gone', 'tab_gone')) throw error;
  return undefined;
}

/** A script that starts a browser hides which application, and which process, the events must go to. */
function refuseUnlessApplication(choice = ''): void {
  if (!choice.includes('/') || /\.app(\/?|\/Contents\/MacOS\/[^/]+)$/.test(choice)) return;
  throw new TsaaganError(
    'no_browser',
    `${choice} is not a macOS application, and native mode can send Apple Events only to one.`,
    'Give browser= or TSAAGAN_BROWSER a name such as chrome, or the path of a .app. A script works with mode=fresh.',
  );
}

async function attach(options: StartOptions, system: Bridge, deadline: Deadline): Promise<Instance> {
  const { kind, pid } = await findRunning(options.browser, system, deadline);
  const target = { bundleId: kind.bundleId, pid };
  const answers = (): Promise<string[]> => firstTabIds(kind.name, target, system, deadline);
  if (!(await deadline.within(STARTING_MS).poll(() => answers().catch(tolerateStarting)))) await answers();
  let watcher: NodeJS.Timeout;
  const gone = new Promise<void>((resolve) => {
    watcher = setInterval(() => isRunning(pid) || resolve(), LIVENESS_POLL_MS).unref();
  });
  return { kind, target, profile: userDataDir(kind), gone, close: async () => clearInterval(watcher) };
}

async function launch(options: StartOptions, system: Bridge, deadline: Deadline): Promise<Instance> {
  const { browser, profile, process } = await launchOwn(options, deadline);
  const { kind } = browser;
  const target = { bundleId: kind.bundleId, pid: process.pid };
  // It takes a moment to check in with the system, and another to open its window.
  const hasWindow = deadline.until(`${kind.name} to open a window`, async () => {
    const tabs = await firstTabIds(kind.name, target, system, deadline).catch(tolerateStarting);
    return tabs && tabs.length > 0;
  });
  // `hasWindow` keeps the deadline itself, and knows better what it was waiting for.
  await process.whenReady(hasWindow, `${kind.name} to start`, deadline.extendedBy(LIVENESS_POLL_MS));
  return { kind, target, profile, gone: process.exited, close: process.close };
}

/** Native mode on macOS: the frontmost browser, or one of our own, by Apple Events. */
export async function openMacos(options: StartOptions, deadline: Deadline): Promise<NativeBrowser> {
  refuseUnlessApplication(browserChoice(options.browser));
  const system = new Bridge();
  const page = new Bridge();
  const closeBridges = (): Promise<unknown> => Promise.all([system.close(), page.close()]);
  try {
    system.warm();
    page.warm();
    const nut = await loadNut();
    const { kind, target, profile, gone, close } = await (options.launch ? launch : attach)(options, system, deadline);
    const channel = new AppleEventsChannel(target, page, system);
    await channel.followDownloads(profile, deadline).catch(async (error: unknown) => {
      await close();
      throw error;
    });
    const desktop = new MacBackend(target, system, channel, nut);
    return {
      attached: !options.launch,
      channel,
      desktop,
      pid: () => target.pid,
      gone,
      describe: () => ({
        browser: kind.name,
        pid: target.pid,
        profile,
        note: channel.awaitsDownloadFolder ? fixes.downloads() : undefined,
      }),
      async close(): Promise<void> {
        channel.close();
        await Promise.all([desktop.close(), closeBridges(), close()]);
      },
    };
  } catch (error) {
    await closeBridges();
    throw error;
  }
}
