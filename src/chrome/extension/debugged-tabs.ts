import type { Deadline } from '../../base/deadline.js';
import type { TabEvent, TabId } from '../../engine/ports.js';
import { inBackground } from '../cdp/link.js';
import { CdpTab } from '../cdp/tab.js';
import type { AttachedDebugger } from './debugger.js';
import { TabListeners } from './listeners.js';

interface Debugged {
  tab: CdpTab;
  transport: AttachedDebugger;
}

/** Keeps the debugger on a tab from its first use until nobody watches it, and puts it back when it was thrown off. */
export class DebuggedTabs {
  private readonly attachments = new Map<TabId, Promise<Debugged>>();
  private readonly listeners = new TabListeners((id) => inBackground(this.leave(id)));

  constructor(private readonly attach: (id: TabId, deadline: Deadline) => Promise<AttachedDebugger>) {}

  async get(id: TabId, deadline: Deadline): Promise<CdpTab> {
    const attachment = this.attachments.get(id) ?? this.enter(id, deadline);
    return (await attachment).tab;
  }

  isWatched(id: TabId): boolean {
    return this.listeners.has(id);
  }

  watch(id: TabId, listener: (event: TabEvent) => void): () => void {
    return this.listeners.add(id, listener);
  }

  async leave(id: TabId): Promise<void> {
    const attachment = this.attachments.get(id);
    this.attachments.delete(id);
    await (await attachment)?.transport.detach();
  }

  private enter(id: TabId, deadline: Deadline): Promise<Debugged> {
    const attachment = this.attach(id, deadline).then((transport) => {
      const tab = new CdpTab(transport);
      tab.watch((event) => this.listeners.emit(id, event));
      void transport.closed.then(() => tab.dialog && this.listeners.emit(id, { kind: 'dialogClosed' }));
      return { tab, transport };
    });
    const forget = (): void => {
      if (this.attachments.get(id) === attachment) this.attachments.delete(id);
    };
    this.attachments.set(id, attachment);
    attachment.then(({ transport }) => transport.closed).then(forget, forget);
    return attachment;
  }
}
