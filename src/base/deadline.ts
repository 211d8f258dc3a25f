import type { CallLog } from './call-log.js';
import { TsaaganError } from './errors.js';

const LONGEST_POLL_MS = 40;

/** How long a piece of work may take, and the signal that ends it early. Every wait goes through one. */
export class Deadline {
  private readonly endsAt: number;

  constructor(
    readonly totalMs: number,
    readonly signal?: AbortSignal,
    readonly log?: CallLog,
  ) {
    this.endsAt = performance.now() + totalMs;
  }

  get remainingMs(): number {
    return Math.max(0, this.endsAt - performance.now());
  }

  get expired(): boolean {
    return this.remainingMs === 0;
  }

  /** Adds a line to the call's log. The deadline carries it, as that reaches every layer which waits. */
  note(line: string): void {
    this.log?.add(line);
  }

  /** A deadline that ends after `ms`, or with this one if that is sooner. */
  within(ms: number): Deadline {
    return new Deadline(Math.min(ms, this.remainingMs), this.signal, this.log);
  }

  /** A deadline that ends `ms` later than this one, for time that is not the work's own, such as pacing. */
  extendedBy(ms: number): Deadline {
    return new Deadline(this.remainingMs + ms, this.signal, this.log);
  }

  /** Runs `work` on a deadline that is cancelled once it has settled, which ends whatever it left running. */
  async scoped<T>(work: (deadline: Deadline) => Promise<T>): Promise<T> {
    const ending = new AbortController();
    const cancel = (): void => ending.abort(this.signal?.reason);
    if (this.signal?.aborted) cancel();
    this.signal?.addEventListener('abort', cancel);
    try {
      return await work(new Deadline(this.remainingMs, ending.signal, this.log));
    } finally {
      this.signal?.removeEventListener('abort', cancel);
      cancel();
    }
  }

  /** Throws if the work was cancelled or is out of time. `waitingFor` completes "Timed out waiting for ...". */
  check(waitingFor: string): void {
    this.throwIfCancelled();
    if (this.expired) throw this.timeout(waitingFor);
  }

  throwIfCancelled(): void {
    if (this.signal?.aborted) throw this.cancellation();
  }

  /** Settles as `work` does, unless the time runs out or the work is cancelled first. */
  race<T>(work: Promise<T>, waitingFor: string): Promise<T> {
    return new Promise((resolve, reject) => {
      const finish = (settle: () => void): void => {
        clearTimeout(timer);
        this.signal?.removeEventListener('abort', cancel);
        settle();
      };
      const cancel = (): void => finish(() => reject(this.cancellation()));
      const timer = setTimeout(() => finish(() => reject(this.timeout(waitingFor))), Math.ceil(this.remainingMs));
      work.then(
        (value) => finish(() => resolve(value)),
        (error: unknown) => finish(() => reject(error)),
      );
      if (this.signal?.aborted) cancel();
      else this.signal?.addEventListener('abort', cancel);
    });
  }

  /** Asks `probe`, at growing intervals, until it gives a truthy value. Gives `undefined` when time runs out. */
  async poll<T>(
    probe: () => Promise<T | undefined | null | false> | T | undefined | null | false,
  ): Promise<T | undefined> {
    const startedAt = performance.now();
    for (;;) {
      const value = await probe();
      if (value) return value;
      if (this.expired) return undefined;
      const waitedMs = performance.now() - startedAt;
      await this.pause(Math.min(1 + waitedMs / 8, LONGEST_POLL_MS, this.remainingMs));
    }
  }

  /** As `poll`, but running out of time is a `timeout` failure. */
  async until<T>(
    waitingFor: string,
    probe: () => Promise<T | undefined | null | false> | T | undefined | null | false,
  ): Promise<T> {
    const value = await this.poll(probe);
    if (value === undefined) throw this.timeout(waitingFor);
    return value;
  }

  /** A fixed pause that cancellation cuts short. For pacing; wait for a condition wherever there is one. */
  async pause(ms: number): Promise<void> {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const elapsed = new Promise((resolve) => {
      timer = setTimeout(resolve, ms);
    });
    await new Deadline(ms + 60_000, this.signal).race(elapsed, 'a pause').finally(() => clearTimeout(timer));
  }

  private timeout(waitingFor: string): TsaaganError {
    this.note(`gave up waiting for ${waitingFor}`);
    return new TsaaganError(
      'timeout',
      `Timed out waiting for ${waitingFor}.`,
      'Look at the page with `snapshot`, or allow more time with timeout=MS.',
    );
  }

  private cancellation(): TsaaganError {
    const reason: unknown = this.signal?.reason;
    if (reason instanceof TsaaganError) return reason;
    return new TsaaganError('cancelled', 'The call was cancelled.', 'Look at the page before repeating it.');
  }
}
