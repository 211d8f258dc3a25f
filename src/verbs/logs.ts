import { dirname } from 'node:path';
import { z } from 'zod';
import { TsaaganError, tolerate } from '../base/errors.js';
import { homePath } from '../base/home.js';
import { matchesUrl } from '../base/url-pattern.js';
import { withDebugger } from '../chrome/debugger-tools/debugger.js';
import { maskHeaders, maskTokens } from '../chrome/debugger-tools/mask-tokens.js';
import type { Call } from '../engine/call.js';
import type { Capabilities, ConsoleEntry, RequestRecord } from '../engine/capabilities.js';
import { byDebugger, debuggerResult } from './debugging.js';
import { sessionVerb } from './define.js';
import { phrase } from './targeting.js';

const LONGEST_BODY = 20_000;
const dynamicTypes = new Set(['document', 'fetch', 'xhr', 'eventsource', 'ping']);
const headersSchema = z.record(z.string(), z.string()).optional();
const limit = (usual: number): z.ZodDefault<z.ZodNumber> =>
  z.number().int().min(1).max(500).default(usual).describe('How many of the latest.');

const requestSchema = z.object({
  id: z.number().optional(),
  method: z.string().optional(),
  url: z.string(),
  type: z.string(),
  ts: z.number(),
  status: z.number().optional(),
  error: z.string().optional(),
  durationMs: z.number().optional(),
  requestHeaders: headersSchema,
  responseHeaders: headersSchema,
  requestBody: z.string().optional(),
  responseBody: z.string().nullable().optional().describe('Null if the browser does not hold it.'),
});
type Listed = z.infer<typeof requestSchema>;

const networkArgs = z.object({
  filter: phrase('A part of the address, or a pattern with *.'),
  limit: limit(30),
  failed: z.boolean().optional().describe('Only those with an error, or a status of 400 or more.'),
  static: z.boolean().default(true).describe('With false, leave out scripts, styles, images and fonts.'),
  headers: z.boolean().optional().describe('Add the headers.'),
  bodies: z.boolean().optional().describe('Add the bodies.'),
  id: z.number().int().optional().describe('One request, with its headers and bodies.'),
});
type NetworkArgs = z.infer<typeof networkArgs>;

function isWanted({ id, url, type, status = 0, error }: Listed, args: NetworkArgs): boolean {
  if (args.id !== undefined) return id === args.id;
  // Matched after masking, so that a filter cannot be used to guess a token.
  if (args.filter && !matchesUrl(args.filter, maskTokens(url))) return false;
  return (args.static || dynamicTypes.has(type)) && (!args.failed || status >= 400 || error !== undefined);
}

function shownBody(body: Buffer): string {
  if (body.subarray(0, 1000).includes(0)) return `[${body.length} bytes of binary data]`;
  const text = maskTokens(body.toString('utf8', 0, LONGEST_BODY));
  return body.length > LONGEST_BODY ? `${text}… [${body.length} bytes in all]` : text;
}

async function describeRequest(record: RequestRecord, args: NetworkArgs, capabilities: Capabilities): Promise<Listed> {
  const { requestHeaders, responseHeaders, requestBody, ...brief } = record;
  const listed: Listed = brief;
  if (args.headers || args.id !== undefined) {
    listed.requestHeaders = maskHeaders(requestHeaders);
    listed.responseHeaders = responseHeaders && maskHeaders(responseHeaders);
  }
  if (args.bodies || args.id !== undefined) {
    const body = await capabilities.responseBody(record.id);
    listed.requestBody = requestBody && shownBody(Buffer.from(requestBody));
    listed.responseBody = body ? shownBody(body) : null;
  }
  return listed;
}

/** What came before the debugger did is known only from the page's own timing records. */
async function readRequests(
  call: Call,
  args: NetworkArgs,
): Promise<{ requests: Listed[]; total: number; note?: string }> {
  return withDebugger(call, async (capabilities, tab) => {
    const loaded =
      tab.dialog || capabilities.sawPageLoad()
        ? []
        : await tab.top
            .call('loadedResources', undefined, call.deadline)
            .catch(tolerate('restricted_page', 'document_gone'));
    const earlier = (loaded ?? [])
      .filter(({ ts }) => ts < capabilities.watchingSince)
      .map(({ status, ...resource }) => ({ ...resource, status: status || undefined }))
      .filter((request) => isWanted(request, args));
    const seen = capabilities.requests().filter((request) => isWanted(request, args));
    const described = await Promise.all(
      seen.slice(-args.limit).map((record) => describeRequest(record, args, capabilities)),
    );
    const requests: Listed[] = [...earlier, ...described]
      .slice(-args.limit)
      .map((request) => ({ ...request, url: maskTokens(request.url) }));
    const note =
      'Requests with no id came before the debugger did, so their methods, headers and bodies are not known.';
    return {
      requests,
      total: earlier.length + seen.length,
      note: requests.some(({ id }) => id === undefined) ? note : undefined,
    };
  });
}

