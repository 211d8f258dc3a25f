import type { Protocol } from 'devtools-protocol';
import { tolerate } from '../../base/errors.js';
import type { TabId, TabInfo, WindowInfo } from '../../engine/ports.js';
import type { Connection } from './connection.js';
import { Link } from './link.js';

type TargetInfo = Protocol.Target.TargetInfo;

export const PRINT_PREVIEW = 'chrome://print/';

export function isTab({ type, subtype, url }: TargetInfo): boolean {
  return type === 'page' && !subtype && !url.startsWith('devtools:') && url !== PRINT_PREVIEW;
}

/** The browser's tabs and windows. The browser process answers all of it, so no hung page can block it. */
export class Targets {
  /** In the order of their opening. */
  readonly ids = new Set<TabId>();
  private readonly pageOfStripTab = new Map<string, TabId>();
  /** The protocol does not tell the order of windows, so those that we raised come first, and then the newest. */
  private raised: TabId[] = [];

  constructor(private readonly connection: Connection) {
    connection.link.on(
      'Target.targetCreated',
      ({ targetInfo }) => isTab(targetInfo) && this.ids.add(targetInfo.targetId),
    );
    connection.link.on('Target.targetDestroyed', ({ targetId }) => this.ids.delete(targetId));
  }

  async discover(): Promise<void> {
    // The print preview begins as `other`.
    const filter = [{ type: 'page' }, { type: 'other' }];
    await this.connection.link.send('Target.setDiscoverTargets', { discover: true, filter });
  }

  async tabs(): Promise<TabInfo[]> {
    const { link } = this.connection;
    const { targetInfos } = await link.send('Target.getTargets', { filter: [{ type: 'page' }, { type: 'tab' }] });
    const selected = targetInfos.filter(({ embedderData }) => embedderData?.tabActive);
    const active = Promise.all(selected.map(({ targetId }) => this.pageOf(targetId).catch(tolerate('tab_gone'))));
    const described = [...this.ids].map(async (id) => {
      const info = targetInfos.find(({ targetId }) => targetId === id);
      const window = await link.send('Browser.getWindowForTarget', { targetId: id }).catch(tolerate('tab_gone'));
      return info && window ? [{ id, windowId: String(window.windowId), url: info.url, title: info.title }] : [];
    });
    const [activeIds, ...found] = await Promise.all([active, ...described]);
    return found.flat().map((tab) => ({ ...tab, active: activeIds.includes(tab.id) }));
  }

  async windows(): Promise<WindowInfo[]> {
    const recency = (tab: TabInfo): number => this.raised.indexOf(tab.id);
    const tabs = (await this.tabs()).sort((a, b) => recency(b) - recency(a) || Number(b.windowId) - Number(a.windowId));
    return tabs
      .filter((tab, index) => index === tabs.findIndex((other) => other.windowId === tab.windowId))
      .map((first) => tabs.find((tab) => tab.windowId === first.windowId && tab.active) ?? first)
      .map(({ id, windowId, title, url }) => ({ id: windowId, tabId: id, title, url }));
  }

  async open(newWindow: boolean): Promise<TabId> {
    const { targetId } = await this.connection.link.send('Target.createTarget', {
      url: 'about:blank',
      newWindow: newWindow || undefined,
    });
    this.ids.add(targetId);
    this.noteRaised(targetId);
    return targetId;
  }

  async activate(targetId: TabId): Promise<void> {
    await this.connection.link.send('Target.activateTarget', { targetId });
    this.noteRaised(targetId);
  }

  private noteRaised(id: TabId): void {
    this.raised = [...this.raised.filter((other) => other !== id && this.ids.has(other)), id];
  }

  /** Only the tab strip's target knows whether it is selected, and it names its page only to one who attaches. */
  private async pageOf(stripTab: string): Promise<TabId | undefined> {
    const known = this.pageOfStripTab.get(stripTab);
    if (known && this.ids.has(known)) return known;
    const attached = await this.connection.attach(stripTab);
    const link = new Link(attached);
    link.on(
      'Target.attachedToTarget',
      ({ targetInfo }) => isTab(targetInfo) && this.pageOfStripTab.set(stripTab, targetInfo.targetId),
    );
    await link.send('Target.setAutoAttach', { autoAttach: true, waitForDebuggerOnStart: false, flatten: true });
    await attached.detach();
    return this.pageOfStripTab.get(stripTab);
  }
}
