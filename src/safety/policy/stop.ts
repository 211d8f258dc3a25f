// The person's stop. It holds for all sessions, and lies in the state folder so that no restart sheds it.
import { existsSync, rmSync } from 'node:fs';
import { TsaaganError } from '../../base/errors.js';
import { homePath } from '../../base/home.js';
import { writeStored } from '../../base/stored.js';

const FILE = 'stopped.json';

const listeners = new Set<(stopped: boolean) => void>();
/** A disk that is full must not undo a stop. */
let unwritten = false;

export function stoppedByUser(): TsaaganError {
  return new TsaaganError(
    'stopped_by_user',
    'The person at this computer has stopped Tsaagan.',
    'Do not work around it. Only they may lift it, with Resume on the badge or with `tsaagan resume`.',
  );
}

export const isStopped = (): boolean => unwritten || existsSync(homePath(FILE));

export function refuseIfStopped(): void {
  if (isStopped()) throw stoppedByUser();
}

export function onStopChange(listener: (stopped: boolean) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function setStop(by: 'escape' | 'badge'): void {
  if (isStopped()) return;
  unwritten = true;
  for (const listener of [...listeners]) listener(true);
  try {
    writeStored(FILE, { version: 1, at: new Date().toISOString(), by });
    unwritten = false;
  } catch {
    // It then holds for as long as this daemon runs.
  }
}

/** False if there was none. */
export function liftStop(): boolean {
  if (!isStopped()) return false;
  rmSync(homePath(FILE), { force: true });
  unwritten = false;
  for (const listener of [...listeners]) listener(false);
  return true;
}
