import { type ExecFileException, execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { currentPlatform, hasScreen } from '../../base/platform.js';

export const ANSWER_MS = 5 * 60_000;

/** `unanswered`: the question was up, but its time ran out. `unreachable` says why it could not be put. */
export type DesktopAnswer = 'allowed' | 'refused' | 'unanswered' | { unreachable: string };

interface Dialog {
  program: string;
  words(question: string): string[];
  /** Whether a failure of the program is the person's "no", rather than its own fault. */
  isRefusal(status: unknown, stderr: string): boolean;
}

/** The question arrives as an argument, so that a page's words never become script. */
const DIALOG_SCRIPT = `on run argv
  display dialog (item 1 of argv) with title "Tsaagan" buttons {"Refuse", "Allow"} cancel button "Refuse"
end run`;
const USER_CANCELLED = '(-128)';

const systemDialog: Dialog = {
  program: 'osascript',
  words: (question) => ['-e', DIALOG_SCRIPT, question],
  isRefusal: (_, stderr) => stderr.endsWith(USER_CANCELLED),
};

const zenity: Dialog = {
  program: 'zenity',
  words: (question) => ['--question', '--no-markup', '--default-cancel', '--title=Tsaagan', `--text=${question}`],
  // GTK ends with the status of "No" when it cannot reach the display.
  isRefusal: (status, stderr) => status === 1 && !/open display/i.test(stderr),
};

/** Asks the person at the desktop. Closing the dialog is a refusal. */
export async function askOnDesktop(action: string, signal: AbortSignal): Promise<DesktopAnswer> {
  if (!hasScreen()) return { unreachable: 'there is no desktop' };
  const { program, words, isRefusal } = currentPlatform() === 'macos' ? systemDialog : zenity;
  const question = `An agent is about to act. ${action} Allow it?`;
  try {
    await promisify(execFile)(program, words(question), { signal, timeout: ANSWER_MS, killSignal: 'SIGKILL' });
    return 'allowed';
  } catch (error) {
    const { code, killed, signal: fatal, stderr = '' } = error as ExecFileException;
    if (killed || signal.aborted) return 'unanswered';
    if (isRefusal(code, stderr.trim())) return 'refused';
    const cause = stderr.trim().split('\n').at(-1)?.slice(0, 200) || (fatal ?? `status ${code}`);
    return { unreachable: code === 'ENOENT' ? `${program} is not installed` : `${program} failed: ${cause}` };
  }
}
