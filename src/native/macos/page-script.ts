/** What a script gives back. Chrome reports an exception as no result at all, so every outcome is put into text. */
export type Outcome =
  | { kind: 'answer' | 'threw' | 'restricted'; text: string }
  /** The runtime is not in this document yet. */
  | { kind: 'missing' }
  /** It ran after its time, and did nothing. */
  | { kind: 'late'; installed: boolean };

interface PageGlobals {
  location: { protocol: string };
  __tsaagan?: { call(request: string): string };
}

/** Runs in the page, from its own source text, so it may use nothing else from this module. */
function callRuntime(request: string, expiresAt: number): string {
  const outcome = (): Outcome => {
    const { location } = globalThis as unknown as PageGlobals;
    // An element with this id is a global too, but no own one.
    const __tsaagan: PageGlobals['__tsaagan'] = Object.getOwnPropertyDescriptor(globalThis, '__tsaagan')?.value;
    if (Date.now() > expiresAt) return { kind: 'late', installed: __tsaagan !== undefined };
    // Chrome itself would run it in its settings and password pages too.
    const isWebPage = /^(https?|file|about|data|blob|chrome-error):$/.test(location.protocol);
    if (!isWebPage) return { kind: 'restricted', text: location.protocol };
    return __tsaagan ? { kind: 'answer', text: __tsaagan.call(request) } : { kind: 'missing' };
  };
  try {
    return JSON.stringify(outcome());
  } catch (error) {
    return JSON.stringify({ kind: 'threw', text: String(error) });
  }
}

/**
 * The script for one call. An event that timed out cannot be called off, and runs whenever the page wakes, so the
 * script carries the time after which it must do nothing. It declares no names, as the world outlives the call.
 */
export function pageScript(request: string, expiresAt: number): string {
  return `(${callRuntime})(${JSON.stringify(request)}, ${expiresAt})`;
}

/** Has long expired, so it shows only that the page answers. */
export const idleScript = pageScript('', 0);
