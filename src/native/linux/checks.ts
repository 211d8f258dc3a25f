import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { type Check, failedCheck } from '../../base/check.js';
import type { Deadline } from '../../base/deadline.js';
import { refuseIfLocked } from '../focus-manager.js';
import { openWindows } from './windows.js';

async function displayCheck(deadline: Deadline): Promise<Check> {
  try {
    const { x, windows } = await openWindows(deadline);
    refuseIfLocked(await windows.desktopState(deadline).finally(() => x.close()));
    return { name: 'display', status: 'pass', message: `X11 display ${process.env.DISPLAY}, with a window manager.` };
  } catch (error) {
    return failedCheck('display', 'fail', error);
  }
}

function clipboardCheck(): Promise<Check> {
  const name = 'clipboard';
  return promisify(execFile)('xclip', ['-version']).then(
    () => ({ name, status: 'pass', message: 'xclip is installed.' }),
    () => ({
      name,
      status: 'fail',
      message: 'Pasting needs xclip, which does not run.',
      fix: 'sudo apt-get install xclip',
    }),
  );
}

/** What native mode needs on Linux. */
export function linuxChecks(deadline: Deadline): Promise<Check[]> {
  return Promise.all([displayCheck(deadline), clipboardCheck()]);
}
