import type { Deadline } from '../../base/deadline.js';
import { hasCode, TsaaganError, tolerate } from '../../base/errors.js';
import type { Act } from '../actions/act.js';
import type { AnsweredDialog } from '../actions/gate.js';
import type { DialogAnswer } from '../ports.js';
import { isPrompt } from '../prompts.js';

const PROBE_MS = 1000;
const CLOSING_MS = 3000;

/** On a channel that reports no dialogs, a page that does not answer is taken to have one open. */
export async function isDialogOpen(act: Act): Promise<boolean> {
  const { tab } = act;
  if (tab.channel.sees.dialogs) return tab.dialog !== undefined;
  try {
    await tab.top.call('state', undefined, act.deadline.within(PROBE_MS));
    return false;
  } catch (error) {
    if (hasCode(error, 'timeout', 'dialog_open')) return true;
    if (hasCode(error, 'restricted_page', 'document_gone')) return false;
    throw error;
  }
}

async function closeDialog(act: Act, answer: DialogAnswer, how: 'withDevice' | 'clearWay'): Promise<AnsweredDialog> {
  const { tab } = act;
  const { dialog } = tab;
  // The type was read from the screen, so a prompt taken for another dialog would be accepted without its text.
  if (!tab.channel.sees.dialogs && answer.accept && answer.text !== undefined && dialog && dialog.type !== 'prompt') {
    throw new TsaaganError(
      'dialog_open',
      'The dialog shows no field for the text, so it was left open.',
      'Answer it without text=, or ask the person to.',
      { dialog },
    );
  }
  const permit = await act.input.permit({ input: 'dialog', answer });
  await permit[how]((device) => device.answerDialog(dialog, answer));
  if (tab.channel.sees.dialogs && !(await act.deadline.within(CLOSING_MS).poll(() => tab.dialog !== dialog))) {
    throw new TsaaganError('dialog_open', 'The dialog did not close.', 'Try again, or ask the person to answer it.', {
      dialog,
    });
  }
  if (!tab.channel.sees.dialogs) Object.assign(tab, { dialog: undefined, unresponsive: false });
  return { type: dialog?.type ?? 'unknown', message: dialog?.message ?? '', accepted: answer.accept };
}

/** Answers the dialog as a part of the action. */
export async function answerDialog(act: Act, answer: DialogAnswer): Promise<void> {
  act.input.answeredDialog = await closeDialog(act, answer, 'withDevice');
}

/** Answers a dialog that was open before the action, and is only in its way. */
export function clearDialog(act: Act, answer: DialogAnswer): Promise<AnsweredDialog> {
  return closeDialog(act, answer, 'clearWay');
}

/** Uses up the answer that was given in advance, if there is one and a dialog to take it. */
export function takeAgreedAnswer(act: Act): DialogAnswer | undefined {
  const { session, tab } = act;
  const answer = session.nextAnswer;
  if (!answer || !(tab.dialog || tab.unresponsive)) return undefined;
  session.nextAnswer = undefined;
  const { dialog } = tab;
  if (isPrompt(dialog)) {
    act.warnings.push("The answer that was given in advance was not used, as this is the browser's own prompt.");
    return undefined;
  }
  // What stops a page without showing as a dialog may be the print preview, whose default button prints.
  if (answer.accept && !dialog) {
    act.warnings.push('The answer that was given in advance was not used, as no dialog could be read on the screen.');
    return undefined;
  }
  if (answer.accept && dialog && act.call.hub.hooks.guards.some((guard) => guard.letsAccept?.(act, dialog) === false)) {
    act.warnings.push('The answer that was given in advance was not used, as this dialog needs confirmation.');
    return undefined;
  }
  return answer;
}

/** A dialog drops the input that follows it, and only once it has been answered can the page say what it got. */
export async function recheckArrival(act: Act): Promise<void> {
  const interrupted = act.input.unconfirmed ? act : act.tab.interruptedAction;
  // The page keeps its receipt only for the action that it is watching.
  if (!act.input.answeredDialog || !interrupted?.input.unconfirmed || interrupted.id !== act.id) return;
  if ((await act.unlessOvertaken(interrupted.input.unconfirmed(act))) !== false) return;
  act.warnings.push(
    `The dialog opened before the page had all the input of \`${interrupted.call.verb}\`. Look before repeating that.`,
  );
}

/** A page that opens a dialog as it loads cannot say where it is, so the browser is asked. */
export async function locateUnderDialog({ tab, session, input }: Act, deadline: Deadline): Promise<void> {
  // While a page asks whether to leave, the tab may show the next address already.
  if (!input.sent || !tab.dialog || tab.dialog.type === 'beforeunload') return;
  const tabs = await session.listTabs(deadline).catch(tolerate('timeout', 'browser_gone'));
  const shown = tabs?.find(({ id }) => id === tab.id);
  if (!shown?.url || shown.url === tab.top.url) return;
  tab.top.url = shown.url;
  tab.title = shown.title;
}
