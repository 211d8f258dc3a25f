import type { AllowedHost } from '../../base/allowed-hosts.js';
import type { Deadline } from '../../base/deadline.js';
import { hasCode, tolerate } from '../../base/errors.js';
import type { PageChannel, TabId } from '../../engine/ports.js';
import { seeing } from '../../engine/ports.js';
import type { Connection } from './connection.js';
import type { Link } from './link.js';
import { type Listener, TabListeners } from './listeners.js';

/** The tabs that this daemon watches. They stay watched, and restricted, when the extension restarts. */
class Watches {
  private readonly restrictions = new Map<TabId, AllowedHost[]>();
  private readonly listeners = new TabListeners((tab) => {
    void this.link.current.send('unwatch', tab).catch(tolerate('browser_gone'));
  });

  constructor(private readonly link: Link) {
    this.listenTo(link.current);
    link.onReconnect(async (connection) => {
      this.listenTo(connection);
      await Promise.all(this.listeners.tabs.map((tab) => this.resume(connection, tab)));
    });
  }

  async add(tab: TabId, listener: Listener, deadline: Deadline): Promise<() => void> {
    const remove = this.listeners.add(tab, listener);
    try {
      await this.link.call(deadline, 'watch', tab);
    } catch (error) {
      remove();
      throw error;
    }
    return remove;
  }

  restrict(tab: TabId, hosts: AllowedHost[] | undefined, deadline: Deadline): Promise<void> {
    if (hosts) this.restrictions.set(tab, hosts);
    else this.restrictions.delete(tab);
    return this.link.call(deadline, 'restrict', tab, hosts ?? null);
  }

  private listenTo(connection: Connection): void {
    connection.onNotice((notice) => {
      if ('event' in notice) this.listeners.emit(notice.tab, notice.event);
    });
  }

  private async resume(connection: Connection, tab: TabId): Promise<void> {
    try {
      await connection.send('watch', tab);
      const hosts = this.restrictions.get(tab);
      if (hosts) await connection.send('restrict', tab, hosts);
    } catch (error) {
      if (!hasCode(error, 'tab_gone')) throw error;
      this.listeners.emit(tab, { kind: 'closed' });
    }
  }
}

export function extensionChannel(link: Link): PageChannel {
  const watches = new Watches(link);
  return {
    perception: 'extension',
    sees: seeing(true),
    run: (tab, frame, request, deadline) => link.call(deadline, 'run', tab, frame, request),
    frames: (tab, deadline) => link.call(deadline, 'frames', tab),
    watch: (tab, listener, deadline) => watches.add(tab, listener, deadline),
    restrict: (tab, hosts, deadline) => watches.restrict(tab, hosts, deadline),
    windows: (deadline) => link.call(deadline, 'windows'),
    tabs: (deadline) => link.call(deadline, 'tabs'),
    tabIds: async (deadline) => (await link.call(deadline, 'tabs')).map((tab) => tab.id),
    openTab: (beside, deadline) => link.call(deadline, 'openTab', beside ?? null),
    closeTab: (tab, deadline) => link.call(deadline, 'closeTab', tab),
    activateTab: (tab, deadline) => link.call(deadline, 'activateTab', tab),
    navigate: (tab, url, deadline) => link.call(deadline, 'navigate', tab, url),
    traverse: (tab, direction, deadline) => link.call(deadline, 'traverse', tab, direction),
    reload: (tab, deadline) => link.call(deadline, 'reload', tab),
    stopLoading: (tab, deadline) => link.call(deadline, 'stopLoading', tab),
  };
}
