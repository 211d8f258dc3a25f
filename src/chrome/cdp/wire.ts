import { once } from 'node:events';
import type { Duplex } from 'node:stream';
import { BROWSER_EVENT_CHARACTERS } from '../../base/limits.js';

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

/** A page can log or send more than the daemon can hold. Nothing waits for an answer to these events. */
function isFlood(message: string | Buffer): boolean {
  return (
    message.length > BROWSER_EVENT_CHARACTERS && /^\{"method":"(Runtime|Network)\./.test(String(message.slice(0, 20)))
  );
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
      let dropping = false;
      fromBrowser.setEncoding('utf8').on('data', (chunk: string) => {
        for (const [index, piece] of chunk.split('\0').entries()) {
          if (index > 0) {
            if (!dropping) listener(partial);
            [partial, dropping] = ['', false];
          }
          const wasModest = partial.length <= BROWSER_EVENT_CHARACTERS;
          if (!dropping) partial += piece;
          if (wasModest && isFlood(partial)) [partial, dropping] = ['', true];
        }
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
    onMessage: (listener) => socket.on('message', (data: Buffer) => isFlood(data) || listener(String(data))),
    closed,
    close: () => socket.close(),
  };
}
