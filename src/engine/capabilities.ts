import type { Deadline } from '../base/deadline.js';

/** Abilities beyond the three ports, for one tab. */
export interface Capabilities {
  pdf(deadline: Deadline): Promise<Buffer>;
}
