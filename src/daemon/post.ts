import { Agent, request } from 'node:http';
import { TsaaganError } from '../base/errors.js';
import { homePath } from '../base/home.js';
import { daemonSocket, type Envelope, JSON_LINES, LARGEST_BODY_BYTES, type Reply, tooLarge } from './wire.js';

export interface PostOptions {
  signal?: AbortSignal;
  onProgress?(text: string): void;
}

export interface Answer {
  status: number;
  reply: Reply;
}

const agent = new Agent({ keepAlive: true });

/** One exchange with the daemon. `undefined` means that no daemon read the request, so sending it again is safe. */
export function post(path: '/' | '/daemon', envelope: Envelope, options: PostOptions): Promise<Answer | undefined> {
  const { signal, onProgress } = options;
  const body = Buffer.from(JSON.stringify(envelope));
  if (body.length > LARGEST_BODY_BYTES) return Promise.reject(tooLarge());

  return new Promise((resolve, reject) => {
    const target = { socketPath: daemonSocket(), path, method: 'POST', headers: { accept: JSON_LINES }, agent, signal };
    const outgoing = request(target, (response) => {
      let pending = '';
      let reply: Reply | undefined;
      response.setEncoding('utf8').on('data', (chunk: string) => {
        const lines = chunk.split('\n');
        lines[0] = pending + lines[0];
        pending = lines.pop() ?? '';
        for (const message of lines.map((line) => JSON.parse(line))) {
          if ('ok' in message) reply = message;
          else onProgress?.(message.progress);
        }
      });
      response.on('close', () =>
        reply ? resolve({ status: response.statusCode ?? 0, reply }) : reject(cutOff(signal)),
      );
    });
    outgoing.on('error', (error: NodeJS.ErrnoException) => {
      if (error.code === 'EACCES') reject(notYours());
      // A failed connect, write or read on a local socket means that the request was never taken in whole.
      else if (error.syscall && !signal?.aborted) resolve(undefined);
      else reject(cutOff(signal));
    });
    outgoing.end(body);
  });
}

function notYours(): TsaaganError {
  const hint = 'Set TSAAGAN_HOME to a folder of your own.';
  return new TsaaganError('permission_denied', `You may not use the state folder ${homePath()}.`, hint);
}

function cutOff(signal: AbortSignal | undefined): TsaaganError {
  const caution = 'The action may have happened: look before repeating it.';
  if (!signal?.aborted) {
    return new TsaaganError('browser_gone', 'The daemon ended during the call.', `Run \`tsaagan start\`. ${caution}`);
  }
  return signal.reason?.name === 'TimeoutError'
    ? new TsaaganError('timeout', 'The call ran out of time.', caution)
    : new TsaaganError('cancelled', 'The call was cancelled.', caution);
}
