import { z } from 'zod';
import { TsaaganError } from '../base/errors.js';
import { PHRASE_CHARACTERS } from '../base/limits.js';
import { refNumber } from '../engine/session/refs.js';
import type { TargetSpec } from '../engine/targets/targets.js';
import { findLanguages } from '../vision/languages.js';
import { resolveExactly } from '../workflows/durable-target.js';
import { resolveByKey } from '../workflows/site-memory/keyed-target.js';

// The arguments that many verbs share.

export const phrase = (description: string): z.ZodOptional<z.ZodString> =>
  z.string().trim().min(1).max(PHRASE_CHARACTERS).optional().describe(description);

export const langArg = {
  lang: phrase('The language for OCR, such as deu, or eng+deu.').superRefine(
    (lang) => void (lang && findLanguages(lang)),
  ),
};

export const nthArg = (description: string): z.ZodOptional<z.ZodNumber> =>
  z.number().int().min(1, 'counts from 1').optional().describe(description);

export const queryArgs = {
  selector: phrase('A CSS selector. It reaches into shadow roots and frames.'),
  role: phrase('An ARIA role, such as button. Goes with `name`.'),
  name: phrase('The accessible name.'),
  label: phrase("A field's label or placeholder."),
  within: phrase('Text of the row or card that holds the target, or the title of its section or dialog.'),
  column: phrase("A column's header. With `within` it names a cell."),
  nth: nthArg('Which of several equal matches, from 1, in document order.'),
};

export const keyArg = z
  .string()
  .trim()
  .regex(/^(?!__proto__)[\p{L}\p{N}_ .:-]{1,100}$/u, 'must be up to 100 letters, digits, spaces, dots and dashes')
  .optional()
  .describe(
    'A name for the target on this site. Beside a target it is remembered on success, and alone it finds that target again.',
  );

/** Names a field. `text` is left for what is entered in it. */
export const fieldTargetArgs = {
  target: phrase('A ref such as e5, or else visible text.'),
  ref: phrase('A ref from a snapshot, such as e5.'),
  som: z.number().int().optional().describe('The number of a mark.'),
  i: z.number().int().optional().describe('The same as `som`.'),
  ...queryArgs,
  exact: z
    .boolean()
    .optional()
    .describe(
      'Take only the whole `name`, in a row with each cell of `within`. The role may have changed, and `selector` only breaks a tie.',
    ),
  key: keyArg,
  heal: z.boolean().optional().describe('With false, a ref never moves to a re-rendered element.'),
};

export const targetArgs = { ...fieldTargetArgs, text: phrase('Visible text of the target.') };

export const actionArgs = {
  ...langArg,
  expectText: phrase('Text that must show afterwards.'),
  expectGone: phrase('Text that must be gone afterwards.'),
  expectUrl: phrase('A part of the address afterwards, or a regular expression for it.'),
  confirm: z.boolean().optional().describe('Go ahead with an action that was held as consequential.'),
};

export type TargetArgs = Partial<z.infer<z.ZodObject<typeof targetArgs>>>;

const looksLikeRef = (text: string): boolean => /e\d/i.test(text) && refNumber(text) !== undefined;

/** The target that the arguments name, if they name one. */
export function optionalTarget({ key, exact, ...args }: TargetArgs): TargetSpec | undefined {
  if (key !== undefined) {
    const given = optionalTarget({ ...args, exact });
    return {
      query: given && 'query' in given ? given.query : {},
      resolve: (act, want) => resolveByKey(act, key, given, want),
    };
  }
  const { role, within, selector, column, nth } = args;
  const name = args.name ?? args.text ?? args.label ?? args.target;
  if (!exact || (name ?? selector ?? column) === undefined || looksLikeRef(args.target ?? '')) return plainTarget(args);
  const query = { role, name, within, selector, column, nth };
  return { query, resolve: (act, want) => resolveExactly(act, query, want) };
}

function plainTarget(args: TargetArgs): TargetSpec | undefined {
  const { target, selector, role, name, label, within, column, nth, heal = true } = args;
  if (column !== undefined && within === undefined)
    throw new TsaaganError(
      'bad_usage',
      '`column` names a cell only together with its row.',
      'Add within=TEXT of the row.',
    );
  const bareRef = target !== undefined && looksLikeRef(target);
  const text = bareRef ? args.text : (args.text ?? target);
  const ways = { target, ref: args.ref, som: args.som, i: args.i, selector, text: args.text, name, label };
  const given = Object.entries(ways).flatMap(([key, value]) => (value === undefined ? [] : `\`${key}\``));
  if (given.length > 1)
    throw new TsaaganError(
      'bad_usage',
      `${given.join(' and ')} each name a target.`,
      'Give one of them. To narrow a match, add `role` or `within`.',
    );

  const ref = bareRef ? target : (args.ref ?? (args.som ?? args.i)?.toString());
  if (nth !== undefined && given.length === 0 && (role ?? column) === undefined)
    throw new TsaaganError(
      'bad_usage',
      '`nth` picks among the matches of a target, and none is given.',
      'Add text=, role= or selector=.',
    );
  if (ref === undefined)
    return given.length > 0 || (role ?? column) !== undefined
      ? { query: { selector, text, role, name, label, within, column, nth } }
      : undefined;
  if ((nth ?? column) !== undefined)
    throw new TsaaganError(
      'bad_usage',
      'A ref names one element, so `nth` and `column` have nothing to choose from.',
      'Leave them out, or name the target by its text.',
    );
  const number = refNumber(ref);
  if (number === undefined)
    throw new TsaaganError(
      'bad_usage',
      `${JSON.stringify(ref)} is not a ref.`,
      'A ref looks like e5. For visible text, use text=.',
    );
  return { ref: number, heal };
}

export function requiredTarget(args: TargetArgs): TargetSpec {
  const spec = optionalTarget(args);
  if (spec) return spec;
  throw new TsaaganError(
    'bad_usage',
    'No target is given.',
    'Name one with ref=, text=, label=, selector=, or role= and name=.',
  );
}

/** For a schema's `superRefine`, so that a batch finds a bad target before its first step. */
export function checkedBy<Args>(read: (args: Args) => unknown): (args: Args) => void {
  return (args) => void read(args);
}
