import { Link } from './link.js';
import { Multiplexer } from './multiplexer.js';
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

export async function connect(wire: Wire): Promise<Connection> {
  const multiplexer = new Multiplexer(wire);
  const link = new Link(multiplexer.browser);
  const { product } = await link.send('Browser.getVersion');
  return {
    link,
    version: product.slice(product.indexOf('/') + 1),
    transportOf: (sessionId) => multiplexer.connect(sessionId),
    async attach(targetId): Promise<AttachedTab> {
      const { sessionId } = await link.send('Target.attachToTarget', { targetId, flatten: true });
      return { ...multiplexer.connect(sessionId), detach: () => link.send('Target.detachFromTarget', { sessionId }) };
    },
    close: () => wire.close(),
  };
}
