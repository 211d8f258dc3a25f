import type { Deadline } from '../../base/deadline.js';
import { messageOf, TsaaganError } from '../../base/errors.js';
import { requireOrigin } from '../secrets/origins.js';
import { redactor } from '../secrets/redactor.js';
import { revealSecret } from '../secrets/vault.js';
import { labelOf, type VaultItem } from '../secrets/vault-index.js';
import { bearer, providerOf, providerOrigins } from './providers.js';

const LARGEST_ANSWER_BYTES = 8 * 1024 * 1024;
const LONGEST_TEXT = 16_000;

export interface ApiAnswer {
  status: number;
  url: string;
  json?: unknown;
  text?: string;
  truncated?: boolean;
  /** Where a redirect pointed. It is never followed. */
  location?: string;
  retryAfter?: string;
}

/** The address that `path` means for this key, which must be on an origin that the key is bound to. */
export function apiAddress(item: VaultItem, path: string): URL {
  const origins = item.origins.length > 0 ? item.origins : providerOrigins(item.service);
  const prefix = URL.parse(providerOf(item.service)?.base ?? '')?.pathname.replace(/\/$/, '') ?? '';
  const rooted = path.trim().replace(/^\/?/, '/');
  const url =
    URL.parse(/^https?:\/\//i.test(path.trim()) ? path : '') ??
    URL.parse(`${origins[0]}${rooted.startsWith(`${prefix}/`) ? '' : prefix}${rooted}`);
  requireOrigin({ label: labelOf(item), origins }, url?.origin ?? '');
  return url as URL;
}

function contentTypeOf(body: string): string {
  return /^[\w.%[\]-]+=/.test(body) ? 'application/x-www-form-urlencoded' : 'application/json';
}

async function readBody(response: Response): Promise<Pick<ApiAnswer, 'json' | 'text' | 'truncated'>> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > LARGEST_ANSWER_BYTES) break;
  }
  const text = Buffer.concat(chunks).toString();
  try {
    return { json: JSON.parse(text) };
  } catch {
    return { text: redactor.text(text).slice(0, LONGEST_TEXT), ...(text.length > LONGEST_TEXT && { truncated: true }) };
  }
}

export async function callApi(
  item: VaultItem,
  { url, method, body }: { url: URL; method: string; body?: string },
  deadline: Deadline,
): Promise<ApiAnswer> {
  const key = await revealSecret(item, deadline);
  const headers = {
    ...(providerOf(item.service)?.headers ?? bearer)(key, url),
    ...(body !== undefined && { 'content-type': contentTypeOf(body) }),
  };
  const abandon = new AbortController();
  const exchange = async (): Promise<ApiAnswer> => {
    const response = await fetch(url, { method, headers, body, redirect: 'manual', signal: abandon.signal });
    return {
      status: response.status,
      url: url.href,
      ...(await readBody(response)),
      location: response.headers.get('location') ?? undefined,
      retryAfter: response.headers.get('retry-after') ?? undefined,
    };
  };
  const answer = exchange().catch((error: Error) => {
    throw new TsaaganError(
      'request_failed',
      `${url.origin} could not be reached: ${messageOf(error.cause ?? error)}.`,
      'Check the address and the network.',
    );
  });
  return deadline.race(answer, `${url.origin} to answer`).finally(() => abandon.abort());
}
