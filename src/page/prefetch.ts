import { valuesOf } from './controls/editing.js';
import { discardFiles } from './controls/upload.js';
import { isResting } from './dom/timers.js';
import { isConcluded, observe, report } from './effects/effects.js';
import { aimEarly } from './input/aim.js';
import type { Found, Match, Observation, PageRequest, Prefetched, PrefetchRequest } from './protocol/core.js';

// A round trip costs more than most answers do. So a call may bring along the answers to those that usually follow.

export function runPrefetch({ method }: PageRequest, wanted: PrefetchRequest, answer: unknown): Prefetched | undefined {
  if ('aim' in wanted) {
    const found = (answer as { matches?: Match[] }).matches?.[0] ?? (answer as Found);
    return found.node === undefined ? undefined : { aim: aimEarly(found, wanted.aim) };
  }
  if (!isResting()) return undefined;
  const observation = method === 'observe' ? (answer as Observation) : observe();
  const concluded = wanted.report && isConcluded(observation);
  if (concluded) discardFiles();
  return {
    observation: method === 'observe' ? undefined : observation,
    values: { nodes: wanted.fields, held: valuesOf(wanted.fields) },
    report: concluded ? report() : undefined,
  };
}
