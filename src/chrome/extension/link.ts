import { Deadline } from '../../base/deadline.js';
import { tolerate } from '../../base/errors.js';
import { isRunning } from '../browser/processes.js';
import { browserGone, type Connection } from './connection.js';
import { findPeer, type Peer } from './discovery.js';
import type { CommandName, Commands } from './protocol.js';

/** How long a browser that is still running gets to bring its extension back. */
const RECONNECT_MS = 9000;

/** The line to one browser profile. When it drops, the next call finds that same profile again, and no other. */
export class Link {
  private connection: Connection;
  private readonly profileId: string;
  private readonly preparations: ((connection: Connection) => Promise<void>)[] = [];
  private reconnecting: Promise<Connection> | undefined;
  private ended = false;

  constructor({ connection, greeting }: Peer) {
    this.connection = connection;
    this.profileId = greeting.profileId;
  }

  get browserPid(): number {
    return this.connection.nativeHost.browserPid;
  }

  /** `prepare` restores, on each new connection, what the extension has forgotten. */
  onReconnect(prepare: (connection: Connection) => Promise<void>): void {
    this.preparations.push(prepare);
  }

  /** The connection as it is, open or not. */
  get current(): Connection {
    return this.connection;
  }

  async open(deadline: Deadline): Promise<Connection> {
    if (this.connection.isOpen && !this.reconnecting) return this.connection;
    this.reconnecting ??= this.reconnect().finally(() => {
      this.reconnecting = undefined;
    });
    return deadline.race(this.reconnecting, 'the extension to connect again');
  }

  async call<Name extends CommandName>(
    deadline: Deadline,
    command: Name,
    ...args: Parameters<Commands[Name]>
  ): Promise<ReturnType<Commands[Name]>> {
    const connection = await this.open(deadline);
    return deadline.race(connection.send(command, ...args), command === 'run' ? 'the page to answer' : 'the browser');
  }

  close(): void {
    this.ended = true;
    this.connection.close();
  }

  private async reconnect(): Promise<Connection> {
    const deadline = new Deadline(RECONNECT_MS);
    const peer = await deadline.poll(async () => {
      if (this.ended) throw browserGone();
      const found = await findPeer({ greeting: ({ profileId }) => profileId === this.profileId }, deadline);
      if (!found && !isRunning(this.browserPid)) throw browserGone();
      return found;
    });
    if (this.ended) peer?.connection.close();
    if (!peer || this.ended) throw browserGone();
    this.connection = peer.connection;
    const prepared = Promise.all(this.preparations.map((prepare) => prepare(peer.connection)));
    await new Deadline(RECONNECT_MS).race(prepared, 'the extension').catch(tolerate('timeout'));
    return peer.connection;
  }
}
