import { z } from 'zod';
import { TsaaganError } from '../base/errors.js';
import { overLimit } from '../base/limits.js';
import { didYouMean, sameWord } from '../base/suggest.js';
import type { Request } from '../engine/call.js';
import { coerceObject } from './coerce.js';
import type { Verb } from './define.js';

export const commonArgs = z.object({
  timeout: z.number().positive().max(86_400_000).optional().describe('The deadline, in milliseconds.'),
  session: z
    .string()
    .regex(/^[\w.@:-]{1,100}$/, 'must be up to 100 letters, digits, dots and dashes')
    .optional()
    .describe('The session to use. Each has its own tabs, refs and queue.'),
});

export interface Validated extends z.infer<typeof commonArgs> {
  verb: Verb;
  args: Record<string, unknown>;
}

function explain(issue: z.core.$ZodIssue, verb: Verb): TsaaganError {
  const name = `\`${issue.path.join('.').slice(0, 100)}\``;
  const help = `See \`tsaagan help ${verb.name}\`.`;
  if (issue.code === 'too_big' && issue.origin !== 'number')
    return overLimit(name, Number(issue.maximum), issue.origin === 'string' ? 'characters' : 'items');
  if (issue.input === undefined && issue.path.length > 0 && issue.code !== 'custom')
    return new TsaaganError('bad_usage', `\`${verb.name}\` needs ${name}.`, help);
  if (issue.code === 'invalid_value') {
    const values = issue.values.map(String);
    return new TsaaganError(
      'bad_usage',
      `${name} must be one of: ${values.join(', ')}.`,
      didYouMean(String(issue.input), values) + help,
    );
  }
  if (issue.code === 'too_small' && issue.origin !== 'number')
    return new TsaaganError('bad_usage', `${name} is empty.`, help);
  if (issue.code === 'invalid_type')
    return new TsaaganError(
      'bad_usage',
      `${name} must be ${issue.expected === 'boolean' ? 'true or false' : `of type ${issue.expected}`}.`,
      help,
    );
  return new TsaaganError(
    'bad_usage',
    issue.path.length > 0 ? `${name}: ${issue.message}.` : `${issue.message}.`,
    help,
  );
}

function parse<Schema extends z.ZodType>(schema: Schema, value: unknown, verb: Verb): z.output<Schema> {
  const parsed = schema.safeParse(value, { reportInput: true });
  if (parsed.success) return parsed.data;
  throw explain(parsed.error.issues[0] as z.core.$ZodIssue, verb);
}

export function validate({ action, args = {} }: Request, verbs: readonly Verb[]): Validated {
  const names = verbs.map(({ name }) => name);
  const name = sameWord(String(action), names);
  const verb = verbs.find((candidate) => candidate.name === name);
  if (!verb)
    throw new TsaaganError(
      'bad_usage',
      `There is no verb \`${String(action).slice(0, 100)}\`.`,
      `${didYouMean(String(action), names)}\`tsaagan help\` lists them.`,
    );
  if (typeof args !== 'object' || args === null || Array.isArray(args))
    throw new TsaaganError('bad_usage', '`args` must be an object.', 'Send {"action": VERB, "args": {KEY: VALUE}}.');
  const { timeout, session, ...own } = coerceObject(args, { ...verb.args.shape, ...commonArgs.shape }, verb.name);
  return { verb, args: parse(verb.args, own, verb), ...parse(commonArgs, { timeout, session }, verb) };
}
