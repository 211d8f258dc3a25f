// Signs that the page has more to show, though no request or spinner says so.
import { activeElement } from '../dom/tree.js';
import { viewChanged } from './changes.js';

/** Most fields wait up to 300 ms for the next key before they look for suggestions. */
const SUGGESTION_MS = 500;
const OPENING_MS = 600;
/** A virtual list draws its rows within a few frames of the last scroll event. */
const SCROLL_QUIET_MS = 100;
const SCROLL_MS = 1000;
const SUGGESTS =
  '[role=combobox], [aria-autocomplete=list], [aria-autocomplete=both], [type=search], [role=searchbox], [class*=autocomplete i]';

export interface Signs {
  /** When a field last took input. */
  typedAt?: number;
  /** When a control said that it is now open. */
  expandedAt?: number;
  /** When the input scrolled something, other than on the way to a target. */
  scrolledAt?: number;
  /** When the page last added or removed content. */
  drawnAt?: number;
}

export function expectsMore({ typedAt, expandedAt, scrolledAt, drawnAt = 0 }: Signs): boolean {
  const isWithin = (at: number | undefined, ms: number): at is number =>
    at !== undefined && performance.now() - at < ms;
  if (isWithin(scrolledAt, SCROLL_MS) && isWithin(Math.max(scrolledAt, drawnAt), SCROLL_QUIET_MS)) return true;
  if (isWithin(typedAt, SUGGESTION_MS) && drawnAt < typedAt && activeElement()?.matches(SUGGESTS)) return true;
  return isWithin(expandedAt, OPENING_MS) && !viewChanged();
}
