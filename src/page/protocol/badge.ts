import type { CssPoint, CssRect } from '../../base/geometry.js';

/** What the badge tells the person. */
export interface BadgeView {
  /** Names the state, so that a press counts only for the one that it was meant for. */
  id: string;
  tone: 'acting' | 'stopped' | 'notice';
  title: string;
  detail?: string;
  button?: string;
  /** The button lets Tsaagan go on, so it counts only if the browser vouches that it was in plain view. */
  releases?: boolean;
  /** It goes by itself after this long, so that a dead daemon leaves none behind. */
  forMs: number;
  /** A verb that acts is running. */
  acting?: boolean;
  /** A picture is being taken. */
  hidden?: boolean;
}

/** What the person did. */
export type BadgeEvent = { kind: 'escape'; agoMs: number } | { kind: 'press'; id: string };

export interface BadgeReport {
  /** Those that could not be pushed. */
  events?: BadgeEvent[];
  box?: CssRect;
}

export interface BadgeApi {
  /** For when no other call carries the view. Moves the badge away from `clearOf`. */
  badge(options: { clearOf?: CssPoint }): void;
}
