import type { Want } from '../page/protocol/core.js';
import type { Act } from './actions/act.js';
import type { DaemonCall, Result } from './call.js';
import type { Chord } from './keys.js';
import type { DialogAnswer, DialogInfo } from './ports.js';
import type { SecretFinder } from './secrets.js';
import type { Target } from './targets/targets.js';
import type { Vision } from './targets/vision.js';
import type { Outcome } from './verify/outcome.js';

/** The input that is about to be sent. A key or a text with no target goes to whatever has the focus. */
export type Intent = (
  | { input: 'click' | 'drag' | 'choice' | 'hover'; target: Target }
  | { input: 'text'; target: Target; text: string }
  // The first of the chords is about to be pressed, and the others are to follow.
  | { input: 'keys'; target?: Target; chords: Chord[] }
  | { input: 'files'; target: Target; paths: string[] }
  | { input: 'scroll'; target?: Target }
  | { input: 'dialog'; target?: undefined; answer: DialogAnswer; prompt?: DialogInfo }
  | { input: 'navigation'; url?: string }
) & {
  /** It goes where only pixels may show its effect, though its target does not say so. */
  opaque?: boolean;
};

/** Whether it sets off no control of the page. */
export function isPassive({ input }: Intent): boolean {
  return input === 'hover' || input === 'scroll' || input === 'dialog';
}

/** A rule in the action path. It refuses by throwing, and adds to the result through `act.notes`. */
export interface Guard {
  /** Before the target is resolved. */
  admit?(act: Act): Promise<void>;
  /** When a target that the caller named has been found. */
  found?(act: Act, target: Target, want: Want): Promise<void>;
  /** Before each input. */
  approve?(act: Act, intent: Intent): Promise<void>;
  /** Whether a dialog may be accepted by an answer that was given before it opened. If not, it stays open. */
  letsAccept?(act: Act, dialog: DialogInfo): boolean;
  /** After the page has settled. */
  review?(act: Act, outcome: Outcome): Promise<void>;
}

export type ResultStage = (result: Result, call: DaemonCall, durationMs: number) => Result | Promise<Result>;

/**
 * Each result passes these on its way out, in this order, and so does each step of a batch. Those before `redact`
 * see it as it is. Those after it write to files, and see only what the caller will.
 */
export const RESULT_STAGES = [
  'learnSecrets',
  'rememberKeys',
  'record',
  'judgeReading',
  'redact',
  'audit',
  'extendTrail',
] as const;

/** What the features above the engine add to it. */
export interface Hooks {
  vision: Vision;
  secrets: SecretFinder;
  guards: Guard[];
  resultStages: Record<(typeof RESULT_STAGES)[number], ResultStage>;
}
