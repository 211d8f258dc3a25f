import type { ConnectOverCDPTransport } from 'playwright-core';
import type { TsaaganError } from '../base/errors.js';
import { browserGone, documentGone, tabGone } from './link.js';
import type { CdpEvent, CdpTransport } from './transport.js';
import type { Wire } from './wire.js';

/** Far above the ids that Playwright gives its own commands. */
const FIRST_ID = 1_000_000_000;

interface Message {
  id?: number;
  method?: string;
  params?: { sessionId?: string };
  sessionId?: string;
  result?: unknown;
  error?: { message: string };
}

interface Line {
  /** The tab's own session. */
  root: string;
  listeners: ((event: CdpEvent) => void)[];
  hangUp(): void;
}

/**
 * Shares one connection. Playwright has the browser's session. A tab's sessions bypass it, because it cannot address
 * a nested one, and takes longer to relay a command than the page takes to answer.
 */
export class Switchboard {
  readonly forPlaywright: ConnectOverCDPTransport;
  private readonly lines = new Map<string, Line>();
  private readonly waiting = new Map<
    number,
    { session: string; resolve(result: unknown): void; reject(error: Error): void }
  >();
  private nextId = FIRST_ID;
  private ended = false;

  constructor(private readonly wire: Wire) {
    this.forPlaywright = {
      send: (message) => {
        const { method, sessionId } = message as Message;
        // Left to itself, Playwright attaches to every tab, waits for the hung ones, and dismisses their dialogs.
        const attachesToAll = method === 'Target.setAutoAttach' && !sessionId;
        const params = { autoAttach: false, waitForDebuggerOnStart: false, flatten: true };
        wire.write(JSON.stringify(attachesToAll ? { ...message, params } : message));
      },
      close: () => wire.close(),
    };
    wire.onMessage((text) => this.receive(JSON.parse(text)));
    void wire.closed.then(() => {
      this.ended = true;
      for (const session of this.lines.keys()) this.disconnect(session);
      this.forPlaywright.onclose?.();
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
          this.wire.write(JSON.stringify({ id, method, params, sessionId: session }));
        }),
    };
  }

  private receive(message: Message): void {
    const { id, method = '', params, sessionId = '' } = message;
    if (id !== undefined && id >= FIRST_ID) {
      const caller = this.waiting.get(id);
      this.waiting.delete(id);
      if (message.error) caller?.reject(new Error(message.error.message));
      else caller?.resolve(message.result);
      return;
    }
    const line = this.lines.get(sessionId);
    if (method === 'Target.detachedFromTarget' && params?.sessionId) this.disconnect(params.sessionId);
    if (line && method === 'Target.attachedToTarget' && params?.sessionId) this.lines.set(params.sessionId, line);
    if (!line) this.forPlaywright.onmessage?.(message);
    else
      for (const listener of line.listeners)
        listener({ method, params, sessionId: sessionId === line.root ? undefined : sessionId });
  }

  private disconnect(session: string): void {
    const line = this.lines.get(session);
    if (!line) return;
    const wholeTab = session === line.root;
    for (const [other, its] of this.lines)
      if (other === session || (wholeTab && its === line)) this.lines.delete(other);
    for (const [id, caller] of this.waiting) {
      if (this.lines.has(caller.session)) continue;
      this.waiting.delete(id);
      caller.reject(this.lossOf(line.root));
    }
    // The end of the browser must be heard of before that of its tabs.
    if (wholeTab && this.ended) setImmediate(line.hangUp);
    else if (wholeTab) line.hangUp();
  }

  private lossOf(root: string): TsaaganError {
    if (this.ended) return browserGone();
    return this.lines.has(root) ? documentGone() : tabGone();
  }
}
