import { readFileSync } from 'node:fs';
import { distPath } from '../../base/assets.js';
import { Deadline } from '../../base/deadline.js';
import { hasCode, TsaaganError, tolerate } from '../../base/errors.js';
import type { FrameId, PageChannel, TabId, TabInfo, WindowInfo } from '../../engine/ports.js';
import { type ChannelAbilities, seeing } from '../../engine/ports.js';
import { type Bridge, STUCK_MS } from './bridge-pool.js';
import { Downloads, type Report } from './downloads.js';
import { idleScript, type Outcome, pageScript } from './page-script.js';
import type { Operations, Target } from './protocol.js';

/** How long a script stays valid at first. Short, so that one whose call was cancelled soon does nothing either. */
const FIRST_LEASE_MS = 1000;
const WAKING_MS = 3000;
const STARTING_MS = 10_000;
const FIRST_PROBE_MS = 800;
const FOLDER_MS = 3000;
const QUICK_LOAD_MS = 300;
const LOAD_POLL_MS = 25;
/** A tab that ran a script this recently is being worked on. */
const BUSY_MS = 500;
/** How much later than another process one may pass on an answer that it got first. */
const REPLY_LAG_MS = 250;
/** A page that has the runtime is most likely the same one, and the first process merely slow. */
const SAME_PAGE_LAG_MS = 5000;

function unresponsivePage(): TsaaganError {
  return new TsaaganError(
    'timeout',
    'The page does not answer. It shows a dialog, its script is stuck, or Memory Saver has put the tab to sleep.',
    'Answer a dialog with `handle_dialog`, wake a tab with `switch_tab`, or leave with `goto` or `close_tab`.',
  );
}

/** The page channel of native mode on macOS. Only `execute` waits on a page, so only that goes to the `page` bridge. */
export class AppleEventsChannel implements PageChannel {
  readonly perception = 'applescript';
  /** True for as long as macOS is asking the person about it. */
  awaitsDownloadFolder = false;
  private readonly downloads = new Downloads();
  private readonly listeners = new Map<TabId, Report>();
  private lastRun = { tab: '', at: 0 };
  private readonly runtime = readFileSync(distPath('page.js'), 'utf8');

  constructor(
    private readonly target: Target,
    private readonly page: Bridge,
    private readonly system: Bridge,
  ) {}

  async run(tab: TabId, _frame: FrameId, request: string, given: Deadline): Promise<string> {
    // The engine takes an unresponsive page for a dialog, so the time that osascript needs to start is not counted.
    const allowedMs = given.remainingMs;
    await this.page.ready(given.extendedBy(STARTING_MS));
    const deadline = new Deadline(allowedMs, given.signal);
    this.lastRun = { tab, at: performance.now() };
    let install = false;
    let leaseMs = FIRST_LEASE_MS;
    for (;;) {
      const call = pageScript(request, Math.ceil(Date.now() + Math.min(leaseMs, deadline.remainingMs)));
      const outcome = await this.execute(tab, install ? `${this.runtime}\n;${call}` : call, deadline);
      switch (outcome.kind) {
        case 'answer':
          return outcome.text;
        case 'restricted':
          throw new TsaaganError(
            'restricted_page',
            `This is one of the browser's own pages (${outcome.text}), which Tsaagan does not script.`,
            'Open a web page with `goto`.',
          );
        case 'threw':
          throw new Error(`The page runtime failed: ${outcome.text}`);
        case 'missing':
          install = true;
          break;
        case 'late':
          leaseMs *= 2;
      }
    }
  }

  async frames(): Promise<FrameId[]> {
    return [];
  }

  async watch(tab: TabId, listener: Report): Promise<() => void> {
    this.listeners.set(tab, listener);
    return () => this.listeners.get(tab) === listener && this.listeners.delete(tab);
  }

  get sees(): ChannelAbilities {
    return seeing(false, { downloads: this.downloads.watching });
  }

  /** Gives up waiting after a moment, as macOS may be asking about the Downloads folder, and joins in once allowed. */
  async followDownloads(dataDir: string, deadline: Deadline): Promise<void> {
    this.awaitsDownloadFolder = true;
    const watching = this.downloads
      .watch(dataDir, () => this.downloadReporter())
      .finally(() => {
        this.awaitsDownloadFolder = false;
      });
    await deadline.within(FOLDER_MS).race(watching, 'the download folder').catch(tolerate('timeout'));
  }

  close(): void {
    this.downloads.close();
  }

  async windows(deadline: Deadline): Promise<WindowInfo[]> {
    const selected = (await this.tabs(deadline)).filter(({ active }) => active);
    return selected.map(({ windowId, id, title, url }) => ({ id: windowId, title, url, tabId: id }));
  }

  async tabs(deadline: Deadline): Promise<TabInfo[]> {
    const windows = await this.system.call('listWindows', this.target, deadline);
    return windows.flatMap(({ id, tabs }) => tabs.map((tab) => ({ ...tab, windowId: id })));
  }

