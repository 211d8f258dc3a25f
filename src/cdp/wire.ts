import { once } from 'node:events';
import type { Duplex } from 'node:stream';

/** Carries protocol messages to and from a whole browser. */
export interface Wire {
  write(message: string): void;
  onMessage(listener: (message: string) => void): void;
  readonly closed: Promise<void>;
  close(): void;
}

/** Resolves however the stream ends: a broken connection is a closed one. */
function endOf(stream: NodeJS.EventEmitter): Promise<void> {
  return new Promise((resolve) => stream.once('close', () => resolve()).on('error', () => resolve()));
}

/** The pipes of `--remote-debugging-pipe`, on which each message ends in a zero byte. */
export function pipeWire(pipes: Duplex[]): Wire {
  const [toBrowser, fromBrowser] = pipes as [Duplex, Duplex];
  return {
    write(message): void {
      // What is sent in one turn goes out in one write, so that the browser wakes once.
      toBrowser.cork();
      toBrowser.write(`${message}\0`);
      process.nextTick(() => toBrowser.uncork());
    },
    onMessage(listener): void {
      let partial = '';
      fromBrowser.setEncoding('utf8').on('data', (chunk: string) => {
        const [first = '', ...others] = chunk.split('\0');
        const messages = [partial + first, ...others];
        partial = messages.pop() ?? '';
        for (const message of messages) listener(message);
      });
    },
    closed: Promise.race(pipes.map(endOf)),
    close: () => toBrowser.end(),
  };
}

export async function socketWire(url: string, abandoned: AbortSignal): Promise<Wire> {
  const { WebSocket } = await import('ws');
  const socket = new WebSocket(url, { perMessageDeflate: false, maxPayload: 0, followRedirects: true });
  const closed = endOf(socket);
  abandoned.addEventListener('abort', () => socket.terminate());
  await once(socket, 'open');
  return {
    write: (message) => socket.send(message),
    onMessage: (listener) => socket.on('message', (data) => listener(String(data))),
    closed,
    close: () => socket.close(),
  };
}
