import { z } from 'zod';
import { newOutputPath, writeNewFile } from '../base/output-file.js';
import type { Call } from '../engine/call.js';
import { redactor } from '../safety/secrets/redactor.js';
import { listedRecordSchema, listRecords } from '../workflows/records/catalogue.js';
import {
  countShownSteps,
  endDemonstration,
  isWatching,
  requireWatchable,
  startDemonstration,
  takeSignInAdvice,
} from '../workflows/records/demonstration/demonstration.js';
import { DEFAULT_NAME, manualStepsOf } from '../workflows/records/record-file.js';
import { recordingOf, startRecording, stopRecording } from '../workflows/records/recorder.js';
import { replay, replaySchema } from '../workflows/records/replay.js';
import { reportFormats } from '../workflows/report/report.js';
import { summarise } from '../workflows/report/summary.js';
import { MOST_KEPT, trailOf } from '../workflows/report/trail.js';
import { daemonVerb, sessionVerb } from './define.js';
import { phrase } from './targeting.js';

async function currentPage({ session, deadline }: Call): Promise<{ url: string; title: string }> {
  const { url = '', title = '' } = (await session.listTabs(deadline)).find(({ active }) => active) ?? {};
  return { url, title };
}

const MOST_LISTED = 50;

const statusSchema = z.object({
  recording: z.boolean(),
  watching: z.boolean().optional().describe('The person is showing a task, and has not pressed Finish.'),
  name: z.string().optional(),
  startedAt: z.string().optional(),
  steps: z.number().optional(),
  path: z.string().optional(),
});

function recordingStatus({ session }: Call): z.infer<typeof statusSchema> {
  const { record, path } = recordingOf(session) ?? {};
  return {
    recording: record !== undefined,
    watching: isWatching(session) || undefined,
    name: record?.name,
    startedAt: record?.startedAt,
    steps: countShownSteps(session) ?? record?.steps.length,
    path,
  };
}

export const recordVerbs = [
  sessionVerb({
    name: 'record_start',
    summary: 'Begin to record the steps that work, to replay them later.',
    kind: 'manage',
    aboutSteps: true,
    args: z.object({
      name: z.string().trim().min(1).max(200).default(DEFAULT_NAME).describe("The record's name."),
      watch: z.boolean().optional().describe('Record what the person does in this tab, until `record_stop`.'),
    }),
    positional: ['name'],
    result: statusSchema,
    async run(call, { name, watch }) {
      if (watch) await requireWatchable(call);
      const recording = startRecording(call.session, name, (await currentPage(call)).url, call.caller.face);
      if (watch) await startDemonstration(call, recording);
      return recordingStatus(call);
    },
  }),
  sessionVerb({
    name: 'record_status',
    summary: 'Say whether this session is recording, and how many steps it has.',
    kind: 'read',
    aboutSteps: true,
    args: z.object({}),
    result: statusSchema,
    run: async (call) => recordingStatus(call),
  }),
  sessionVerb({
    name: 'record_stop',
    summary: 'End the recording and save it.',
    kind: 'manage',
    aboutSteps: true,
    args: z.object({ path: phrase('Where to save it. A file that exists is never replaced.') }),
    positional: ['path'],
    paths: ['path'],
    result: z.object({
      path: z.string(),
      steps: z.number(),
      finalUrl: z.string(),
      variables: z.array(z.string()),
      manual: z.array(z.string()).optional().describe('The steps that could not be recorded. A replay stops at each.'),
      warning: z.string().optional(),
    }),
    async run(call, args) {
      await endDemonstration(call.session, call.deadline);
      const finalUrl = (await currentPage(call)).url;
      const { path, record } = await stopRecording(call.session, finalUrl, args.path);
      const manual = manualStepsOf(record);
      return {
        path,
        steps: record.steps.length,
        finalUrl,
        variables: Object.keys(record.variables),
        manual: manual.length > 0 ? manual : undefined,
        warning: takeSignInAdvice(call.session),
      };
    },
  }),
  daemonVerb({
    name: 'records',
    summary: 'List the recorded jobs, with their variables.',
    kind: 'read',
    aboutSteps: true,
    args: z.object({ query: phrase('Words of a name or a site.') }),
    positional: ['query'],
    result: z.object({
      records: z.array(listedRecordSchema),
      count: z.number(),
      unreadable: z.array(z.string()).optional(),
      warning: z.string().optional(),
    }),
    async run(_, { query }) {
      const { records, unreadable } = listRecords(query);
      return {
        records: records.slice(0, MOST_LISTED),
        count: records.length,
        unreadable: unreadable.length > 0 ? unreadable.slice(0, MOST_LISTED) : undefined,
        warning:
          records.length > MOST_LISTED ? `These are the latest ${MOST_LISTED}. Narrow it with query=.` : undefined,
      };
    },
  }),
  sessionVerb({
    name: 'replay',
    summary: 'Run a recorded job, and stop at the first step that does not do what it did before.',
    kind: 'act',
    aboutSteps: true,
    args: z
      .object({
        name: phrase('A name from `records`.'),
        path: z.string().min(1).optional().describe("Instead of `name`: the record's file."),
        var: z.record(z.string(), z.coerce.string()).optional().describe('Values for its variables, by name.'),
        from: z.number().int().min(1).default(1).describe('The step to begin at, counted from 1.'),
        stopOnFailure: z
          .boolean()
          .default(true)
          .describe('With false, go on after a failed step. The replay still fails.'),
        confirm: z.boolean().optional().describe('Go ahead with the steps that are held as consequential.'),
      })
      .refine(({ name, path }) => (name === undefined) !== (path === undefined), 'give `name`, or else `path`'),
    positional: ['path'],
    paths: ['path'],
    result: replaySchema,
    timeoutMs: 3_600_000,
    run: replay,
  }),
  sessionVerb({
    name: 'report',
    summary: "Write this session's actions, proofs, failures and handoffs to a file.",
    kind: 'read',
    aboutSteps: true,
    args: z.object({
      format: z
        .enum(['json', 'md', 'html'])
        .optional()
        .describe("By default the path's ending, or json. HTML is one file, with its pictures."),
      path: phrase('Where to write it. A file that exists is never replaced.'),
      limit: z.number().int().min(1).max(MOST_KEPT).default(100).describe('How many of the latest actions.'),
    }),
    positional: ['format'],
    paths: ['path'],
    result: z.object({
      path: z.string(),
      format: z.string(),
      summary: z.object({ actions: z.number(), failures: z.number(), handoffs: z.number(), recordedSteps: z.number() }),
    }),
    async run(call, args) {
      const format =
        args.format ??
        (['md', 'html'] as const).find((ending) => args.path?.toLowerCase().endsWith(`.${ending}`)) ??
        'json';
      const actions = trailOf(call.session).slice(-args.limit);
      const summary = {
        actions: actions.length,
        failures: actions.filter(({ ok }) => !ok).length,
        handoffs: actions.filter(({ action }) => action === 'handoff').length,
        recordedSteps: recordingOf(call.session)?.record.steps.length ?? 0,
      };
      const page = await currentPage(call);
      const report = {
        ok: true,
        version: 1,
        generatedAt: new Date().toISOString(),
        mode: call.session.driver.mode,
        ...page,
        summary,
        ...summarise(actions),
        actions,
      } as const;
      const path = args.path ?? newOutputPath('reports', format);
      await writeNewFile(path, reportFormats[format](redactor.value(report)));
      return { path, format, summary };
    },
  }),
] as const;
