import { afterAll, beforeAll, vi } from 'vitest';

/** Time jumps to the next timer whenever nothing else is left to run, so waits cost nothing and never vary. */
export function useFakeClock(): void {
  beforeAll(() => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance', 'Date'] });
    // No daemon acts in the first moment of its life, so the code may take time zero for long ago.
    vi.advanceTimersByTime(60_000);
    vi.setTimerTickMode('nextTimerAsync');
  });
  afterAll(() => void vi.useRealTimers());
}

export function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
