import type { ErrorCode, Verbs } from '../../protocol/tsaagan.js';

// From the verb table, so that test support cannot name a verb, an argument or an error code that does not exist.

export type { ErrorCode };
export type Verb = keyof Verbs;
export type VerbCall = { [Name in Verb]: { verb: Name; args: Verbs[Name]['args'] } }[Verb];
export type ArgsByVerb = { [Name in Verb]?: { args: Verbs[Name]['args']; [more: string]: unknown } };

declare global {
  /** In a test page: reports a value to the test. */
  function saw(value: unknown): void;
}
