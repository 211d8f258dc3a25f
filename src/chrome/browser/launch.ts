import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Duplex } from 'node:stream';
import { Deadline } from '../../base/deadline.js';
import { messageOf, TsaaganError, tolerate } from '../../base/errors.js';
import { currentPlatform } from '../../base/platform.js';
import type { Browser } from './find.js';
import { ownBrowserFlags } from './flags.js';
import { askToQuit, killGroup } from './processes.js';
import { claimProfile, recordOwner } from './profile.js';

const QUIT_MS = 5000;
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
  close(): Promise<void>;
}

/** A killed daemon runs no clean-up, but its pipes close. On Windows, children end with their parent anyway. */
function endWithThisProcess(pid: number, exited: Promise<void>): void {
  if (currentPlatform() === 'windows') return;
  const watcher = spawn('/bin/sh', ['-c', 'read -r _; kill "$0"', String(pid)], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  void exited.then(() => watcher.kill());
}

function earlyExit({ kind, ifItFails }: Browser, log: string): TsaaganError {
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
    ifItFails ??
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
  const exited = once(child, 'exit').then(() => killGroup(pid));
  endWithThisProcess(pid, exited);

  const close = async (): Promise<void> => {
    if (child.exitCode !== null || child.signalCode !== null) return;
    askToQuit(pid);
    const quit = exited.then(() => true);
    if (!(await new Deadline(QUIT_MS).race(quit, 'the browser to quit').catch(tolerate('timeout')))) killGroup(pid);
    await exited;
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
      await close();
      throw error;
    }
  };
  return { pid, exited, pipes: child.stdio.slice(3) as Duplex[], whenReady, close };
}
