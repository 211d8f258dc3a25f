import { z } from 'zod';
import { domainOf } from '../base/domain.js';
import { TsaaganError, tolerate } from '../base/errors.js';
import { COOKIE_FILE_BYTES } from '../base/limits.js';
import { readUserText } from '../base/user-file.js';
import { parseCookies } from '../chrome/debugger-tools/cookie-input.js';
import { addressOf, refuseFallbackAt, withDebugger } from '../chrome/debugger-tools/debugger.js';
import { override, overridesOf } from '../chrome/debugger-tools/overrides.js';
import { readState, saveState, stateName } from '../chrome/debugger-tools/saved-state.js';
import { goTo, readyTabForGoto } from '../engine/actions/navigation.js';
import type { Call } from '../engine/call.js';
import type { Capabilities, Cookie } from '../engine/capabilities.js';
import { clearTab } from '../engine/session/clear-tab.js';
import type { Tab } from '../engine/session/tab.js';
import { putStorage } from '../engine/session/web-storage.js';
import { parseAddress } from '../engine/url.js';
import { noteSignIn } from '../safety/policy/accounts.js';
import { byDebugger, debuggerResult } from './debugging.js';
import { sessionVerb } from './define.js';
import { address, arrivalSchema, NAVIGATION_MS, navigate } from './navigation.js';
import { phrase } from './targeting.js';
import { KEYCHAIN_MS } from './vault.js';

async function webPageOf(tab: Tab, call: Call): Promise<URL> {
  const url = URL.parse(await addressOf(tab, call));
  if (url?.protocol.startsWith('http')) return url;
  throw new TsaaganError('restricted_page', 'No site is open in this tab.', 'Open one with `goto` first.');
}

/** Those of the whole registrable domain, since a sign-in is often kept on a sibling host or a deeper path. */
async function cookiesOfSite(capabilities: Capabilities, { hostname }: URL): Promise<Cookie[]> {
  return (await capabilities.cookies()).filter(
    ({ domain }) => domainOf(domain.replace(/^\./, '')) === domainOf(hostname),
  );
}

async function setCookies(
  { session }: Call,
  capabilities: Capabilities,
  cookies: Cookie[],
): Promise<{ added: number; expired?: number }> {
  const current = cookies.filter(({ expires }) => expires === undefined || expires * 1000 > Date.now());
  noteSignIn(
    session,
    current.map(({ domain }) => `http://${domain.replace(/^\./, '')}`),
  );
  const refused = await capabilities.setCookies(current);
  const counts = { added: current.length - refused.length, expired: cookies.length - current.length || undefined };
  if (refused.length === 0) return counts;
  const names = refused.slice(0, 10).map(({ name }) => `"${name}"`);
  throw new TsaaganError(
    'bad_usage',
    `The browser refused ${names.join(', ')}.`,
    'Check the domain, and that `secure` is set where the name or sameSite needs it.',
    counts,
  );
}

const cookieSchema = z.object({
  name: z.string(),
  value: z.string().optional(),
  domain: z.string(),
  path: z.string(),
  expires: z.number().optional(),
  httpOnly: z.boolean(),
  secure: z.boolean(),
  sameSite: z.string().optional(),
});

