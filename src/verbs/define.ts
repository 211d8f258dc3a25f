import type { z } from 'zod';
import type { Call, DaemonCall, VerbTraits } from '../engine/call.js';

interface Definition<Name extends string, Args extends z.ZodObject, Result extends z.ZodObject, Context>
  extends VerbTraits {
  name: Name;
  /** One sentence, for help, tool lists and the reference. */
  summary: string;
  /** Described, each of them. `timeout` and `session` are common to all verbs and not listed here. */
  args: Args;
  /** The arguments that bare words fill, in order, as in `goto example.com`. */
  positional?: (keyof z.input<Args> & string)[];
  /** The arguments that are paths. Clients resolve them against their own working folder. */
  paths?: (keyof z.input<Args> & string)[];
  /** An argument that the command line refuses, and reads from a hidden prompt or stdin when `when` matches. */
  prompt?: { arg: string; when: Record<string, string> };
  /** The fields of a success, beside `ok`. */
  result: Result;
  /** The default deadline, when it is not 10 s. */
  timeoutMs?: number;
  run(call: Context, args: z.output<Args>): Promise<z.input<Result>>;
}

export type SessionVerb<
  Name extends string = string,
  Args extends z.ZodObject = z.ZodObject,
  Result extends z.ZodObject = z.ZodObject,
> = Definition<Name, Args, Result, Call> & { scope: 'session' };

export type DaemonVerb<
  Name extends string = string,
  Args extends z.ZodObject = z.ZodObject,
  Result extends z.ZodObject = z.ZodObject,
> = Definition<Name, Args, Result, DaemonCall> & { scope: 'daemon' };

export type Verb =
  (Omit<SessionVerb, 'positional' | 'paths'> & Lists) | (Omit<DaemonVerb, 'positional' | 'paths'> & Lists);

interface Lists {
  positional?: string[];
  paths?: string[];
}

/** A verb that needs a started browser. It waits its turn in the session's queue. */
export function sessionVerb<const Name extends string, Args extends z.ZodObject, Result extends z.ZodObject>(
  definition: Definition<Name, Args, Result, Call>,
): SessionVerb<Name, Args, Result> {
  return { ...definition, scope: 'session' };
}

/** A verb that needs no browser, or must not wait behind a running one. */
export function daemonVerb<const Name extends string, Args extends z.ZodObject, Result extends z.ZodObject>(
  definition: Definition<Name, Args, Result, DaemonCall>,
): DaemonVerb<Name, Args, Result> {
  return { ...definition, scope: 'daemon' };
}
