import { Deadline } from '../../base/deadline.js';
import { hasCode, TsaaganError } from '../../base/errors.js';
import type { Vision } from '../targets/vision.js';
import { readPrompt } from './prompts.js';
import type { Tab } from './tab.js';

// A channel that reports no dialogs knows only that the page does not answer, and a busy page does not either.

/** How long a page may go without answering before the screen is read: at first, and once it is known to be blocked. */
const UNRESPONSIVE_MS = 2000;
const STILL_UNRESPONSIVE_MS = 800;
/** For reading a dialog from the screen, which is owed even when the wait has used up the time. */
const READING_MS = 5000;

type Seen = Awaited<ReturnType<Vision['readDialog']>>;

/** The accessibility tree is exact in any language. OCR knows English, in which it tells more kinds of dialog apart. */
async function readScreen(tab: Tab, { remainingMs, signal }: Deadline): Promise<Seen> {
  const limit = (): Deadline => new Deadline(Math.max(READING_MS, remainingMs), signal);
  const read = await readPrompt(tab, limit(), { blocked: true });
  const inTree = typeof read === 'object' ? { type: read.type, message: read.message } : undefined;
  if (inTree && inTree.type !== 'unknown') return inTree;
  const inPixels = await tab.session.vision.readDialog(tab, limit());
  return typeof inPixels === 'object' ? inPixels : (inTree ?? inPixels);
}

/** Resolves once there is no point in waiting on. While the screen shows no dialog, there still is. */
async function noticeBlock(tab: Tab, slow: boolean, deadline: Deadline): Promise<{ seen: Seen }> {
  for (;;) {
    await deadline.pause(tab.unresponsive ? STILL_UNRESPONSIVE_MS : UNRESPONSIVE_MS);
    const seen = await readScreen(tab, deadline);
    const presumed = seen === undefined || tab.session.nextAnswer?.accept === false;
    if (typeof seen === 'object' || (presumed && !slow)) return { seen };
  }
}

function blocked(tab: Tab, seen: Seen): TsaaganError {
  tab.unresponsive = true;
  tab.dialog = seen === 'none' ? undefined : seen;
  return blockError(tab);
}

function blockError(tab: Tab): TsaaganError {
  if (tab.dialog) return tab.dialogError(tab.dialog);
  return new TsaaganError(
    'timeout',
    'The page does not answer: a dialog is open, or its script is stuck.',
    'Answer a dialog with `handle_dialog`. `goto` or `close_tab` gets out of a page that is stuck.',
  );
}

/** For a step that is not done if the page has stopped. */
export function requireAnswering(tab: Tab): void {
  if (tab.dialog || tab.unresponsive) throw blockError(tab);
}

/**
 * The page's answer to `ask`, or a failure that says why there is none. A `slow` call is expected to take long,
 * so only a dialog that is seen cuts it short.
 */
export async function answerUnlessUnresponsive(
  tab: Tab,
  { slow, deadline }: { slow: boolean; deadline: Deadline },
  ask: (deadline: Deadline) => Promise<string>,
): Promise<string> {
  const allowedMs = deadline.remainingMs;
  let outcome: string | { seen: Seen };
  try {
    outcome = await (tab.channel.sees.dialogs
      ? ask(deadline)
      : deadline.scoped((scope) => Promise.race([ask(scope), noticeBlock(tab, slow, scope)])));
  } catch (error) {
    // A call that began as the time ran out says nothing about the page.
    if (!hasCode(error, 'timeout') || allowedMs < STILL_UNRESPONSIVE_MS * 0.9) throw error;
    if (tab.channel.sees.dialogs) {
      throw new TsaaganError(
        'timeout',
        'The page does not answer: its script is busy or stuck.',
        'Try again with a longer timeout=MS. `goto` or `close_tab` gets out of a page that is stuck.',
      );
    }
    outcome = { seen: await readScreen(tab, deadline) };
  }
  if (typeof outcome === 'string') return outcome;
  throw blocked(tab, outcome.seen);
}
