const MOST_LINES = 500;

/** What one call did and waited for, with the time of each. A line that repeats is counted, not kept again. */
export class CallLog {
  private readonly startedAt = performance.now();
  private readonly entries: { text: string; atMs: number; lastMs: number; times: number }[] = [];

  add(text: string): void {
    const atMs = Math.round(performance.now() - this.startedAt);
    const last = this.entries.at(-1);
    if (last?.text === text) Object.assign(last, { lastMs: atMs, times: last.times + 1 });
    else this.entries.push({ text, atMs, lastMs: atMs, times: 1 });
    if (this.entries.length > MOST_LINES) this.entries.shift();
  }

  get lines(): string[] {
    return this.entries.map(({ text, atMs, lastMs, times }) =>
      times > 1 ? `${atMs}-${lastMs} ms: ${text} (${times} times)` : `${atMs} ms: ${text}`,
    );
  }
}

/** What is kept of a call for a bug report: neither its arguments nor its result. */
export interface FinishedCall {
  verb: string;
  /** `ok`, or the error's code. */
  outcome: string;
  mode?: string;
  ms: number;
  log: CallLog;
}
