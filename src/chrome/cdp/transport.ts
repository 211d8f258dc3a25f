export interface CdpEvent {
  method: string;
  params: unknown;
  /** Set for a child target, such as a cross-origin frame, that was attached with `flatten`. */
  sessionId?: string;
}

/** The DevTools protocol to one tab. A connection to the browser and `chrome.debugger` each provide one. */
export interface CdpTransport {
  /** Commands go out in the order of the calls. Rejects with the protocol's own message, or a TsaaganError. */
  send(method: string, params?: object, sessionId?: string): Promise<unknown>;
  on(listener: (event: CdpEvent) => void): void;
  /** Resolves when the tab has closed or the debugger has left it. */
  readonly closed: Promise<void>;
}
