import type { Protocol } from 'devtools-protocol';
import type { AllowedHost } from '../../base/allowed-hosts.js';
import type { Deadline } from '../../base/deadline.js';
import type { TabId } from '../../engine/ports.js';
import type { Connection } from './connection.js';
import { followDownloads } from './downloads.js';
import { inBackground } from './link.js';
import { PopupFilter } from './popup-filter.js';
import { CdpPrompts, watchAsking } from './prompts.js';
import { CdpTab } from './tab.js';
import { isTab, Targets } from './targets.js';
import type { CdpTransport } from './transport.js';

export interface BrowserSettings {
  /** Whether every tab is ours. In a person's browser the debugger enters only the tabs that are worked in. */
  own: boolean;
  /** It runs on another machine, where our paths mean nothing. */
  remote?: boolean;
  downloadFolder?: string;
  /** Run on each tab that the debugger enters. */
  prepare(tab: CdpTab): Promise<unknown>;
}

/** The tabs of one browser that the debugger is in. */
export class CdpBrowser {
  readonly targets: Targets;
  readonly prompts: CdpPrompts;
  private readonly entering = new Map<TabId, Promise<CdpTab>>();
  private readonly entered = new Map<TabId, CdpTab>();
  /** Of the tabs that have not shown a page yet. */
  private readonly openers = new WeakMap<CdpTab, CdpTab>();
  private readonly detachers = new Map<TabId, () => Promise<void>>();
  private readonly tabOfFrame = new Map<string, CdpTab>();
  private readonly popupFilter: PopupFilter | undefined;

  constructor(
    readonly connection: Connection,
    readonly settings: BrowserSettings,
  ) {
    this.targets = new Targets(connection);
    this.prompts = new CdpPrompts(connection, this.entered);
    this.popupFilter = settings.own ? undefined : new PopupFilter(connection.link);
  }

  async start(): Promise<void> {
    const { link } = this.connection;
    const { own, downloadFolder } = this.settings;
    link.on('Target.targetCreated', ({ targetInfo }) => this.announce(targetInfo));
    const starting = [
      this.targets.discover(),
      followDownloads(link, downloadFolder, (frameId) => {
        // A link that opens a tab only to download closes it again, so its opener hears of the download too.
        const tab = this.tabOfFrame.get(frameId);
        const audience = [tab, tab && this.openers.get(tab)];
        return (download) => {
          for (const listener of audience) listener?.emit(download);
        };
      }),
    ];
    if (own) {
      link.on('Target.attachedToTarget', ({ sessionId, targetInfo }) => {
        if (targetInfo.type === 'page')
          this.enter(targetInfo.targetId, this.connection.transportOf(sessionId), targetInfo.openerId);
      });
      const everyPage = { autoAttach: true, waitForDebuggerOnStart: true, flatten: true, filter: [{ type: 'page' }] };
      starting.push(link.send('Target.setAutoAttach', everyPage));
    }
    await Promise.all(starting);
  }

  async tab(id: TabId, deadline: Deadline): Promise<CdpTab> {
    return this.entered.get(id) ?? deadline.race(this.attach(id), 'the debugger to reach the tab');
  }

  async restrict(id: TabId, hosts: AllowedHost[] | undefined): Promise<void> {
    await Promise.all([
      this.entered.get(id)?.interception.restrict(hosts),
      this.popupFilter?.setRestricted(id, hosts !== undefined),
    ]);
  }

  /** A person's tab gets its own focus and dialogs back as soon as no session works in it. */
  leave(id: TabId): void {
    const detach = this.detachers.get(id);
    if (!detach) return;
    this.detachers.delete(id);
    this.entered.delete(id);
    inBackground(detach());
  }

  private attach(id: TabId, openerId?: TabId): Promise<CdpTab> {
    const entering =
      this.entering.get(id) ??
      this.connection
        .attach(id)
        .then((transport) => {
          if (!this.settings.own) this.detachers.set(id, transport.detach);
          return this.enter(id, transport, openerId);
        })
        .finally(() => this.entering.delete(id));
    this.entering.set(id, entering);
    return entering;
  }

  private enter(id: TabId, transport: CdpTransport, openerId: TabId | undefined): CdpTab {
    const known = this.entered.get(id);
    if (known) return known;
    const tab = new CdpTab(transport, id);
    this.entered.set(id, tab);
    this.tabOfFrame.set(id, tab);
    const opener = this.entered.get(openerId ?? '');
    if (opener) this.openers.set(tab, opener);
    inBackground(tab.interception.restrict(opener?.hostFilter.hosts));
    tab.watch((event) => event.kind === 'blocked' && this.openers.get(tab)?.emit({ ...event, popup: id }));
    tab.link.on('Page.frameNavigated', () => this.openers.delete(tab));
    tab.link.on('Page.frameStartedNavigating', ({ frameId }) => this.tabOfFrame.set(frameId, tab));
    tab.link.on('Runtime.executionContextCreated', ({ context }) => this.tabOfFrame.set(context.auxData?.frameId, tab));
    tab.link.on('Page.frameDetached', ({ frameId, reason }) => reason === 'remove' && this.tabOfFrame.delete(frameId));
    void transport.closed.then(() => {
      if (this.entered.get(id) === tab) {
        this.entered.delete(id);
        this.detachers.delete(id);
      }
      for (const [frameId, owner] of this.tabOfFrame) if (owner === tab) this.tabOfFrame.delete(frameId);
    });
    inBackground(watchAsking(tab));
    inBackground(this.settings.prepare(tab));
    inBackground(tab.link.send('Runtime.runIfWaitingForDebugger'));
    return tab;
  }

  private announce(target: Protocol.Target.TargetInfo): void {
    const opener = this.entered.get(target.openerId ?? '');
    if (!opener || !isTab(target)) return;
    this.popupFilter?.noteOpener(target.targetId, opener);
    if (!this.settings.own) inBackground(this.attach(target.targetId, target.openerId));
    opener.emit({ kind: 'tabOpened', tab: target.targetId });
  }
}
