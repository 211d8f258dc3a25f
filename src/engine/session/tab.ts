import type { AllowedHost } from '../../base/allowed-hosts.js';
import { Deadline } from '../../base/deadline.js';
import { TsaaganError } from '../../base/errors.js';
import type { CssPoint } from '../../base/geometry.js';
import type { Act } from '../actions/act.js';
import { type DialogInfo, type PageChannel, type TabEvent, type TabId, TOP_FRAME } from '../ports.js';
import { Frame } from './frame.js';
import type { Session } from './session.js';
import { Traffic } from './traffic.js';

export type Download = Extract<TabEvent, { kind: 'download' }>;

export interface ConsoleEntry {
  type: 'error' | 'warning' | 'pageerror';
  text: string;
  ts: number;
}

const MOST_KEPT = 50;
const LIFTING_MS = 2000;

/** What the features above the engine keep for one tab. Each declares its own fields. */
// biome-ignore lint/suspicious/noEmptyInterface: other modules add to it.
export interface TabState {}

/** A tab that a session works on, and what has happened in it. */
export class Tab {
  readonly top: Frame = new Frame(this, TOP_FRAME);
  readonly state: TabState = {};
  readonly traffic = new Traffic();
  dialog?: DialogInfo;
  /** When it last began to print. A preview that no script opened does not stop the page, and so is no `dialog`. */
  printedAt?: number;
  /** The action during which the dialog opened. */
  interruptedAction?: Act;
  /** The page gave no answer, on a channel that cannot tell why. */
  unresponsive = false;
  /** The browser lets no script in, so pixels stand in for the page. */
  scriptless = false;
  /** How often we have loaded a page in it, which a page that takes no script cannot tell. */
  navigations = 0;
  /** Marks are showing in the page. */
  marked = false;
  /** Our latest click on a part that only pixels explain, in the top viewport. */
  lastPress?: { document?: string; point: CssPoint; name: string };
  closed = false;
  /** As of the latest action. */
  title = '';
  /** These three are emptied as results report them. */
  console: ConsoleEntry[] = [];
  readonly downloads = new Map<string, Download>();
  readonly openedTabs = new Set<TabId>();
  /** The latest requests that `restrict` kept from being made. */
  blocked: Extract<TabEvent, { kind: 'blocked' }>[] = [];
  private restrictedTo?: AllowedHost[];
  private readonly interruptions = new Set<(error: TsaaganError) => void>();
  private readonly listeners = new Set<(event: TabEvent) => void>();
  private unwatch?: () => void;

  private constructor(
    readonly id: TabId,
    readonly session: Session,
  ) {}

  static async watch(id: TabId, session: Session, deadline: Deadline): Promise<Tab> {
    const tab = new Tab(id, session);
    tab.unwatch = await tab.channel.watch(id, (event) => tab.note(event), deadline);
    return tab;
  }

  get channel(): PageChannel {
    return this.session.driver.channel;
  }

  async restrict(hosts: AllowedHost[] | undefined, deadline: Deadline): Promise<void> {
    if (hosts === this.restrictedTo) return;
    await this.channel.restrict?.(this.id, hosts, deadline);
    this.restrictedTo = hosts;
  }

  /** Reports the tab's events until the returned function is called. */
  listen(listener: (event: TabEvent) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  release(): void {
    // The tab may outlive the session, or may have gone with its browser.
    void Promise.allSettled([this.restrict(undefined, new Deadline(LIFTING_MS))]);
    this.unwatch?.();
  }

  dialogError(dialog: DialogInfo): TsaaganError {
    const message = `A dialog is open (${dialog.type}): ${JSON.stringify(dialog.message)}.`;
    return new TsaaganError('dialog_open', message, 'Answer it with `handle_dialog accept=true` or `accept=false`.', {
      dialog,
    });
  }

  /** Settles as `work` does, unless a dialog opens first, which would keep it waiting. */
  unlessInterrupted<T>(work: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      this.interruptions.add(reject);
      work.then(resolve, reject).finally(() => this.interruptions.delete(reject));
    });
  }

  private note(event: TabEvent): void {
    for (const listener of this.listeners) listener(event);
    switch (event.kind) {
      case 'request':
      case 'requestDone':
        this.traffic.note(event);
        break;
      case 'console':
        this.console = [
          ...this.console.slice(1 - MOST_KEPT),
          { type: event.type, text: event.text.slice(0, 500), ts: Date.now() },
        ];
        break;
      case 'dialog':
        if (event.dialog.type === 'print') this.printedAt = performance.now();
        this.dialog = { type: event.dialog.type, message: event.dialog.message.slice(0, 1000) };
        for (const interrupt of this.interruptions) interrupt(this.dialogError(this.dialog));
        break;
      case 'dialogClosed':
        this.dialog = undefined;
        break;
      case 'download':
        this.session.noteDownload(event);
        if (this.downloads.size < MOST_KEPT || this.downloads.has(event.id)) this.downloads.set(event.id, event);
        break;
      case 'blocked':
        if (event.page || this.blocked.length < MOST_KEPT) this.blocked = [...this.blocked.slice(-MOST_KEPT), event];
        break;
      case 'pushed':
        this.session.badge.hearPushed(event.text);
        break;
      case 'tabOpened':
        this.openedTabs.add(event.tab);
        this.session.adopt(event.tab);
        break;
      case 'closed':
        this.closed = true;
        this.dialog = undefined;
        for (const interrupt of this.interruptions)
          interrupt(new TsaaganError('tab_gone', 'The tab has been closed.', 'Choose another with `tabs`.'));
    }
  }
}