const severities: ConsoleEntry['type'][] = ['pageerror', 'error', 'warning', 'info', 'log', 'debug'];
const mildestShown = {
  error: 'error',
  warning: 'warning',
  warn: 'warning',
  info: 'log',
  log: 'log',
  debug: 'debug',
  all: 'debug',
} as const;

export const logVerbs = [
  sessionVerb({
    name: 'network',
    summary: "List the tab's latest requests, with tokens and credentials masked.",
    kind: 'read',
    args: networkArgs,
    positional: ['filter'],
    result: debuggerResult.extend({
      requests: z.array(requestSchema),
      responses: z.array(z.object({ url: z.string(), status: z.number(), ts: z.number() })),
      total: z.number(),
      note: z.string().optional(),
    }),
    async run(call, args) {
      const found = await readRequests(call, args);
      if (args.id !== undefined && found.total === 0) {
        throw new TsaaganError('not_found', `This tab has no request ${args.id}.`, 'List the latest with `network`.');
      }
      const responses = found.requests.flatMap(({ url, status, ts, durationMs = 0 }) =>
        status ? { url, status, ts: ts + durationMs } : [],
      );
      return { ...found, responses, ...byDebugger(call) };
    },
  }),
  sessionVerb({
    name: 'console_log',
    summary: 'List what the tab logged and threw.',
    kind: 'read',
    args: z.object({
      limit: limit(20),
      level: z
        .enum(['error', 'warning', 'warn', 'info', 'log', 'debug', 'all'])
        .default('warning')
        .describe('The mildest kind to list.'),
      filter: phrase('Text that an entry must hold.'),
    }),
    positional: ['level'],
    result: debuggerResult.extend({
      entries: z.array(z.object({ type: z.enum(severities), text: z.string(), ts: z.number() })),
      total: z.number(),
    }),
    async run(call, { limit, level, filter = '' }) {
      const entries = (await withDebugger(call, (capabilities) => capabilities.consoleEntries()))
        .filter(({ type }) => severities.indexOf(type) <= severities.indexOf(mildestShown[level]))
        .map((entry) => ({ ...entry, text: maskTokens(entry.text) }))
        .filter(({ text }) => text.toLowerCase().includes(filter.toLowerCase()));
      return { entries: entries.slice(-limit), total: entries.length, ...byDebugger(call) };
    },
  }),
  sessionVerb({
    name: 'downloads',
    summary: "List the session's latest downloads.",
    kind: 'read',
    args: z.object({
      limit: limit(20),
      wait: z.boolean().optional().describe('Wait until there is one, and all have ended.'),
    }),
    result: z.object({
      dir: z
        .string()
        .nullable()
        .describe("Where the latest was saved. Null while the person's browser has saved none."),
      downloads: z.array(
        z.object({
          suggested: z.string(),
          url: z.string(),
          ts: z.number(),
          state: z.enum(['running', 'done', 'failed']),
          path: z.string().optional(),
          size: z.number().optional(),
        }),
      ),
    }),
    timeoutMs: 30_000,
    async run({ session, deadline }, { limit, wait }) {
      const allEnded = (): boolean =>
        session.downloads.size > 0 && [...session.downloads.values()].every(({ state }) => state !== 'running');
      if (wait) await deadline.until('a download to end', allEnded);
      const downloads = [...session.downloads.values()].slice(-limit).map(({ name, url, ts, state, path, size }) => ({
        suggested: name,
        url: maskTokens(url.slice(0, 500)),
        ts,
        state,
        path,
        size,
      }));
      const latest = downloads.findLast(({ path }) => path)?.path;
      return { dir: latest ? dirname(latest) : session.driver.attached ? null : homePath('downloads'), downloads };
    },
  }),
] as const;