export const siteDataVerbs = [
  sessionVerb({
    name: 'cookies',
    summary: "List, set or delete the cookies of the page's site. Values are given only on request.",
    kind: 'manage',
    args: z
      .object({
        name: phrase('List only the cookies of this name.'),
        all: z.boolean().optional().describe('List those of every site.'),
        values: z.boolean().optional().describe('Give the values too.'),
        set: z.unknown().optional().describe('Cookies to set: JSON, or a header such as "a=1; b=2".'),
        path: phrase('A file of cookies to set: JSON or cookies.txt.'),
        delete: phrase("The name of a cookie of the page's site to delete."),
      })
      .refine(
        (args) =>
          [args.set, args.path, args.delete, args.name ?? args.all].filter((given) => given !== undefined).length <= 1,
        '`cookies` does one of listing, `set`, `path` and `delete`',
      ),
    positional: ['name'],
    paths: ['path'],
    result: debuggerResult.extend({
      cookies: z.array(cookieSchema).optional(),
      added: z.number().optional(),
      expired: z.number().optional().describe('How many were left out, as their time has passed.'),
      deleted: z.number().optional(),
    }),
    async run(call, args) {
      const input = args.path ? readUserText(args.path, COOKIE_FILE_BYTES) : args.set;
      const outcome = await withDebugger(call, async (capabilities, tab) => {
        if (input !== undefined) return setCookies(call, capabilities, parseCookies(input, await addressOf(tab, call)));
        const inScope = await (args.all
          ? capabilities.cookies()
          : cookiesOfSite(capabilities, await webPageOf(tab, call)));
        const named = inScope.filter(({ name }) => name === (args.delete ?? args.name ?? name));
        if (!args.delete)
          return { cookies: named.map((cookie) => ({ ...cookie, value: args.values ? cookie.value : undefined })) };
        if (named.length === 0)
          throw new TsaaganError('not_found', `This site has no cookie "${args.delete}".`, 'List them with `cookies`.');
        await capabilities.deleteCookies(named);
        return { deleted: named.length };
      });
      return { ...outcome, ...byDebugger(call) };
    },
  }),
  sessionVerb({
    name: 'state_save',
    summary: "Save the cookies and the page's web storage under a name, in an encrypted file. No value is shown.",
    kind: 'manage',
    args: z.object({
      name: stateName.describe('The name to save it under.'),
      all: z
        .boolean()
        .optional()
        .describe("Save the cookies of every site. By default so in fresh mode, and otherwise only this site's."),
      overwrite: z.boolean().default(false).describe('Replace the state of this name.'),
      plain: z.boolean().default(false).describe('Do not encrypt it: for use with no keychain, or on another machine.'),
    }),
    positional: ['name'],
    result: debuggerResult.extend({ name: z.string(), path: z.string(), cookies: z.number(), storageKeys: z.number() }),
    timeoutMs: KEYCHAIN_MS,
    run: (call, { name, all = call.session.driver.mode === 'fresh', ...options }) =>
      withDebugger(call, async (capabilities, tab) => {
        const url = await webPageOf(tab, call);
        const storage = (await tab.top.call('readStorage', undefined, call.deadline)) ?? {
          origin: url.origin,
          local: [],
          session: [],
        };
        const cookies = await (all ? capabilities.cookies() : cookiesOfSite(capabilities, url));
        const path = await saveState(name, { url: url.href, cookies, storage }, options, call.deadline);
        return {
          name,
          path,
          cookies: cookies.length,
          storageKeys: storage.local.length + storage.session.length,
          ...byDebugger(call),
        };
      }),
  }),
  sessionVerb({
    name: 'state_load',
    summary: 'Put a saved state back, and open the page that it was saved on.',
    kind: 'act',
    args: z.object({
      name: stateName.describe('The name that it was saved under.'),
      url: address.optional().describe('Another page to open.'),
    }),
    positional: ['name', 'url'],
    result: arrivalSchema.extend({ cookies: z.number(), expired: z.number().optional(), storageKeys: z.number() }),
    timeoutMs: NAVIGATION_MS,
    async run(call, args) {
      const { cookies, storage, url } = await readState(args.name, call.deadline);
      const storageKeys = storage.local.length + storage.session.length;
      refuseFallbackAt(call, url);
      await readyTabForGoto(call);
      const { added, expired } = await withDebugger(call, (capabilities) => setCookies(call, capabilities, cookies));
      noteSignIn(call.session, [url]);
      const open = (address: string): ReturnType<typeof navigate> =>
        navigate(call, {}, (act) => goTo(act, parseAddress(address), false));
      const { routes } = overridesOf(call.session);
      await putStorage(await call.session.tab(call.deadline), storage, { routes, open }, call.deadline);
      const arrival = await open(args.url ?? url);
      return { ...arrival, cookies: added, expired, storageKeys };
    },
  }),
  sessionVerb({
    name: 'reset',
    summary:
      "Sign out: delete cookies and storage, routes and the viewport size. In a person's browser, only this site's.",
    kind: 'manage',
    args: z.object({ confirm: z.boolean().optional().describe('Go ahead, in a profile that is kept.') }),
    result: debuggerResult.extend({ cleared: z.string(), cookies: z.number() }),
    async run(call, { confirm }) {
      const { driver, browser } = call.session;
      const site = driver.attached ? await webPageOf(await call.session.tab(call.deadline), call) : undefined;
      const cleared = site?.origin ?? 'every site';
      if (!confirm && (driver.attached || !(browser.options.ephemeral || driver.mode === 'clone'))) {
        throw new TsaaganError(
          'needs_confirmation',
          `This deletes the cookies and storage of ${cleared} from a profile that is kept.`,
          'Repeat it with confirm=true.',
        );
      }
      await override(call, { routes: [], viewport: undefined });
      const cookies = await withDebugger(call, async (capabilities, tab) => {
        await tab.top
          .call('clearSessionStorage', undefined, call.deadline)
          .catch(tolerate('restricted_page', 'dialog_open'));
        // A page that stayed open could write its data back.
        if (!site) await clearTab(tab, call.deadline);
        const doomed = await (site ? cookiesOfSite(capabilities, site) : capabilities.cookies());
        await Promise.all([capabilities.deleteCookies(doomed), capabilities.clearStorage(site?.origin ?? '*')]);
        return doomed.length;
      });
      return { cleared, cookies, ...byDebugger(call) };
    },
  }),
] as const;
