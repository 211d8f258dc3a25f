import { currentPlatform } from '../../base/platform.js';

/** False when there is no such process. A negative `pid` is a process group. */
function signal(pid: number, name: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, name);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    // macOS answers EPERM for a group of zombies, and elsewhere it means that the id is now another user's.
    if (code === 'ESRCH' || code === 'EPERM') return false;
    throw error;
  }
}

export function isRunning(pid: number): boolean {
  return signal(pid, 0);
}

/** Ends a browser that `launchBrowser` started, with all its helper processes. */
export function killGroup(pid: number): void {
  signal(currentPlatform() === 'windows' ? pid : -pid, 'SIGKILL');
}
