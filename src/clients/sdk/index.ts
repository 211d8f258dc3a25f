import { TsaaganError } from '../../base/errors.js';
import { findVerb, verbOutlines } from '../../daemon/catalogue.js';
import { SessionClient, startFromEnvironment } from '../../daemon/session-client.js';
import { type Args, isRecord } from '../../daemon/wire.js';
import type * as api from './api.js';
import { mainArgument, methodName } from './methods.js';

export class Tsaagan implements api.Core {
  readonly #client: SessionClient;
  readonly #token?: string;
  readonly #timeoutMs?: number;

  constructor({ autoStart = true, timeoutMs, token, session, ...start }: api.TsaaganOptions = {}) {
    this.#token = token;
    this.#timeoutMs = timeoutMs;
    this.#client = new SessionClient({
      session: session ?? (process.env.TSAAGAN_SESSION || 'default'),
      start: { ...startFromEnvironment(), ...start },
      autoStart,
    });
    for (const verb of verbOutlines()) {
      const main = mainArgument(verb);
      const method = (first?: unknown, rest?: Args): Promise<api.Result> =>
        this.raw(
          verb.name,
          isRecord(first) || first === undefined ? { ...first, ...rest } : { [main ?? 'value']: first, ...rest },
        );
      Object.defineProperty(this, methodName(verb.name), { value: method, writable: true, configurable: true });
    }
  }

  async raw(action: string, { signal, onProgress, ...given }: Args & api.CallOptions = {}): Promise<api.Result> {
    const startedAt = performance.now();
    const request = { action: findVerb(action)?.name ?? action, args: { timeout: this.#timeoutMs, ...given } };
    const reply = await this.#client.call(request, { face: 'sdk', token: this.#token, signal, onProgress });
    const { ok, verify, ...fields } = reply;
    const outcome = {
      verify: isRecord(verify) ? verify : null,
      cached: fields.cacheHit === true,
      latencyMs: performance.now() - startedAt,
    };
    if (reply.ok) return { ok: true, data: fields, ...outcome };
    const { error, code, hint, ...data } = fields;
    return { ok: false, error: reply.error, code: reply.code, hint: reply.hint, data, ...outcome };
  }

  async alive(): Promise<boolean> {
    const { ok, data } = await this.raw('status');
    return ok && data.ready === true;
  }

  async ready(): Promise<true> {
    const result = await this.raw('tabs');
    if (!result.ok) throw new TsaaganError(result.code, `${result.error} ${result.hint}`, result.hint);
    return true;
  }

  async close(): Promise<void> {
    if (this.#client.ownsSession) await this.raw('stop');
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }
}

export const createTsaagan: typeof api.createTsaagan = (options) => new Tsaagan(options) as Tsaagan & api.Methods;
