import type { Deadline } from '../base/deadline.js';
import { TsaaganError, tolerate } from '../base/errors.js';
import { homeFolder } from '../base/home.js';
import { hasScreen } from '../base/platform.js';
import type { Browser } from '../chrome/browser/find.js';
import { launchBrowser, type OwnBrowser } from '../chrome/browser/launch.js';
import { removeProfile, temporaryProfile } from '../chrome/browser/own-profile.js';
import { CdpBrowser } from '../chrome/cdp/browser.js';
import { connect } from '../chrome/cdp/connection.js';
import { cdpDriver } from '../chrome/cdp/driver.js';
import { inBackground } from '../chrome/cdp/link.js';
import type { CdpTab } from '../chrome/cdp/tab.js';
import { pipeWire } from '../chrome/cdp/wire.js';
import type { Driver } from '../engine/ports.js';
import type { StartOptions } from '../engine/start-options.js';
import { checkReachable, parseProxy } from './proxy.js';
import { applyTimezone, parseTimezone } from './timezone.js';

const LAST_WORDS_MS = 3000;

const debuggedFlags = [
  // With no window of its own the browser outlives its last tab, and restores no earlier ones.
  '--no-startup-window',
  '--window-size=1280,900',
  // Keeps password prompts from taking the page's input.
  '--enable-automation',
  '--disable-infobars',
  '--disable-hang-monitor',
  '--disable-ipc-flooding-protection',
  '--allow-pre-commit-input',
];

export interface OwnBrowserPlan {
  mode: 'fresh' | 'clone';
  browser: Browser;
  /** Without one the profile is temporary. */
  profile?: string;
  /** Fills the profile before the browser opens it. */
  fill?(profile: string): Promise<void>;
  flags: string[];
  described?: Record<string, unknown>;
}

/** A window where there is a screen, unless asked otherwise. */
function isHeadless({ headless }: StartOptions): boolean {
  if (headless !== false || hasScreen()) return headless ?? !hasScreen();
  throw new TsaaganError(
    'no_display',
    'There is no display to open a window on.',
    'Use headless=true, or set DISPLAY.',
  );
}

/** Launches a browser that is all ours, and reaches it by a pipe, so that no port opens. */
export async function openOwnBrowser(plan: OwnBrowserPlan, options: StartOptions, deadline: Deadline): Promise<Driver> {
  const headless = isHeadless(options);
  const timezone = options.timezone ? parseTimezone(options.timezone) : undefined;
  const proxy = options.proxy ? parseProxy(options.proxy) : undefined;
  if (proxy) await checkReachable(proxy, deadline);

  const prepare = async (tab: CdpTab): Promise<void> => {
    tab.keepAwake();
    tab.firstFrame.neverHoldsInput = true;
    await Promise.all([
      timezone && applyTimezone(tab, timezone),
      proxy?.login && tab.interception.useProxyLogin(proxy.login),
    ]);
  };
  const reach = async (launched: OwnBrowser): Promise<CdpBrowser> => {
    const connection = await connect(pipeWire(launched.pipes));
    const browser = new CdpBrowser(connection, { own: true, downloadFolder: homeFolder('downloads'), prepare });
    await browser.start();
    await browser.targets.open(true);
    return browser;
  };

  const profile = plan.profile ?? (await temporaryProfile());
  const discard = async (): Promise<void> => (plan.profile ? undefined : removeProfile(profile));
  try {
    await plan.fill?.(profile);
    const args = [...debuggedFlags, ...plan.flags, ...(proxy ? [`--proxy-server=${proxy.server}`] : [])];
    const launched = await launchBrowser(
      { browser: plan.browser, profile, headless, args, debuggingPipe: true },
      deadline,
    );
    // A browser that ends at once breaks its pipe first, but what it wrote as it ended explains more.
    const reached = reach(launched).catch(async (error: unknown) => {
      await deadline.within(LAST_WORDS_MS).race(launched.exited, 'the browser to end').catch(tolerate('timeout'));
      throw error;
    });
    const browser = await launched.whenReady(reached, 'the browser to start', deadline);
    const discarded = launched.exited.then(discard);
    inBackground(discarded);
    const { version } = browser.connection;
    return cdpDriver(browser, {
      mode: plan.mode,
      describe: () => ({
        browser: plan.browser.kind.name,
        version,
        headless,
        profile,
        proxy: proxy?.server,
        timezone,
        ...plan.described,
      }),
      async close(): Promise<void> {
        await launched.close();
        await discarded;
      },
    });
  } catch (error) {
    await discard();
    throw error;
  }
}
