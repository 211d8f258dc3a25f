import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { z } from 'zod';
import { asTsaaganError, type Failure, TsaaganError } from '../../base/errors.js';
import { sameWord } from '../../base/suggest.js';
import { wrongInFile } from '../../base/user-file.js';
import type { Call } from '../../engine/call.js';
import type { Verify } from '../../engine/verify/verify.js';
import { readsAsProse } from '../../safety/secrets/ordinary-text.js';
import { redactor } from '../../safety/secrets/redactor.js';
import { recordNamed, requireRecordNamed } from './catalogue.js';
import { type ActionRecord, MANUAL, readRecord, type Step } from './record-file.js';
import { type OpenedTabs, prepareStep } from './replay-steps.js';
import { bindVariables, fillIn } from './variables.js';

export const replaySchema = z.object({
  path: z.string(),
  steps: z.number().describe('How many were run and proved.'),
  total: z.number(),
  results: z.array(
    z.object({
      index: z.number(),
      action: z.string(),
      args: z.record(z.string(), z.unknown()),
      durationMs: z.number(),
      result: z.looseObject({ ok: z.boolean() }),
    }),
  ),
});

type Replayed = z.infer<typeof replaySchema>;

export interface ReplayOptions {
  path?: string;
  name?: string;
  from: number;
  var?: Record<string, string>;
  stopOnFailure: boolean;
  confirm?: boolean;
}

/** The person has to act before any later step can. */
const ALWAYS_STOPPING = ['needs_human', 'needs_confirmation', 'stopped_by_user', 'cancelled', 'browser_gone'];

function chosenRecord({ path, name = '' }: ReplayOptions): { path: string; record: ActionRecord } {
  if (path === undefined) return requireRecordNamed(name);
  const namesake = !existsSync(path) && recordNamed(basename(path));
  if (namesake)
    throw new TsaaganError(
      'file_error',
      `There is no file ${path}.`,
      `For the record of that name, give name=${JSON.stringify(namesake.name)}.`,
    );
  return { path, record: readRecord(path) };
}

/** Over MCP a record is only a name and values: none of them may choose a file, or lift a hold. */
function requireNoPathOrConfirm({ path, confirm, var: given = {} }: ReplayOptions, steps: Step[] = []): void {
  const inPaths = steps.flatMap(({ args }) => [...String(args.path ?? '').matchAll(/\{\{\s*([^{}\s]+)\s*\}\}/g)]);
  const names = inPaths.map(([, name = '']) => name);
  const namesFile = path !== undefined || Object.keys(given).some((typed) => sameWord(typed, names));
  if (!namesFile && !confirm) return;
  throw new TsaaganError(
    'not_allowed',
    `Only the user can ${namesFile ? 'name a file for' : 'confirm'} a replay.`,
    'Leave that out, or ask them to run it on the command line.',
  );
}

function nextMove({ caller }: Call, index: number, { action }: Step, { code, hint, verify }: Failure): string {
  if (action === MANUAL) return `${hint} When it is done, go on with from=${index + 1}.`;
  if (code === 'needs_confirmation' && caller.face === 'mcp')
    return `If the user wants it, call the tool for that step by itself. Then go on with from=${index + 1}.`;
  if (code === 'needs_confirmation') return `If the user wants that, go on with from=${index} confirm=true.`;
  return (verify as Verify | undefined)?.actionTaken
    ? `${hint} Its input was sent: resume with from=${index} to repeat it, or from=${index + 1} to go on.`
    : `${hint} Resume with from=${index}.`;
}

export async function replay(call: Call, options: ReplayOptions): Promise<Replayed> {
  const { from, stopOnFailure, confirm, var: given = {} } = options;
  const isOverMcp = call.caller.face === 'mcp';
  if (isOverMcp) requireNoPathOrConfirm(options);
  const { path, record } = chosenRecord(options);
  if (isOverMcp) requireNoPathOrConfirm(options, record.steps);
  const total = record.steps.length;
  // Going on after the last step, which the person did, leaves nothing to do.
  if (from > total + 1)
    throw new TsaaganError('bad_usage', `There is no step ${from}: the record has ${total}.`, 'Steps count from 1.');
  const variables = bindVariables(record.variables, given, record.steps.slice(from - 1));
  // What had to be given may be plain words that were masked by mistake. A password field teaches its own value.
  const files = JSON.stringify(record.steps.map(({ args }) => args.path));
  const isSecret = (name: string): boolean => record.variables[name] === null && !files.includes(`{{${name}}}`);
  for (const [name, value] of variables)
    if (isSecret(name) && !(readsAsProse(value) && /\p{L}/u.test(value))) redactor.learn(value);

  const opened: OpenedTabs = [];
  const steps = record.steps.slice(from - 1).map((stored, offset) => {
    const step = fillIn(stored, variables);
    const next = record.steps[from + offset];
    try {
      return { index: from + offset, stored, step, run: prepareStep(call, step, { stored, next, confirm, opened }) };
    } catch (error) {
      throw wrongInFile(path, `step ${from + offset}`, asTsaaganError(error).message);
    }
  });

  const results: Replayed['results'] = [];
  let failure: TsaaganError | undefined;
  for (const { index, stored, step, run } of steps) {
    call.caller.onProgress?.(`${index}/${total} ${step.action}`);
    call.deadline.check(`step ${index}`);
    const startedAt = performance.now();
    const result = await run();
    results.push({
      index,
      action: step.action,
      args: stored.args,
      durationMs: Math.round(performance.now() - startedAt),
      result,
    });
    if (result.ok) continue;
    const message = `Step ${index} (${step.action}): ${result.error}`;
    failure ??= new TsaaganError(result.code, message, nextMove(call, index, step, result), { failedStep: index });
    if (stopOnFailure || ALWAYS_STOPPING.includes(result.code)) break;
  }
  const replayed = { path, steps: results.filter(({ result }) => result.ok).length, total, results };
  if (failure) throw failure.with(replayed);
  return replayed;
}
