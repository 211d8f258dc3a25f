import { setTimeout as pause } from 'node:timers/promises';
import { z } from 'zod';
import { callDaemon } from '../../daemon/client.js';
import type { Endpoint } from './providers.js';

export const CALL_MS = 120_000;
/** A limit for the day names hours, and the client would wait them out. */
const LONGEST_WAIT_MS = 60_000;
const OUT_OF_CREDIT = 402;

const errorSchema = z.looseObject({
  code: z.unknown().optional(),
  details: z.array(z.object({ retryDelay: z.string().optional() })).catch([]),
});
type ProviderError = z.output<typeof errorSchema>;
const bodySchema = z.object({ error: errorSchema });
/** Google puts its error in a list. OpenRouter puts one that came during the answer in the choice. */
const failureSchema = z.union([
  bodySchema,
  z.tuple([bodySchema]).transform(([body]) => body),
  z.object({ choices: z.tuple([bodySchema]) }).transform(({ choices: [body] }) => body),
]);

type Send = (url: string, body: string, signal: AbortSignal | undefined) => Promise<Response>;

/** With our own headers alone: the client would add those that the environment holds for OpenAI. */
function direct(key: string | undefined): Send {
  const headers = { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) };
  return (url, body, signal) => fetch(url, { method: 'POST', headers, body, signal, redirect: 'error' });
}

/** Through the daemon, which holds the key and lets it go only to the origin that it is bound to. */
function throughVault(service: string): Send {
  return async (url, body, signal) => {
    const args = { service, url, method: 'POST', body, timeout: CALL_MS };
    // The user chose this request, not the model, so it is not held as one of the agent's would be.
    const reply = await callDaemon({ action: 'api', args }, { face: 'cli', signal });
    const headers: Record<string, string> =
      typeof reply.retryAfter === 'string' ? { 'retry-after': reply.retryAfter } : {};
    if (typeof reply.status === 'number') {
      return Response.json(reply.json ?? { error: { message: reply.text } }, { status: reply.status, headers });
    }
    const passing = { request_failed: 503, timeout: 503, rate_limited: 429 }[String(reply.code)];
    const noKey = `No key for ${service} is in the environment, and the vault gave none. ${reply.error}`;
    return Response.json({ error: { message: passing ? reply.error : noKey } }, { status: passing ?? 401 });
  };
}

function errorIn(text: string): ProviderError | undefined {
  try {
    return failureSchema.safeParse(JSON.parse(text)).data?.error;
  } catch {
    return undefined;
  }
}

function statusOf({ status, ok }: Response, code: unknown): number {
  // OpenAI says 429 for this too, but no wait cures it.
  if (code === 'insufficient_quota') return OUT_OF_CREDIT;
  if (!ok) return status;
  return typeof code === 'number' && code >= 400 && code < 600 ? code : 502;
}

function waitNamed(headers: Headers, error: ProviderError | undefined): number {
  const wait = headers.get('retry-after') ?? error?.details.find(({ retryDelay }) => retryDelay)?.retryDelay ?? '';
  const ms = /^\d/.test(wait) ? Number.parseFloat(wait) * 1000 : Date.parse(wait) - Date.now();
  return Number(headers.get('retry-after-ms')) || ms || 0;
}

/** Gives the client each provider's way of failing in the one form that its rules for trying again are written for. */
export function transportTo({ key, vaultService }: Endpoint): typeof fetch {
  const send = vaultService ? throughVault(vaultService) : direct(key);
  let notBefore = 0;
  return async (url, init) => {
    const signal = init?.signal ?? undefined;
    if (notBefore > performance.now()) await pause(notBefore - performance.now(), undefined, { signal });
    const response = await send(String(url), String(init?.body), signal);
    const text = await response.text();
    const error = errorIn(text);
    const headers = new Headers(response.headers);
    const waitMs = waitNamed(headers, error);
    if (waitMs > LONGEST_WAIT_MS) headers.set('x-should-retry', 'false');
    else if (waitMs > 0) {
      // The waiting is done here, since the client's own cannot be cancelled.
      notBefore = performance.now() + waitMs;
      headers.set('retry-after-ms', '1');
    }
    if (!error) return new Response(text || null, { status: response.status, headers });
    return new Response(JSON.stringify({ error }), { status: statusOf(response, error.code), headers });
  };
}
