import { type ExecFileException, execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { currentPlatform, hasScreen } from '../../base/platform.js';
import { callDaemon } from '../../daemon/client.js';
import { isRecord, type Reply } from '../../daemon/wire.js';

export const ANSWER_MS = 5 * 60_000;
const ALWAYS = 'Always on this site';

/** `unanswered`: the question was up, but its time ran out. `unreachable` says why it could not be put. */
export type DesktopAnswer = 'allowed' | 'refused' | 'unanswered' | { unreachable: string };

interface Dialog {
  program: string;
  words(question: string, offersAlways: boolean): string[];
  /** Whether a failure of the program is the person's "no", rather than its own fault. */
  isRefusal(status: unknown, stderr: string): boolean;
}

/** The question arrives as an argument, so that a page's words never become script. */
const dialogScript = (offersAlways: boolean): string => `on run argv
  display dialog (item 1 of argv) with title "Tsaagan" buttons {"Refuse", ${offersAlways ? `"${ALWAYS}", ` : ''}"Allow"} cancel button "Refuse"
end run`;
const USER_CANCELLED = '(-128)';

const systemDialog: Dialog = {
  program: 'osascript',
  words: (question, offersAlways) => ['-e', dialogScript(offersAlways), question],
  isRefusal: (_, stderr) => stderr.endsWith(USER_CANCELLED),
};

const zenity: Dialog = {
  program: 'zenity',
  words: (question, offersAlways) => [
    '--question',
    '--no-markup',
    '--default-cancel',
    '--title=Tsaagan',
    ...(offersAlways ? [`--extra-button=${ALWAYS}`] : []),
    `--text=${question}`,
  ],
  // GTK ends with the status of "No" when it cannot reach the display.
  isRefusal: (status, stderr) => status === 1 && !/open display/i.test(stderr),
};

/** What "always" would grant, if the person may answer that to this held action. */
export const grantOf = ({ hold }: Reply): string | undefined =>
  isRecord(hold) && typeof hold.grant === 'string' ? hold.grant : undefined;

/** Passes on the person's own answer, so not as a model's call. If it cannot be kept, it still counts once. */
export async function allowAlways(grant: string): Promise<'allowed'> {
  const reply = await callDaemon({ action: 'grants', args: { op: 'add', id: grant } }, { face: 'cli' });
  if (!reply.ok) console.error(`Tsaagan: the grant was not kept. ${reply.error}`);
  return 'allowed';
}

/** Asks the person at the desktop. Closing the dialog is a refusal. */
export async function askOnDesktop(action: string, signal: AbortSignal, grant?: string): Promise<DesktopAnswer> {
  if (!hasScreen()) return { unreachable: 'there is no desktop' };
  const { program, words, isRefusal } = currentPlatform() === 'macos' ? systemDialog : zenity;
  const question = `An agent is about to act. ${action} Allow it?`;
  try {
    const limits = { signal, timeout: ANSWER_MS, killSignal: 'SIGKILL' } as const;
    const { stdout } = await promisify(execFile)(program, words(question, grant !== undefined), limits);
    return grant && stdout.includes(ALWAYS) ? allowAlways(grant) : 'allowed';
  } catch (error) {
    const { code, killed, signal: fatal, stdout = '', stderr = '' } = error as ExecFileException;
    if (killed || signal.aborted) return 'unanswered';
    // For zenity, a further button is a kind of "No".
    if (grant && code === 1 && stdout.trim() === ALWAYS) return allowAlways(grant);
    if (isRefusal(code, stderr.trim())) return 'refused';
    const cause = stderr.trim().split('\n').at(-1)?.slice(0, 200) || (fatal ?? `status ${code}`);
    return { unreachable: code === 'ENOENT' ? `${program} is not installed` : `${program} failed: ${cause}` };
  }
}
