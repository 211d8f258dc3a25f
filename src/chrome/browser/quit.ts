import { spawn } from 'node:child_process';
import { currentPlatform } from '../../base/platform.js';
import { killGroup } from './processes.js';

// On SIGTERM Chrome for Linux drops the cookies that it has not written yet. On SIGINT it writes them, but first asks
// its pages, which can refuse or hang, so after a second their processes are ended. Whatever else holds it up, it has
// written its cookies within half a minute. The whole group is signalled, as the browser may run under a script.
const QUIT_SCRIPT = `
ends_within() {
  for _ in $(seq $(($1 * 10))); do kill -0 "$0" || exit; sleep 0.1; done
}
read -r _
kill -s INT -- "-$0"
ends_within 1
kill -s KILL $(pgrep -g "$0" -f -- --type=renderer)
ends_within 32
kill -s KILL -- "-$0"`;

/** Windows has no signals. A browser quits there when its debugging pipe closes, and is killed after this long. */
const WINDOWS_QUIT_MS = 3000;

export interface Quitter {
  /** Has the browser save its profile and end. */
  quit(): void;
  /** For when the browser has ended. */
  dismiss(): void;
}

/**
 * The one way in which a browser of ours ends. It is a process that waits for its input to close, so that it also
 * works when the daemon is killed. On Windows, children end with their parent anyway.
 */
export function startQuitter(pid: number): Quitter {
  if (currentPlatform() === 'windows') {
    let timer: NodeJS.Timeout | undefined;
    return {
      quit(): void {
        timer ??= setTimeout(() => killGroup(pid), WINDOWS_QUIT_MS);
      },
      dismiss: () => clearTimeout(timer),
    };
  }
  const script = spawn('/bin/sh', ['-c', QUIT_SCRIPT, String(pid)], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  return { quit: () => script.stdin.destroy(), dismiss: () => script.kill() };
}
