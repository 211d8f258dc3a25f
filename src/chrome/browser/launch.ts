import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Duplex } from 'node:stream';
import { Deadline } from '../../base/deadline.js';
import { messageOf, TsaaganError } from '../../base/errors.js';
import { currentPlatform } from '../../base/platform.js';
import type { Browser } from './find.js';
import { ownBrowserFlags } from './flags.js';
import { killGroup } from './processes.js';
import { claimProfile, recordOwner } from './profile.js';
import { startQuitter } from './quit.js';

const ABANDON_MS = 5000;
const KEPT_LOG_CHARS = 2000;

export interface LaunchOptions {
  browser: Browser;
  /** The user data folder. Never the person's own. */
  profile: string;
  headless?: boolean;
  /** After the shared flags: further flags, then addresses to open. */
  args: string[];
  env?: Record<string, string>;
  /** Writes to the profile, once it is certain that no browser has it open. */
  prepare?(): void;
  /** Opens a DevTools connection that only this process holds. */
  debuggingPipe?: boolean;
}

/** A browser process that Tsaagan opened. */
export interface OwnBrowser {
  readonly pid: number;
  readonly exited: Promise<void>;
  /** With `debuggingPipe`: what the browser reads, and what it writes. */
  readonly pipes: Duplex[];
  /** Settles as `ready` does, unless the browser ends first or time runs out. A failure closes the browser. */
  whenReady<T>(ready: Promise<T>, waitingFor: string, deadline: Deadline): Promise<T>;
  /** Lets the browser save its profile, and resolves when it has ended. */
  close(): Promise<void>;
}

function earlyExit({ kind }: Browser, log: string): TsaaganError {
  if (/Missing X server|cannot open display/i.test(log)) {
    return new TsaaganError(
      'no_display',
      `${kind.name} found no display to open a window on.`,
      'Set DISPLAY, run under `xvfb-run`, or use headless=true outside native mode.',
    );
  }
  if (/No usable sandbox/.test(log)) {
    return new TsaaganError(
      'no_browser',
      `${kind.name} cannot set up its sandbox, as this system allows it no user namespace.`,
      "On Debian, install chromium-sandbox. Elsewhere, name a browser from the system's own packages with browser=.",
    );
  }
  const lastLine = log.trim().split('\n').at(-1);
  return new TsaaganError(
    'browser_gone',
    `${kind.name} ended while it was starting${lastLine ? `: ${lastLine}` : '.'}`,
    'Check that it starts by hand and that its profile is not open elsewhere, or choose another with browser=.',
  );
}

export async function launchBrowser(options: LaunchOptions, deadline: Deadline): Promise<OwnBrowser> {
  const { browser, profile, headless, args, debuggingPipe } = options;
  await claimProfile(profile, deadline);
  options.prepare?.();
  const flags = [
    `--user-data-dir=${profile}`,
    ...ownBrowserFlags(),
    ...(browser.flags ?? []),
    ...(headless ? ['--headless'] : []),
    ...args,
  ];
  const child = spawn(browser.executable, debuggingPipe ? ['--remote-debugging-pipe', ...flags] : flags, {
    detached: currentPlatform() !== 'windows',
    env: { ...process.env, ...options.env },
    stdio: debuggingPipe ? ['ignore', 'ignore', 'pipe', 'pipe', 'pipe'] : ['ignore', 'ignore', 'pipe'],
  });
  await once(child, 'spawn').catch((error: unknown) => {
    throw new TsaaganError(
      'no_browser',
      `${browser.executable} could not be run: ${messageOf(error)}`,
      'Give the executable of a Chrome, Chromium, Brave or Edge with browser=PATH.',
    );
  });
  const pid = child.pid as number;
  let log = '';
  child.stderr?.on('data', (chunk: Buffer) => {
    log = (log + chunk).slice(-KEPT_LOG_CHARS);
  });
  const pipes = child.stdio.slice(3) as Duplex[];
  const quitter = startQuitter(pid);
  const exited = once(child, 'exit').then(() => {
    quitter.dismiss();
    killGroup(pid);
  });
  const close = (): Promise<void> => {
    pipes[0]?.destroy();
    quitter.quit();
    return exited;
  };
  try {
    recordOwner(profile, pid);
  } catch (error) {
    await close();
    throw error;
  }
  const whenReady = async <T>(ready: Promise<T>, waitingFor: string, limit: Deadline): Promise<T> => {
    const ended = exited.then(() => Promise.reject(earlyExit(browser, log)));
    try {
      return await limit.race(Promise.race([ready, ended]), waitingFor);
    } catch (error) {
      // A browser that never got ready has no new sign-in to wait for.
      await new Deadline(ABANDON_MS).race(close(), 'the browser to quit').catch(() => killGroup(pid));
      await exited;
      throw error;
    }
  };
  return { pid, exited, pipes, whenReady, close };
}
