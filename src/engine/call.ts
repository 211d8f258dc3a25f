import type { CallerRules } from '../base/caller-rules.js';
import type { Deadline } from '../base/deadline.js';
import type { Failure } from '../base/errors.js';
import type { Hub } from './session/hub.js';
import type { Session } from './session/session.js';
import type { Target } from './targets/targets.js';

export type Face = 'cli' | 'http' | 'sdk' | 'mcp' | 'agent';

export interface Request {
  action: string;
  args?: Record<string, unknown>;
}

export type Result = ({ ok: true } & Record<string, unknown>) | Failure;

/** Who is calling, as the daemon knows it. Nothing here comes from the arguments. */
export interface Caller {
  face: Face;
  signal?: AbortSignal;
  onProgress?(text: string): void;
  /** The face has just put a confirmation to the human, who agreed. */
  humanAsked?: boolean;
  /** Every result carries its whole call log. */
  debug?: boolean;
  rules?: CallerRules;
  /** The caller's working folder. */
  cwd?: string;
}

/** What a verb declares of itself, so that policy and records need not know it by name. */
export interface VerbTraits {
  /** `read` changes nothing; `act` changes a page and returns the verify block; `manage` changes Tsaagan's own state. */
  kind: 'read' | 'act' | 'manage';
  /** It neither reads a page nor acts on one, and may be the way off a page that is not allowed. */
  pageless?: boolean;
  /** It leaves the present page unread for another, so it may begin on one that is not allowed. */
  leavesPage?: boolean;
  /** Its `text` is what it enters, not the name of its target. */
  entersText?: boolean;
  /** It finds its own fields, and judges for itself whether the site took them. */
  signsIn?: boolean;
  /** The arguments that are secrets, which a record never holds. */
  secretArgs?: string[];
  /** A record keeps it as a step, though it has no verify block. */
  recorded?: boolean;
  /** It runs, records or reports other verbs, and so is no step of a record or a report. */
  aboutSteps?: boolean;
  /** It cannot be a step of a batch or a record. */
  standsAlone?: boolean;
  /** It only tells of Tsaagan itself, so the audit log leaves it out. */
  unaudited?: boolean;
}

/** What the features above the engine keep for one call. Each declares its own fields. */
// biome-ignore lint/suspicious/noEmptyInterface: other modules add to it.
export interface CallState {}

/** One run of a verb that needs no browser. */
export interface DaemonCall {
  hub: Hub;
  caller: Caller;
  verb: string;
  traits: VerbTraits;
  state: CallState;
  /** Validated, with defaults filled in. */
  args: Record<string, unknown>;
  /** As the caller named it, if they did. */
  sessionName: string | undefined;
  deadline: Deadline;
  /** Whether `timeout=` was given. */
  hasExplicitTimeout: boolean;
  /** Runs another request as the same caller. It waits its turn, so a session verb uses `prepareStep` instead. */
  dispatch(request: Request): Promise<Result>;
}

/** One run of a verb in a session, whose turn it holds. */
export interface Call extends DaemonCall {
  session: Session;
  /** Those that its arguments named, as they were found, in order. */
  targets: Target[];
  /** Validates another request, and gives the function that runs it within this turn. */
  prepareStep(request: Request): () => Promise<Result>;
}
