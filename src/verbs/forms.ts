import { z } from 'zod';
import { asTsaaganError, TsaaganError } from '../base/errors.js';
import type { Act } from '../engine/actions/act.js';
import { setChecked } from '../engine/actions/choices/switch.js';
import { choose, fill } from '../engine/actions/choosing.js';
import { selectPhrase } from '../engine/actions/controls/phrase.js';
import { perform, proofSchema } from '../engine/actions/perform.js';
import { click } from '../engine/actions/pointing.js';
import { pressEnter, submitAfter } from '../engine/actions/pressing.js';
import { findByHovering } from '../engine/actions/revealing.js';
import { combined, type StepResult } from '../engine/actions/step.js';
import { requireFiles, upload } from '../engine/actions/uploading.js';
import { describeQuery } from '../engine/targets/lines.js';
import { resolveTarget, type Target, type TargetSpec, targetOf } from '../engine/targets/targets.js';
import { sessionVerb } from './define.js';
import { enteredText } from './keyboard.js';
import { actionArgs, checkedBy, fieldTargetArgs, optionalTarget, requiredTarget, targetArgs } from './targeting.js';

const fieldSchema = z.object({
  ...fieldTargetArgs,
  value: enteredText.optional().describe('Text, an option, or true or false for a box.'),
  text: enteredText.optional().describe('The same as `value`.'),
});

function readField({ value, text, ...target }: z.infer<typeof fieldSchema>): { spec: TargetSpec; value: string } {
  const given = value ?? text;
  if (given === undefined)
    throw new TsaaganError('bad_usage', 'One of the `fields` has no `value`.', 'Give each a target and a value.');
  return { spec: requiredTarget(target), value: given };
}

const fieldReport = z.object({
  target: z.string(),
  ok: z.boolean(),
  value: z.string().optional(),
  error: z.string().optional(),
});

/** By the form's own button where it has one, as Enter in a text area or a list would not do. */
async function submitForm(act: Act, filled: Target[], entered: StepResult): Promise<StepResult> {
  const last = filled.at(-1) as Target;
  const button = await act.ask(last, 'submitterOf', last.found.node);
  const line = filled.findLast(({ found }) => found.field === 'line');
  if (!button && line) return submitAfter(act, entered, line, () => pressEnter(act, line));
  if (!button)
    throw new TsaaganError(
      'not_found',
      'The fields were filled, but they are in no form with a submit button.',
      'Click the button that sends them.',
    );
  return submitAfter(act, entered, last, () => click(act, targetOf(last.frame, button)));
}

const selectArgs = z.object({
  ...targetArgs,
  label: z.string().max(2000).optional().describe("The option's label. With `value` or `values`, the field's label."),
  value: z.string().max(2000).optional().describe('The option\'s value or label. For a cascade, "Asia > Japan".'),
  values: z.array(z.string()).min(1).max(1000).optional().describe('The exact set, for a list that takes several.'),
  phrase: z.string().trim().min(1).max(2000).optional().describe('Instead: words to select in a field or editor.'),
  occurrence: z.number().int().min(1).optional().describe('With `phrase`: which of several, from 1.'),
  ...actionArgs,
});

function readChoice({ value, values, label, ...target }: z.infer<typeof selectArgs>): {
  spec: TargetSpec;
  wanted: string[];
  by: 'label' | 'either';
} {
  const wanted = values ?? (value === undefined ? undefined : [value]);
  const { within, column, nth, ...naming } = target;
  const isNamedByLabel = column === undefined && !optionalTarget(naming);
  if (wanted) return { spec: requiredTarget(isNamedByLabel ? { ...target, label } : target), wanted, by: 'either' };
  if (label !== undefined) return { spec: requiredTarget(target), wanted: [label], by: 'label' };
  throw new TsaaganError('bad_usage', 'No option is given.', 'Give value=, label= or values=.');
}

