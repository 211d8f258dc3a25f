import type { Mode } from './ports.js';

/** Which browser to drive, and how. Sessions that start with equal options share one driver. */
export interface StartOptions {
  mode: Mode | 'auto';
  /** A browser's name, or the path of its executable. */
  browser?: string;
  /** Open a browser of our own, in the modes that otherwise attach to the user's. */
  launch?: boolean;
  /** In extension mode, open that browser on a copy of the person's profile. */
  clone?: boolean;
  headless?: boolean;
  ephemeral?: boolean;
  userdata?: string;
  profile?: string;
  cdp?: string;
  proxy?: string;
  timezone?: string;
}
