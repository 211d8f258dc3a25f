import { z } from 'zod';
import { asTsaaganError, hasCode } from '../base/errors.js';
import { viaSchema } from '../engine/actions/perform.js';
import type { DaemonCall } from '../engine/call.js';
import { DEFAULT_SESSION } from '../engine/session/hub.js';
import type { Session } from '../engine/session/session.js';
import { AllowList } from '../safety/policy/allow-list.js';
import { paceName } from '../safety/policy/pace.js';
import { refusalOf, visibleTabs } from '../safety/policy/page-access.js';
import { chooseRules, requireUser } from '../safety/policy/rules.js';
import { isStopped } from '../safety/policy/stop.js';
import { degradedOf } from '../vision/pixel-only-page.js';
import { daemonVerb } from './define.js';
import { langArg, phrase } from './targeting.js';

const statusSchema = z.looseObject({
  ready: z.boolean().describe('False when the system lets no input through. `degraded` says why.'),
  stoppedByUser: z.boolean().optional().describe('No action runs until the person resumes.'),
  mode: z.string(),
  session: z.string(),
  url: z.string(),
  title: z.string(),
  tabs: z.number(),
  uptimeSec: z.number(),
  via: viaSchema,
  degraded: z.string().optional().describe('What does not work in this session, and the cure.'),
});

function inputObstacle(error: unknown): string {
  if (!hasCode(error, 'permission_denied', 'screen_locked')) throw error;
  const { message, hint } = asTsaaganError(error);
  return `${message} ${hint}`;
}

/** Asks only the browser and the system, so that it answers while a page is stuck or a verb is running. */
async function statusOf(session: Session, call: DaemonCall): Promise<z.infer<typeof statusSchema>> {
  const { driver } = session;
  const { deadline } = call;
  if (!session.current) await session.tab(deadline);
  const tabs = await visibleTabs(session, call);
  const degraded = session.current && (await degradedOf(session.current, deadline));
  const noInput = await driver.input.check?.(deadline).then(() => undefined, inputObstacle);
  const { url = '', title = '' } = tabs.find(({ active }) => active) ?? {};
  return {
    ready: !noInput,
    stoppedByUser: isStopped() || undefined,
    mode: driver.mode,
    session: session.name,
    url,
    title,
    tabs: tabs.length,
    uptimeSec: Math.round((Date.now() - session.startedAt) / 1000),
    via: { perception: driver.channel.perception, input: driver.input.kind },
    dialog: refusalOf(session, url, call.caller) ? undefined : session.current?.dialog,
    ...driver.describe(),
    ...(degraded && { degraded, via: { perception: 'ocr', input: driver.input.kind } }),
    ...(noInput && { degraded: degraded ? `${noInput} ${degraded}` : noInput }),
  };
}

const browserArgs = {
  mode: z
    .enum(['fresh', 'native', 'extension', 'live', 'clone', 'auto'])
    .optional()
    .describe('How to reach the browser. `fresh` by default.'),
  browser: phrase('chrome, chromium, brave, edge, or the path of an executable.'),
  channel: phrase('The same as `browser`.'),
  launch: z
    .boolean()
    .optional()
    .describe("In native and extension modes, open a browser of its own rather than use the person's."),
  headless: z.boolean().optional().describe('Show no window.'),
  ephemeral: z.boolean().optional().describe('Use a profile that is removed afterwards.'),
  userdata: phrase('The folder of the profile to use, or in clone mode to copy.'),
  profile: phrase('In clone mode, which profile of that folder.'),
  cdp: phrase("The http or ws address of the debugging endpoint, for live mode or native mode's fallback."),
  proxy: phrase('A proxy server, such as http://host:3128.'),
  timezone: phrase('A time zone, such as Europe/Vienna.'),
};

export const lifecycleVerbs = [
  daemonVerb({
    name: 'start',
    summary: 'Start a session on a browser.',
    kind: 'manage',
    standsAlone: true,
    args: z
      .object({
        ...browserArgs,
        confirm: z.boolean().optional().describe('With off, consequential actions are never held; with on, always.'),
        allow: z.array(z.string()).min(1).max(1000).optional().describe('The only sites that the session may be on.'),
        files: z.boolean().optional().describe('Allow file: addresses.'),
        pace: paceName.optional().describe('The pace of sites that have none of their own.'),
        ...langArg,
        fallback: z.boolean().optional().describe('With off, native mode never uses the debugger in this session.'),
      })
      .refine(({ browser, channel }) => !(browser && channel), 'give `browser` or `channel`, not both'),
    positional: ['mode'],
    paths: ['userdata'],
    result: statusSchema.extend({ already: z.boolean().optional() }),
    timeoutMs: 60_000,
    async run(call, { channel, fallback, confirm, allow, files, pace, lang, ...given }) {
      const { hub, caller, sessionName = DEFAULT_SESSION, deadline } = call;
      if (confirm !== undefined || allow || files || pace) requireUser(caller, 'set the rules of a session');
      // A list that cannot be read is refused before a browser opens.
      new AllowList([...(allow ?? []), ...(caller.rules?.allow ?? [])]);
      const args = { ...given, browser: given.browser ?? channel };
      const exact = Object.values(args).some((value) => value !== undefined);
      const { session, already } = await hub.start(
        sessionName,
        { ...args, mode: args.mode ?? 'fresh' },
        exact,
        deadline,
      );
      chooseRules(call, session, { confirm, allow, files, pace });
      session.fallback = fallback ?? session.fallback;
      session.lang = lang ?? session.lang;
      return { ...(await statusOf(session, call)), already: already || undefined };
    },
  }),
  daemonVerb({
    name: 'status',
    summary: 'Say what the session is working on, and how.',
    kind: 'read',
    unaudited: true,
    args: z.object({}),
    result: statusSchema,
    run: async (call) => statusOf(await call.hub.session(call.sessionName), call),
  }),
  daemonVerb({
    name: 'stop',
    summary: 'Interrupt and end the named session, or all of them. Closes only what Tsaagan opened.',
    kind: 'manage',
    standsAlone: true,
    args: z.object({}),
    result: z.object({ stopping: z.boolean(), sessions: z.number() }),
    run: async ({ hub, sessionName }) => ({ stopping: true, sessions: await hub.stop(sessionName) }),
  }),
] as const;
