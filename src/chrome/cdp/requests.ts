import type { Protocol } from 'devtools-protocol';
import type { RequestRecord } from '../../engine/capabilities.js';
import type { TabEvent } from '../../engine/ports.js';
import type { Link, SessionId } from './link.js';

const KEPT_REQUESTS = 500;
const LONGEST_URL = 2000;
/** A body that the page never reads is never reported as finished, so one that has stopped flowing counts as done. */
const IDLE_BODY_MS = 150;

type Resource = Extract<TabEvent, { kind: 'request' }>['resource'];

interface Tracked {
  record: RequestRecord;
  requestId: string;
  session: SessionId;
  loaderId: string;
  frameId?: string;
  resource: Resource;
  idleTimer?: NodeJS.Timeout;
  /** Of a body whose length is known. Chrome reports the end of one that no script reads 50 ms late. */
  bytesToCome?: number;
}

const resources: Partial<Record<Protocol.Network.ResourceType, Resource>> = {
  Fetch: 'fetch',
  XHR: 'fetch',
  Script: 'script',
};

function headerOf({ responseHeaders = {} }: RequestRecord, wanted: string): string | undefined {
  return Object.entries(responseHeaders).find(([name]) => name.toLowerCase() === wanted)?.[1];
}

/** Follows a tab's requests: as events for the engine, and as a bounded log. */
export class Requests {
  readonly since = Date.now();
  sawPageLoad = false;
  private readonly open = new Map<string, Tracked>();
  private readonly kept: Tracked[] = [];
  private count = 0;

  constructor(
    private readonly link: Link,
    private readonly isTopFrame: (frameId: string | undefined) => boolean,
    private readonly emit: (event: TabEvent) => void,
  ) {
    link.on('Network.requestWillBeSent', (event, session) => this.start(event, session));
    link.on('Network.responseReceived', (event) => this.respond(event));
    link.on('Network.dataReceived', ({ requestId, dataLength }) => this.receive(requestId, dataLength));
    link.on('Network.loadingFinished', ({ requestId }) => this.finish(requestId));
    link.on('Network.loadingFailed', ({ requestId, errorText, canceled }) =>
      this.finish(requestId, errorText, canceled),
    );
    // The requests of a document that has gone are never heard of again.
    link.on('Page.frameNavigated', ({ frame }) =>
      this.abandon(
        (it) =>
          it.loaderId !== frame.loaderId &&
          it.resource !== 'document' &&
          (isTopFrame(frame.id) || it.frameId === frame.id),
      ),
    );
    link.on('Target.detachedFromTarget', ({ sessionId }) => this.abandon((it) => it.session === sessionId));
  }

  get records(): RequestRecord[] {
    return this.kept.map(({ record }) => record);
  }

  async body(id: number): Promise<Buffer | undefined> {
    const tracked = this.kept.find(({ record }) => record.id === id);
    if (!tracked) return undefined;
    const { body, base64Encoded } = await this.link.send(
      'Network.getResponseBody',
      { requestId: tracked.requestId },
      tracked.session,
    );
    return Buffer.from(body, base64Encoded ? 'base64' : 'utf8');
  }

  private start(event: Protocol.Network.RequestWillBeSentEvent, session: SessionId): void {
    const { requestId, request, loaderId, frameId, type = 'Other', redirectResponse } = event;
    // A worker's script has no loader, and ends in the worker's own session.
    if (!loaderId || !/^(https?|file):/.test(request.url)) return;
    if (type === 'Other' && request.url.endsWith('/favicon.ico')) return;
    const redirected = this.open.get(requestId);
    if (redirected && redirectResponse) this.describe(redirected.record, redirectResponse);
    const url = structuredClone(request.url.slice(0, LONGEST_URL));
    const { method, headers: requestHeaders, postData: requestBody } = request;
    const record = {
      id: ++this.count,
      method,
      url,
      type: type.toLowerCase(),
      ts: Date.now(),
      requestHeaders,
      requestBody,
    };
    const page = this.isTopFrame(frameId) ? 'document' : 'frame';
    const resource = type === 'Document' ? page : (resources[type] ?? 'other');
    this.sawPageLoad ||= resource === 'document';
    const tracked: Tracked = { record, requestId, session, loaderId, frameId, resource };
    this.open.set(requestId, tracked);
    if (this.kept.push(tracked) > KEPT_REQUESTS) this.kept.shift();
    if (!redirected) this.emit({ kind: 'request', id: requestId, method, url, resource });
  }

  private respond({ requestId, response }: Protocol.Network.ResponseReceivedEvent): void {
    const tracked = this.open.get(requestId);
    if (!tracked) return;
    this.describe(tracked.record, response);
    const endless = response.mimeType === 'text/event-stream';
    if (tracked.record.type === 'document' || response.status >= 400 || endless) this.finish(requestId);
    else if (tracked.resource === 'fetch') {
      tracked.idleTimer = setTimeout(() => this.finish(requestId), IDLE_BODY_MS).unref();
      const length = headerOf(tracked.record, 'content-length');
      if (length && !headerOf(tracked.record, 'content-encoding')) tracked.bytesToCome = Number(length);
    }
  }

  private receive(id: string, bytes: number): void {
    const tracked = this.open.get(id);
    tracked?.idleTimer?.refresh();
    if (tracked?.bytesToCome === undefined) return;
    tracked.bytesToCome -= bytes;
    if (tracked.bytesToCome === 0) this.finish(id);
  }

  private describe(record: RequestRecord, { status, headers }: Protocol.Network.Response): void {
    Object.assign(record, { status, responseHeaders: headers });
  }

  private finish(id: string, error?: string, aborted?: boolean): void {
    const tracked = this.open.get(id);
    if (!tracked) return;
    this.open.delete(id);
    clearTimeout(tracked.idleTimer);
    const { record } = tracked;
    record.durationMs = Date.now() - record.ts;
    // Chrome "cancels" a response that has no body to read, though the request has been answered.
    const failure = aborted && record.status ? undefined : error;
    record.error = failure;
    this.emit({
      kind: 'requestDone',
      id,
      status: failure ? 0 : (record.status ?? 0),
      error: failure,
      aborted: failure ? aborted : undefined,
      retryAfter: headerOf(record, 'retry-after'),
    });
  }

  private abandon(lost: (tracked: Tracked) => boolean): void {
    for (const [id, tracked] of this.open) if (lost(tracked)) this.finish(id, 'net::ERR_ABORTED', true);
  }
}
