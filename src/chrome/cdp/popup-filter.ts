import type { TabId } from '../../engine/ports.js';
import { inBackground, type Link } from './link.js';
import type { CdpTab } from './tab.js';

/**
 * In a person's browser a new tab does not wait for the debugger. So, while a tab is restricted, the browser itself
 * pauses each request for a page, and all go on but those of the tabs that a restricted one has opened.
 */
export class PopupFilter {
  private readonly restricted = new Set<TabId>();
  private readonly openers = new Map<TabId, CdpTab>();

  constructor(private readonly link: Link) {
    link.on('Target.targetDestroyed', ({ targetId }) => this.openers.delete(targetId));
    link.on('Fetch.requestPaused', ({ requestId, frameId, request: { url } }) => {
      const opener = this.openers.get(frameId);
      if (!opener?.hostFilter.isOff(url)) return inBackground(link.send('Fetch.continueRequest', { requestId }));
      opener.emit({ kind: 'blocked', url, page: true, popup: frameId });
      inBackground(link.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' }));
    });
  }

  noteOpener(popup: TabId, opener: CdpTab): void {
    this.openers.set(popup, opener);
  }

  async setRestricted(id: TabId, restricted: boolean): Promise<void> {
    if (restricted) this.restricted.add(id);
    else this.restricted.delete(id);
    if (this.restricted.size > 0) await this.link.send('Fetch.enable', { patterns: [{ resourceType: 'Document' }] });
    else await this.link.send('Fetch.disable');
  }
}
