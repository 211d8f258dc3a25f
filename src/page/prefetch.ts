import { controlContextOf } from './auth/control-context.js';
import { valuesOf } from './controls/editing.js';
import { discardFiles } from './controls/upload.js';
import { isResting } from './dom/timers.js';
import { isConcluded, observe, report } from './effects/effects.js';
import { aimEarly } from './input/aim.js';
import type { Found, Match, Observation, PageRequest, Prefetched, PrefetchRequest } from './protocol/core.js';
import { readingOnce } from './structure/memo.js';
import { elementOf } from './targets/handles.js';

// A round trip costs more than most answers do. So a call may bring along the answers to those that usually follow.

/** The element that a call found, if it was one that finds a target. */
export function foundIn(answer: unknown): Found | undefined {
  const { matches, found } = (answer ?? {}) as { matches?: Match[]; found?: Found };
  const first = matches?.[0] ?? found ?? (answer as Found | null);
  return first?.node === undefined ? undefined : first;
}

export function runPrefetch({ method }: PageRequest, wanted: PrefetchRequest, answer: unknown): Prefetched | undefined {
  if ('aim' in wanted) {
    const found = foundIn(answer);
    if (!found) return undefined;
    return readingOnce(() => ({
      control: { node: found.node, context: controlContextOf(elementOf(found.node)) },
      aim: aimEarly(found, wanted.aim),
    }));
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
