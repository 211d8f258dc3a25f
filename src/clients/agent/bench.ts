import { resolve } from 'node:path';
import { z } from 'zod';
import { TsaaganError } from '../../base/errors.js';
import type { RunReport } from '../../base/run-report.js';
import { readUserJson } from '../../base/user-file.js';
import { SessionClient } from '../../daemon/session-client.js';
import type { Args, Reply } from '../../daemon/wire.js';
import type { Send } from './agent-loop.js';
import { localTasks, PROBE_PAGE, serveSite } from './bench-sites.js';
import { chooseEndpoint } from './providers.js';
import { goalSchema, type RunOptions, readOptions, runGoal, settingsSchema } from './run-goal.js';

const check = z
  .strictObject({ text: z.string().min(1).optional(), url: z.string().min(1).optional() })
  .refine(({ text, url }) => (text ?? url) !== undefined, 'needs `text` or `url`');
const tasksSchema = z
  .array(z.strictObject({ id: z.coerce.string(), ...goalSchema.shape, check }))
  .min(1)
  .max(1000);

interface Scored {
  id: string;
  passed: boolean;
  /** What the run said of itself. True where `passed` is not is a false success. */
  claimed: boolean;
  steps: number;
  selfHeals: number;
  tokens: number;
}

async function capabilityMatrix(send: Send): Promise<Record<string, boolean>> {
  const site = await serveSite(PROBE_PAGE);
  try {
    await send('goto', { url: site.url });
    const inert = await send('click', { text: 'Inert' });
    const [{ ref } = { ref: '' }] = ((await send('find', { text: 'Keep' })).matches ?? []) as { ref: string }[];
    await send('reload');
    const healed = await send('click', { ref });
    const reachedByHealing = site.posts.at(-1)?.get('hit') === 'dom';
    await send('goto', { url: site.url });
    const marks = await send('snapshot', { mode: 'vision' });
    await send('click', { text: 'Open archive' });
    const effectOf = ({ verify }: Reply): unknown => (verify as Args | undefined)?.effect;
    return {
      self_heal: healed.selfHealed === true && reachedByHealing,
      vision_som: marks.ok && site.posts.at(-1)?.has('pixels.x') === true,
      structural_verify: effectOf(healed) === 'changed' && ['none', 'unknown'].includes(String(effectOf(inert))),
    };
  } finally {
    site.close();
  }
}

/** Scores a model on tasks that are judged by their sites, never by what the run says. */
export async function bench(
  { tasks: path, task, ...args }: Args,
  signal: AbortSignal,
  onProgress: (text: string) => void,
): Promise<Reply> {
  const { mode = 'fresh', launch, headless, port: _, ...settings } = readOptions(settingsSchema, args, 'bench');
  const own = path === undefined ? undefined : readUserJson(resolve(String(path)), tasksSchema);
  const ids = (own ?? localTasks).map(({ id }) => id);
  if (task !== undefined && !ids.includes(String(task)))
    throw new TsaaganError('bad_usage', `There is no task \`${task}\`.`, `Choose from ${ids.join(', ')}.`);
  const { models } = chooseEndpoint(settings);
  const session = `bench-${process.pid}`;
  const client = new SessionClient({
    session,
    start: { mode, launch, headless, ephemeral: mode === 'fresh' || undefined },
    autoStart: true,
  });
  const send: Send = (action, given = {}) => client.call({ action, args: given }, { face: 'agent', signal });
  const tasks: Scored[] = [];
  const score = async (
    id: string,
    goal: Partial<RunOptions>,
    judge: (answer: string) => Promise<boolean> | boolean,
  ): Promise<void> => {
    const reply = await runGoal(
      { ...goalSchema.parse(goal), ...settings, session, replay: false },
      signal,
      () => undefined,
    );
    if (!reply.ok && ['no_model', 'cancelled'].includes(reply.code))
      throw new TsaaganError(reply.code, reply.error, reply.hint);
    const { ok, result, steps, selfHeals, usage } = reply as unknown as RunReport;
    tasks.push({
      id,
      passed: await judge(result),
      claimed: ok,
      steps,
      selfHeals,
      tokens: usage.promptTokens + usage.completionTokens,
    });
    onProgress(`${id}: ${tasks.at(-1)?.passed ? 'passed' : 'failed'} in ${steps} steps`);
  };
  const chosen = ({ id }: { id: string }): boolean => id === (task ?? id);

  try {
    const started = await send('start');
    if (!started.ok) return started;
    for (const { id, check, ...goal } of own?.filter(chosen) ?? [])
      await score(id, goal, async () => (await send('assert', check)).ok);
    for (const { id, goal, page, passed } of own ? [] : localTasks.filter(chosen)) {
      const site = await serveSite(page);
      await score(id, { goal, start_url: site.url }, (answer) => passed(site.posts, answer)).finally(site.close);
    }
    const total = (field: 'steps' | 'selfHeals' | 'tokens'): number =>
      tasks.reduce((sum, scored) => sum + scored[field], 0);
    return {
      ok: true,
      model: models.nav,
      taskSuccessRate: tasks.filter(({ passed }) => passed).length / tasks.length,
      falseSuccesses: tasks.filter(({ passed, claimed }) => claimed && !passed).length,
      avgSteps: Math.round((total('steps') / tasks.length) * 10) / 10,
      totalSelfHeals: total('selfHeals'),
      tokens: total('tokens'),
      capabilityMatrix: await capabilityMatrix(send),
      tasks,
    };
  } finally {
    await client.call({ action: 'stop', args: {} }, { face: 'agent' });
  }
}
