import type { Deadline } from '../../base/deadline.js';
import { tolerate } from '../../base/errors.js';
import type { Capabilities } from '../../engine/capabilities.js';
import type { TabId } from '../../engine/ports.js';
import { capabilitiesOf } from './capabilities.js';
import type { AttachedTab } from './connection.js';
import { CdpTab } from './tab.js';

/**
 * Gives the capabilities in a mode that has no debugger of its own: attaches for one verb, and detaches after it.
 * A route or a viewport size would end with the debugger, so it stays until those are undone.
 */
export class OnDemandDebugger {
  private readonly held = new Map<TabId, { tab: CdpTab; transport: AttachedTab }>();

  constructor(private readonly attach: (tab: TabId, deadline: Deadline) => Promise<AttachedTab>) {}

  async withCapabilities<T>(
    id: TabId,
    deadline: Deadline,
    use: (capabilities: Capabilities) => Promise<T>,
  ): Promise<T> {
    const { tab, transport } = this.held.get(id) ?? (await this.enter(id, deadline));
    try {
      return await use(capabilitiesOf(tab, deadline));
    } finally {
      if (!tab.overridden) {
        this.held.delete(id);
        await transport.detach().catch(tolerate('tab_gone', 'browser_gone'));
      }
    }
  }

  private async enter(id: TabId, deadline: Deadline): Promise<{ tab: CdpTab; transport: AttachedTab }> {
    const transport = await this.attach(id, deadline);
    const attached = { tab: new CdpTab(transport), transport };
    this.held.set(id, attached);
    void transport.closed.then(() => this.held.get(id) === attached && this.held.delete(id));
    return attached;
  }
}
