import type { TsaaganError } from '../../base/errors.js';
import { browserGone, documentGone, tabGone } from './link.js';
import type { CdpEvent, CdpTransport } from './transport.js';
import type { Wire } from './wire.js';

/** The browser's own session has no id. */
const BROWSER = '';
const TAB_LOST = /no (target|session) with given id|no web contents|window not found/i;

interface Message {
  id?: number;
  method?: string;
  params?: { sessionId?: string };
  sessionId?: string;
  result?: unknown;
  error?: { message: string };
}

interface SessionGroup {
  /** The tab's own session, or the browser's. */
  root: string;
  listeners: ((event: CdpEvent) => void)[];
  close(): void;
}

/** Shares one connection between the browser's session and those of its tabs, each with its frames' sessions. */
export class Multiplexer {
  readonly browser: CdpTransport;
  private readonly groups = new Map<string, SessionGroup>();
  private readonly waiting = new Map<
    number,
    { session: string; resolve(result: unknown): void; reject(error: Error): void }
  >();
  private nextId = 1;
  private ended = false;

  constructor(private readonly wire: Wire) {
    this.browser = this.connect(BROWSER);
    wire.onMessage((text) => this.receive(JSON.parse(text)));
    void wire.closed.then(() => {
      this.ended = true;
      for (const session of this.groups.keys()) this.disconnect(session);
    });
  }

  /** The transport for a tab that has been attached with `flatten`. */
  connect(root: string): CdpTransport {
    const listeners: SessionGroup['listeners'] = [];
    const closed = new Promise<void>((close) => this.groups.set(root, { root, listeners, close }));
    return {
      closed,
      on: (listener) => listeners.push(listener),
      send: (method, params, session = root) =>
        new Promise((resolve, reject) => {
          if (!this.groups.has(session)) return reject(this.lossOf(root));
          const id = this.nextId++;
          this.waiting.set(id, { session, resolve, reject });
          this.wire.write(JSON.stringify({ id, method, params, sessionId: session || undefined }));
        }),
    };
  }

  private receive({ id, result, error, method = '', params, sessionId = BROWSER }: Message): void {
    if (id !== undefined) {
      const caller = this.waiting.get(id);
      this.waiting.delete(id);
      if (!error) caller?.resolve(result);
      else
        caller?.reject(
          caller.session === BROWSER && TAB_LOST.test(error.message) ? tabGone() : new Error(error.message),
        );
      return;
    }
    const group = this.groups.get(sessionId);
    if (method === 'Target.detachedFromTarget' && params?.sessionId) this.disconnect(params.sessionId);
    if (group?.root && method === 'Target.attachedToTarget' && params?.sessionId)
      this.groups.set(params.sessionId, group);
    for (const listener of group?.listeners ?? [])
      listener({ method, params, sessionId: sessionId === group?.root ? undefined : sessionId });
  }

  private disconnect(session: string): void {
    const group = this.groups.get(session);
    if (!group) return;
    const whole = session === group.root;
    for (const [other, its] of this.groups)
      if (other === session || (whole && its === group)) this.groups.delete(other);
    for (const [id, caller] of this.waiting) {
      if (this.groups.has(caller.session)) continue;
      this.waiting.delete(id);
      caller.reject(this.lossOf(group.root));
    }
    // The end of the browser must be heard of before that of its tabs.
    if (whole && this.ended && session !== BROWSER) setImmediate(group.close);
    else if (whole) group.close();
  }

  private lossOf(root: string): TsaaganError {
    if (this.ended) return browserGone();
    return this.groups.has(root) ? documentGone() : tabGone();
  }
}
