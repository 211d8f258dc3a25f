import { TsaaganError } from '../../base/errors.js';
import type { Act } from '../../engine/actions/act.js';
import type { DaemonCall } from '../../engine/call.js';
import type { Guard, Intent } from '../../engine/hooks.js';
import type { Chord } from '../../engine/keys.js';
import type { Session } from '../../engine/session/session.js';
import type { Tab } from '../../engine/session/tab.js';
import type { Meaning } from '../../page/protocol/core.js';
import { siteOf } from '../secrets/sites.js';
import { mayHoldAccount } from './accounts.js';
import { type Consequence, consequenceOf, isAssent } from './consequential.js';
import { isModel, rulesOf } from './rules.js';
import { isSensitivePath } from './sensitive-paths.js';

const HELD_FOR_MS = 10 * 60_000;
const effects: Record<Consequence, string> = { buy: 'buy', pay: 'pay for', send: 'send', delete: 'delete' };

/** By session name: the one action for which a model's `confirm=true` counts. */
const lastHeld = new Map<string | undefined, { action: string; at: number }>();
const confirmed = new WeakMap<DaemonCall, string>();
/** Those whose latest `handle_dialog` came with the user's own `confirm=true`. */
const answersConfirmed = new WeakSet<Session>();
/** Those whose latest action was consequential. The question that it brings up is not held again. */
const justJudged = new WeakSet<Tab>();

/** Throws unless the caller has confirmed. `action` is in words for the person, and `detail` tells it from its like. */
export function requireConfirmation(call: DaemonCall, action: string, detail = ''): void {
  const identity = `${action}\n${detail}`;
  if (confirmed.get(call) === identity) return;
  const held = lastHeld.get(call.sessionName);
  lastHeld.delete(call.sessionName);
  const justHeld = held?.action === identity && (call.caller.humanAsked || Date.now() - held.at < HELD_FOR_MS);
  if (call.args.confirm === true && (justHeld || !isModel(call.caller))) {
    confirmed.set(call, identity);
    return;
  }
  lastHeld.set(call.sessionName, { action: identity, at: Date.now() });
  throw new TsaaganError('needs_confirmation', action, 'If the user wants that, repeat the call with confirm=true.', {
    needsConfirm: true,
  });
}

/** The control that this input would set off. */
function controlOf(act: Act, intent: Intent): Meaning | undefined {
  if (intent.input === 'navigation' || !intent.target) return undefined;
  const { found, drawn } = intent.target;
  const submitter = found.submits === undefined ? undefined : { name: found.submits, role: 'button', row: '' };
  // Something drawn is given the keys by a click.
  if (intent.input === 'click' || (intent.input === 'keys' && drawn && !found.field))
    return consequenceOf(found.name, found.role) ? found : (found.partOf ?? found);
  // Held before the text goes in, so that the whole call can be repeated.
  if (intent.input === 'text') return act.call.args.submit ? submitter : undefined;
  if (intent.input !== 'keys') return undefined;
  const enter = intent.chords.find(({ key }) => key === 'Enter');
  if (!found.field) return enter || intent.chords.some(({ key }) => key === 'Space') ? found : undefined;
  const breaksLine =
    (found.field === 'lines' || found.field === 'rich') && !enter?.modifiers.some((key) => key !== 'Shift');
  return enter && !breaksLine ? submitter : undefined;
}

/** What a bare "OK" or "Yes" agrees to: the question of the page's own dialog around it. */
async function questionOf({ tab, deadline }: Act, intent: Intent): Promise<Meaning | undefined> {
  const target = 'target' in intent ? intent.target : undefined;
  if (!target || target.drawn || justJudged.has(tab)) return undefined;
  const { frame, document, found } = target;
  const text = await frame.call('dialogTextOf', found.node, deadline, { document });
  const question = text?.match(/[^.!?]*\?/g)?.find((sentence) => consequenceOf(sentence, 'dialog'));
  return question === undefined ? undefined : { name: question.trim(), role: 'dialog', row: '' };
}

function pastes({ key, modifiers }: Chord): boolean {
  return key === 'Insert'
    ? modifiers.includes('Shift')
    : key === 'v' && modifiers.some((held) => held === 'Control' || held === 'Meta');
}

function holdsActions({ call, session, tab }: Act): boolean {
  if (call.caller.face === 'agent') return true;
  return rulesOf(session).confirm ?? mayHoldAccount(session, tab.top.url);
}

function judge(act: Act, { name, role, row }: Meaning): void {
  const consequence = consequenceOf(name, role);
  // In many languages the plain button of a form, a sign-in form too, says "Send".
  if (!consequence || (consequence === 'send' && act.call.traits.signsIn)) return;
  const { url } = act.tab.top;
  const site = siteOf(url) ?? url;
  const place = row && ` (${JSON.stringify(row.slice(0, 80))})`;
  const caution = `${JSON.stringify(name)}${place} on ${site} may ${effects[consequence]} something.`;
  Object.assign(act.notes, { consequential: true, caution });
  if (holdsActions(act)) requireConfirmation(act.call, caution, `${url} ${row}`);
}

export const confirmationGuard: Guard = {
  /** A control with no telling name may still ask "Delete this?". One that was judged itself is not held twice. */
  async admit(act): Promise<void> {
    const { dialog, interruptedAction } = act.tab;
    const { verb, args, caller } = act.call;
    if (verb !== 'handle_dialog') return;
    if (args.confirm === true && !isModel(caller)) answersConfirmed.add(act.session);
    else answersConfirmed.delete(act.session);
    if (args.accept === true && dialog && dialog.type !== 'alert' && !interruptedAction?.notes.consequential)
      judge(act, { name: dialog.message, role: 'dialog', row: '' });
  },

  letsAccept(act, { type, message }): boolean {
    if (type === 'alert' || act.notes.consequential || answersConfirmed.has(act.session)) return true;
    return !(consequenceOf(message, 'dialog') && holdsActions(act));
  },

  async approve(act, intent): Promise<void> {
    const sensitive = intent.input === 'files' ? intent.paths.filter(isSensitivePath) : [];
    if (sensitive.length > 0) {
      const { url } = act.tab.top;
      requireConfirmation(
        act.call,
        `This would upload ${sensitive.join(', ')}, which may hold keys or sessions, to ${siteOf(url) ?? url}.`,
      );
    }
    if (intent.input === 'keys' && isModel(act.call.caller) && intent.chords.some(pastes)) {
      const { url } = act.tab.top;
      requireConfirmation(act.call, `This would paste whatever is on the clipboard into ${siteOf(url) ?? url}.`);
    }
    const control = controlOf(act, intent);
    if (!control) return;
    judge(act, (isAssent(control.name) && (await questionOf(act, intent))) || control);
  },

  async review({ tab, notes }): Promise<void> {
    if (notes.consequential) justJudged.add(tab);
    else justJudged.delete(tab);
  },
};
