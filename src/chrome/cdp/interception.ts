import type { Protocol } from 'devtools-protocol';
import type { AllowedHost } from '../../base/allowed-hosts.js';
import { matchesUrl } from '../../base/url-pattern.js';
import type { HttpLogin, Route } from '../../engine/capabilities.js';
import { FILTERED_TYPES, type HostFilter } from './host-filter.js';
import { inBackground, type Link, type SessionId } from './link.js';
import type { Sessions } from './sessions.js';

export interface ProxyLogin {
  username: string;
  password: string;
}

/** Pauses a tab's requests, only while there is a route to apply, hosts to keep to or a login to give. */
export class Interception {
  routes: Route[] = [];
  private proxyLogin: ProxyLogin | undefined;
  private siteLogin: (HttpLogin & { used?: boolean }) | undefined;
  private lastChallenged: string | undefined;

  constructor(
    private readonly link: Link,
    private readonly sessions: Sessions,
    private readonly filter: HostFilter,
  ) {
    link.on('Fetch.requestPaused', (event, session) => inBackground(this.answer(event, session)));
    link.on('Fetch.authRequired', (event, session) => inBackground(this.signIn(event, session)));
  }

  setRoutes(routes: Route[]): Promise<void> {
    this.routes = routes;
    return this.apply();
  }

  /** Waits for nothing of the page, which may be stuck. */
  async restrict(hosts: AllowedHost[] | undefined): Promise<void> {
    if (hosts === this.filter.hosts) return;
    this.filter.hosts = hosts;
    inBackground(this.apply());
    inBackground(
      this.sessions.keep('sockets', (session) =>
        this.filter.applyToSockets(session, this.sessions.frames.get(session ?? '')?.frameId),
      ),
    );
    this.sessions.keepInWorkers((session) => this.filter.applyToWorker(session));
    await this.pauseRequests(undefined);
  }

  useProxyLogin(login: ProxyLogin): Promise<void> {
    this.proxyLogin = login;
    return this.apply();
  }

  useSiteLogin(login: HttpLogin | undefined): Promise<void> {
    this.siteLogin = login && { ...login };
    return this.apply();
  }

  private apply(): Promise<void> {
    const routing = this.routes.length > 0;
    const restricted = this.filter.hosts !== undefined;
    return this.sessions.keep('interception', (session) =>
      Promise.all([
        // What a service worker or the cache answers would never be paused.
        this.link.send('Network.setBypassServiceWorker', { bypass: routing || restricted }, session),
        this.link.send('Network.setCacheDisabled', { cacheDisabled: routing }, session),
        this.pauseRequests(session),
      ]),
    );
  }

  private pauseRequests(session: SessionId): Promise<unknown> {
    const handleAuthRequests = this.proxyLogin !== undefined || this.siteLogin !== undefined;
    if (handleAuthRequests || this.routes.length > 0)
      return this.link.send('Fetch.enable', { handleAuthRequests }, session);
    if (this.filter.hosts)
      return this.link.send(
        'Fetch.enable',
        { patterns: FILTERED_TYPES.map((resourceType) => ({ resourceType })) },
        session,
      );
    return this.link.send('Fetch.disable', undefined, session);
  }

  private answer(event: Protocol.Fetch.RequestPausedEvent, session: SessionId): Promise<void> {
    const { requestId, request, resourceType } = event;
    const header = (name: string): string | undefined =>
      Object.entries(request.headers).find(([key]) => key.toLowerCase() === name)?.[1];
    const preflightFor = header('access-control-request-method');
    const method = preflightFor ?? request.method;
    const route = this.routes.findLast((it) => matchesUrl(it.url, request.url) && (it.method ?? method) === method);
    // Any other reason would put an error page in the place of the present one.
    const errorReason = resourceType === 'Document' ? 'Aborted' : 'BlockedByClient';
    if ((!route || resourceType === 'Document') && this.filter.blocks(event))
      return this.link.send('Fetch.failRequest', { requestId, errorReason }, session);
    if (!route) return this.link.send('Fetch.continueRequest', { requestId }, session);
    if (!preflightFor) route.hits++;
    if (!route.response)
      return this.link.send('Fetch.failRequest', { requestId, errorReason: 'BlockedByClient' }, session);

    // A mocked answer from another origin is of no use unless the page may read it.
    const headers = {
      'access-control-allow-origin': header('origin') ?? '*',
      'access-control-allow-credentials': 'true',
      ...(preflightFor
        ? {
            'access-control-allow-methods': preflightFor,
            'access-control-allow-headers': header('access-control-request-headers') ?? '',
          }
        : route.response.headers),
    };
    const fulfilment = {
      requestId,
      responseCode: preflightFor ? 204 : route.response.status,
      responsePhrase: 'Mocked',
      responseHeaders: Object.entries(headers).map(([name, value]) => ({ name, value })),
      body: Buffer.from(preflightFor ? '' : route.response.body).toString('base64'),
    };
    return this.link.send('Fetch.fulfillRequest', fulfilment, session);
  }

  private forSite({ source, origin }: Protocol.Fetch.AuthChallenge): Protocol.Fetch.AuthChallengeResponse {
    const login = this.siteLogin;
    if (!login || login.used || source === 'Proxy' || origin !== login.origin) return { response: 'Default' };
    login.used = true;
    return { response: 'ProvideCredentials', username: login.username, password: login.password };
  }

  /** A proxy's login goes to it alone, and once: a second challenge means that it was refused. */
  private signIn({ requestId, authChallenge }: Protocol.Fetch.AuthRequiredEvent, session: SessionId): Promise<void> {
    const refused = this.lastChallenged === requestId;
    this.lastChallenged = requestId;
    const forProxy = refused
      ? ({ response: 'CancelAuth' } as const)
      : ({ response: 'ProvideCredentials', ...this.proxyLogin } as const);
    const authChallengeResponse =
      authChallenge.source === 'Proxy' && this.proxyLogin ? forProxy : this.forSite(authChallenge);
    return this.link.send('Fetch.continueWithAuth', { requestId, authChallengeResponse }, session);
  }
}
