import { z } from 'zod';
import { asTsaaganError, TsaaganError } from '../base/errors.js';
import { sameWord } from '../base/suggest.js';
import type { DaemonCall } from '../engine/call.js';
import { auditEntry, readAudit } from '../safety/policy/audit.js';
import { addGrant, grantSchema, listGrants, revokeGrants } from '../safety/policy/grants.js';
import { handOff, resume } from '../safety/policy/handoff.js';
import { paceName } from '../safety/policy/pace.js';
import { pacer } from '../safety/policy/pace-guard.js';
import { refusalOfTab } from '../safety/policy/page-access.js';
import { reopenVisibly } from '../safety/policy/reopen.js';
import { isModel, requireUser, rulesOf } from '../safety/policy/rules.js';
import { liftStop, refuseIfStopped } from '../safety/policy/stop.js';
import { lookForWall, slowDownFor } from '../safety/policy/walls.js';
import { parseSiteAddress, siteOf } from '../safety/secrets/sites.js';
import { daemonVerb, sessionVerb } from './define.js';
import { phrase } from './targeting.js';

const budget = (per: string): z.ZodOptional<z.ZodNumber> =>
  z.number().int().min(1).max(1_000_000).optional().describe(`The most actions in a ${per}.`);

async function siteInUse({ hub, sessionName, deadline }: DaemonCall): Promise<string> {
  const tabs = await (await hub.session(sessionName)).listTabs(deadline);
  const site = siteOf(tabs.find(({ active }) => active)?.url ?? '');
  if (site) return site;
  throw new TsaaganError('bad_usage', 'No site is open.', 'Name one with domain=example.com.');
}

