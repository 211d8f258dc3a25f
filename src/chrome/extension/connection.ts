import { connect, type Socket } from 'node:net';
import { TsaaganError } from '../../base/errors.js';
import { frameReader, toFrame } from './framing.js';
import type { NativeHostRecord } from './native-host-record.js';
import type { CommandName, Commands, Fault, Notice, Reply, Request } from './protocol.js';

export function browserGone(): TsaaganError {
  return new TsaaganError(
    'browser_gone',
    "The browser has closed, or Tsaagan's extension in it has stopped.",
    'Open the browser again if it is your own, then run `tsaagan start`.',
  );
}

function toError({ message, known }: Fault): Error {
  return known ? new TsaaganError(known.code, message, known.hint) : new Error(message);
}

/** Commands and notices over one host's socket, for as long as that stays open. */
export class Connection {
  readonly closed: Promise<void>;
  private readonly pending = new Map<number, { resolve(result: unknown): void; reject(error: Error): void }>();
  private readonly listeners = new Set<(notice: Notice) => void>();
  private lastId = 0;

  /** Gives `undefined` when the host has gone. */
  static open(nativeHost: NativeHostRecord): Promise<Connection | undefined> {
    return new Promise((resolve) => {
      const socket = connect(nativeHost.socket, () => resolve(new Connection(nativeHost, socket)));
      // Once connected, an error is followed by `close`, which fails the calls under way.
      socket.on('error', () => resolve(undefined));
    });
  }

  private constructor(
    readonly nativeHost: NativeHostRecord,
    private readonly socket: Socket,
  ) {
    socket.on(
      'data',
      frameReader((text) => this.receive(JSON.parse(text))),
    );
    this.closed = new Promise((resolve) => {
      socket.once('close', () => {
        for (const call of this.pending.values()) call.reject(browserGone());
        this.pending.clear();
        resolve();
      });
    });
  }

  get isOpen(): boolean {
    return this.socket.writable;
  }

  /** Commands go out in the order of the calls. The caller sets the deadline. */
  send<Name extends CommandName>(
    command: Name,
    ...args: Parameters<Commands[Name]>
  ): Promise<ReturnType<Commands[Name]>> {
    if (!this.isOpen) return Promise.reject(browserGone());
    const request: Request = { id: ++this.lastId, command, args };
    this.socket.write(toFrame(JSON.stringify(request)));
    return new Promise((resolve, reject) => this.pending.set(request.id, { resolve, reject }));
  }

  /** Until the returned function is called. */
  onNotice(listener: (notice: Notice) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  close(): void {
    this.socket.destroy();
  }

  private receive(message: Reply | Notice): void {
    if (!('id' in message)) {
      for (const listener of this.listeners) listener(message);
      return;
    }
    const call = this.pending.get(message.id);
    this.pending.delete(message.id);
    if (message.fault) call?.reject(toError(message.fault));
    else call?.resolve(message.result);
  }
}
