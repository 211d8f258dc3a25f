import { z } from 'zod';
import { Deadline } from '../../base/deadline.js';
import { asTsaaganError, hasCode, tolerate } from '../../base/errors.js';
import type { Call } from '../call.js';
import { clearDialog, locateUnderDialog, recheckArrival, takeAgreedAnswer } from '../session/dialogs.js';
import { blamePrompt, noticePrompt } from '../session/prompts.js';
import type { Tab } from '../session/tab.js';
import type { Target } from '../targets/targets.js';
import { Expectations, type Expected } from '../verify/expectations.js';
import { runFinalChecks } from '../verify/final-checks.js';
import { Outcome } from '../verify/outcome.js';
import { settle } from '../verify/settle.js';
import { requireSuccess } from '../verify/success.js';
import { buildVerify, type Verify, verifySchema, warningsOf } from '../verify/verify.js';
import { Act } from './act.js';
import type { StepResult } from './step.js';

export const viaSchema = z.object({
  perception: z.enum(['applescript', 'extension', 'cdp', 'accessibility', 'ocr']),
  input: z.enum(['os', 'cdp', 'script']),
});

/** The least sure of the sources that were used. */
export function perceptionOf(tab: Tab, sources: (Target['source'] | undefined)[]): Proof['via']['perception'] {
  const used = (['ocr', 'accessibility'] as const).find((source) => sources.includes(source));
  return used ?? (tab.scriptless ? 'ocr' : tab.channel.perception);
}

export const proofSchema = z.object({
  verify: verifySchema,
  via: viaSchema,
  target: z.object({ ref: z.string().optional(), role: z.string(), name: z.string() }).optional(),
  warning: z.string().optional(),
  selfHealed: z.boolean().optional(),
  healedFrom: z.string().optional(),
  healedTo: z.string().optional(),
  consequential: z.boolean().optional().describe('The action may buy, pay, send or delete.'),
  caution: z.string().optional(),
  wall: z.object({ kind: z.string(), signal: z.string() }).optional().describe('What the page now needs a human for.'),
  abuse: z.string().optional().describe('The same as `wall.signal`.'),
  pace: z.string().optional(),
  waitedMs: z.number().optional().describe("How long the action waited for the site's pace."),
});

export type Proof = z.infer<typeof proofSchema>;

/** For gathering the proof, which is owed even when the action has used up its time. */
const REPORTING_MS = 3000;
const REPORTING_AFTER_FAULT_MS = 400;

async function prove(
  act: Act,
  outcome: Outcome | undefined,
  expectations: Expectations,
  reportingMs: number,
): Promise<Proof> {
  const { tab, session, input } = act;
  const target = outcome ? outcome.step.target : input.target;
  const sources = [input.target, ...act.call.targets].map((each) => each?.source);
  const deadline = new Deadline(reportingMs);
  await locateUnderDialog(act, deadline);
  const verify = await buildVerify(act, outcome, expectations.report(), deadline);
  const warnings = outcome
    ? [...warningsOf(act, outcome, verify), ...(expectations.unmet().length > 0 ? [] : expectations.vacuous())]
    : [];
  tab.title = verify.title;
  if (tab.closed && input.sent) session.forget(tab.id);
  return {
    verify,
    via: {
      perception: perceptionOf(tab, expectations.usedOcr ? [...sources, 'ocr'] : sources),
      input: input.via,
    },
    target: target && { ref: target.ref || undefined, role: target.found.role, name: target.found.name },
    warning: warnings.join(' ') || undefined,
    ...(target?.healedFrom && { selfHealed: true, healedFrom: target.healedFrom, healedTo: target.ref }),
    ...outcome?.step.details,
    ...act.notes,
  };
}

/**
 * The one path of every action: policy, the verb's own steps, settling, and proof. The steps resolve their
 * target and send input; nothing here or in them is tried again once input has gone out.
 */
export async function perform(
  call: Call,
  expected: Expected,
  steps: (act: Act) => Promise<StepResult>,
  onSettled?: (outcome: Outcome) => void,
): Promise<Proof> {
  const act = new Act(call, await call.session.tab(call.deadline));
  const expectations = new Expectations(act, expected);
  const { guards } = call.hub.hooks;
  let outcome: Outcome | undefined;
  try {
    const agreed = takeAgreedAnswer(act);
    const cleared = agreed && (await clearDialog(act, agreed));
    for (const guard of guards) await guard.admit?.(act);
    if (expectations.stated)
      await expectations
        .noteBefore(act.deadline)
        .catch(tolerate('restricted_page', 'document_gone', 'dialog_open', 'tab_crashed'));
    const step = await steps(act);
    outcome = new Outcome(act, await act.input.start(), step);
    if (step.navigation !== 'blank') await settle(act, outcome, expectations);
    act.deadline = act.deadline.extendedBy(REPORTING_MS);
    if (!expectations.proven) await runFinalChecks(act, step.checks);
    await recheckArrival(act);
    outcome.prompt = await noticePrompt(act, outcome);
    for (const guard of guards) await guard.review?.(act, outcome);
    onSettled?.(outcome);
    requireSuccess(act, outcome, expectations);
    const proof = await prove(act, outcome, expectations, REPORTING_MS);
    if (cleared) proof.verify.dialog ??= { ...cleared, ts: Date.now() };
    return proof;
  } catch (error) {
    const stuck = hasCode(error, 'timeout', 'cancelled', 'browser_gone');
    const proof = await prove(
      act,
      stuck ? undefined : outcome,
      expectations,
      stuck ? REPORTING_AFTER_FAULT_MS : REPORTING_MS,
      // What stopped the action may stop its proof too. Whether input went out is known all the same.
    ).catch(() => ({ verify: { actionTaken: act.input.sent, effect: act.input.sent ? 'unknown' : 'none' } }));
    const failure = asTsaaganError(await blamePrompt(act, error));
    throw failure.with({ ...proof, verify: { ...proof.verify, ...(failure.details.verify as Partial<Verify>) } });
  } finally {
    act.tab.traffic.endAction();
    if (act.input.sent) act.tab.interruptedAction = act.tab.dialog || act.tab.unresponsive ? act : undefined;
  }
}
