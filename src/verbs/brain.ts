import { z } from 'zod';
import { asTsaaganError, TsaaganError } from '../base/errors.js';
import { newOutputPath, writeNewFile } from '../base/output-file.js';
import { runReportSchema, unprovenClaims } from '../base/run-report.js';
import { readUserJson } from '../base/user-file.js';
import type { DaemonCall } from '../engine/call.js';
import { isModel } from '../safety/policy/rules.js';
import { adviseOn, asLearning, asProcedure, asRule } from '../workflows/advice.js';
import { addEntries, countOf, keyOfText, synthesizeRules, trackRecord } from '../workflows/brain/brain.js';
import { recallEntries } from '../workflows/brain/brain-recall.js';
import { brainPath } from '../workflows/brain/brain-store.js';
import { fileRun, latestRuns, procedureFor } from '../workflows/brain/journal.js';
import { daemonVerb } from './define.js';
import { domainArg, hostFor } from './memory.js';
import { phrase } from './targeting.js';

const brainArgs = z.object({
  op: z
    .enum(['stats', 'recall', 'advise', 'synthesize', 'learn', 'procedure'])
    .default('stats')
    .describe('What to do.'),
  query: z
    .string()
    .trim()
    .min(1)
    .max(20_000)
    .optional()
    .describe('What to recall, the lesson to learn, or the goal whose procedure is wanted.'),
  domain: domainArg,
  startUrl: phrase("For `procedure`, the goal's first page."),
  limit: z.number().int().min(1).max(50).default(10).describe('How many of each kind to recall.'),
  min: z.number().int().min(1).default(1).describe('How often a lesson must have been learnt to become a rule.'),
});

type BrainArgs = z.infer<typeof brainArgs>;

function queryOf({ op, query }: BrainArgs): string {
  if (query !== undefined) return query;
  throw new TsaaganError('bad_usage', `\`brain ${op}\` needs \`query\`.`, `Write \`brain ${op} "some words"\`.`);
}

const operations: Record<BrainArgs['op'], (call: DaemonCall, args: BrainArgs) => Promise<Record<string, unknown>>> = {
  stats: async () => {
    const { runs: episodes, successes } = await trackRecord();
    const [learnings, procedures, rules] = await Promise.all((['lesson', 'procedure', 'rule'] as const).map(countOf));
    return { backend: 'sqlite', path: brainPath(), episodes, successes, learnings, procedures, rules };
  },
  recall: async (call, args) => {
    const domain = args.domain === undefined ? undefined : await hostFor(call, args.domain);
    const { entries, ...how } = await recallEntries(queryOf(args), args.limit, call.deadline, domain);
    return {
      episodes: entries.episode.map((entry) => ({
        domain: entry.domain,
        text: asRule(entry),
        ok: entry.ok === 1,
        ts: entry.ts,
      })),
      learnings: entries.lesson.map((entry) => ({ domain: entry.domain, ...asLearning(entry) })),
      procedures: entries.procedure.map((entry) => ({ domain: entry.domain, ...asProcedure(entry) })),
      rules: entries.rule.map((entry) => ({ domain: entry.domain, rule: asRule(entry) })),
      ...how,
    };
  },
  advise: async (call, { domain, query }) => adviseOn(await hostFor(call, domain), query, call.deadline),
  synthesize: async (call, args) => {
    const domain = await hostFor(call, args.domain);
    const rules = (await synthesizeRules(domain, args.min, call.deadline)).map(asRule);
    if (rules.length > 0) return { domain, rules };
    const reason = `No lesson about ${domain} has been learnt ${args.min} time(s).`;
    throw new TsaaganError('not_found', reason, 'Lessons come from failed runs, and from `brain learn`.', { reason });
  },
  learn: async (call, args) => {
    const [domain, text] = [await hostFor(call, args.domain), queryOf(args)];
    const untrusted = isModel(call.caller);
    return {
      domain,
      warning: await addEntries([{ kind: 'lesson', domain, text, key: keyOfText(text), untrusted }], call.deadline),
    };
  },
  procedure: async (_, args) => {
    const entry = await procedureFor(queryOf(args), args.startUrl);
    return { procedures: entry ? [asProcedure(entry)] : [] };
  },
};

