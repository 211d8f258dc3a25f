import { anyWord, plainWords } from '../../base/words.js';
import type { Control, ControlContext } from '../../page/protocol/control.js';
import * as words from './consequence-words.js';
import {
  type Consequence,
  consequenceOf,
  consequenceOfAgreeing,
  isPassive,
  isPayment,
  MONEY,
  outcomeIn,
} from './consequential.js';
import { type FormPurpose, isFor, markupWords, purposeOf } from './form-purpose.js';
import { isWastebasket } from './wastebasket.js';

/** How a control is set off. `shortcut` is Enter with Control or Command. */
export type Trigger = 'click' | 'enter' | 'shortcut';

export interface Judgement {
  kind: Consequence;
  /** The control, or the question that it answers, in words for the person. */
  control: string;
  /** It only agrees to a question, which an earlier action may have raised. */
  answers?: boolean;
  amount?: string;
  recipient?: string;
  /** Of what is sent. */
  subject?: string;
  text?: string;
}

type Finding = Pick<Judgement, 'kind' | 'control' | 'answers'>;

const ICONS: [Consequence, RegExp, RegExp][] = [
  ['delete', /🗑/u, anyWord('trash\\w*|delete\\w*|del|destroy|bin|garbage|wastebasket|remove')],
  ['send', /[➤📤📨✈]/u, anyWord('send\\w*|paper ?(?:air)?plane')],
  ['pay', /💸/u, anyWord('g?pay|paypal|buy')],
];
const HARMLESS_ICON = anyWord(
  'chip|tag|token|filter|clear|close|cart|restore|undo|circle outline|minus|emoji|attach\\w*|clip|mic\\w*|search|copy|edit|expand|more|plus',
);
/** An address that does something when it is opened names the deed, or carries a token against forgery. */
const ACTING_ADDRESS =
  /(?:^|[/=_])(?:delete|destroy|remove|trash|del|cancel|revoke|void|drop)(?:$|[/?&.]|-?\d)|[?&]\w*(?:nonce|token|csrf|sesskey|delete)\w*=/i;
/** An icon's text may repeat the word. "Trash" is left out, since it is mostly a folder. */
const BARE_ORDER = /^(delete|destroy|drop|loschen|supprimer|eliminar|elimina|excluir|verwijderen)( \1)?$/;
const MANUAL_ADDRESS = /^[^?]*\b(?:docs?|help|wiki|manual|reference|guides?)\/[^?\d]*$/i;
const RECEIPT = anyWord('thank you|thanks|received|successful|confirmed|receipt|was (?:paid|placed|sent)');
const PAYING_ADDRESS = anyWord('pay|charges?|purchase|donate|transfers?|place ?order');

const startsWith = (...patterns: string[]): RegExp => new RegExp(`^(?:${patterns.join('|')})(?![^ ])`);
const assent = new RegExp(`^(?:${words.assentWords})$`);
const finishing = anyWord(words.finishingWords);
const onward = anyWord(words.onwardWords);
const aside = anyWord(words.asideWords);
const showsOnly = startsWith(
  words.harmlessStarts,
  'apply$|update (?:cart|total|basket)|use|convert|check|verify|look ?up',
);
const leaves = startsWith('(?:log|sign) ?(?:out|off)|stop|pause|got it|stay|leave$');
const keeps = startsWith('save|add|create|update|speichern|enregistrer|guardar|salva');
const replies = startsWith(`(?:(?:add|leave|close with) (?:an? )?)?(?:${words.replyWords})`);

export const NAMELESS = 'A button with no name';

const isWordless = ({ markup }: Control): boolean => markup !== undefined;
const called = (control: Control): string => (control.name ? JSON.stringify(control.name) : NAMELESS);

function byIcon({ name, markup = '', silhouette }: Control): Consequence | undefined {
  const naming = markupWords(markup);
  if (silhouette && isWastebasket(silhouette)) return 'delete';
  const doubtful = HARMLESS_ICON.test(naming) && !/trash|plane/.test(naming);
  return ICONS.find(([, sign, named]) => sign.test(name) || (!doubtful && named.test(naming)))?.[0];
}

/** A link only leads somewhere, unless its address does the deed or its whole label orders it. */
const isPlainLink = ({ href, role, name }: Control): boolean =>
  role === 'link' &&
  href !== undefined &&
  (!(ACTING_ADDRESS.test(href) || BARE_ORDER.test(plainWords(name))) || MANUAL_ADDRESS.test(href));

/** By what the form holds, for a button that hands it in. */
function byForm(button: Control, context: ControlContext, form: FormPurpose): Consequence | undefined {
  const label = plainWords(button.name);
  const chosen = form.action && consequenceOf(form.action.value, 'button');
  if (chosen && (button.submits || /^(?:apply|go)/.test(label))) return chosen;
  if (aside.test(label) || showsOnly.test(label) || HARMLESS_ICON.test(markupWords(button.markup ?? '')))
    return undefined;
  const near = context.fields.filter(({ distant }) => !distant);
  const finishes = finishing.test(label);
  const isLast = context.last && button.role === 'button';
  const isMain = button.submits || (isLast && near.length > 0 && !context.hasSubmitButton);
  if (form.hasCard && (finishes || isMain || onward.test(label))) return 'pay';
  const hasText = form.message || near.some(({ kind }) => kind === 'lines');
  if (replies.test(label) && !(form.amount && finishes) && (hasText || form.recipient || form.email)) return 'send';
  if (keeps.test(label)) return undefined;
  if ((finishes || isMain) && form.amount && (form.payee || form.recipient || !onward.test(label))) return 'pay';
  if (onward.test(label) && !finishes) return undefined;
  const isDue = !RECEIPT.test(plainWords(context.text));
  if (isDue && finishes && (form.total || form.showsCard)) return 'buy';
  if (isDue && isLast && form.showsCard && MONEY.test(context.text)) return 'buy';
  if (button.submits && PAYING_ADDRESS.test(markupWords(context.action ?? ''))) return 'pay';
  if (isWordless(button)) return isMain && !button.name && hasText && near.length === 1 ? 'send' : undefined;
  return finishes && form.message ? 'send' : undefined;
}

