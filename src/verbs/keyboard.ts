import { z } from 'zod';
import { TsaaganError } from '../base/errors.js';
import { ENTERED_CHARACTERS } from '../base/limits.js';
import type { Act } from '../engine/actions/act.js';
import { committed } from '../engine/actions/controls/commit.js';
import { type Proof, perform, proofSchema } from '../engine/actions/perform.js';
import { pressEnter, pressKeys, submitAfter } from '../engine/actions/pressing.js';
import type { StepResult } from '../engine/actions/step.js';
import { enterText } from '../engine/actions/typing.js';
import type { Call } from '../engine/call.js';
import { parseChords } from '../engine/keys.js';
import { focusedTarget, resolveTarget, type Target } from '../engine/targets/targets.js';
import { enterSecret, secretFor } from '../safety/login/credentials.js';
import { sessionVerb } from './define.js';
import { actionArgs, checkedBy, fieldTargetArgs, optionalTarget, phrase, targetArgs } from './targeting.js';

export const enteredText = z
  .string()
  .max(ENTERED_CHARACTERS)
  .refine(
    (text) => !/[^\P{Cc}\n\r\t]|\p{Cs}/u.test(text),
    'has control characters, which cannot be typed. For keys, use `press`',
  );

const entryArgs = z
  .object({
    ...fieldTargetArgs,
    text: enteredText.optional().describe('The text to enter.'),
    secret: phrase('Instead of `text`: the name of a stored password or TOTP seed, for its own origin only.'),
    account: phrase('With `secret`, where the service has several accounts.'),
    submit: z.boolean().optional().describe('Press Enter once the field holds it.'),
    clear: z.boolean().optional().describe('Replace what the field holds. `paste` adds to it by default.'),
    slowly: z.boolean().optional().describe('Key by key, at a pace that a person can follow.'),
    ...actionArgs,
  })
  .refine(({ text, secret }) => (text === undefined) !== (secret === undefined), 'give `text`, or else `secret`')
  .superRefine(checkedBy(({ text: _, ...target }) => optionalTarget(target)));

async function focusedField(act: Act): Promise<Target> {
  const { target } = await focusedTarget(act);
  const drawn = target?.found.field ? undefined : await act.session.vision.focused(act);
  const field = drawn ?? target;
  if (field) return field;
  throw new TsaaganError('not_editable', 'No field has the focus.', 'Name one with ref=, label= or selector=.');
}

function enter(
  call: Call,
  { text = '', secret, account, ...args }: z.infer<typeof entryArgs>,
  manner: { paste?: boolean; slowly?: boolean },
): Promise<Proof> {
  return perform(call, args, async (act) => {
    const spec = optionalTarget(args);
    const target = spec ? await resolveTarget(act, spec, 'text') : await focusedField(act);
    const slowly = args.slowly ?? manner.slowly;
    const existing = (args.clear ?? !manner.paste) ? 'replace' : spec ? 'append' : 'keep';
    const enterIt = (): Promise<StepResult> =>
      secret
        ? enterSecret(act, target, secretFor({ service: secret, account }, target), slowly)
        : enterText(act, target, { text, existing, paste: manner.paste, slowly });
    if (!args.submit) return existing === 'replace' ? committed(act, target, text, await enterIt()) : enterIt();
    const entered = await act.beforeLastStep(enterIt);
    return entered.submitted ? entered : submitAfter(act, entered, target, () => pressEnter(act, target));
  });
}

const pressArgs = z
  .object({
    keys: z
      .string()
      .min(1)
      .max(2000)
      .describe('A key or a chord, such as Enter or Control+A, or several with spaces between.'),
    ...targetArgs,
    ...actionArgs,
  })
  .superRefine(checkedBy((args) => [parseChords(args.keys), optionalTarget(args)]));

function press(call: Call, args: z.infer<typeof pressArgs>): Promise<Proof> {
  const spec = optionalTarget(args);
  return perform(call, args, async (act) =>
    pressKeys(act, parseChords(args.keys), spec && (await resolveTarget(act, spec))),
  );
}

const entryVerb = { kind: 'act', entersText: true, args: entryArgs, result: proofSchema } as const;
const pressVerb = { kind: 'act', args: pressArgs, result: proofSchema } as const;

export const keyboardVerbs = [
  sessionVerb({
    ...entryVerb,
    name: 'type',
    summary: 'Replace the text of a field or editor, or set a cell, slider or code, and read it back.',
    positional: ['target', 'text'],
    run: (call, args) => enter(call, args, {}),
  }),
  sessionVerb({
    ...entryVerb,
    name: 'type_human',
    summary: 'As `type`, key by key, at a pace that a person can follow.',
    positional: ['target', 'text'],
    run: (call, args) => enter(call, args, { slowly: true }),
  }),
  sessionVerb({
    ...entryVerb,
    name: 'paste',
    summary: 'Paste text into a field, or at the caret, and read it back. The clipboard is put back.',
    positional: ['text'],
    run: (call, args) => enter(call, args, { paste: true }),
  }),
  sessionVerb({
    ...pressVerb,
    name: 'press',
    summary: 'Press keys, on a target or wherever the focus is.',
    positional: ['keys'],
    run: press,
  }),
  sessionVerb({ ...pressVerb, name: 'key_human', summary: 'The same as `press`.', positional: ['keys'], run: press }),
] as const;
