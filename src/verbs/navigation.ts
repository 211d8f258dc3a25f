import { z } from 'zod';
import { ADDRESS_CHARACTERS } from '../base/limits.js';
import type { Act } from '../engine/actions/act.js';
import { answerPrompt } from '../engine/actions/answer-prompt.js';
import { goTo, readyTabForGoto, reload, traverse } from '../engine/actions/navigation.js';
import { perform, proofSchema } from '../engine/actions/perform.js';
import type { StepResult } from '../engine/actions/step.js';
import type { Call } from '../engine/call.js';
import { isPrompt } from '../engine/prompts.js';
import { answerDialog, isDialogOpen } from '../engine/session/dialogs.js';
import { loadedPrompt } from '../engine/session/prompts.js';
import { parseAddress } from '../engine/url.js';
import type { Expected } from '../engine/verify/expectations.js';
import { sessionVerb } from './define.js';
import { actionArgs, checkedBy } from './targeting.js';

export const NAVIGATION_MS = 30_000;

export const arrivalSchema = proofSchema.extend({ url: z.string(), title: z.string(), status: z.number().optional() });
export const address = z.string().max(ADDRESS_CHARACTERS).superRefine(checkedBy(parseAddress));

export async function navigate(
  call: Call,
  expected: Expected,
  step: (act: Act) => Promise<StepResult>,
): Promise<z.infer<typeof arrivalSchema>> {
  let status: number | undefined;
  const proof = await perform(call, expected, step, (outcome) => {
    status = outcome.state?.status || undefined;
  });
  return { url: proof.verify.urlAfter, title: proof.verify.title, status, ...proof };
}

const historyVerb = {
  kind: 'act',
  args: z.object(actionArgs),
  result: arrivalSchema,
  timeoutMs: NAVIGATION_MS,
} as const;

export const navigationVerbs = [
  sessionVerb({
    name: 'goto',
    summary: "Open an address. In a person's browser, the first `goto` opens a tab of its own.",
    kind: 'act',
    leavesPage: true,
    args: z.object({
      url: address.describe('The address. The scheme may be left out.'),
      waitUntil: z
        .enum(['domcontentloaded', 'load'])
        .default('domcontentloaded')
        .describe('How far the page must have loaded.'),
      ...actionArgs,
    }),
    positional: ['url'],
    result: arrivalSchema,
    timeoutMs: NAVIGATION_MS,
    async run(call, args) {
      await readyTabForGoto(call);
      return navigate(call, args, (act) => goTo(act, parseAddress(args.url), args.waitUntil === 'load'));
    },
  }),
  sessionVerb({
    ...historyVerb,
    name: 'back',
    summary: 'Go back in the history.',
    run: (call, args) => navigate(call, args, (act) => traverse(act, 'back')),
  }),
  sessionVerb({
    ...historyVerb,
    name: 'forward',
    summary: 'Go forward in the history.',
    run: (call, args) => navigate(call, args, (act) => traverse(act, 'forward')),
  }),
  sessionVerb({
    ...historyVerb,
    name: 'reload',
    summary: 'Load the page again.',
    run: (call, args) => navigate(call, args, reload),
  }),
  sessionVerb({
    name: 'handle_dialog',
    summary:
      "Answer a page's dialog, or the browser's permission, print or file prompt. With none open, answer the next dialog.",
    kind: 'act',
    args: z.object({
      accept: z.boolean().describe('True for OK, false for Cancel.'),
      text: z
        .string()
        .max(10_000)
        .regex(/^\P{Cc}*$/u, 'must be one line')
        .optional()
        .describe('What to enter in a prompt.'),
      ...actionArgs,
    }),
    positional: ['accept'],
    result: proofSchema,
    run(call, { accept, text, ...expected }) {
      call.session.nextAnswer = undefined;
      return perform(call, expected, async (act): Promise<StepResult> => {
        const isBlocked = await isDialogOpen(act);
        const prompt =
          isBlocked && act.tab.dialog && !isPrompt(act.tab.dialog)
            ? undefined
            : await loadedPrompt(act.tab, act.deadline);
        if (!isBlocked && !prompt) {
          call.session.nextAnswer = { accept, text };
          const warning = `No dialog is open. The next one will be ${accept ? 'accepted' : 'dismissed'}.`;
          return { effect: 'none', warnings: [warning] };
        }
        // The action that raised the dialog is still watching the page.
        await act.resume(act.tab.interruptedAction);
        if (prompt) return answerPrompt(act, prompt, { accept, text });
        const leaving = act.tab.dialog?.type === 'beforeunload' && accept;
        await answerDialog(act, { accept, text });
        return leaving ? { navigation: { mustHappen: false, arrivedInPlace: () => false, leaving } } : {};
      });
    },
  }),
] as const;
