import { anyWord, plainWords } from '../../base/words.js';
import type { NearField } from '../../page/protocol/control.js';
import { MONEY } from './consequential.js';

const FIELD_WORDS = {
  card: anyWord(
    'cc (?:number|num|csc|exp\\w*)|(?:credit|debit) ?card|card ?(?:number|no|num|details|payment)|^card$|ccnum\\w*|cv[cv]2?|secure (?:\\w+ )?payment',
    'kartennummer|kreditkarte\\w*|numero de (?:la )?(?:carte|tarjeta)|numero (?:della |di )?carta|numero do cartao|kaartnummer|numer karty|kortnummer',
  ),
  amount: anyWord(
    'amount|amt|sum|how much|you (?:send|pay)|bid|stake|tip|donation|betrag|montant|importe|monto|importo|valor|bedrag|kwota|belopp|belop',
  ),
  payee: anyWord(
    'payee|beneficiary|iban|(?:routing|account) (?:number|no)|sort code|to account|wallet|pay to|destination (?:address|account)',
    'beneficiaire|beneficiario|begunstigde|zahlungsempfanger',
  ),
  recipient: anyWord(
    '^(?:send )?to$|recipients?|^an$|^a$|^para$|^aan$|empfanger|destinataires?|destinatario|ontvanger|odbiorca|mottagare|invitees?|(?:invite|add) (?:people|guests|by e ?mail)',
  ),
  subject: anyWord('subject|betreff|objet|asunto|oggetto|assunto|onderwerp|temat|amne'),
  message: anyWord(
    'message|msg|chat|comment|reply|answer|review|feedback|enquiry|inquiry|tweet|on your mind|what s happening|say something|how can we help|(?:type|write) (?:here|something)|^aa$',
    'nachricht|kommentar|commentaire|mensaje|comentario|messaggio|mensagem|bericht|wiadomosc|meddelande',
  ),
  search: anyWord('search|filter|find|query|(?:min|max)(?:imum)?(?! bid)|suche|recherche|buscar'),
  email: anyWord('e ?mails?'),
  secret: anyWord('pass\\w*|secret|seed|phrase|mnemonic|key|pin|token|card'),
  password: anyWord('password|passwort|passcode'),
  expiry: anyWord('exp\\w*|cv[cv]2?|csc|mm yy\\w*'),
  action: anyWord('actions?|with selected|operation'),
};
const NOT_A_PAYMENT_CARD = anyWord('gift|loyalty|library|member\\w*|rewards?|id card');
const TOTAL = new RegExp(
  `(?<!\\p{L})(?:total|amount(?: due)?|due (?:today|now)|you(?:'ll| will)? pay|to pay|gesamt\\p{L}*|summe|betrag|montant|totale|importe|totaal|razem|totalt)[^\\d\\p{Sc}]{0,25}?(${MONEY.source})`,
  'giu',
);
const SAVED_CARD = /ending (?:in|with) \d{4}|[•*·]{2,} ?\d{4}/i;

/** `cardNumber` and `card_number` as the words that they are made of. */
export const markupWords = (markup: string): string => plainWords(markup.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2'));

function isCardNumber(value: string): boolean {
  const digits = [...value.replace(/[ -]/g, '')].map(Number).reverse();
  const sum = digits.reduce(
    (all, digit, place) => all + (place % 2 ? ((digit * 2) % 10) + Number(digit > 4) : digit),
    0,
  );
  return /^[2-6]/.test(value) && digits.length >= 15 && digits.length <= 16 && sum % 10 === 0;
}

export function isFor(purpose: keyof typeof FIELD_WORDS, { label, markup }: NearField): boolean {
  return [label, markup, markup.split(' ')[0] ?? ''].some((naming) => FIELD_WORDS[purpose].test(markupWords(naming)));
}

/** What a group of fields is for, as far as their names and the words around them say. */
export interface FormPurpose {
  hasCard: boolean;
  /** The page names a card that it has stored. */
  showsCard: boolean;
  /** The total that the page shows. */
  total?: string;
  amount?: NearField;
  /** A field for an account that takes money. */
  payee?: NearField;
  recipient?: NearField;
  email?: NearField;
  subject?: NearField;
  message?: NearField;
  /** A list that says what the button will do. */
  action?: NearField;
}

export function purposeOf(fields: NearField[], text: string): FormPurpose {
  const usable = fields
    .filter((field) => !isFor('search', field))
    // These values are shown to the person and the model.
    .map((field) => (isFor('secret', field) || isCardNumber(field.value) ? { ...field, value: '' } : field));
  const find = (purpose: keyof typeof FIELD_WORDS, kinds = /line|choice/): NearField | undefined => {
    const all = usable.filter((field) => kinds.test(field.kind) && isFor(purpose, field));
    return all.find(({ value }) => value) ?? all[0];
  };
  const isCard = (field: NearField): boolean =>
    field.kind !== 'choice' &&
    !NOT_A_PAYMENT_CARD.test(plainWords(field.label)) &&
    (isFor('card', field) || isCardNumber(field.value));
  // Some banks take a card's number as the user name.
  const signsIn = find('password') && !find('expiry');
  const payee = find('payee');
  const quantity = payee && usable.find((field) => field !== payee && /^\d{1,5}[.,]\d+$/.test(field.value));
  const message = find('message', /line/);
  return {
    hasCard: !signsIn && fields.some(isCard),
    showsCard: SAVED_CARD.test(text),
    total: [...text.matchAll(TOTAL)].at(-1)?.[1],
    amount: find('amount') ?? quantity,
    payee,
    recipient: find('recipient'),
    email: find('email'),
    subject: find('subject'),
    message: message?.distant ? undefined : message,
    action: find('action', /choice/),
  };
}