/** By what the page says of the button: the question or the warning before it, or its styling as a dangerous one. */
function byWarning(button: Control, context: ControlContext): Finding | undefined {
  const label = plainWords(button.name);
  const agrees = assent.test(label);
  if (!agrees && (isWordless(button) || aside.test(label) || showsOnly.test(label) || leaves.test(label)))
    return undefined;
  const answers = agrees || (context.inDialog && (context.last || finishing.test(label)));
  const said = answers ? consequenceOfAgreeing(context.text) : undefined;
  if (said) return { kind: said.kind, control: JSON.stringify(said.sentence.slice(-160)), answers: true };
  const warned = context.last && !keeps.test(label) ? outcomeIn(context.text) : undefined;
  const kind = warned ?? (button.dangerous && !/^remove/.test(label) ? 'commit' : undefined);
  return kind && { kind, control: called(button), answers };
}

function byButton(button: Control, context: ControlContext, form: FormPurpose): Finding | undefined {
  if (isPassive(button.role) || button.toggles || isPlainLink(button)) return undefined;
  const named = isWordless(button) ? byIcon(button) : consequenceOf(button.name, button.role);
  const isControl = /^(?:button|link|clickable)$/.test(button.role);
  const held = isControl ? byForm(button, context, form) : undefined;
  // "Send" under a card or an amount pays.
  const kind = held && isPayment(held) && named !== 'delete' && named !== 'buy' ? held : (named ?? held);
  if (kind) return { kind, control: called(button) };
  return isControl ? byWarning(button, context) : undefined;
}

/** Enter in a line presses the form's button. In a box of several lines it sends only where that is a composer. */
function byEnter(context: ControlContext, trigger: Trigger, form: FormPurpose): Finding | undefined {
  const own = context.fields.find((field) => field.own);
  const submitter = context.buttons.find(({ submits }) => submits);
  const judge = (button: Control): Finding | undefined =>
    byButton(button, { ...context, last: button === context.buttons.at(-1) }, form);
  if (submitter && own?.kind !== 'lines') return judge(submitter);
  if (!own || isFor('search', own) || context.role === 'searchbox') return undefined;
  const onlyBreaksLine = own.kind === 'lines' && trigger === 'enter';
  // In a mail, Enter ends a line or an address.
  if (trigger === 'enter' && form.subject) return undefined;
  const sends = (button: Control): boolean => !/publish|veroffentlichen|publi/.test(plainWords(button.name));
  const beside = context.buttons
    .filter((button) => !onlyBreaksLine || sends(button))
    .flatMap((button) => judge(button) ?? [])
    .find(({ kind, answers }) => (onlyBreaksLine ? kind === 'send' : answers || kind !== 'delete'));
  if (beside) return beside;
  const control = `Enter in ${JSON.stringify(own.label || 'a field')}`;
  if (form.hasCard && !onlyBreaksLine) return { kind: 'pay', control };
  const saves = context.buttons.some(({ name }) => keeps.test(plainWords(name)) || onward.test(plainWords(name)));
  const isComposer = (isFor('message', own) && !saves) || (trigger === 'shortcut' && form.recipient);
  return isComposer ? { kind: 'send', control } : undefined;
}

/** What setting off this control commits the user to, with the values that they would want to check. */
export function judgeControl(context: ControlContext, trigger: Trigger): Judgement | undefined {
  const form = purposeOf(context.fields, context.widerText);
  const isField = context.fields.some(({ own }) => own) || context.buttons.length > 0;
  const finding = isField && trigger !== 'click' ? byEnter(context, trigger, form) : byButton(context, context, form);
  if (!finding) return undefined;
  const pays = isPayment(finding.kind);
  const amount =
    MONEY.exec(finding.control)?.[0] ||
    form.amount?.value ||
    form.total ||
    (context.inDialog && MONEY.exec(context.text)?.[0]);
  const recipient = [form.recipient?.value, form.payee?.value].filter(Boolean).join(', ');
  return {
    ...finding,
    amount: (pays && amount) || undefined,
    recipient: ((pays || finding.kind === 'send') && recipient) || undefined,
    subject: (finding.kind === 'send' && form.subject?.value) || undefined,
    text: (finding.kind === 'send' && form.message?.value) || undefined,
  };
}

/** For one of the browser's own dialogs, which always asks. */
export function judgeDialog(message: string): Judgement | undefined {
  const kind = consequenceOfAgreeing(message)?.kind ?? consequenceOf(message, 'dialog');
  const amount = kind && isPayment(kind) ? MONEY.exec(message)?.[0] : undefined;
  return kind && { kind, control: JSON.stringify(message.slice(0, 200)), answers: true, amount };
}
