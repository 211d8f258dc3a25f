// The SDK's public types. They ship as they are, and index.ts is checked against them.
import type { Failure, VerbMethods, Verbs } from '../../../protocol/tsaagan.js';

export type * from '../../../protocol/tsaagan.js';

/** Every argument of `start` is an option too. */
export type TsaaganOptions = Omit<Verbs['start']['args'], 'timeout'> & {
  /** Start a browser with the first verb that needs one. Default: true. */
  autoStart?: boolean;
  /** The deadline of each call that names none. Default: each verb's own. */
  timeoutMs?: number;
  /** The token for `port`. */
  token?: string;
};

export interface CallOptions {
  /** Aborting stops the verb in the daemon, and gives a `cancelled` result. */
  signal?: AbortSignal;
  onProgress?(text: string): void;
}

interface Outcome<Data> {
  /** The proof of an action; `null` for a verb that only reads. */
  verify: (Data extends { verify: infer Verify } ? Verify : Record<string, unknown>) | null;
  /** The target was found from site memory. */
  cached: boolean;
  latencyMs: number;
}

/** A failed action is a result, not an exception. */
export type Result<Data = Record<string, unknown>> = Outcome<Data> &
  (
    | { ok: true; data: Omit<Data, 'verify'>; error?: undefined; code?: undefined; hint?: undefined }
    | (Pick<Failure, 'ok' | 'error' | 'code' | 'hint'> & { data: Record<string, unknown> })
  );

type Arguments<Verb extends keyof Verbs> = Verbs[Verb]['args'] & CallOptions;
type Answer<Verb extends keyof Verbs> = Promise<Result<Verbs[Verb]['result']>>;
type OptionalIfEmpty<Args> = Record<never, never> extends Args ? [args?: Args] : [args: Args];

/** `verb({ ... })`, or with its main argument first: `goto(url, { ... })`. */
type Method<Verb extends keyof Verbs, Main> = ((...args: OptionalIfEmpty<Arguments<Verb>>) => Answer<Verb>) &
  (Main extends keyof Arguments<Verb>
    ? (main: Arguments<Verb>[Main], ...args: OptionalIfEmpty<Omit<Arguments<Verb>, Main>>) => Answer<Verb>
    : unknown);

export type Methods = { [Name in keyof VerbMethods]: Method<VerbMethods[Name]['verb'], VerbMethods[Name]['main']> };

export interface Core extends AsyncDisposable {
  /** Any verb by name. */
  raw(action: string, args?: Record<string, unknown> & CallOptions): Promise<Result>;
  /** Whether this client's session has a browser. Starts nothing. */
  alive(): Promise<boolean>;
  /** Starts a browser if need be, and throws if that fails. */
  ready(): Promise<true>;
  /** Ends the session if this client started it. `await using` calls it. */
  close(): Promise<void>;
}

export type Tsaagan = Core & Methods;
export declare const Tsaagan: new (options?: TsaaganOptions) => Tsaagan;
export declare function createTsaagan(options?: TsaaganOptions): Tsaagan;
