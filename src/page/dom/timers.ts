// A page often does the rest of its work in a timer with no delay, which Chrome may hold back until the next frame.
// An isolated world cannot see the page's timers, but its own wait in the same queue.

/** A hidden tab runs its timers once a second. */
const LONGEST_WAIT_MS = 1200;

let timer: ReturnType<typeof setTimeout> | undefined;
let inputAt = 0;

/** Call before the page's own listeners get an input. The inner timer then comes after any that they set. */
export function awaitTimers(): void {
  inputAt = performance.now();
  clearTimeout(timer);
  timer = setTimeout(() => {
    timer = setTimeout(() => {
      timer = undefined;
    });
  });
}

/** Whether what the latest input put off until the next moment has run. */
export function isResting(): boolean {
  return timer === undefined || performance.now() - inputAt > LONGEST_WAIT_MS;
}
