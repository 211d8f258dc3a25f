// Tells the person's moves of the pointer from ours. There is one pointer, however many browsers there are.
import { Deadline } from '../base/deadline.js';
import { distance, type ScreenPoint } from '../base/geometry.js';
import type { OsBackend } from './os-backend.js';

/** A mouse at rest may still tremble by this much. */
export const POINTER_TREMOR = 2;
const BETWEEN_LOOKS_MS = 30;
const LOOK_MS = 2000;

const listeners = new Set<() => void>();
/** Where the pointer may be if the person has left it alone. A move of ours can land late, so its goal counts too. */
let places: ScreenPoint[] = [];
let ownMoves = 0;
let moving = false;

/** Every reading is also a look for the person, so that a move of ours cannot hide one of theirs. */
export async function readPointer(desktop: OsBackend, deadline: Deadline): Promise<ScreenPoint> {
  const before = moving ? undefined : ownMoves;
  const position = await desktop.pointerPosition(deadline);
  if (before !== ownMoves || places.some((place) => distance(place, position) <= POINTER_TREMOR)) return position;
  const known = places.length > 0;
  places = [position];
  if (known) for (const listener of [...listeners]) listener();
  return position;
}

/** Gives where the pointer came to rest, since the screen's edge may stop it short. */
export async function movePointer(desktop: OsBackend, goal: ScreenPoint, deadline: Deadline): Promise<ScreenPoint> {
  ownMoves++;
  moving = true;
  places = [];
  try {
    await desktop.movePointer(goal, deadline);
    const position = await desktop.pointerPosition(deadline);
    places = [position, goal];
    return position;
  } finally {
    moving = false;
  }
}

/** Calls `onMove` for each move of the person's, until the returned function is called. `mayLook` says when to ask. */
export function watchPointer(desktop: OsBackend, mayLook: () => boolean, onMove: () => void): () => void {
  if (listeners.size === 0) places = [];
  listeners.add(onMove);
  let looking = false;
  const timer = setInterval(async () => {
    if (looking || !mayLook()) return;
    looking = true;
    // The action that uses the desktop reports its faults.
    await Promise.allSettled([readPointer(desktop, new Deadline(LOOK_MS))]);
    looking = false;
  }, BETWEEN_LOOKS_MS).unref();
  return () => {
    clearInterval(timer);
    listeners.delete(onMove);
  };
}
