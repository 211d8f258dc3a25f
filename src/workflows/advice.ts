import { z } from 'zod';
import type { Deadline } from '../base/deadline.js';
import { messageOf } from '../base/errors.js';
import type { Session } from '../engine/session/session.js';
import { type Entry, entriesOfSite, type Kind, revision, trackRecord } from './brain/brain.js';
import { recallEntries } from './brain/brain-recall.js';
import { readMemory } from './site-memory/site-memory.js';

const MOST_ADVISED = 10;
const MOST_IN_SNAPSHOT = 5;
const UNTRUSTED = '[unverified, may be page text] ';

export const adviceSchema = z.object({
  domain: z.string(),
  rules: z.array(z.string()),
  learnings: z.array(z.object({ kind: z.string(), note: z.string() })),
  procedures: z.array(z.object({ task: z.string(), steps: z.number(), path: z.string() })),
  track: z.object({ runs: z.number(), successes: z.number() }),
  embedMode: z.string(),
  warning: z.string().optional(),
});

const markedText = (text: string, untrusted: unknown): string => (untrusted ? UNTRUSTED + text : text);
export const asRule = ({ text, untrusted }: Entry): string => markedText(text, untrusted);
export const asLearning = (entry: Entry): { kind: string; note: string } => ({
  kind: entry.ok ? 'success' : 'failure',
  note: asRule(entry),
});
export const asProcedure = ({ text, data }: Entry): { task: string; steps: number; path: string } => ({
  task: text,
  ...JSON.parse(data ?? '{}'),
});

/** What the brain knows of a site. With a query, what bears on that comes first. */
export async function adviseOn(
  domain: string,
  query: string | undefined,
  deadline: Deadline,
): Promise<z.infer<typeof adviceSchema>> {
  const recalled = query === undefined ? undefined : await recallEntries(query, MOST_ADVISED, deadline, domain);
  const best = async (kind: Kind): Promise<Entry[]> => {
    const all = [...(recalled?.entries[kind] ?? []), ...(await entriesOfSite(kind, domain, MOST_ADVISED))];
    return [...new Map(all.map((entry) => [entry.id, entry])).values()].slice(0, MOST_ADVISED);
  };
  return {
    domain,
    rules: (await best('rule')).map(asRule),
    learnings: (await best('lesson')).map(asLearning),
    procedures: (await best('procedure')).map(asProcedure),
    track: await trackRecord(domain),
    embedMode: recalled?.embedMode ?? 'text',
    warning: recalled?.warning,
  };
}

export const memoryBlockSchema = z.object({
  notes: z.array(z.string()).optional(),
  learned: z.array(z.string()).optional().describe('Names that `key=` takes.'),
  rules: z.array(z.string()).optional(),
  knownProcedures: z.array(z.string()).optional(),
  track: adviceSchema.shape.track.optional(),
  problem: z.string().optional(),
});

type MemoryBlock = z.infer<typeof memoryBlockSchema>;

declare module '../engine/session/session.js' {
  interface SessionState {
    adviceShown?: Map<string, string>;
  }
}

let lastAdvice: { revision: number; advice: z.infer<typeof adviceSchema> } | undefined;

async function blockOf(host: string, deadline: Deadline): Promise<MemoryBlock> {
  const { notes, selectors } = readMemory(host);
  if (lastAdvice?.revision !== revision || lastAdvice.advice.domain !== host)
    lastAdvice = { revision, advice: await adviseOn(host, undefined, deadline) };
  const { rules, procedures, track } = lastAdvice.advice;
  const some = (texts: string[], most = MOST_IN_SNAPSHOT): string[] | undefined =>
    texts.length > 0 ? texts.slice(0, most).map((text) => text.slice(0, 300)) : undefined;
  return {
    notes: some(notes.toReversed().map(({ note, auto }) => markedText(note, auto))),
    learned: some(Object.keys(selectors), 20),
    rules: some(rules),
    knownProcedures: some(procedures.map(({ task }) => task)),
    track: track.runs > 0 ? track : undefined,
  };
}

/** A short account of what is known of a page's site, if this session has not had that very one. */
export async function newMemoryFor(
  session: Session,
  url: string,
  deadline: Deadline,
): Promise<MemoryBlock | undefined> {
  const host = URL.parse(url)?.hostname;
  if (!host) return undefined;
  const block = await blockOf(host, deadline).catch((error: unknown) => ({ problem: messageOf(error) }));
  const text = JSON.stringify(block);
  const seen = session.state.adviceShown ?? new Map<string, string>();
  if (text === (seen.get(host) ?? '{}')) return undefined;
  session.state.adviceShown = seen.set(host, text);
  return block;
}
