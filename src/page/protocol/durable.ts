import type { NodeId, Query, Want } from './core.js';

/** A target as it is stored: by what it is to a reader, so that it outlasts new markup. */
export type Durable = Pick<Query, 'role' | 'name' | 'within' | 'column' | 'nth' | 'selector'>;

export interface DurableOptions {
  want?: Want;
  /** What the caller searched for. */
  asked?: Query;
  /** The action points at a place in it, so no element around it or in it can stand for it. */
  hasOffset?: boolean;
  /** Values that were entered earlier. A row that repeats one is known by it. */
  entered?: string[];
}

export interface DurableApi {
  /** Null if no query finds that element alone. */
  durableOf(options: DurableOptions & { node: NodeId }): Durable | null;
}
