import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { currentPlatform } from '../base/platform.js';

export const ANSWER_MS = 5 * 60_000;

/** The question arrives as an argument, so that a page's words never become script. */
const DIALOG_SCRIPT = `on run argv
  display dialog (item 1 of argv) with title "Tsaagan" buttons {"Refuse", "Allow"} cancel button "Refuse"
end run`;
/** AppleScript's "no user interaction allowed", as over SSH. */
const NO_DESKTOP = '-1713';

function dialogCommand(question: string): [string, string[]] | undefined {
  if (currentPlatform() === 'macos') return ['osascript', ['-e', DIALOG_SCRIPT, question]];
  if (!process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) return undefined;
  return ['zenity', ['--question', '--no-markup', '--default-cancel', '--title=Tsaagan', `--text=${question}`]];
}

/** Asks the person at the desktop. A dialog that is closed, or not answered in time, is a refusal. */
export async function askOnDesktop(
  action: string,
  signal: AbortSignal,
): Promise<'allowed' | 'refused' | 'unreachable'> {
  const command = dialogCommand(`An agent is about to act. ${action} Allow it?`);
  if (!command) return 'unreachable';
  try {
    await promisify(execFile)(...command, { signal, timeout: ANSWER_MS, killSignal: 'SIGKILL' });
    return 'allowed';
  } catch (error) {
    const { code, stderr } = error as { code?: unknown; stderr?: string };
    return code === 'ENOENT' || stderr?.trimEnd().endsWith(`(${NO_DESKTOP})`) ? 'unreachable' : 'refused';
  }
}
