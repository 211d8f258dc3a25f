import { Mutex } from 'async-mutex';
import type { Deadline } from '../../base/deadline.js';
import { TsaaganError, tolerate } from '../../base/errors.js';
import type { DialogAnswer, Driver, TabId, TabInfo } from '../ports.js';
import type { SecretFinder } from '../secrets.js';
import type { StartOptions } from '../start-options.js';
import type { Vision } from '../targets/vision.js';
import { Badge } from './badge.js';
import { Refs } from './refs.js';
import { type Download, Tab } from './tab.js';

export interface SharedBrowser {
  key: string;
  options: StartOptions;
  driver: Driver;
  /** A tab belongs to the session that opened or used it, and the others do not see it. */
  owners: Map<TabId, Session>;
  pinning: Mutex;
}

export interface ListedTab extends TabInfo {
  index: number;
}

const MOST_DOWNLOADS = 500;

/** What the features above the engine keep for one session. Each declares its own fields. */
// biome-ignore lint/suspicious/noEmptyInterface: other modules add to it.
export interface SessionState {}

/** One agent's tabs, refs and queue. */
export class Session {
  readonly state: SessionState = {};
  readonly refs = new Refs();
  readonly badge: Badge = new Badge(this);
  readonly queue = new Mutex();
  readonly startedAt = Date.now();
  /** How to answer the next dialog. */
  nextAnswer?: DialogAnswer;
  /** What OCR reads, unless a call says otherwise. */
  lang?: string;
  /** Whether native mode may use the debugger. */
  fallback = true;
  /** The latest, by id. */
  readonly downloads = new Map<string, Download & { ts: number }>();
  /** The current tab last, and before it those to go back to. */
  private used: Tab[] = [];
  private readonly opened = new Set<TabId>();
  /** A person's tabs that the caller asked for by name. */
  private readonly chosen = new Set<TabId>();
  private readonly interruption = new AbortController();

  constructor(
    readonly name: string,
    readonly browser: SharedBrowser,
    readonly vision: Vision,
    readonly secrets: SecretFinder,
  ) {}

  get driver(): Driver {
    return this.browser.driver;
  }

  get signal(): AbortSignal {
    return this.interruption.signal;
  }

  /** The pinned tab, even if it has closed. */
  get current(): Tab | undefined {
    return this.used.at(-1);
  }

  /** Runs `work` after the verbs that came before it, unless the deadline passes first. */
  async inTurn<T>(deadline: Deadline, work: () => Promise<T>): Promise<T> {
    const turn = this.queue.acquire();
    const release = await deadline.race(turn, "the session's running verb to end").catch((error: unknown) => {
      void turn.then((giveUp) => giveUp());
      throw error;
    });
    return work().finally(release);
  }

  /** The pinned tab. At first that is the frontmost one, or a new one if another session has that. */
  async tab(deadline: Deadline): Promise<Tab> {
    if (this.current?.closed) {
      throw new TsaaganError(
        'tab_gone',
        'The tab has been closed.',
        'Choose another with `tabs` and `switch_tab`, or open one with `goto`.',
      );
    }
    return (
      this.current ??
      this.browser.pinning.runExclusive(async () => {
        if (this.current) return this.current;
        const [front] = await this.driver.channel.windows(deadline);
        return front && !this.browser.owners.has(front.tabId) ? this.pin(front.tabId, deadline) : this.addTab(deadline);
      })
    );
  }

  async pin(id: TabId, deadline: Deadline, options: { chosen?: boolean } = {}): Promise<Tab> {
    this.browser.owners.set(id, this);
    if (options.chosen) this.chosen.add(id);
    const tab = this.watched(id) ?? (await Tab.watch(id, this, deadline));
    this.used = [...this.used.filter((other) => other !== tab && !other.closed), tab];
    return tab;
  }

  watched(id: TabId): Tab | undefined {
    return this.used.find((tab) => tab.id === id);
  }

  /** Takes a tab as this session's own, to be closed with it. */
  adopt(id: TabId): void {
    this.browser.owners.set(id, this);
    this.opened.add(id);
  }

  openTab(deadline: Deadline): Promise<Tab> {
    return this.browser.pinning.runExclusive(() => this.addTab(deadline));
  }

  private async addTab(deadline: Deadline): Promise<Tab> {
    const beside = this.current?.closed ? undefined : this.current?.id;
    const id = await this.driver.channel.openTab(beside, deadline);
    this.adopt(id);
    return this.pin(id, deadline);
  }

  isOurs(tab: Pick<Tab, 'id'>): boolean {
    return !this.driver.attached || this.opened.has(tab.id);
  }

  /** A person's page is replaced only in a tab that was asked for. */
  mayReplace(tab: Tab): boolean {
    return this.isOurs(tab) || this.chosen.has(tab.id);
  }

  canSee(id: TabId): boolean {
    return (this.browser.owners.get(id) ?? this) === this;
  }

  /** `active` marks the tab that this session works on. */
  async listTabs(deadline: Deadline): Promise<ListedTab[]> {
    const tabs = await this.browser.pinning.runExclusive(() => this.driver.channel.tabs(deadline));
    return tabs
      .filter(({ id }) => this.canSee(id))
      .map((tab, index) => ({ ...tab, index, active: tab.id === this.current?.id }));
  }

  /** Lets go of a tab that has closed, going back to the one used before it. */
  forget(id: TabId): void {
    this.watched(id)?.release();
    this.used = this.used.filter((tab) => tab.id !== id && !tab.closed);
    this.opened.delete(id);
    this.chosen.delete(id);
    this.browser.owners.delete(id);
  }

  noteDownload(download: Download): void {
    this.downloads.set(download.id, { ts: Date.now(), ...this.downloads.get(download.id), ...download });
    if (this.downloads.size > MOST_DOWNLOADS) this.downloads.delete(this.downloads.keys().next().value as string);
  }

  interrupt(reason: TsaaganError): void {
    this.interruption.abort(reason);
  }

  async end(deadline: Deadline, closeTabs: boolean): Promise<void> {
    const { channel, input } = this.driver;
    await deadline.within(2000).race(this.queue.waitForUnlock(), 'the running verb').catch(tolerate('timeout'));
    await this.badge.close(deadline.within(500));
    await Promise.allSettled((closeTabs ? [...this.opened] : []).map((id) => channel.closeTab(id, deadline)));
    for (const [id, owner] of this.browser.owners) if (owner === this) this.forget(id);
    await input.yieldFocus(deadline);
  }
}
