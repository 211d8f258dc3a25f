import { z } from 'zod';
import { Deadline } from '../base/deadline.js';
import { asTsaaganError, TsaaganError, tolerate } from '../base/errors.js';
import { BATCH_RESULT_CHARACTERS, BATCH_STEPS, overLimit } from '../base/limits.js';
import type { Result } from '../engine/call.js';
import { sessionVerb } from './define.js';

const step = z.object({
  action: z.string().max(100).describe('The verb.'),
  args: z.record(z.string(), z.unknown()).optional().describe('Its arguments.'),
});

const YIELDING_MS = 2000;

export const batchVerb = sessionVerb({
  name: 'batch',
  summary: 'Run many verbs in one call, stopping at the first failure.',
  kind: 'act',
  pageless: true,
  aboutSteps: true,
  standsAlone: true,
  args: z.object({
    steps: z
      .array(step)
      .min(1)
      .max(BATCH_STEPS)
      .describe('The verbs, in order. The command line reads them from standard input.'),
  }),
  result: z.object({
    completed: z.number(),
    total: z.number(),
    results: z.array(z.looseObject({ action: z.string().optional(), ok: z.boolean() })),
  }),
  timeoutMs: 3_600_000,
  async run(call, { steps }) {
    const total = steps.length;
    const results: Result[] = [];
    const failedAt = (
      index: number,
      { code, message, hint }: Pick<TsaaganError, 'code' | 'message' | 'hint'>,
      completed: number,
    ): TsaaganError =>
      new TsaaganError(code, `Step ${index + 1} (${steps[index]?.action}): ${message}`, hint, {
        completed,
        total,
        results,
      });
    // All are checked first, so that a slip in the last one does not leave the work half done.
    const runs = steps.map((each, index) => {
      try {
        return call.prepareStep(each);
      } catch (error) {
        throw failedAt(index, asTsaaganError(error), 0);
      }
    });
    let characters = 0;
    try {
      for (const [index, run] of runs.entries()) {
        if (call.deadline.expired)
          throw failedAt(
            index,
            { code: 'timeout', message: 'The batch ran out of time before it.', hint: 'Allow more with timeout=MS.' },
            index,
          );
        if (characters > BATCH_RESULT_CHARACTERS)
          throw failedAt(
            index,
            overLimit('It was not run, as the output so far', BATCH_RESULT_CHARACTERS, 'characters'),
            index,
          );
        call.caller.onProgress?.(`${index + 1}/${total} ${steps[index]?.action}`);
        const result = await run();
        results.push({ action: steps[index]?.action, ...result });
        characters += JSON.stringify(result).length;
        if (!result.ok) throw failedAt(index, { ...result, message: result.error }, index);
      }
    } finally {
      await call.session.driver.input
        .yieldFocus(new Deadline(YIELDING_MS))
        .catch(tolerate('timeout', 'browser_gone', 'focus_lost'));
    }
    return { completed: total, total, results };
  },
});