export const safetyVerbs = [
  daemonVerb({
    name: 'pace',
    summary: "Set or show a site's pace and budgets, which all sessions share and restarts keep.",
    kind: 'manage',
    pageless: true,
    args: z.object({
      set: paceName.optional().describe('The gap between actions: none, 0.6 to 1.5 s, or 1.5 to 4 s.'),
      domain: phrase("The site. The open page's by default."),
      perMinute: budget('minute'),
      perDay: budget('day'),
    }),
    positional: ['set', 'domain'],
    result: z.object({
      domain: z.string(),
      pace: paceName,
      perMinute: z.number().optional(),
      perDay: z.number().optional(),
      actionsToday: z.number(),
      why: z.string().optional().describe('The wall that slowed the site down.'),
      until: z.string().optional(),
    }),
    async run(call, { set, domain, perMinute, perDay }) {
      const site = domain ? (siteOf(parseSiteAddress(domain).href) as string) : await siteInUse(call);
      const session = call.hub.find(call.sessionName);
      const usual = session && rulesOf(session, call.caller).pace;
      const before = pacer().report(site, usual);
      const pace = set ?? before.pace;
      const slowerBy = paceName.options.indexOf(pace) - paceName.options.indexOf(before.pace);
      if (slowerBy < 0 || perMinute || perDay) requireUser(call.caller, 'speed a site up or change its budgets');
      if (set || perMinute || perDay) pacer().set(site, { pace, perMinute, perDay }, isModel(call.caller) || !set);
      return { domain: site, ...pacer().report(site, usual) };
    },
  }),
  sessionVerb({
    name: 'detect_captcha',
    summary: 'Say whether the page shows a wall: a CAPTCHA, a challenge page or a rate limit.',
    kind: 'read',
    args: z.object({}),
    result: z.object({ captcha: z.boolean(), signal: z.string().nullable(), kind: z.string().optional() }),
    async run({ session, deadline }) {
      const tab = await session.tab(deadline);
      const wall = await lookForWall(tab, deadline);
      if (wall) slowDownFor(wall, tab);
      return { captcha: wall !== undefined, signal: wall?.signal ?? null, kind: wall?.kind };
    },
  }),
  daemonVerb({
    name: 'handoff',
    summary: 'Give the browser to the person, for a CAPTCHA, a code or a passkey, and wait until they have finished.',
    kind: 'manage',
    args: z.object({ reason: phrase('What the person is needed for.') }),
    positional: ['reason'],
    result: z.object({
      endedBy: z.enum(['cleared', 'resume']),
      notified: z.boolean().describe('The desktop took a notification.'),
      reopened: z.boolean().optional().describe('The browser was headless, and now has a window. Refs are new.'),
      leftOut: z
        .array(z.object({ url: z.string(), label: z.string(), value: z.string().optional() }))
        .optional()
        .describe('What had been entered, and the reopened page did not take back. Enter it again.'),
      waitedMs: z.number(),
      urlBefore: z.string(),
      url: z.string(),
      changes: z.array(z.string()),
    }),
    timeoutMs: 300_000,
    async run(call, { reason }) {
      refuseIfStopped();
      const current = await call.hub.session(call.sessionName);
      await call.deadline.race(current.queue.waitForUnlock(), 'the running verb');
      const refusal = await refusalOfTab(await current.tab(call.deadline), call);
      if (refusal) throw refusal;
      const reopened = current.driver.describe().headless === true || undefined;
      const { session, leftOut } = reopened ? await reopenVisibly(call, current) : { session: current, leftOut: [] };
      const reopening = { reopened, leftOut: leftOut.length > 0 ? leftOut : undefined };
      const handback = await session
        .inTurn(call.deadline, () => handOff(call, session, reason))
        .catch((error: unknown) => {
          throw asTsaaganError(error).with(reopening);
        });
      return { ...handback, ...reopening };
    },
  }),
  daemonVerb({
    name: 'resume',
    summary: 'Hand the browser back, which lifts your stop and ends a `handoff`.',
    kind: 'manage',
    args: z.object({}),
    result: z.object({
      resumed: z.array(z.string()).describe('The sessions that were waiting.'),
      lifted: z.boolean().optional().describe('Tsaagan had been stopped, and may act again.'),
    }),
    async run({ caller, sessionName }) {
      requireUser(caller, 'lift a stop or end a handoff');
      const resumed = resume(sessionName);
      const lifted = liftStop() || undefined;
      if (lifted || resumed.length > 0) return { resumed, lifted };
      throw new TsaaganError(
        'not_found',
        'No handoff is waiting, and Tsaagan is not stopped.',
        '`tsaagan resume` lifts a stop, or ends a `handoff` that is under way.',
      );
    },
  }),
  daemonVerb({
    name: 'grants',
    summary: 'List, add or revoke the controls that you always allow on a site.',
    kind: 'manage',
    standsAlone: true,
    args: z
      .object({
        op: z.enum(['list', 'add', 'revoke']).default('list').describe('What to do.'),
        id: phrase("For `add`, a held action's `grant`. For `revoke`, an id, a site or `all`."),
      })
      .refine(
        ({ op, id }) => (op === 'list') === (id === undefined),
        '`add` and `revoke` take an `id`, and `list` none',
      ),
    positional: ['op', 'id'],
    result: z.object({
      added: grantSchema.optional(),
      revoked: z.array(grantSchema).optional(),
      grants: z.array(grantSchema).optional(),
    }),
    async run({ caller }, { op, id = '' }) {
      requireUser(caller, 'see or change grants');
      const which = id.trim().toLowerCase();
      if (op === 'list') return { grants: listGrants() };
      return op === 'add' ? { added: addGrant(which) } : { revoked: revokeGrants(which) };
    },
  }),
  daemonVerb({
    name: 'audit',
    summary: 'Read the lasting log of what was done, oldest first.',
    kind: 'read',
    unaudited: true,
    args: z.object({
      n: z.number().int().min(1).max(10_000).default(50).describe('How many of the latest entries.'),
      verb: phrase('Only those of this verb.'),
      failed: z.boolean().optional().describe('Only failures, or with false only successes.'),
    }),
    positional: ['n'],
    result: z.object({ entries: z.array(auditEntry) }),
    run: async (_, { n, verb, failed }) => ({
      entries: await readAudit(
        n,
        (entry) => entry.ok !== failed && sameWord(verb ?? entry.verb, [entry.verb]) !== undefined,
      ),
    }),
  }),
] as const;
