import { Mutex } from 'async-mutex';
import type { FinishedCall } from '../../base/call-log.js';
import { Deadline } from '../../base/deadline.js';
import { TsaaganError } from '../../base/errors.js';
import type { Hooks } from '../hooks.js';
import type { Driver } from '../ports.js';
import type { StartOptions } from '../start-options.js';
import { Session, type SharedBrowser } from './session.js';

export const DEFAULT_SESSION = 'default';
const MOST_SESSIONS = 200;
const KEPT_CALLS = 60;
const CLOSING_MS = 5000;

export type OpenDriver = (options: StartOptions, deadline: Deadline) => Promise<Driver>;

function keyOf(options: StartOptions): string {
  return JSON.stringify(
    Object.entries(options)
      .filter(([, value]) => value !== undefined && value !== false)
      .sort(),
  );
}

/** An option that is left out asks for nothing, and one that is off is the same as none. */
function fulfils(running: StartOptions, wanted: StartOptions): boolean {
  const names = Object.keys(wanted) as (keyof StartOptions)[];
  return names.every((name) => wanted[name] === undefined || wanted[name] === (running[name] ?? false));
}

/** All sessions, and the browsers that they share. */
export class Hub {
  /** Oldest first. */
  readonly latestCalls: FinishedCall[] = [];
  private readonly sessions = new Map<string, Session>();
  private browsers: SharedBrowser[] = [];
  /** Starting and stopping take turns, so that two starts at once give one browser. */
  private readonly lifecycle = new Mutex();
  private readonly emptyListeners: (() => void)[] = [];

  constructor(
    private readonly openDriver: OpenDriver,
    readonly hooks: Hooks,
  ) {}

  get sessionCount(): number {
    return this.sessions.size;
  }

  /** In the order of their starting. */
  get runningBrowsers(): readonly SharedBrowser[] {
    return this.browsers;
  }

  noteCall(call: FinishedCall): void {
    if (this.latestCalls.push(call) > KEPT_CALLS) this.latestCalls.shift();
  }

  onEmpty(listener: () => void): void {
    this.emptyListeners.push(listener);
  }

  find(name: string = DEFAULT_SESSION): Session | undefined {
    return this.sessions.get(name);
  }

  /** Unless `exact`, a session that is running will do, whatever its options. */
  start(
    name: string,
    options: StartOptions,
    exact: boolean,
    deadline: Deadline,
  ): Promise<{ session: Session; already: boolean }> {
    return this.lifecycle.runExclusive(async () => {
      const key = keyOf(options);
      const running = this.sessions.get(name);
      if (running && (!exact || fulfils(running.browser.options, options))) return { session: running, already: true };
      if (running) {
        const message = `The session "${name}" is running in ${running.driver.mode} mode, with other options.`;
        throw new TsaaganError(
          'bad_usage',
          message,
          'Run `stop` first, or start another with `tsaagan start session=NAME`.',
        );
      }
      const browser =
        this.browsers.find((candidate) => candidate.key === key) ?? (await this.openBrowser(key, options, deadline));
      const session = this.add(name, browser);
      try {
        await session.tab(deadline);
      } catch (error) {
        await this.end([session]);
        throw error;
      }
      return { session, already: false };
    });
  }

  /** The named session. A new name joins the browser that was started last. */
  async session(name: string = DEFAULT_SESSION): Promise<Session> {
    if (!this.sessions.has(name)) await this.lifecycle.waitForUnlock();
    const browser = this.browsers.at(-1);
    const session = this.sessions.get(name) ?? (browser && this.add(name, browser));
    if (session) return session;
    throw new TsaaganError('not_started', 'No browser has been started.', 'Run `tsaagan start` first.');
  }

  /** Interrupts and ends one session, or all. */
  async stop(name?: string): Promise<number> {
    const named = (): Session[] =>
      [...this.sessions.values()].filter((session) => name === undefined || session.name === name);
    const reason = new TsaaganError('cancelled', 'The session was stopped.', 'Run `tsaagan start` to begin again.');
    for (const session of named()) session.interrupt(reason);
    return this.lifecycle.runExclusive(async () => {
      const sessions = named();
      await this.end(sessions);
      return sessions.length;
    });
  }

  async close(): Promise<void> {
    await this.stop();
  }

  private add(name: string, browser: SharedBrowser): Session {
    if (this.sessions.size >= MOST_SESSIONS) {
      throw new TsaaganError(
        'too_large',
        `There are ${MOST_SESSIONS} sessions already.`,
        'End some with `tsaagan stop session=NAME`.',
      );
    }
    const session = new Session(name, browser, this.hooks.vision, this.hooks.secrets);
    session.fallback = this.sessionsOf(browser)[0]?.fallback ?? true;
    this.sessions.set(name, session);
    return session;
  }

  private async openBrowser(key: string, options: StartOptions, deadline: Deadline): Promise<SharedBrowser> {
    const browser: SharedBrowser = {
      key,
      options,
      driver: await this.openDriver(options, deadline),
      owners: new Map(),
      pinning: new Mutex(),
    };
    this.browsers.push(browser);
    void browser.driver.gone.then(() => {
      const reason = new TsaaganError('browser_gone', 'The browser has closed.', 'Run `tsaagan start` again.');
      for (const session of this.sessionsOf(browser)) session.interrupt(reason);
      return this.lifecycle.runExclusive(() => this.end(this.sessionsOf(browser), true));
    });
    return browser;
  }

  private sessionsOf(browser: SharedBrowser): Session[] {
    return [...this.sessions.values()].filter((session) => session.browser === browser);
  }

  /** Goes through every step whatever fails, as a browser that is half gone must still be let go. */
  private async end(sessions: Session[], browserGone = false): Promise<void> {
    if (sessions.length === 0) return;
    for (const session of sessions) this.sessions.delete(session.name);
    const unused = this.browsers.filter((browser) => this.sessionsOf(browser).length === 0);
    this.browsers = this.browsers.filter((browser) => !unused.includes(browser));
    const tabsGoAnyway = ({ browser }: Session): boolean =>
      browserGone || (unused.includes(browser) && !browser.driver.attached);
    await Promise.allSettled(
      sessions.map((session) => session.end(new Deadline(browserGone ? 200 : CLOSING_MS), !tabsGoAnyway(session))),
    );
    await Promise.allSettled(unused.map(({ driver }) => driver.close()));
    if (this.sessions.size === 0) for (const listener of this.emptyListeners) listener();
  }
}
