import { plainWords } from '../../base/words.js';
import type { Act } from '../../engine/actions/act.js';
import type { Guard, Intent } from '../../engine/hooks.js';
import type { Chord } from '../../engine/keys.js';
import { siteOf } from '../secrets/sites.js';
import { mayHoldAccount } from './accounts.js';
import { type Consequence, isPayment } from './consequential.js';
import { type Judgement, judgeDialog } from './control-consequence.js';
import { type Hold, requireConfirmation } from './holds.js';
import { chordsInPlace, judgeIntent } from './judge-intent.js';
import { isModel, rulesOf } from './rules.js';
import { isSensitivePath } from './sensitive-paths.js';

declare module '../../engine/session/session.js' {
  interface SessionState {
    /** The latest `handle_dialog` came with the user's own `confirm=true`. */
    answerConfirmed?: boolean;
  }
}

declare module '../../engine/session/tab.js' {
  interface TabState {
    /** What the tab's latest action was let through to do, until the question that it raised is answered. */
    allowed?: { act: string; kind: Consequence };
  }
}

const effects: Record<Consequence, string> = {
  buy: 'may buy something',
  pay: 'may pay for something',
  send: 'may send something',
  delete: 'may delete something',
  commit: 'may do something that cannot be undone',
};

const siteIn = ({ tab }: Act): string => siteOf(tab.top.url) ?? tab.top.url;

function pastes({ key, modifiers }: Chord): boolean {
  return key === 'Insert'
    ? modifiers.includes('Shift')
    : key === 'v' && modifiers.some((held) => held === 'Control' || held === 'Meta');
}

/** A guest can pay, so paying is held even where no one is signed in. */
function isHeld({ call, session, tab }: Act, kind: Consequence): boolean {
  if (call.caller.face === 'agent') return rulesOf(session).confirm ?? true;
  return rulesOf(session).confirm ?? (isPayment(kind) || mayHoldAccount(session, tab.top.url));
}

/** The question that an allowed action brings up is not held again, unless it is the first to speak of paying. */
function isSettled({ tab }: Act, { kind, answers }: Judgement): boolean {
  const { allowed } = tab.state;
  return Boolean(answers && allowed && (isPayment(allowed.kind) || !isPayment(kind)));
}

function holdOf(act: Act, { kind, control, amount, recipient }: Judgement, row: string): Hold {
  const site = siteIn(act);
  const place = row && ` (${JSON.stringify(row.slice(0, 80))})`;
  const values = [amount && ` Amount: ${JSON.stringify(amount)}.`, recipient && ` To: ${JSON.stringify(recipient)}.`];
  // A page may tidy what was typed, as from 250 to 250.00.
  const sum = amount?.replace(/[.,]00(?!\d)|[^\d.,]/g, '');
  return {
    message: `${control}${place} on ${site} ${effects[kind]}.${values.filter(Boolean).join('')}`,
    identity: JSON.stringify([
      act.tab.top.url,
      control,
      row,
      kind,
      sum,
      plainWords(recipient ?? '').replaceAll(' ', ''),
    ]),
    site,
    kind,
    payment: isPayment(kind),
    control,
    amount,
    recipient,
  };
}

/** Flags the action as consequential, and holds it along with `others` wherever such actions are held. */
function confirm(act: Act, judgement: (Judgement & { row?: string }) | undefined, others: Hold[] = []): void {
  // In many languages the plain button of a form, a sign-in form too, says "Send".
  const excused = !judgement || isSettled(act, judgement) || (judgement.kind === 'send' && act.call.traits.signsIn);
  const hold = excused ? undefined : holdOf(act, judgement, judgement.row ?? '');
  if (hold) Object.assign(act.notes, { consequential: true, caution: hold.message });
  const holds = hold && judgement && isHeld(act, judgement.kind) ? [...others, hold] : others;
  requireConfirmation(act.call, holds, { partlyDone: act.input.sent });
  if (hold && judgement && !judgement.answers) act.tab.state.allowed = { act: act.id, kind: judgement.kind };
}

/** What would give the site something of the person's, whatever the control does. */
function disclosuresOf(act: Act, intent: Intent): Hold[] {
  const site = siteIn(act);
  const hold = (kind: Hold['kind'], message: string): Hold[] => [
    { site, kind, payment: false, message, identity: message },
  ];
  const sensitive = intent.input === 'files' ? intent.paths.filter(isSensitivePath) : [];
  if (sensitive.length > 0)
    return hold('upload', `This would upload ${sensitive.join(', ')}, which may hold keys or passwords, to ${site}.`);
  if (intent.input === 'keys' && isModel(act.call.caller) && chordsInPlace(intent.chords).some(pastes))
    return hold('paste', `This would paste whatever is on the clipboard into ${site}.`);
  return [];
}

export const confirmationGuard: Guard = {
  /** A control with no telling name may still ask "Delete this?". */
  async admit(act): Promise<void> {
    const { dialog } = act.tab;
    const { verb, args, caller } = act.call;
    if (verb !== 'handle_dialog') return;
    act.session.state.answerConfirmed = args.confirm === true && !isModel(caller);
    if (args.accept === true && dialog && dialog.type !== 'alert') confirm(act, judgeDialog(dialog.message));
  },

  letsAccept(act, { type, message }): boolean {
    const judgement = type === 'alert' || act.session.state.answerConfirmed ? undefined : judgeDialog(message);
    return !judgement || isSettled(act, judgement) || !isHeld(act, judgement.kind);
  },

  async approve(act, intent): Promise<void> {
    if (intent.input === 'dialog') return;
    const judgement = await judgeIntent(act, intent);
    // Any other press or page begins something new, of which the user has allowed nothing yet.
    const movesOn = intent.input === 'click' || intent.input === 'navigation' || intent.input === 'keys';
    if (movesOn && !judgement?.answers && act.tab.state.allowed?.act !== act.id) act.tab.state.allowed = undefined;
    confirm(act, judgement, disclosuresOf(act, intent));
  },

  async review({ id, tab, input }): Promise<void> {
    if (tab.state.allowed?.act !== id || input.answeredDialog) tab.state.allowed = undefined;
  },
};
