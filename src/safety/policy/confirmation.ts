import { plainWords } from '../../base/words.js';
import type { Act } from '../../engine/actions/act.js';
import type { Guard, Intent } from '../../engine/hooks.js';
import type { Chord } from '../../engine/keys.js';
import { siteOf } from '../secrets/sites.js';
import { mayHoldAccount } from './accounts.js';
import { type Consequence, isPayment, MONEY } from './consequential.js';
import { type Judgement, judgeDialog, NAMELESS } from './control-consequence.js';
import { type GrantScope, grantFor } from './grants.js';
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

const LONGEST_QUOTE = 200;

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

/** No grant covers a payment, a sum of money, or a control that has no name to be known by. */
function scopeOf({ tab }: Act, { kind, control }: Judgement, origin?: string): GrantScope | undefined {
  const site = URL.parse(tab.top.url)?.origin ?? 'null';
  if (isPayment(kind) || MONEY.test(control) || control === NAMELESS || [site, origin].includes('null'))
    return undefined;
  return { site, frame: origin === site ? undefined : origin, control, kind };
}

function contentOf({ subject, text }: Judgement): string {
  const quote = (label: string, value?: string): string =>
    value
      ? ` ${label}: ${JSON.stringify(value.length > LONGEST_QUOTE ? `${value.slice(0, LONGEST_QUOTE)}…` : value)}.`
      : '';
  return quote('Subject', subject) + quote('Text', text);
}

/** Whether the fields hold all that they will, so that an agreement can be tied to their content. */
function isLastInput({ input, call }: Act, intent?: Intent): boolean {
  return !input.sent && !call.args.submit && !(intent?.input === 'keys' && intent.chords.length > 1);
}

function holdOf(act: Act, judgement: Judgement & { row?: string }, intent?: Intent): Hold {
  const { kind, control, amount, recipient, row = '' } = judgement;
  const content = contentOf(judgement);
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
      isLastInput(act, intent) ? content : '',
    ]),
    content,
    scope: scopeOf(act, judgement, intent && 'target' in intent ? intent.target?.found.origin : undefined),
    site,
    kind,
    payment: isPayment(kind),
    control,
    amount,
    recipient,
  };
}

/** Flags the action as consequential, and holds it along with what it discloses wherever such actions are held. */
function confirm(act: Act, judgement: (Judgement & { row?: string }) | undefined, intent?: Intent): void {
  const others = intent ? disclosuresOf(act, intent) : [];
  // In many languages the plain button of a form, a sign-in form too, says "Send".
  const excused = !judgement || isSettled(act, judgement) || (judgement.kind === 'send' && act.call.traits.signsIn);
  const hold = excused ? undefined : holdOf(act, judgement, intent);
  if (hold) Object.assign(act.notes, { consequential: true, caution: hold.message });
  const held = hold && judgement && isHeld(act, judgement.kind);
  const grant = held && hold.scope && grantFor(hold.scope);
  if (grant) act.notes.grant = grant.id;
  const holds = held && !grant ? [...others, hold] : others;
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
    if (!judgement || isSettled(act, judgement) || !isHeld(act, judgement.kind)) return true;
    const scope = scopeOf(act, judgement);
    return scope !== undefined && grantFor(scope) !== undefined;
  },

  async approve(act, intent): Promise<void> {
    if (intent.input === 'dialog') return;
    const judgement = await judgeIntent(act, intent);
    // Any other press or page begins something new, of which the user has allowed nothing yet.
    const movesOn = intent.input === 'click' || intent.input === 'navigation' || intent.input === 'keys';
    if (movesOn && !judgement?.answers && act.tab.state.allowed?.act !== act.id) act.tab.state.allowed = undefined;
    confirm(act, judgement, intent);
  },

  async review({ id, tab, input }): Promise<void> {
    if (tab.state.allowed?.act !== id || input.answeredDialog) tab.state.allowed = undefined;
  },
};