  tabIds(deadline: Deadline): Promise<TabId[]> {
    return this.system.call('tabIds', this.target, deadline);
  }

  async openTab(beside: TabId | undefined, deadline: Deadline): Promise<TabId> {
    const tab = await this.system.call('openTab', { ...this.target, beside }, deadline);
    // It passes through the New Tab page first.
    await deadline.until('the new tab to open', () => this.hasLoaded(tab, deadline));
    return tab;
  }

  async closeTab(tab: TabId, deadline: Deadline): Promise<void> {
    await this.command(tab, 'close', deadline);
  }

  async activateTab(tab: TabId, deadline: Deadline): Promise<void> {
    const wasHidden = await this.system.call('selectTab', { ...this.target, tab }, deadline);
    // Selecting a discarded tab reloads it, and a script sent before its page is back is never answered.
    if (wasHidden) await deadline.within(WAKING_MS).poll(() => this.hasLoaded(tab, deadline));
  }

  async navigate(tab: TabId, url: string, deadline: Deadline): Promise<void> {
    await this.system.call('setUrl', { ...this.target, tab, url }, deadline);
    await this.quickLoad(tab, deadline);
  }

  async traverse(tab: TabId, direction: 'back' | 'forward', deadline: Deadline): Promise<void> {
    await this.command(tab, direction === 'back' ? 'goBack' : 'goForward', deadline);
    await this.quickLoad(tab, deadline);
  }

  async reload(tab: TabId, deadline: Deadline): Promise<void> {
    await this.command(tab, 'reload', deadline);
    await this.quickLoad(tab, deadline);
  }

  stopLoading(tab: TabId, deadline: Deadline): Promise<void> {
    return this.command(tab, 'stop', deadline);
  }

  /** A download is the front tab's. If that is not ours, it may be one that the tab being worked on opened for it. */
  private downloadReporter(): Report {
    const { tab, at } = this.lastRun;
    const busy = performance.now() - at < BUSY_MS ? tab : undefined;
    const owner = this.system.call('frontTab', this.target, new Deadline(STARTING_MS)).then(
      (front) => (this.listeners.has(front) ? front : busy),
      () => busy,
    );
    return (event) => void owner.then((id) => id && this.listeners.get(id)?.(event));
  }

  private command(tab: TabId, name: Parameters<Operations['command']>[0]['name'], deadline: Deadline): Promise<void> {
    return this.system.call('command', { ...this.target, tab, name }, deadline);
  }

  isLoading(tab: TabId, deadline: Deadline): Promise<boolean> {
    return this.system.call('isLoading', { ...this.target, tab }, deadline);
  }

  private async hasLoaded(tab: TabId, deadline: Deadline): Promise<boolean> {
    return !(await this.isLoading(tab, deadline));
  }

  /** A script that is sent as the document changes is lost, which costs a second and a process to find out. */
  private async quickLoad(tab: TabId, given: Deadline): Promise<void> {
    const deadline = given.within(Math.min(QUICK_LOAD_MS, given.remainingMs / 4));
    for (let loading: boolean | undefined = true; loading && !deadline.expired; ) {
      await deadline.pause(LOAD_POLL_MS);
      // The tab may close for a download, and a prompt about leaving may hold up events.
      loading = await this.isLoading(tab, given.within(STUCK_MS)).catch(tolerate('timeout', 'tab_gone'));
    }
  }

  private async execute(tab: TabId, script: string, deadline: Deadline): Promise<Outcome> {
    const ask = (scope: Deadline): Promise<string | null> =>
      Promise.race([this.page.call('execute', { ...this.target, tab, script }, scope), this.overtaken(tab, scope)]);
    const result = await deadline.scoped(ask).catch((error: unknown) => {
      throw hasCode(error, 'timeout') ? unresponsivePage() : error;
    });
    if (result !== null) return JSON.parse(result) as Outcome;
    // The script catches its own exceptions, so it was cut off.
    throw new TsaaganError('document_gone', 'The page went away during the call.', 'Take a new `snapshot`.');
  }

  /**
   * An event whose document is replaced under it may never be answered. A page runs scripts in order, so once it has
   * answered a later one, the earlier is lost.
   */
  private async overtaken(tab: TabId, deadline: Deadline): Promise<null> {
    await deadline.pause(STUCK_MS);
    const probe = { ...this.target, tab, script: idleScript };
    // The later one can be lost in the same way. Each ties up a process, so they come ever more seldom.
    for (let waitMs = FIRST_PROBE_MS; ; waitMs *= 2) {
      await this.page.ready(deadline);
      const answer = await this.page.call('execute', probe, deadline.within(waitMs)).catch(tolerate('timeout'));
      if (answer === undefined) continue;
      const outcome = answer === null ? undefined : (JSON.parse(answer) as Outcome);
      await deadline.pause(outcome?.kind === 'late' && outcome.installed ? SAME_PAGE_LAG_MS : REPLY_LAG_MS);
      return null;
    }
  }
}
