import { z } from 'zod';
import { overLimit, RECORD_STEPS } from '../../base/limits.js';
import { checkShape, readUserJson, wrongInFile } from '../../base/user-file.js';
import { withoutMasks } from './masks.js';

const effectSchema = z.strictObject({
  effect: z.enum(['changed', 'none', 'error', 'unknown']).optional(),
  /** The address that the step led to. Numbers and ids in it may differ, and so may a part that is `*`. */
  url: z.string().optional(),
  /** Texts that came up. One of them must do so again, with any numbers. */
  shows: z.array(z.string()).optional(),
  downloads: z.number().optional(),
  newTabs: z.number().optional(),
  dialog: z.string().optional(),
});

/** `null` is one that must be given, as a password is never stored. */
const variablesSchema = z.record(z.string(), z.union([z.string(), z.number().transform(String), z.null()]));
const argsSchema = z.record(z.string(), z.unknown()).default({});
const stepSchema = z.strictObject({ action: z.string(), args: argsSchema, expect: effectSchema.optional() });

export const DEFAULT_NAME = 'tsaagan-run';

const recordSchema = z.looseObject({
  version: z.literal([2, 3]),
  name: z.string().default(DEFAULT_NAME),
  startedAt: z.string().optional(),
  stoppedAt: z.string().optional(),
  mode: z.string().optional(),
  /** `mcp` if a model made it by that route. */
  by: z.string().optional(),
  startUrl: z.string().optional(),
  finalUrl: z.string().optional(),
  variables: variablesSchema.default({}),
  // While it is being recorded, a step brings the variables that are new with it.
  steps: z.array(stepSchema.extend({ variables: variablesSchema.optional() })),
});

export type StepEffect = z.infer<typeof effectSchema>;
export type Step = z.infer<typeof stepSchema>;
export type ActionRecord = z.infer<typeof recordSchema>;
export type Variables = ActionRecord['variables'];

export const RECORD_VERSION = 3;
export const MANUAL = 'manual';

/** A step that could not be recorded. A replay stops at it, and the person does the `task`. */
export function manualStep(task: string): Step {
  return { action: MANUAL, args: { task } };
}

/** Each manual step, with its number. */
export function manualStepsOf({ steps }: ActionRecord): string[] {
  return steps.flatMap(({ action, args }, index) => (action === MANUAL ? `${index + 1}. ${args.task}` : []));
}

const originalSchema = z.looseObject({
  steps: z.array(
    z.object({
      action: z.string(),
      args: argsSchema,
      result: z
        .object({
          verify: z.object({ urlChanged: z.boolean().optional(), urlAfter: z.string().optional() }).optional(),
        })
        .optional(),
    }),
  ),
});

/** Version 1 names a target by role and name, and keeps no effect but the address. */
function fromVersion1(path: string, content: unknown): ActionRecord {
  const { steps, ...rest } = checkShape(path, content, originalSchema);
  const exactly = ({ key: _, ...args }: Step['args']): Step['args'] => {
    if (Array.isArray(args.fields)) return { ...args, fields: args.fields.map(exactly) };
    if (args.role === undefined || args.name === undefined) return args;
    const { ref: _ref, som: _som, i: _i, ...named } = args;
    return { ...named, exact: true };
  };
  const converted = steps.map(({ action, args, result }) => ({
    action,
    args: exactly(args),
    expect: result?.verify?.urlChanged ? { url: result.verify.urlAfter } : undefined,
  }));
  return checkShape(path, { ...rest, version: 2, steps: converted }, recordSchema);
}

function hasRef({ ref, som, i, target, from, to, fields }: Step['args']): boolean {
  const bareRef = [target, from, to].some((word) => /^@?e\d+$/i.test(String(word)));
  return (
    (ref ?? som ?? i) !== undefined || bareRef || (Array.isArray(fields) && fields.some((field) => hasRef(field ?? {})))
  );
}

export function readRecord(path: string): ActionRecord {
  const content = readUserJson(
    path,
    z.looseObject({ version: z.literal([1, 2, 3], 'this Tsaagan reads versions 1 to 3') }),
    RECORD_VERSION,
  );
  if (Array.isArray(content.steps) && content.steps.length > RECORD_STEPS) throw overLimit(path, RECORD_STEPS, 'steps');
  const record = content.version === 1 ? fromVersion1(path, content) : checkShape(path, content, recordSchema);
  const index = record.steps.findIndex(({ args }) => hasRef(args));
  const variables = Object.assign({}, record.variables, ...record.steps.map((step) => step.variables));
  if (index < 0) return withoutMasks({ ...record, variables });
  throw wrongInFile(
    path,
    `step ${index + 1}`,
    'a ref means something else in each session. Name the target by role and name, or by selector',
  );
}
