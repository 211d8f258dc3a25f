import type { Reply } from '../../daemon/wire.js';
import type { LocalCommand } from './local-commands.js';
import { printProgress } from './output.js';

const browserAndModel = {
  mode: 'value',
  launch: 'flag',
  headless: 'flag',
  provider: 'value',
  model: 'value',
  vision: 'flag',
} as const;
const BROWSER_AND_MODEL = '[mode=MODE] [launch=true] [headless=false] [provider=NAME] [model=NAME] [vision=true]';

/** Ctrl+C ends the run in good order: it is filed, and its browser closes. */
function interruption(): AbortSignal {
  const controller = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => controller.abort());
  return controller.signal;
}

export const agentCommands: LocalCommand[] = [
  {
    name: 'run',
    summary: 'Pursue a goal with a model: plan, act, and validate the result.',
    usage: `goal=TEXT [start_url=URL] [max=50] [maxRepeats=2] [maxTokens=N] [session=NAME] [replay=false] [trace=true] ${BROWSER_AND_MODEL}`,
    args: {
      goal: 'value',
      start_url: 'value',
      max: 'value',
      maxRepeats: 'value',
      maxTokens: 'value',
      session: 'value',
      port: 'value',
      ephemeral: 'flag',
      replay: 'flag',
      trace: 'flag',
      ...browserAndModel,
    },
    positional: ['goal'],
    async run(args): Promise<Reply> {
      const { goalSchema, readOptions, runGoal, settingsSchema } = await import('../agent/run-goal.js');
      const options = readOptions(
        goalSchema.extend(settingsSchema.shape),
        { session: process.env.TSAAGAN_SESSION || undefined, ...args },
        'run',
      );
      const { trajectory: _, ...reply } = await runGoal(
        options,
        interruption(),
        ({ action, args, ok, error, verify }) =>
          printProgress(JSON.stringify({ action, args, ok, effect: verify?.effect, error })),
      );
      return reply as Reply;
    },
  },
  {
    name: 'serve',
    summary: 'Take goals over HTTP on loopback, in the background.',
    usage: `[stop] [port=39820] [daemon_port=N] ${BROWSER_AND_MODEL}`,
    args: { stop: 'flag', port: 'value', daemon_port: 'value', ...browserAndModel },
    positional: [],
    run: async (args) => (await import('../agent/serve.js')).serve(args),
  },
  {
    name: 'bench',
    summary: 'Score a model on tasks that are judged by their sites.',
    usage: `[tasks=FILE] [task=ID] ${BROWSER_AND_MODEL}`,
    args: { tasks: 'value', task: 'value', ...browserAndModel },
    positional: ['tasks'],
    run: async (args) => (await import('../agent/bench.js')).bench(args, interruption(), printProgress),
  },
];
