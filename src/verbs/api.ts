import { z } from 'zod';
import { TsaaganError } from '../base/errors.js';
import { detectProvider, providerOf, providers } from '../safety/api/providers.js';
import { apiAddress, callApi } from '../safety/api/request.js';
import { requireConfirmation } from '../safety/policy/holds.js';
import { awaitTurn, pacer } from '../safety/policy/pace-guard.js';
import { isModel } from '../safety/policy/rules.js';
import { refuseIfStopped } from '../safety/policy/stop.js';
import { siteOf } from '../safety/secrets/sites.js';
import { findItems, onlyItem } from '../safety/secrets/vault-index.js';
import { daemonVerb } from './define.js';
import { actionArgs, phrase } from './targeting.js';
import { accountArgs, KEYCHAIN_MS } from './vault.js';

function hintFor(status: number): string {
  if (status < 400) return 'Redirects are not followed, so that the key stays where it is bound. See `location`.';
  return status === 401 ? 'Store a valid key with `vault set kind=api`.' : 'See `json` or `text` for the cause.';
}

export const apiVerb = daemonVerb({
  name: 'api',
  summary: "Call a service's own API with its stored key, find out whether a site has one, or list the known ones.",
  kind: 'manage',
  args: z.object({
    op: z.enum(['providers']).optional().describe('List the known providers.'),
    providers: z.boolean().optional().describe('The same.'),
    detect: phrase('An address. Says which known provider it belongs to.'),
    ...accountArgs,
    path: phrase("The path and query, under the provider's base or the key's origin."),
    url: phrase('A whole address instead, on an origin that the key is bound to.'),
    method: z.enum(['GET', 'POST', 'PUT', 'PATCH', 'DELETE', 'HEAD']).optional().describe('GET by default.'),
    body: z.unknown().optional().describe('JSON, or form fields as a=1&b=2.'),
    confirm: actionArgs.confirm,
  }),
  positional: ['op'],
  result: z.object({
    providers: z.array(z.string()).optional(),
    found: z.boolean().optional(),
    service: z.string().optional(),
    keyUrl: z.string().optional(),
    docs: z.string().optional(),
    status: z.number().optional(),
    url: z.string().optional(),
    json: z.unknown().optional(),
    text: z.string().optional(),
    truncated: z.boolean().optional(),
    waitedMs: z.number().optional(),
  }),
  timeoutMs: KEYCHAIN_MS,
  async run(call, args) {
    if (args.op || args.providers) return { providers: [...providers.keys()] };
    if (args.detect) {
      const service = detectProvider(args.detect);
      const provider = providerOf(service ?? '');
      return { found: service !== undefined, service, keyUrl: provider?.keyUrl, docs: provider?.docs };
    }
    const { service, account, method = 'GET' } = args;
    const path = args.url ?? args.path;
    if (!service || !path) {
      throw new TsaaganError(
        'bad_usage',
        'A call needs `service` and `path`.',
        'For example: api service=github path=/user',
      );
    }
    const reads = method === 'GET' || method === 'HEAD';
    if (reads && args.body !== undefined)
      throw new TsaaganError('bad_usage', `A ${method} request has no body.`, 'Add method=POST.');
    const item = onlyItem(findItems({ service, account, kind: 'api' }));
    const url = apiAddress(item, path);
    const body = args.body === undefined || typeof args.body === 'string' ? args.body : JSON.stringify(args.body);
    if (!reads && isModel(call.caller)) {
      const message = `This would send ${method} to ${url.href}.`;
      const identity = `${message}\n${body}`;
      requireConfirmation(call, [{ site: url.host, kind: 'request', payment: false, message, identity }]);
    }

    const site = siteOf(url.href) as string;
    const waitedMs = (await awaitTurn(call, site)) || undefined;
    if (!reads) refuseIfStopped();
    const { retryAfter, ...answer } = await callApi(item, { url, method, body }, call.deadline);
    if (answer.status === 429) pacer().noteTooManyRequests(site, retryAfter);
    else pacer().finish(site);
    if (answer.status < 300) return { ...answer, waitedMs };
    const code = answer.status === 429 ? 'rate_limited' : 'request_failed';
    throw new TsaaganError(code, `${url.origin} answered ${answer.status}.`, hintFor(answer.status), {
      ...answer,
      retryAfter,
    });
  },
});
