import type { Observation } from '../../page/protocol/core.js';
import type { TabEvent } from '../ports.js';

type RequestEvent = Extract<TabEvent, { kind: 'request' }>;

export interface Exchange extends Omit<RequestEvent, 'kind' | 'id'> {
  startedAt: number;
  endedAt?: number;
  status?: number;
  error?: string;
  aborted?: boolean;
  retryAfter?: string;
}

const MOST_KEPT = 500;

function kindOf({ method, url }: Pick<Exchange, 'method' | 'url'>): string {
  return `${method} ${url.replace(/\d+/g, '0')}`;
}

/** Whether a request at `at` carries on a series that the page was making by itself. */
function continuesSeries(earlier: number[], at: number): boolean {
  const [first = 0, last = 0] = [earlier[0], earlier.at(-1)];
  return earlier.length >= 2 && at - last < ((last - first) / (earlier.length - 1)) * 3 + 1000;
}

/** A tab's requests, and which of them an action started rather than the page's own polling. */
export class Traffic {
  private readonly exchanges = new Map<string, Exchange>();
  private readonly unprompted = new Map<string, number[]>();
  /** Set from the moment of input until the action's result. */
  private prompted?: Exchange[];
  lastEventAt = 0;

  note(event: Extract<TabEvent, { kind: 'request' | 'requestDone' }>): void {
    const now = performance.now();
    this.lastEventAt = now;
    const { kind: _, id, ...fields } = event;
    const known = this.exchanges.get(id);
    if (known) Object.assign(known, fields, { endedAt: event.kind === 'requestDone' ? now : undefined });
    if (known || event.kind === 'requestDone') return;

    const exchange: Exchange = { method: event.method, url: event.url, resource: event.resource, startedAt: now };
    if (event.resource === 'document') this.unprompted.clear();
    this.exchanges.set(id, exchange);
    const earlier = this.unprompted.get(kindOf(exchange)) ?? [];
    if (this.prompted && !continuesSeries(earlier, now)) this.prompted.push(exchange);
    else if (event.resource === 'fetch') this.unprompted.set(kindOf(exchange), [...earlier.slice(-4), now]);
    for (const bounded of [this.exchanges, this.unprompted]) {
      if (bounded.size > MOST_KEPT) bounded.delete(bounded.keys().next().value as string);
    }
  }

  /** Requests under way that began in the last `ms`. Older ones are streams and long polls. */
  inFlight(ms: number): Exchange[] {
    return [...this.exchanges.values()].filter(
      ({ startedAt, endedAt }) => endedAt === undefined && performance.now() - startedAt < ms,
    );
  }

  /** The returned list fills with the action's own requests, until `endAction`. */
  beginAction(): Exchange[] {
    this.prompted = [];
    return this.prompted;
  }

  endAction(): void {
    this.prompted = undefined;
  }
}

/** The action's own requests, on a channel where only the page can tell of them, and only once they have ended. */
export function exchangesSeenByPage(requests: Observation['requests'], inputAt: number): Exchange[] {
  const all = requests.map(
    ({ url, status, afterMs }): Exchange => ({
      method: '',
      url,
      resource: 'fetch',
      status,
      startedAt: inputAt + afterMs,
      endedAt: inputAt + afterMs,
    }),
  );
  const earlier = (exchange: Exchange): number[] =>
    all
      .filter((other) => other.startedAt < inputAt && kindOf(other) === kindOf(exchange))
      .map(({ startedAt }) => startedAt);
  return all.filter((exchange) => exchange.startedAt >= inputAt && !continuesSeries(earlier(exchange), inputAt));
}
