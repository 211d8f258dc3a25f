import type { Target } from '../targets/targets.js';

/** A field to read again once the page has settled, as a script may take its value back. */
export interface FinalCheck {
  target: Target;
  holds(value: string): boolean;
  /** The value as the result may show it. */
  show?(value: string): string;
}

/** A navigation that has begun. It has arrived once a new document answers, or `arrivedInPlace` holds. */
export interface Navigation {
  mustHappen: boolean;
  untilLoad?: boolean;
  to?: string;
  /** A leave-page dialog has just been accepted. */
  leaving?: boolean;
  arrivedInPlace(url: string, historyKey: string): boolean;
}

/** What the steps of a verb did, for settling and for the proof. */
export interface StepResult {
  target?: Target;
  /** What the field holds afterwards, masked if it is secret. */
  value?: string;
  /** An effect that the step saw for itself, such as a new scroll position. `none` says that none is to come. */
  effect?: 'changed' | 'none';
  checks?: FinalCheck[];
  /** It has pressed Enter itself, as a cell of a grid needs. */
  submitted?: boolean;
  warnings?: string[];
  /** `blank` is the blank page, which has nothing that could settle. */
  navigation?: Navigation | 'blank';
  /** Further fields of the result. */
  details?: Record<string, unknown>;
}

/** Several steps as one. It has no target or value of its own. */
export function combined(steps: StepResult[]): StepResult {
  const effects = steps.map(({ effect }) => effect);
  return {
    effect: effects.includes('changed') ? 'changed' : effects.every((each) => each === 'none') ? 'none' : undefined,
    checks: steps.flatMap(({ checks = [] }) => checks),
    warnings: steps.flatMap(({ warnings = [] }) => warnings),
  };
}
