import { TsaaganError } from '../../base/errors.js';
import type { Act } from '../actions/act.js';
import { promptError } from '../prompts.js';
import type { Expectations } from './expectations.js';
import type { Outcome } from './outcome.js';

function requireArrival({ tab, input }: Act, { loadError, navigation, navigated, visible, prompt }: Outcome): void {
  if (prompt?.type === 'login') throw promptError(prompt, `${prompt.message} asks for a user name and password.`);
  if (loadError !== undefined) {
    const message = `The page could not be loaded: ${loadError}.`;
    throw new TsaaganError('navigation_failed', message, 'Check the address and the connection.');
  }
  if (navigation && !navigated && tab.dialog?.type === 'beforeunload') {
    const hint = 'It may have unsaved work. Leave with `handle_dialog accept=true`, or stay with accept=false.';
    throw new TsaaganError('dialog_open', 'The page asks in a dialog whether to leave it.', hint);
  }
  if (navigation && !navigated && input.answeredDialog?.type === 'beforeunload' && !input.answeredDialog.accepted)
    throw new TsaaganError(
      'navigation_failed',
      'The dialog that asks whether to leave was dismissed.',
      'The tab is where it was.',
    );
  if (!navigation || visible) return;
  const cause = navigation.mustHappen
    ? 'The server sent no page to show.'
    : 'There is no page in that direction in the history.';
  throw new TsaaganError('navigation_failed', cause, 'The tab is where it was.');
}

function requireAcceptance({ invalid, refusal }: Outcome): void {
  if (refusal) {
    const { method, url, status } = refusal;
    throw new TsaaganError(
      'request_failed',
      `${status ? `The site answered ${status} to` : 'There was no answer to'} ${method || 'a request for'} ${url.slice(0, 200)}.`,
      'Read what the page says before repeating it. If that answer is what you expect, say so with expectText=.',
    );
  }
  if (invalid)
    throw new TsaaganError(
      'form_invalid',
      `The form was not sent, because of ${invalid}`,
      'Correct that, and send it again.',
    );
}

/** Throws unless the action did what was asked. */
export function requireSuccess(act: Act, outcome: Outcome, expectations: Expectations): void {
  const { tab, call } = act;
  requireArrival(act, outcome);
  const unmet = expectations.unmet();
  if (unmet.length > 0) {
    const hint = tab.dialog
      ? 'A dialog is open. Answer it with `handle_dialog`.'
      : 'The input was sent: see `verify` for what it did before repeating it.';
    throw new TsaaganError('expectation_failed', `The post-condition was not met: ${unmet.join(', and ')}.`, hint);
  }
  if (!expectations.proven && !call.traits.signsIn) requireAcceptance(outcome);
}
