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
}

/** One run of a verb that needs no browser. */
export interface DaemonCall {
  hub: Hub;
  caller: Caller;
  verb: string;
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
