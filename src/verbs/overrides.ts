import { validateHeaderName, validateHeaderValue } from 'node:http';
import { z } from 'zod';
import { messageOf, TsaaganError } from '../base/errors.js';
import { didYouMean } from '../base/suggest.js';
import { override, overridesOf } from '../chrome/debugger-tools/overrides.js';
import type { Route, ViewportOverride } from '../engine/capabilities.js';
import type { Session } from '../engine/session/session.js';
import { byDebugger, debuggerResult } from './debugging.js';
import { sessionVerb } from './define.js';
import { checkedBy, phrase } from './targeting.js';

const MOST_ROUTES = 100;
const RESIZING_MS = 1000;
const presets: Record<string, ViewportOverride | undefined> = {
  mobile: { width: 390, height: 844, mobile: true },
  tablet: { width: 820, height: 1180, mobile: true },
  laptop: { width: 1280, height: 800, mobile: false },
  desktop: { width: 1920, height: 1080, mobile: false },
};

const side = (description: string): z.ZodOptional<z.ZodNumber> =>
  z.number().int().min(100).max(8000).optional().describe(description);

const routeArgs = z.object({
  url: z.string().trim().min(1).max(2000).describe('A part of the address, or a pattern with *.'),
  method: z
    .string()
    .trim()
    .toUpperCase()
    .regex(/^[A-Z]+$/, 'must be a method such as POST')
    .optional()
    .describe('Only requests of this method.'),
  abort: z.boolean().optional().describe('Block the requests.'),
  status: z.number().int().min(200).max(599).optional().describe('The status to answer with. 200 by default.'),
  body: z.string().max(5_000_000).optional().describe('The text to answer with.'),
  contentType: phrase('The type of the body. By default, JSON, HTML or plain text, by how it starts.'),
  headers: z.record(z.string(), z.coerce.string()).optional().describe('Further headers to answer with.'),
});

const routesResult = z.object({
  routes: z.array(
    z.object({
      url: z.string(),
      method: z.string().optional(),
      status: z.number().optional(),
      abort: z.boolean().optional(),
      hits: z.number(),
    }),
  ),
});

function typeOf(body: string): string {
  if (/^\s*[[{]/.test(body)) return 'application/json; charset=utf-8';
  return /^\s*</.test(body) ? 'text/html; charset=utf-8' : 'text/plain; charset=utf-8';
}

function toRoute({ url, method, abort, ...answer }: z.infer<typeof routeArgs>): Route {
  if (Boolean(abort) === Object.values(answer).some((value) => value !== undefined)) {
    throw new TsaaganError(
      'bad_usage',
      'A route either answers or blocks.',
      'Give status= or body=, or else abort=true.',
    );
  }
  if (abort) return { url, method, hits: 0 };
  const { status = 200, body = '', contentType = typeOf(body) } = answer;
  const given = Object.entries({ 'content-type': contentType, ...answer.headers });
  try {
    for (const [name, value] of given) {
      validateHeaderName(name);
      validateHeaderValue(name, value);
    }
  } catch (error) {
    throw new TsaaganError(
      'bad_usage',
      `${messageOf(error)}.`,
      'Give each header a plain name, and a value of one line.',
    );
  }
  const headers = Object.fromEntries(given.map(([name, value]) => [name.toLowerCase(), value]));
  return { url, method, response: { status, body, headers }, hits: 0 };
}

function listRoutes(session: Session): z.infer<typeof routesResult> {
  const { routes } = overridesOf(session);
  return {
    routes: routes.map(({ response, ...route }) => ({
      ...route,
      ...(response ? { status: response.status } : { abort: true }),
    })),
  };
}

export const overrideVerbs = [
  sessionVerb({
    name: 'route',
    summary: "Answer or block the session's requests that match a pattern. The latest route that matches wins.",
    kind: 'manage',
    args: routeArgs.superRefine(checkedBy(toRoute)),
    positional: ['url'],
    result: routesResult.extend(debuggerResult.shape),
    async run(call, args) {
      const route = toRoute(args);
      const others = overridesOf(call.session).routes.filter(
        ({ url, method }) => url !== route.url || method !== route.method,
      );
      if (others.length >= MOST_ROUTES)
        throw new TsaaganError('too_large', `There are ${MOST_ROUTES} routes already.`, 'Remove some with `unroute`.');
      await override(call, { routes: [...others, route] });
      return { ...listRoutes(call.session), ...byDebugger(call) };
    },
  }),
  sessionVerb({
    name: 'unroute',
    summary: 'Remove a route, or all of them.',
    kind: 'manage',
    args: z
      .object({
        url: phrase('The pattern, as it was given to `route`.'),
        all: z.boolean().optional().describe('Remove every route.'),
      })
      .refine(({ url, all }) => Boolean(url) !== Boolean(all), '`unroute` needs either `url` or `all=true`'),
    positional: ['url'],
    result: routesResult.extend({ removed: z.number() }),
    async run(call, { url }) {
      const { routes } = overridesOf(call.session);
      const kept = routes.filter((route) => url !== undefined && route.url !== url);
      if (url !== undefined && kept.length === routes.length) {
        const patterns = routes.map((route) => route.url);
        throw new TsaaganError(
          'not_found',
          `There is no route for ${url}.`,
          `${didYouMean(url, patterns)}Use the same pattern, or all=true.`,
        );
      }
      await override(call, { routes: kept });
      return { removed: routes.length - kept.length, ...listRoutes(call.session) };
    },
  }),
  sessionVerb({
    name: 'resize',
    summary: "Set the size of the session's viewport. The window keeps its own.",
    kind: 'manage',
    args: z
      .object({
        preset: z
          .enum(['mobile', 'tablet', 'laptop', 'desktop', 'reset'])
          .optional()
          .describe("A usual size. `reset` gives the window's back."),
        width: side('In CSS pixels.'),
        height: side('In CSS pixels.'),
      })
      .refine(
        ({ preset, width, height }) => Boolean(preset) !== Boolean(width ?? height),
        '`resize` needs either `preset`, or `width` and `height`',
      ),
    positional: ['preset'],
    result: debuggerResult.extend({ width: z.number(), height: z.number() }),
    async run(call, { preset, width, height }) {
      const { top } = await call.session.tab(call.deadline);
      const measure = async (): Promise<{ width: number; height: number }> => {
        const { viewport } = await top.call('state', undefined, call.deadline);
        return { width: viewport.width, height: viewport.height };
      };
      const sized = async (): Promise<ViewportOverride> => ({
        width: width ?? (await measure()).width,
        height: height ?? (await measure()).height,
        mobile: false,
      });
      const wanted = preset ? presets[preset] : await sized();
      const before = overridesOf(call.session).viewport;
      await override(call, { viewport: wanted });
      if (wanted) return { width: wanted.width, height: wanted.height, ...byDebugger(call) };
      // The page hears of the window's own size a moment later.
      await call.deadline.within(RESIZING_MS).poll(async () => (await measure()).width !== before?.width);
      return { ...(await measure()), ...byDebugger(call) };
    },
  }),
] as const;
