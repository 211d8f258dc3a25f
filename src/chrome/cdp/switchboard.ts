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

interface Line {
  /** The tab's own session, or the browser's. */
  root: string;
  listeners: ((event: CdpEvent) => void)[];
  hangUp(): void;
}

/** Shares one connection between the browser's session and those of its tabs, each with its frames' sessions. */
export class Switchboard {
  readonly browser: CdpTransport;
  private readonly lines = new Map<string, Line>();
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
      for (const session of this.lines.keys()) this.disconnect(session);
    });
  }

  /** The transport for a tab that has been attached with `flatten`. */
  connect(root: string): CdpTransport {
    const listeners: Line['listeners'] = [];
    const closed = new Promise<void>((hangUp) => this.lines.set(root, { root, listeners, hangUp }));
    return {
      closed,
      on: (listener) => listeners.push(listener),
      send: (method, params, session = root) =>
        new Promise((resolve, reject) => {
          if (!this.lines.has(session)) return reject(this.lossOf(root));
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
    const line = this.lines.get(sessionId);
    if (method === 'Target.detachedFromTarget' && params?.sessionId) this.disconnect(params.sessionId);
    if (line?.root && method === 'Target.attachedToTarget' && params?.sessionId) this.lines.set(params.sessionId, line);
    for (const listener of line?.listeners ?? [])
      listener({ method, params, sessionId: sessionId === line?.root ? undefined : sessionId });
  }

  private disconnect(session: string): void {
    const line = this.lines.get(session);
    if (!line) return;
    const whole = session === line.root;
    for (const [other, its] of this.lines) if (other === session || (whole && its === line)) this.lines.delete(other);
    for (const [id, caller] of this.waiting) {
      if (this.lines.has(caller.session)) continue;
      this.waiting.delete(id);
      caller.reject(this.lossOf(line.root));
    }
    // The end of the browser must be heard of before that of its tabs.
    if (whole && this.ended && session !== BROWSER) setImmediate(line.hangUp);
    else if (whole) line.hangUp();
  }

  private lossOf(root: string): TsaaganError {
    if (this.ended) return browserGone();
    return this.lines.has(root) ? documentGone() : tabGone();
  }
}
