import type { Deadline } from '../../base/deadline.js';
import { hasCode, TsaaganError, tolerate } from '../../base/errors.js';
import type { Act } from '../actions/act.js';
import type { DialogAnswer } from '../ports.js';

const PROBE_MS = 1000;
const CLOSING_MS = 3000;

/** On a channel that reports no dialogs, a page that does not answer is taken to have one open. */
export async function isDialogOpen(act: Act): Promise<boolean> {
  const { tab } = act;
  if (tab.channel.observant) return tab.dialog !== undefined;
  try {
    await tab.top.call('state', undefined, act.deadline.within(PROBE_MS));
    return false;
  } catch (error) {
    if (hasCode(error, 'timeout', 'dialog_open')) return true;
    if (hasCode(error, 'restricted_page', 'document_gone')) return false;
    throw error;
  }
}

export async function answerDialog(act: Act, answer: DialogAnswer): Promise<void> {
  const { tab } = act;
  const { dialog } = tab;
  // The type was read from the screen, so a prompt taken for another dialog would be accepted without its text.
  if (!tab.channel.observant && answer.accept && answer.text !== undefined && dialog && dialog.type !== 'prompt') {
    throw new TsaaganError(
      'dialog_open',
      'The dialog shows no field for the text, so it was left open.',
      'Answer it without text=, or ask the person to.',
      { dialog },
    );
  }
  await act.withDevice((device) => device.answerDialog(dialog, answer));
  act.sent = true;
  if (tab.channel.observant && !(await act.deadline.within(CLOSING_MS).poll(() => tab.dialog !== dialog))) {
    throw new TsaaganError('dialog_open', 'The dialog did not close.', 'Try again, or ask the person to answer it.', {
      dialog,
    });
  }
  if (!tab.channel.observant) Object.assign(tab, { dialog: undefined, unresponsive: false });
  act.answeredDialog = { type: dialog?.type ?? 'unknown', message: dialog?.message ?? '', accepted: answer.accept };
}

/** Uses up the answer that was given in advance, if there is one and a dialog to take it. */
export async function answerAsAgreed(act: Act): Promise<boolean> {
  const { session, tab } = act;
  const answer = session.nextAnswer;
  if (!answer || !(tab.dialog || tab.unresponsive)) return false;
  session.nextAnswer = undefined;
  const { dialog } = tab;
  if (answer.accept && dialog && act.call.hub.hooks.guards.some((guard) => guard.letsAccept?.(act, dialog) === false)) {
    act.warnings.push('The answer that was given in advance was not used, as this dialog needs confirmation.');
    return false;
  }
  await answerDialog(act, answer);
  return true;
}

/** A dialog drops the input that follows it, and only once it has been answered can the page say what it got. */
export async function recheckArrival(act: Act): Promise<void> {
  const interrupted = act.hasArrived ? act : act.tab.interruptedAction;
  // The page keeps its receipt only for the action that it is watching.
  if (!act.answeredDialog || !interrupted?.hasArrived || interrupted.id !== act.id) return;
  if ((await act.unlessOvertaken(interrupted.hasArrived(act))) !== false) return;
  act.warnings.push(
    `The dialog opened before the page had all the input of \`${interrupted.call.verb}\`. Look before repeating that.`,
  );
}

/** A page that opens a dialog as it loads cannot say where it is, so the browser is asked. */
export async function locateUnderDialog({ tab, session, sent }: Act, deadline: Deadline): Promise<void> {
  // While a page asks whether to leave, the tab may show the next address already.
  if (!sent || !tab.dialog || tab.dialog.type === 'beforeunload') return;
  const tabs = await session.listTabs(deadline).catch(tolerate('timeout', 'browser_gone'));
  const shown = tabs?.find(({ id }) => id === tab.id);
  if (!shown?.url || shown.url === tab.top.url) return;
  tab.top.url = shown.url;
  tab.title = shown.title;
}
