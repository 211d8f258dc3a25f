import { z } from 'zod';
import { TsaaganError } from '../base/errors.js';
import { didYouMean } from '../base/suggest.js';
import type { DaemonCall } from '../engine/call.js';
import { pacer } from '../safety/policy/pace-guard.js';
import { isModel } from '../safety/policy/rules.js';
import { siteOf } from '../safety/secrets/sites.js';
import { adviceSchema, adviseOn } from '../workflows/advice.js';
import { forgetSite } from '../workflows/brain/brain.js';
import {
  changeMemory,
  eraseMemory,
  hostOf,
  noteSchema,
  readMemory,
  type SiteMemory,
  savedTarget,
  savedTargetSchema,
} from '../workflows/site-memory/site-memory.js';
import { daemonVerb } from './define.js';
import { keyArg, phrase } from './targeting.js';

export const domainArg = phrase("The site's host or address. By default that of the current page.");

export async function hostFor({ hub, sessionName, deadline }: DaemonCall, domain: string | undefined): Promise<string> {
  if (domain !== undefined) return hostOf(domain);
  const url = (await hub.find(sessionName)?.listTabs(deadline))?.find(({ active }) => active)?.url ?? '';
  return hostOf(/^https?:/.test(url) ? url : 'about:blank');
}

const paceOf = (domain: string): string => pacer().report(siteOf(`https://${domain}`) ?? domain).pace;

const countsSchema = z.object({ domain: z.string(), selectors: z.number(), notes: z.number() });
const countsOf = (domain: string, { selectors, notes }: SiteMemory): z.infer<typeof countsSchema> => ({
  domain,
  selectors: Object.keys(selectors).length,
  notes: notes.length,
});

export const memoryVerbs = [
  daemonVerb({
    name: 'remember',
    summary: 'Keep a note about a site, or give a target a name for `key=`.',
    kind: 'manage',
    args: z
      .object({
        note: phrase('What a later visit should know.'),
        key: keyArg,
        selector: phrase("The target's CSS selector."),
        role: phrase("The target's role."),
        name: phrase("The target's name."),
        within: phrase('Cells of its row.'),
        domain: domainArg,
      })
      .refine(
        ({ note, key, selector, name }) =>
          (key === undefined) === ((selector ?? name) === undefined) && (note ?? key) !== undefined,
        '`remember` needs `note`, or `key` with `name` or `selector`',
      ),
    positional: ['note'],
    result: countsSchema,
    async run(call, { note, key, domain, ...target }) {
      const host = await hostFor(call, domain);
      const origin = { ts: Date.now(), auto: isModel(call.caller) || undefined };
      const memory = changeMemory(host, ({ notes, selectors }) => {
        if (note !== undefined && !notes.some((known) => known.note === note)) notes.push({ note, ...origin });
        if (key !== undefined) selectors[key] = { ...target, hits: 0, ...origin };
      });
      return countsOf(host, memory);
    },
  }),
  daemonVerb({
    name: 'recall',
    summary: 'Show the notes and named targets that are kept for a site.',
    kind: 'read',
    args: z.object({ domain: domainArg }),
    positional: ['domain'],
    result: z.object({
      domain: z.string(),
      selectors: z.record(z.string(), savedTargetSchema),
      notes: z.array(noteSchema),
      pace: z.string(),
    }),
    async run(call, args) {
      const domain = await hostFor(call, args.domain);
      const { selectors, notes } = readMemory(domain);
      return { domain, selectors, notes, pace: paceOf(domain) };
    },
  }),
  daemonVerb({
    name: 'forget',
    summary: 'Drop a named target or a note. With neither, drop all that is kept of the site, in the brain too.',
    kind: 'manage',
    args: z.object({ key: keyArg, note: phrase('The text of the note to drop.'), domain: domainArg }),
    positional: ['key'],
    result: countsSchema,
    async run(call, { key, note, domain }) {
      const host = await hostFor(call, domain);
      const known = readMemory(host);
      if (key === undefined && note === undefined) {
        eraseMemory(host);
        await forgetSite(host);
        return countsOf(host, readMemory(host));
      }
      if (
        (key !== undefined && !savedTarget(known, key)) ||
        (note !== undefined && !known.notes.some((each) => each.note === note))
      ) {
        throw new TsaaganError(
          'not_found',
          `${host} has no ${JSON.stringify(key ?? note)}.`,
          `${didYouMean(key ?? '', Object.keys(known.selectors))}See what it has with \`recall\`.`,
        );
      }
      const memory = changeMemory(host, (kept) => {
        if (key !== undefined) delete kept.selectors[key];
        kept.notes = kept.notes.filter((each) => each.note !== note);
      });
      return countsOf(host, memory);
    },
  }),
  daemonVerb({
    name: 'advise',
    summary: 'Gather all that is known of a site: its pace, notes, rules, lessons and procedures.',
    kind: 'read',
    args: z.object({ domain: domainArg, query: phrase('What you are about to do there.') }),
    positional: ['domain', 'query'],
    result: adviceSchema.extend({ pace: z.string(), notes: z.array(noteSchema) }),
    async run(call, args) {
      const domain = await hostFor(call, args.domain);
      return {
        ...(await adviseOn(domain, args.query, call.deadline)),
        pace: paceOf(domain),
        notes: readMemory(domain).notes,
      };
    },
  }),
] as const;
