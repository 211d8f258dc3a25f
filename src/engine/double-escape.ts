/** The longest gap between the two presses. */
export const DOUBLE_ESCAPE_MS = 1000;
/** How long after it was sent an Escape of ours may still turn up. */
const OWN_LAG_MS = 1000;
const MOST_KEPT = 200;

interface OwnEscape {
  from: number;
  until: number;
}

/** Shared by all sessions, as the keyboard is. */
let ownEscapes: OwnEscape[] = [];

/** Each Escape that Tsaagan presses goes through here, since neither a page nor the system can tell whose it is. */
export async function asOwnEscape(press: () => Promise<void>): Promise<void> {
  const own = { from: performance.now(), until: Number.POSITIVE_INFINITY };
  ownEscapes = [...ownEscapes.slice(1 - MOST_KEPT), own];
  try {
    await press();
  } finally {
    own.until = performance.now() + OWN_LAG_MS;
  }
}

/** Finds the person's two presses among the Escapes that one observer sees. */
export class DoubleEscape {
  private readonly accountedFor = new WeakSet<OwnEscape>();
  /** When the person pressed it once. */
  firstAt = Number.NEGATIVE_INFINITY;

  /** Whether this press is the second. It was made at `at`, or up to `doubtMs` earlier. */
  completes(at: number, doubtMs = 0): boolean {
    const own = ownEscapes.find(
      (each) => at >= each.from && at - doubtMs <= each.until && !this.accountedFor.has(each),
    );
    if (own) {
      this.accountedFor.add(own);
      return false;
    }
    const second = at - this.firstAt <= DOUBLE_ESCAPE_MS;
    this.firstAt = second ? Number.NEGATIVE_INFINITY : at;
    return second;
  }
}