export const brainVerbs = [
  daemonVerb({
    name: 'brain',
    summary: 'Search and tend what past runs have taught: episodes, lessons, procedures and rules.',
    kind: 'manage',
    args: brainArgs,
    positional: ['op', 'query'],
    result: z.looseObject({}),
    run: (call, args) => operations[args.op](call, args),
  }),
  daemonVerb({
    name: 'journal',
    summary: 'List the latest autonomous runs.',
    kind: 'read',
    args: z.object({ n: z.number().int().min(1).max(1000).default(5).describe('How many.') }),
    positional: ['n'],
    result: z.object({
      runs: z.array(
        z.object({ ts: z.number(), goal: z.string(), ok: z.boolean(), steps: z.number(), result: z.string() }),
      ),
    }),
    run: async (_, { n }) => ({
      runs: latestRuns(n).map(({ ts, goal, ok, steps, result }) => ({ ts, goal, ok, steps, result })),
    }),
  }),
  daemonVerb({
    name: 'file_run',
    summary: 'File a finished autonomous run in the journal and the brain. `run` calls this.',
    kind: 'manage',
    args: z.object({
      run: z.record(z.string(), z.unknown()).describe('Its report.'),
      domain: phrase('The site that it worked on.'),
      lesson: phrase('What it learnt.'),
      record: phrase('The record of its steps, which becomes a procedure if the run is a verified success.'),
      trace: z.boolean().optional().describe('Also write the report to a file of its own.'),
    }),
    paths: ['record'],
    result: z.object({
      run: z.looseObject({}),
      procedure: z.boolean(),
      trace: z.string().optional(),
      warning: z.string().optional(),
    }),
    async run(call, { run, domain, lesson, record, trace }) {
      const report = runReportSchema.safeParse(run);
      if (!report.success)
        throw new TsaaganError(
          'bad_usage',
          `\`run\` is not a run's report: ${z.prettifyError(report.error).replace(/\s+/g, ' ')}`,
          'Use `tsaagan run`.',
        );
      const host = domain === undefined ? '' : await hostFor(call, domain);
      let filed: Awaited<ReturnType<typeof fileRun>> | undefined;
      try {
        filed = await fileRun(report.data, { domain: host, lesson, record }, call.deadline);
        const { entry, procedure, warning } = filed;
        const path = trace ? newOutputPath('traces', 'json') : undefined;
        if (path) await writeNewFile(path, `${JSON.stringify(entry, null, 2)}\n`);
        return { run: { ...entry }, procedure, trace: path, warning };
      } catch (error) {
        // The run has happened, so its caller must still get the report, redacted.
        throw asTsaaganError(error).with({ run: report.data, procedure: filed?.procedure });
      }
    },
  }),
  daemonVerb({
    name: 'trace',
    summary: "Audit an autonomous run's claims against its proofs.",
    kind: 'read',
    args: z.object({
      op: z.enum(['check']).default('check').describe('What to do.'),
      path: phrase('A trace from `run trace=true`. By default the latest run.'),
    }),
    positional: ['op', 'path'],
    paths: ['path'],
    result: z.object({ goal: z.string(), claimed: z.string(), steps: z.number(), problems: z.array(z.string()) }),
    async run(_, { path }) {
      const run = path === undefined ? latestRuns(1)[0] : readUserJson(path, runReportSchema, 1);
      if (!run) throw new TsaaganError('not_found', 'There has been no run yet.', 'Give path=, or use `tsaagan run`.');
      const audit = {
        goal: run.goal,
        claimed: run.ok ? 'success' : run.stopped,
        steps: run.steps,
        problems: unprovenClaims(run),
      };
      if (audit.problems.length === 0) return audit;
      throw new TsaaganError(
        'expectation_failed',
        audit.problems.join(' '),
        "Do not rely on this run's result.",
        audit,
      );
    },
  }),
] as const;
