import type { Observation } from '../protocol/core.js';

// An isolated world cannot see requests in flight, but it is told of those that have ended.

const MOST_KEPT = 60;
const MOST_LATE = 8;

let finished: PerformanceResourceTiming[] = [];
let lastEndedAt = 0;
/** Requests of the last action that failed only after its result. */
let lateFailures: PerformanceResourceTiming[] = [];
let lastAction = { from: 0, to: 0 };

const isOfLastAction = ({ startTime }: PerformanceEntry): boolean =>
  startTime >= lastAction.from && startTime <= lastAction.to;

function keep(entries: PerformanceEntryList): void {
  for (const { startTime, duration } of entries) lastEndedAt = Math.max(lastEndedAt, startTime + duration);
  const scripted = (entries as PerformanceResourceTiming[]).filter(({ initiatorType }) =>
    /^(fetch|xmlhttprequest)$/.test(initiatorType),
  );
  const failed = scripted.filter((entry) => isOfLastAction(entry) && entry.responseStatus >= 400);
  lateFailures = [...lateFailures, ...failed].slice(-MOST_LATE);
  finished = [...finished, ...scripted].filter((entry) => !isOfLastAction(entry)).slice(-MOST_KEPT);
}

const observer = new PerformanceObserver((list) => keep(list.getEntries()));
observer.observe({ type: 'resource', buffered: true });

export function finishedRequests(inputAt: number): Observation['requests'] {
  keep(observer.takeRecords());
  return finished.map(({ name, responseStatus, startTime }) => ({
    url: name.slice(0, 300),
    status: responseStatus,
    afterMs: startTime - inputAt,
  }));
}

export function lastRequestAgoMs(): number {
  keep(observer.takeRecords());
  return performance.now() - lastEndedAt;
}

export function forgetRequestsSince(inputAt: number): void {
  lastAction = { from: inputAt, to: performance.now() };
  keep([]);
}

export function takeLateFailures(): string[] {
  keep(observer.takeRecords());
  return lateFailures.splice(0).map(({ name, responseStatus }) => `${responseStatus} ${name.slice(0, 300)}`);
}
