import { connect } from 'node:net';
import { TsaaganError } from '../base/errors.js';
import { homePath } from '../base/home.js';
import { REQUEST_BYTES } from '../base/limits.js';
import { readCatalogue } from './catalogue.js';
import { daemonSocket, type Envelope, JSON_LINES, type Reply, tooLarge } from './wire.js';

export interface PostOptions {
  signal?: AbortSignal;
  onProgress?(text: string): void;
}

export interface Answer {
  status: number;
  reply: Reply;
}

/**
 * One exchange with the daemon. `undefined` means that no daemon read the request, so sending it again is safe.
 * HTTP/1.0 on a bare socket, where the reply is simply lines until the end: `node:http` takes longer to load and set
 * up than a short call may take in all.
 */
export function post(path: '/' | '/daemon', envelope: Envelope, options: PostOptions): Promise<Answer | undefined> {
  const { signal, onProgress } = options;
  const body = JSON.stringify(envelope);
  const size = Buffer.byteLength(body);
  if (size > REQUEST_BYTES) return Promise.reject(tooLarge());

  return new Promise((resolve, reject) => {
    if (signal?.aborted) return reject(cutOff(signal));
    let status = 0;
    let pending = '';
    let answered = false;
    const socket = connect(daemonSocket());
    const cancel = (): void => void socket.destroy();
    signal?.addEventListener('abort', cancel);
    socket.write(`POST ${path} HTTP/1.0\r\naccept: ${JSON_LINES}\r\ncontent-length: ${size}\r\n\r\n${body}`);

    socket.setEncoding('utf8').on('data', (chunk: string) => {
      const lines = chunk.split('\n');
      lines[0] = pending + lines[0];
      pending = lines.pop() ?? '';
      for (const line of lines) {
        status ||= Number(line.split(' ')[1]);
        if (!line.startsWith('{')) continue;
        const message = JSON.parse(line);
        answered = 'ok' in message;
        if (answered) resolve({ status, reply: message });
        else onProgress?.(message.progress);
      }
    });
    socket.on('error', (error: NodeJS.ErrnoException) => {
      if (error.code === 'EACCES') reject(notYours());
      // A local socket fails, rather than just ends, only when the request was not taken in whole.
      else if (status === 0) resolve(undefined);
      answered ||= status === 0;
    });
    socket.on('close', () => {
      signal?.removeEventListener('abort', cancel);
      if (!answered) reject(cutOff(signal).with(presumedProof(envelope)));
    });
  });
}

function notYours(): TsaaganError {
  const hint = 'Set TSAAGAN_HOME to a folder of your own.';
  return new TsaaganError('permission_denied', `You may not use the state folder ${homePath()}.`, hint);
}

/** With no word from the daemon, an action must be taken to have gone out. */
function presumedProof({ action }: Envelope): Record<string, unknown> {
  const acts = readCatalogue().verbs.some(({ name, kind }) => name === action && kind === 'act');
  return acts ? { verify: { actionTaken: true, effect: 'unknown' } } : {};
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
