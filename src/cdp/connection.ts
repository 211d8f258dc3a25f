import type { CDPSession } from 'playwright-core';
import type { Deadline } from '../base/deadline.js';
import { messageOf } from '../base/errors.js';
import { browserGone, Link, tabGone } from './link.js';
import { Switchboard } from './switchboard.js';
import type { CdpTransport } from './transport.js';
import type { Wire } from './wire.js';

/** One connection to a browser. It touches no tab until it is asked to. */
export interface Connection {
  /** The browser's own session: targets, windows and downloads. */
  readonly link: Link;
  readonly version: string;
  /** For a session that the browser has attached already. */
  transportOf(sessionId: string): CdpTransport;
  attach(targetId: string): Promise<AttachedTab>;
  close(): void;
}

export interface AttachedTab extends CdpTransport {
  detach(): Promise<void>;
}

function browserTransport(session: CDPSession, closed: Promise<void>): CdpTransport {
  return {
    closed,
    on: (listener) => session.on('event', ({ method, params }) => listener({ method, params })),
    send: (method, params) =>
      session.send(method as Parameters<CDPSession['send']>[0], params).catch((error: unknown) => {
        if (/no (target|session) with given id|no web contents|window not found/i.test(messageOf(error)))
          throw tabGone();
        throw /has been closed/.test(messageOf(error)) ? browserGone() : error;
      }),
  };
}

export async function connect(wire: Wire, deadline: Deadline): Promise<Connection> {
  const switchboard = new Switchboard(wire);
  const { chromium } = await import('playwright-core');
  const options = { noDefaults: true, timeout: Math.max(1, deadline.remainingMs) };
  const browser = await chromium.connectOverCDP(switchboard.forPlaywright, options);
  const link = new Link(browserTransport(await browser.newBrowserCDPSession(), wire.closed));
  return {
    link,
    version: browser.version(),
    transportOf: (sessionId) => switchboard.connect(sessionId),
    async attach(targetId): Promise<AttachedTab> {
      const { sessionId } = await link.send('Target.attachToTarget', { targetId, flatten: true });
      return { ...switchboard.connect(sessionId), detach: () => link.send('Target.detachFromTarget', { sessionId }) };
    },
    close: () => wire.close(),
  };
}
