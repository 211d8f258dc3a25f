import type { Protocol } from 'devtools-protocol';
import { type AllowedHost, isOnHosts } from '../../base/allowed-hosts.js';
import { domainOf } from '../../base/domain.js';
import { tolerate } from '../../base/errors.js';
import type { TabEvent } from '../../engine/ports.js';
import type { Link, SessionId } from './link.js';

/** Pages, and the kinds of request that carry data. Images, styles, fonts, media and scripts are never stopped. */
export const FILTERED_TYPES: Protocol.Network.ResourceType[] = [
  'Document',
  'XHR',
  'Fetch',
  'EventSource',
  'Ping',
  'CSPViolationReport',
];

const SOCKETS = 'ws{s}?://';

function socketPattern({ domain, port }: AllowedHost): string {
  const host = domain.startsWith('[') ? domain.replaceAll(':', '\\:') : `{*.}?${domain.replace(/[^\w.-]/g, '\\$&')}`;
  return `${SOCKETS}${host}:${port || '*'}/*`;
}

/** Decides which of a tab's requests may be made, while the tab is restricted to some hosts. */
export class HostFilter {
  hosts: AllowedHost[] | undefined;
  private readonly originOfFrame = new Map<string, string>();

  constructor(
    private readonly link: Link,
    private readonly isTop: (frameId: string) => boolean,
    private readonly emit: (event: TabEvent) => void,
  ) {
    link.on('Runtime.executionContextCreated', ({ context: { auxData, origin } }) => {
      if (auxData?.isDefault) this.originOfFrame.set(auxData.frameId, origin);
    });
    link.on('Page.frameDetached', ({ frameId, reason }) => reason === 'remove' && this.originOfFrame.delete(frameId));
    link.on('Network.webSocketCreated', ({ url }, session) => {
      if (session === undefined && this.isOff(url)) emit({ kind: 'blocked', url, page: false });
    });
  }

  /** Whether the request must not be made. If so, it is reported. */
  blocks({ request: { url, method }, resourceType, frameId }: Protocol.Fetch.RequestPausedEvent): boolean {
    if (!FILTERED_TYPES.includes(resourceType) || !this.isOff(url)) return false;
    const page = resourceType === 'Document' && this.isTop(frameId);
    // A frame from elsewhere, such as a map or a card field, may load and may talk to its own site.
    const origin = this.originOfFrame.get(frameId) ?? '';
    const embedded =
      resourceType === 'Document' ? method === 'GET' : this.isOff(origin) && domainOf(origin) === domainOf(url);
    if (embedded && !this.isTop(frameId)) {
      // Its session is set up before its page can tell where it is.
      if (resourceType === 'Document') this.originOfFrame.set(frameId, url);
      return false;
    }
    this.emit({ kind: 'blocked', url, page });
    return true;
  }

  /** A WebSocket cannot be paused, so those to other hosts are put offline. Older browsers lack the command. */
  async applyToSockets(session: SessionId, frameId = ''): Promise<void> {
    const unthrottled = { latency: 0, downloadThroughput: -1, uploadThroughput: -1 };
    const origin = this.originOfFrame.get(frameId) ?? '';
    const ownSite = this.isOff(origin) ? [{ domain: domainOf(origin), port: '' }] : [];
    const allowed = this.hosts
      ?.concat(ownSite)
      .map((host) => ({ ...unthrottled, urlPattern: socketPattern(host), offline: false }));
    const others = { ...unthrottled, urlPattern: `${SOCKETS}*:*/*`, offline: true };
    const matchedNetworkConditions = allowed ? [...allowed, others] : [];
    await this.link
      .send('Network.emulateNetworkConditionsByRule', { matchedNetworkConditions }, session)
      .catch(tolerate('internal'));
  }

  async applyToWorker(session: SessionId): Promise<void> {
    await Promise.all([this.link.send('Network.enable', {}, session), this.applyToSockets(session)]);
  }

  isOff(url: string): boolean {
    return this.hosts !== undefined && /^(?:http|ws)/.test(url) && !isOnHosts(this.hosts, url);
  }
}
