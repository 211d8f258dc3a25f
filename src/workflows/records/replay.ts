import { z } from 'zod';
import { asTsaaganError, TsaaganError, toFailure } from '../../base/errors.js';
import { wrongInFile } from '../../base/user-file.js';
import type { Call, Result } from '../../engine/call.js';
import type { Verify } from '../../engine/verify/verify.js';
import { readsAsProse } from '../../safety/secrets/ordinary-text.js';
import { redactor } from '../../safety/secrets/redactor.js';
import { MANUAL, readRecord, type Step } from './record-file.js';
import { shortfallOf } from './step-effects.js';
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
  path: string;
  from: number;
  var?: Record<string, string>;
  stopOnFailure: boolean;
  confirm?: boolean;
}

/** Verbs that would make a record run itself, or change what is recorded. */
const NOT_REPLAYED = /^(replay|record_)/i;

/** Only the caller can confirm, never the file. A verb that is never held takes no `confirm`. */
function prepare(
  call: Call,
  { action, args: { confirm: _, ...args } }: Step,
  confirm: boolean | undefined,
): () => Promise<Result> {
  if (NOT_REPLAYED.test(action)) throw new Error(`\`${action}\` cannot be a step`);
  if (action === MANUAL)
    return async () =>
      toFailure(
        new TsaaganError('needs_human', `${args.task ?? 'It could not be recorded.'}`, 'This step is for the person.'),
      );
  const plain = call.prepareStep({ action, args });
  try {
    return confirm ? call.prepareStep({ action, args: { ...args, confirm } }) : plain;
  } catch {
    return plain;
  }
}

async function checked(call: Call, step: Step, result: Result): Promise<Result> {
  if (!result.ok || !result.verify) return result;
  const shortfall = await shortfallOf(call, step.expect ?? {}, result.verify as Verify);
  if (shortfall === undefined) return result;
  const hint = "Look at the page. If it is right, correct the step's `expect` in the record.";
  return {
    ...result,
    ...toFailure(
      new TsaaganError('expectation_failed', `It did not do what it did when recorded: ${shortfall}.`, hint),
    ),
  };
}

export async function replay(
  call: Call,
  { path, from, stopOnFailure, confirm, var: given = {} }: ReplayOptions,
): Promise<Replayed> {
  const record = readRecord(path);
  const total = record.steps.length;
  if (from > Math.max(total, 1))
    throw new TsaaganError('bad_usage', `There is no step ${from}: the record has ${total}.`, 'Steps count from 1.');
  const variables = bindVariables(record.variables, given, record.steps.slice(from - 1));
  // What had to be given may be plain words that were masked by mistake. A password field teaches its own value.
  for (const [name, value] of variables)
    if (record.variables[name] === null && !(readsAsProse(value) && /\p{L}/u.test(value))) redactor.learn(value);

  const steps = record.steps.slice(from - 1).map((stored, offset) => {
    const step = fillIn(stored, variables);
    try {
      return { index: from + offset, stored, step, run: prepare(call, step, confirm) };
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
    const result = await checked(call, step, await run());
    results.push({
      index,
      action: step.action,
      args: stored.args,
      durationMs: Math.round(performance.now() - startedAt),
      result,
    });
    if (result.ok) continue;
    const sent = (result.verify as Verify | undefined)?.actionTaken && result.code !== 'needs_confirmation';
    const next =
      step.action === MANUAL
        ? `When it is done, go on with from=${index + 1}.`
        : sent
          ? `Its input was sent: resume with from=${index} to repeat it, or from=${index + 1} to go on.`
          : `Resume with from=${index}.`;
    failure ??= new TsaaganError(
      result.code,
      `Step ${index} (${step.action}): ${result.error}`,
      `${result.hint} ${next}`,
      { failedStep: index },
    );
    if (stopOnFailure || ['needs_human', 'needs_confirmation', 'cancelled', 'browser_gone'].includes(result.code))
      break;
  }
  const replayed = { path, steps: results.filter(({ result }) => result.ok).length, total, results };
  if (failure) throw failure.with(replayed);
  return replayed;
}
