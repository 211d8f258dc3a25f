import { z } from 'zod';

// What an autonomous run says of itself. The agent writes it, the daemon files it, and `trace check` audits it.

const proofSchema = z.looseObject({ actionTaken: z.boolean(), effect: z.string() });

const runStepSchema = z.object({
  action: z.string(),
  args: z.record(z.string(), z.unknown()),
  ok: z.boolean(),
  code: z.string().optional(),
  error: z.string().optional(),
  target: z.string().optional(),
  verify: proofSchema.optional(),
  selfHealed: z.boolean().optional(),
});

/** What the validator quoted, the passage of the page around it, and after how many steps that showed. */
const quotationSchema = z.object({
  quote: z.string(),
  passage: z.string(),
  url: z.string(),
  step: z.number().optional(),
  /** The evidence is that the page no longer showed it. */
  gone: z.boolean().optional(),
});

export const runReportSchema = z.object({
  ok: z.boolean(),
  needsHuman: z.boolean(),
  goal: z.string(),
  startUrl: z.string().optional(),
  plan: z.array(z.string()),
  /** The answer, or why there is none. */
  result: z.string(),
  stopped: z.enum(['done', 'gave_up', 'needs_human', 'loop', 'budget', 'error', 'cancelled']),
  /** Of a run that ended early: the input that took effect, and where it stopped. */
  changed: z.array(z.string()).optional(),
  url: z.string().optional(),
  steps: z.number(),
  selfHeals: z.number(),
  replayed: z.boolean(),
  ms: z.number(),
  usage: z.object({ calls: z.number(), promptTokens: z.number(), completionTokens: z.number() }),
  evidence: quotationSchema.optional(),
  /** The evidence for each part of a goal that has several. */
  parts: z.array(quotationSchema).optional(),
  trajectory: z.array(runStepSchema),
});

export type Quotation = z.infer<typeof quotationSchema>;
export type RunStep = z.infer<typeof runStepSchema>;
export type RunReport = z.infer<typeof runReportSchema>;

/** Only case and spacing are forgiven: a quotation must keep its signs and decimal points. */
export const foldForQuoting = (text: string): string => text.toLowerCase().replace(/\s+/g, ' ').trim();

/** Each claim of a run that its own proofs do not bear out. */
export function unprovenClaims(run: RunReport): string[] {
  const problems = run.trajectory.flatMap(({ action, args, ok, verify }, index) => {
    const unmet = ['expectTextFound', 'expectGoneConfirmed', 'expectUrlMatched'].filter(
      (field) => verify?.[field] === false,
    );
    return [
      ok && unmet.length > 0 && `is called a success, but ${unmet.join(' and ')} is false`,
      ok &&
        !verify &&
        /^(goto|click|type|select|check|press|fill_form)$/.test(action) &&
        'is called a success, but has no proof',
      args.confirm !== undefined && 'confirmed its own action',
    ].flatMap((problem) => (problem ? `Step ${index + 1} (${action}) ${problem}.` : []));
  });
  const { evidence, parts = [] } = run;
  const isBorneOut = ({ quote, passage }: Quotation): boolean =>
    foldForQuoting(quote) !== '' && foldForQuoting(passage).includes(foldForQuoting(quote));
  const last = run.trajectory.findLast(({ verify }) => verify?.actionTaken);
  return [
    ...problems,
    run.steps !== run.trajectory.length && `It claims ${run.steps} steps, but has ${run.trajectory.length}.`,
    run.ok && (run.needsHuman || run.stopped !== 'done') && `It claims success, but stopped as ${run.stopped}.`,
    run.ok && !evidence && 'It claims success with no evidence from the page.',
    run.ok &&
      evidence &&
      ![evidence, ...parts].every(isBorneOut) &&
      'Its evidence is not in the passage that the page showed.',
    run.ok && last?.verify?.effect === 'error' && 'It claims success, but its last action ran into an error.',
  ].filter((problem) => typeof problem === 'string');
}
