// Apart from the rest of the badge, since the lowest layers of the runtime must know what to overlook.

let host: HTMLElement | undefined;
let actingUntil = 0;

/** How many presses the badge has kept from all other listeners. */
export const swallowed = { presses: 0 };

export function createHost(): HTMLElement {
  host = document.createElement('div');
  return host;
}

export const isBadge = (node: unknown): boolean => host !== undefined && node === host;

export function noteActing(forMs: number): void {
  actingUntil = performance.now() + forMs;
}

/** Whether a verb that acts is running, so that trusted input may be Tsaagan's own. */
export const isTsaaganActing = (): boolean => performance.now() < actingUntil;
