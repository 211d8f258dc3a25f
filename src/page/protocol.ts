import type { CssPoint } from '../base/geometry.js';

export interface Viewport {
  /** `innerWidth` and `innerHeight`. */
  width: number;
  height: number;
  screenX: number;
  screenY: number;
  outerWidth: number;
  outerHeight: number;
  pixelRatio: number;
  scrollX: number;
  scrollY: number;
}

/** A trusted pointer move: where it was in the viewport, and the event's own screen position. */
export interface PointerSample extends CssPoint {
  screenX: number;
  screenY: number;
  /** Grows with each move. */
  count: number;
}
