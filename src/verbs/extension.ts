import { z } from 'zod';
import { TsaaganError } from '../base/errors.js';
import type { DaemonCall } from '../engine/call.js';
import { DEFAULT_SESSION } from '../engine/session/hub.js';
import type { StartOptions } from '../engine/start-options.js';
import { daemonVerb } from './define.js';
import { address } from './navigation.js';
import { phrase } from './targeting.js';

const result = z.object({
  connected: z.boolean(),
  browser: z.string(),
  note: z.string(),
  /** Of a browser that was opened. */
  profile: z.string().optional(),
  folder: z.string().optional(),
  manifests: z.array(z.string()).optional(),
  steps: z.array(z.string()).optional(),
});

async function openReady(call: DaemonCall, options: StartOptions, url?: string): Promise<z.infer<typeof result>> {
  const { session } = await call.hub.start(call.sessionName ?? DEFAULT_SESSION, options, true, call.deadline);
  const arrival = url ? await call.dispatch({ action: 'goto', args: { url, session: session.name } }) : undefined;
  if (arrival?.ok === false) {
    throw new TsaaganError(arrival.code, `The browser is ready, but: ${arrival.error}`, arrival.hint);
  }
  const { browser, profile } = session.driver.describe();
  const note = 'A session in extension mode is running on it. End it with `tsaagan stop`.';
  return { connected: true, browser: String(browser), profile: String(profile), note };
}

export const extensionSetupVerb = daemonVerb({
  name: 'ext-setup',
  summary: "Prepare your own browser for Tsaagan's extension, or open a browser that has it ready.",
  kind: 'manage',
  args: z.object({
    browser: phrase('chrome, chromium, brave, edge, or the path of an executable. By default, each that you use.'),
    profile: z
      .enum(['own', 'fresh', 'clone'])
      .optional()
      .describe("`own` prepares your browser. `fresh` opens one on Tsaagan's profile, `clone` on a copy of yours."),
    launch: z.boolean().optional().describe('The same as profile=fresh.'),
    url: address.optional().describe('An address for the opened browser to go to. Alone, it implies profile=fresh.'),
    headless: z.boolean().optional().describe('Show no window for the opened browser.'),
    userdata: phrase("The browser's user data folder, if it is not the usual one."),
  }),
  paths: ['userdata'],
  result,
  timeoutMs: 60_000,
  async run(call, { profile, launch, url, ...options }) {
    const opens = Boolean(launch || url || options.headless);
    if (profile === 'own' && opens) {
      throw new TsaaganError(
        'bad_usage',
        'profile=own opens no browser, so it takes no launch=, url= or headless=.',
        'Leave those out, or use profile=fresh.',
      );
    }
    if (opens || (profile && profile !== 'own')) {
      return openReady(call, { ...options, mode: 'extension', launch: true, clone: profile === 'clone' }, url);
    }
    return (await import('../modes/extension-setup.js')).setUpOwnBrowser(options);
  },
});
