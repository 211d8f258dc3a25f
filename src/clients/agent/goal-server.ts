import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Mutex } from 'async-mutex';
import { z } from 'zod';
import { asTsaaganError, toFailure } from '../../base/errors.js';
import { callDaemon } from '../../daemon/client.js';
import { disconnectSignal, Refusal, readJson, send } from '../../daemon/http.js';
import { admitLocalCaller } from '../../daemon/tcp.js';
import type { Reply } from '../../daemon/wire.js';
import { goalSchema, readOptions, runGoal, type settingsSchema } from './run-goal.js';

const LARGEST_BODY_BYTES = 2 * 1024 * 1024;
const MOST_WAITING = 8;

export interface ServerSettings {
  port: number;
  token: string;
  run: z.output<typeof settingsSchema>;
}

/** Takes goals over HTTP on loopback, and runs them one at a time. */
export class GoalServer {
  private readonly turn = new Mutex();
  /** The running goal first, then those that wait. */
  private readonly goals = new Set<AbortController>();
  private readonly server = createServer((request, response) => void this.answer(request, response));

  constructor(private readonly settings: ServerSettings) {}

  async listen(): Promise<number> {
    await once(this.server.listen(this.settings.port, '127.0.0.1'), 'listening');
    return (this.server.address() as AddressInfo).port;
  }

  /** Resolves once the running goal has given up its browser. */
  async close(): Promise<void> {
    this.server.close();
    for (const goal of this.goals) goal.abort();
    await this.turn.runExclusive(() => this.server.closeIdleConnections());
  }

  private async answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    try {
      admitLocalCaller(request, this.settings.token);
      send(response, 200, await this.route(request, response), false);
    } catch (error) {
      const status = error instanceof Refusal ? error.status : asTsaaganError(error).code === 'bad_usage' ? 400 : 500;
      send(response, status, toFailure(error), false);
    }
  }

  private async route(request: IncomingMessage, response: ServerResponse): Promise<Reply> {
    switch (`${request.method} ${request.url?.split('?')[0]}`) {
      case 'POST /goal':
        return this.pursue(request, response);
      case 'GET /journal':
        return callDaemon({ action: 'journal', args: { n: 10 } }, { face: 'agent' });
      case 'GET /health':
        return {
          ok: true,
          busy: this.goals.size > 0,
          queued: Math.max(0, this.goals.size - 1),
          daemonPort: this.settings.run.port ?? null,
        };
      case 'POST /cancel': {
        const [running] = this.goals;
        running?.abort();
        return { ok: true, cancelled: running !== undefined };
      }
      case 'POST /stop':
        void this.close();
        return { ok: true, stopping: true };
      default:
        throw new Refusal(
          404,
          'bad_usage',
          'There is no such route.',
          'Use POST /goal, GET /journal, GET /health, POST /cancel or POST /stop.',
        );
    }
  }

  private async pursue(request: IncomingMessage, response: ServerResponse): Promise<Reply> {
    if (!/^application\/json\b/i.test(request.headers['content-type'] ?? '')) {
      throw new Refusal(415, 'bad_usage', 'The body must be JSON.', 'Send content-type: application/json.');
    }
    const body = await readJson(request, LARGEST_BODY_BYTES, 'POST a JSON object such as {"goal": "..."}.');
    const goal = readOptions(z.strictObject(goalSchema.shape), body, 'serve');
    if (this.goals.size > MOST_WAITING)
      throw new Refusal(
        429,
        'rate_limited',
        `${MOST_WAITING} goals are waiting already.`,
        'Try again when GET /health shows fewer.',
      );
    const cancellation = new AbortController();
    disconnectSignal(response).addEventListener('abort', () => cancellation.abort());
    this.goals.add(cancellation);
    return this.turn
      .runExclusive(() => {
        if (cancellation.signal.aborted)
          throw new Refusal(503, 'cancelled', 'The goal was cancelled before it began.', 'Send it again.');
        return runGoal({ ...this.settings.run, ...goal }, cancellation.signal, () => undefined);
      })
      .finally(() => this.goals.delete(cancellation));
  }
}
