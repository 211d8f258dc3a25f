import { randomBytes } from 'node:crypto';
import { rmSync } from 'node:fs';
import { z } from 'zod';
import { type ErrorCode, TsaaganError, tolerate } from '../../base/errors.js';
import type { RunReport, RunStep } from '../../base/run-report.js';
import { callDaemon } from '../../daemon/client.js';
import { SessionClient } from '../../daemon/session-client.js';
import type { Args, Reply } from '../../daemon/wire.js';
import { AgentLoop, type Ending, endingOf, type Send } from './agent-loop.js';
import { askPerson } from './ask-person.js';
import { Model } from './model.js';
import { chooseEndpoint } from './providers.js';

const flag = z.union([z.boolean(), z.stringbool()]);
const count = (fallback: number, most: number): z.ZodDefault<z.ZodCoercedNumber> =>
  z.coerce.number().int().min(1).max(most).default(fallback);

export const goalSchema = z.object({
  goal: z.string('is missing').trim().min(1, 'is empty').max(20_000),
  start_url: z.string().trim().min(1).optional(),
  max: count(50, 500),
  maxRepeats: count(2, 100),
  maxTokens: count(500_000, 100_000_000),
});

export const settingsSchema = z.object({
  mode: z.string().optional(),
  launch: flag.optional(),
  headless: flag.optional(),
  ephemeral: flag.optional(),
  port: z.coerce.number().optional(),
  session: z.string().optional(),
  provider: z.string().optional(),
  model: z.string().optional(),
  vision: flag.default(false),
  trace: flag.optional(),
  replay: flag.default(true),
});

export type RunOptions = z.output<typeof goalSchema> & z.output<typeof settingsSchema>;

export function readOptions<Shape extends z.ZodType>(shape: Shape, args: unknown, command: string): z.output<Shape> {
  const parsed = shape.safeParse(args);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  throw new TsaaganError(
    'bad_usage',
    `\`${issue?.path.join('.') || command}\`: ${issue?.message}.`,
    `See \`tsaagan help ${command}\`.`,
  );
}

const FAILURES: Record<Exclude<RunReport['stopped'], 'done'>, [ErrorCode, string]> = {
  needs_human: [
    'needs_human',
    'Do that step yourself, in a visible browser. To be asked about a held action, start the run from a terminal.',
  ],
  gave_up: ['expectation_failed', 'Say more in the goal, or give start_url=.'],
  loop: ['expectation_failed', 'Say more in the goal, or use a stronger model.'],
  budget: ['expectation_failed', 'Allow more with max= or maxTokens=.'],
  cancelled: ['cancelled', 'See `journal` for how far it got.'],
  error: ['internal', 'See `journal`.'],
};

function required(reply: Reply): Reply {
  if (reply.ok) return reply;
  throw new TsaaganError(reply.code, reply.error, reply.hint);
}

async function adviceFor(send: Send, domain: string | undefined, query: string): Promise<string[]> {
  if (domain === undefined) return [];
  const advice = required(await send('advise', { domain, query: query.slice(0, 2000) }));
  const notes = [advice.notes, advice.learnings].flat() as { note: string }[];
  return [...(advice.rules as string[]), ...notes.map(({ note }) => note)].slice(0, 15);
}

/** From the known procedure, if there is one, and then from a plan. */
async function work(loop: AgentLoop, send: Send, options: RunOptions): Promise<Ending & { replayed?: boolean }> {
  const { goal, start_url: startUrl } = options;
  const known = options.replay ? required(await send('brain', { op: 'procedure', query: goal, startUrl })) : undefined;
  const [procedure] = (known?.procedures ?? []) as { path: string }[];
  const replayed = procedure && (await loop.replay(procedure.path));
  if (replayed) return { ...replayed, replayed: true };
  const { situation } = loop;
  if (startUrl !== undefined && loop.trajectory.length === 0) {
    const ending = await loop.act('goto', { url: startUrl });
    const [{ ok, code, error } = { ok: true }] = loop.trajectory;
    if (ending) return ending;
    if (!ok) throw new TsaaganError(code as ErrorCode, String(error), 'Check start_url=.');
  }
  situation.advice = await adviceFor(send, startUrl, goal);
  Object.assign(situation, await loop.roles.plan(goal, startUrl, situation.advice));
  return loop.pursue();
}

/** Pursues a goal in a session of its own, files the run, and gives its report as the daemon redacted it. */
export async function runGoal(
  options: RunOptions,
  signal: AbortSignal,
  onStep: (step: RunStep) => void,
): Promise<Reply> {
  const startedAt = performance.now();
  const model = new Model(chooseEndpoint(options), signal);
  const { mode, launch, headless, ephemeral, port, session = `run-${randomBytes(4).toString('hex')}` } = options;
  const start = Object.fromEntries(
    Object.entries({ mode, launch, headless, ephemeral, port }).filter(([, value]) => value !== undefined),
  );
  // Unless it is told which session or mode, a run keeps out of whatever browser happens to be open.
  const client = new SessionClient({
    session,
    start: options.session ? start : { mode: 'fresh', ...start },
    autoStart: true,
  });
  const send: Send = (action, args = {}, humanAsked) =>
    client.call({ action, args }, { face: 'agent', signal, humanAsked });
  const sendAnyway = (action: string, args: Args): Promise<Reply> =>
    callDaemon({ action, args: { ...args, session } }, { face: 'agent' });

  const loop = new AgentLoop(
    { ...options, startUrl: options.start_url },
    { send, model, onStep, askPerson: (action, grant) => askPerson(action, signal, grant) },
  );
  let record: unknown;
  try {
    record = required(await send('record_start', { name: options.goal.slice(0, 60) })).path;
    const ending: Ending & { replayed?: boolean } = await work(loop, send, options).catch(endingOf);
    await sendAnyway('record_stop', {});
    const worthALesson = ['gave_up', 'loop', 'budget'].includes(ending.stopped) && model.tokens < options.maxTokens;
    const lesson = worthALesson
      ? await loop.roles.reflect(loop.situation, ending.result).catch(tolerate('no_model', 'rate_limited', 'cancelled'))
      : undefined;
    const run = loop.report(ending, Math.round(performance.now() - startedAt), ending.replayed === true);
    const domain = [options.start_url, loop.url].find(
      (url) => url && !url.startsWith('about:') && loop.trajectory.some(({ ok }) => ok),
    );
    const filed = await sendAnyway('file_run', {
      run,
      domain,
      lesson,
      record: run.replayed ? undefined : record,
      trace: options.trace,
    });
    if (!filed.run) required(filed);
    const warning = filed.ok ? undefined : `The run could not be filed. ${filed.error}`;
    if (filed.procedure) record = undefined;
    const { version: _, ts: _ts, ...report } = filed.run as RunReport & Args;
    if (ending.stopped === 'done') return { ...report, ok: true, trace: filed.trace, warning };
    const [code, hint] = FAILURES[ending.stopped];
    return {
      ...report,
      ok: false,
      error: report.result,
      code: ending.error?.code ?? code,
      hint: ending.error?.hint ?? hint,
      trace: filed.trace,
      warning,
    };
  } finally {
    if (typeof record === 'string') rmSync(record, { force: true });
    if (client.ownsSession) await sendAnyway('stop', {});
  }
}
