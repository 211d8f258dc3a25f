/** How long a new daemon waits for the call that it was started for. */
const FIRST_CALL_MS = 15_000;

/**
 * Ends the daemon as soon as it has no session and no call. So it always has the environment of the `start` that
 * needed it, never that of some earlier command.
 */
export class Lifetime {
  /** An open TCP port keeps the daemon up, since its callers cannot start one. */
  keptForPort = false;
  private calls = 0;
  private ending: Promise<void> | undefined;
  private readonly firstCall = setTimeout(() => this.endIfUnused(), FIRST_CALL_MS);

  constructor(
    private readonly hasSessions: () => boolean,
    private readonly shutDown: () => Promise<void>,
  ) {}

  get closing(): boolean {
    return this.ending !== undefined;
  }

  /** Runs a call. If it was the last use, the daemon is shut before it resolves, so the caller's next call cannot race. */
  async during<T>(call: () => Promise<T>): Promise<T> {
    clearTimeout(this.firstCall);
    this.calls += 1;
    try {
      return await call();
    } finally {
      this.calls -= 1;
      await this.endIfUnused();
    }
  }

  async endIfUnused(): Promise<void> {
    if (this.calls === 0 && !this.keptForPort && !this.hasSessions()) await this.end();
  }

  end(): Promise<void> {
    clearTimeout(this.firstCall);
    this.ending ??= this.shutDown();
    return this.ending;
  }
}
