import { expect, onTestFinished, test, vi } from 'vitest';
import { closeWhenIdle } from '../../src/modes/idle-limit.js';

test('a hidden browser closes five minutes after its last use, and not before', () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const close = vi.fn(async () => undefined);
  const driver = closeWhenIdle({ channel: { tabs: () => [] }, gone: new Promise(() => undefined), close });
  vi.advanceTimersByTime(290_000);
  driver.channel.tabs();
  vi.advanceTimersByTime(290_000);
  expect(close).not.toHaveBeenCalled();
  vi.advanceTimersByTime(10_000);
  expect(close).toHaveBeenCalledOnce();
});