export const formVerbs = [
  sessionVerb({
    name: 'fill_form',
    summary: 'Fill several fields of any kind, read them all back, and optionally submit.',
    kind: 'act',
    args: z.object({
      fields: z
        .array(fieldSchema.superRefine(checkedBy(readField)))
        .min(1)
        .max(500)
        .describe('Each has a target and a `value`.'),
      submit: z.boolean().optional().describe('Submit the form once every field is right.'),
      ...actionArgs,
    }),
    positional: ['fields'],
    result: proofSchema.extend({ fields: z.array(fieldReport) }),
    async run(call, args) {
      const fields: z.infer<typeof fieldReport>[] = [];
      const proof = await perform(call, args, async (act) => {
        const steps: (StepResult & { target: Target })[] = [];
        for (const { spec, value } of args.fields.map(readField)) {
          const name = 'ref' in spec ? `e${spec.ref}` : describeQuery(spec.query);
          act.allowMore(1000);
          try {
            const target = await resolveTarget(act, spec, 'field');
            const step = await act.beforeLastStep(() => fill(act, target, value));
            steps.push({ ...step, target });
            fields.push({ target: name, ok: true, value: step.value });
          } catch (error) {
            fields.push({ target: name, ok: false, error: asTsaaganError(error).message });
            throw error;
          }
        }
        const filled = steps.map(({ target }) => target);
        return args.submit ? submitForm(act, filled, combined(steps)) : combined(steps);
      }).catch((error: unknown) => {
        throw asTsaaganError(error).with({ fields });
      });
      return { ...proof, fields };
    },
  }),
  sessionVerb({
    name: 'select',
    summary: 'Choose an option of a list or a combobox, by its value or label. Or select a phrase in an editor.',
    kind: 'act',
    args: selectArgs.superRefine(checkedBy((args) => (args.phrase ? requiredTarget(args) : readChoice(args)))),
    positional: ['target', 'value'],
    result: proofSchema.extend({
      selection: z.string().optional().describe('With `phrase`: the text that is now selected.'),
    }),
    run(call, args) {
      const { phrase, occurrence } = args;
      if (phrase)
        return perform(call, args, async (act) =>
          selectPhrase(act, await resolveTarget(act, requiredTarget(args), 'text'), { phrase, occurrence }),
        );
      const { spec, wanted, by } = readChoice(args);
      return perform(call, args, async (act) =>
        choose(act, await resolveTarget(act, spec, 'choice'), { wanted, by, exact: args.values !== undefined }),
      );
    },
  }),
  sessionVerb({
    name: 'check',
    summary: 'Tick or clear a checkbox or a switch, or choose a radio button.',
    kind: 'act',
    args: z
      .object({
        ...targetArgs,
        checked: z
          .union([z.boolean(), z.enum(['mixed'])])
          .default(true)
          .describe('The state to leave it in.'),
        ...actionArgs,
      })
      .superRefine(checkedBy(requiredTarget)),
    positional: ['target'],
    result: proofSchema,
    run: (call, args) =>
      perform(call, args, async (act) =>
        setChecked(act, await findByHovering(act, requiredTarget(args), 'toggle'), args.checked),
      ),
  }),
  sessionVerb({
    name: 'upload_file',
    summary: 'Give files to a file input, to the button that opens one, or to a drop zone.',
    kind: 'act',
    args: z
      .object({
        ...targetArgs,
        path: z.array(z.string().min(1)).min(1).max(1000).describe('The files: a list, or paths with commas between.'),
        ...actionArgs,
      })
      .superRefine(checkedBy(optionalTarget)),
    positional: ['target', 'path'],
    paths: ['path'],
    result: proofSchema,
    async run(call, args) {
      await requireFiles(args.path);
      const spec = optionalTarget(args) ?? { query: { selector: 'input[type=file]' } };
      return perform(call, args, async (act) => upload(act, await resolveTarget(act, spec, 'file'), args.path));
    },
  }),
] as const;
