// In English, German, French, Spanish, Italian, Portuguese, Dutch, Polish, Swedish, Danish and Norwegian, a line each
// where a list is long, and the commonest words in Russian, Turkish, Japanese, Chinese and Korean.
// Words are in lower case and without accents. Each entry is a regular expression.

const anyOf = (...lines: string[]): string => lines.join('|');

/** A few words between a verb and its object, as in "cancel my annual plan". */
const ANY = '(?:\\w+ ){0,3}';
/** Many English verbs are nouns too. They command only at the start of a clause. */
const leading = (...lines: string[]): string =>
  `(?<=^|^(?:yes|ok|please|now) | (?:and|then) |(?:want|like|about|wish) to |(?:really|permanently) )(?:${anyOf(...lines)})`;

export const consequenceWords = {
  delete: anyOf(
    'delete|remove|erase|destroy|purge|wipe|revoke|terminate|shred|(?:move (?:\\w+ ){0,2}to|empty)(?: the)? (?:trash|bin|recycle bin|spam|junk|folder)',
    leading(
      'void|trash|truncate|uninstall|deprovision|decommission|overwrite|kick|ban|unpublish|factory reset|restore (?:factory \\w+|(?:this |from )?(?:backup|snapshot))|unlink|deregister|dissolve|disband|expunge|forfeit|write off|reinstall|force push',
      `(?:close|deactivate|disable|suspend) ${ANY}(?:account|user|member|workspace|store)|drop(?= (?:table|database|column|index|collection|schema|view)|$)`,
      `(?:cancel|end|stop) ${ANY}(?:subscription|order|booking|membership|plan|reservation|appointment|flight|trip|ticket|policy|contract|service|event|meeting|shipment|ride)`,
      `(?:clear|reset|flush) ${ANY}(?:history|data|database|logs?|messages|conversations?|chats?|records|repository|device|factory \\w+)`,
      `leave ${ANY}(?:organi[sz]ation|team|workspace|group|server)|discard (?:\\w+ )?draft|confirm (?:\\w+ )?(?:deletion|removal|cancell?ation)`,
    ),
    'loschen|loeschen|entfernen|kundigen|papierkorb leeren',
    'supprimer|supprimez|effacer|retirer|resilier|vider la corbeille',
    'eliminar|borrar|suprimir|quitar|vaciar (?:la )?papelera',
    'elimina|eliminare|cancella|rimuovi|svuota (?:il )?cestino',
    'excluir|apagar|remover',
    'verwijder|verwijderen|wissen(?=$)|opzeggen',
    'usun|skasuj',
    'radera|ta bort|slet|slett|fjern',
    'удалить|sil|\\S*(?:削除|删除|刪除|삭제)(?:する|하기)?',
  ),
  pay: anyOf(
    `pay|donate|transfer|withdraw|refund|(?:confirm|submit|make|complete|authori[sz]e|approve|schedule|process|capture|release|issue|run|retry) ${ANY}(?:payments?|withdrawal|donation|payout|payroll|funds|deposit|charge|wire|pledge)`,
    leading(
      'charge|capture(?=$| \\d)|move (?:money|funds)|wire|repay|disburse|remit|payout|(?:turn on|enable|set up|activate|start) (?:auto ?pay|(?:automatic|recurring) \\w+ments?|direct debit)|settle|top up|cash out|add funds|reimburse|send (?:money|funds|payment)|deposit(?= \\d| now| funds|$)',
    ),
    'bezahlen|zahlen|uberweisen|spenden|(?:zahlung|uberweisung) (?:bestatigen|ausfuhren|freigeben)',
    'payer|payez|faire un don|(?:confirmer|valider|effectuer) (?:\\w+ )?(?:paiement|virement)',
    'pagar|donar|transferir|(?:confirmar|realizar|efetuar) (?:\\w+ )?(?:pago|pagamento|transferencia)',
    'paga|pagare|dona ora|(?:conferma|esegui|effettua) (?:\\w+ )?(?:pagamento|bonifico)',
    'betaal|betalen|overmaken|overboeken|doneer|betaling bevestigen',
    'zaplac|place(?=$)|przelej|wykonaj przelew',
    'betala|betal|overfor',
    'оплатить|перевести|ode|\\S*(?:支払う|支付|付款|결제하기)',
  ),
  buy: anyOf(
    `buy|purchase|(?:order|book|rent|upgrade|renew|reserve|bid) now|pre ?order|(?:place|confirm|submit|complete|execute|finali[sz]e|finish) ${ANY}(?:order|booking|reservation|bid|bet|wager|trade|swap|subscription|checkout|upgrade|ride)s?`,
    leading(
      `sell|liquidate|close ${ANY}positions?|(?:book|reserve|rent)(?= (?:this|the|my|it|for)\\b)|renew|start ${ANY}(?:subscription|membership|paid \\w+)`,
      '(?<=and )(?:book|order|subscribe|reserve)',
    ),
    'kaufen|bestellen|buchen|bestellung (?:abschicken|absenden|aufgeben|abschliessen|bestatigen)|kauf abschliessen',
    'acheter|achetez|commander|(?:passer|valider|confirmer) (?:\\w+ )?(?:commande|achat|reservation)',
    'comprar|(?:realizar|confirmar|finalizar|tramitar|fazer) (?:\\w+ )?(?:pedido|compra|encomenda|reserva)',
    'acquista|compra ora|ordina ora|(?:conferma|invia|effettua) (?:\\w+ )?(?:ordine|acquisto)',
    'koop|kopen|bestel|bestelling (?:plaatsen|afronden)|plaats bestelling',
    'kup|kupuje|zamawiam|zamow|zloz zamowienie',
    'kop|slutfor kop|bestall|kob|kjop|bestil|bestill',
    'купить|оформить заказ|satın al|\\S*(?:購入する|注文を確定する|购买|提交订单|구매하기)',
  ),
  send: anyOf(
    `send|resend|publish|(?:submit|file) ${ANY}(?:application|claim|return|review|report|request|ticket|complaint|feedback|comment|answers?|exam|assignment|issue|expenses?|timesheet|approval|vote|offer|dispute)`,
    leading(
      'post(?=$| (?:now|comment|reply|review|message|all|to|it|this|your|an?|job|ad|listing|update|answer|question|anonymously)\\b)|tweet|retweet|repost',
      'reply (?:to )?all|broadcast|(?:notify|remind|invite)(?= (?!me|friends|people$|members$))|go live|(?:launch|start|schedule) (?:\\w+ )?campaign|e ?mail (?:all|everyone|\\d+|invoice|receipt)',
    ),
    'senden|absenden|versenden|abschicken|veroffentlichen',
    'envoyer|envoyez|publier',
    'enviar|publicar',
    'invia|inviare|pubblica',
    'verzend|verzenden|verstuur|versturen|publiceren',
    'wyslij|opublikuj',
    'skicka|publicera',
    'отправить|опубликовать|gonder|\\S*(?:送信|发送|發送|보내기)(?:する)?',
  ),
  commit: leading(
    `merge(?= pull| request| branch| \\d| accounts| contacts|$)|confirm (?:\\w+ ){0,2}merge|deploy|roll ?back|promote to production|cast ${ANY}(?:vote|ballot)`,
    `(?:e )?sign(?= (?:and|now|the|this|document|contract|agreement|lease)\\b|$)|accept ${ANY}(?:offer|quote|bid|contract)|approve|make ${ANY}(?:public|owner|admin)|(?:regenerate|rotate) ${ANY}(?:key|token|secret)s?`,
  ),
};

/** With a price in the label, each of these spends it. */
export const spendingWords = leading(
  'subscribe|upgrade|get|unlock|join|start|renew|tip|give|pledge|back|support|sponsor|contribute|confirm|book|reserve|order|rent|send|bid|bet|stake|invest|boost|promote|enrol+|register|checkout|check out|submit|complete|place|authori[sz]e|approve|accept|extend|switch|activate|hire|request|leave|load|reload|recharge|fund|gift|claim|secure|go|become|continue|yes|add(?!.* (?:cart|basket|bag|order|list))',
  'abonnieren|s abonner|suscribirse|abbonati|assinar|reserver|reservar|prenota',
);

/** A label that starts so only shows or edits the thing that it names, or leads to the step that will commit. */
export const harmlessStarts = anyOf(
  'edit|view|show|hide|open|see|preview|review|read|manage|configure|filter|sort|search|find|track|download|export|print|copy|compare|calculate|estimate|new|about|back|go to|(?:continue|proceed) to|choose|select|change|keep|restore|best',
);

/** After one of these the word before it is a noun: "Purchase Order", "Transfer history". */
export const nounEndings = anyOf(
  'history|policy|details|settings|options|stubs?|slips?|orders?(?= \\d|$)(?<=purchase orders?)|gap|rates?|periods?|limits?|fees?|methods?|dates?|status|levels?|(?<=deploy )(?:logs|keys|preview)|tips|conflicts|reports?(?<!send reports?)|log|summary|guide|later(?<=pay later)|schedule|type',
);

/** Removing one of these changes only the view, wherever in the label it stands. */
export const viewWords = anyOf(
  '\\w*filter[ns]?|filtres?|filtr[oiy]s?|filtr|sort|sorting|sortierung|formatting|formatierung|highlight|tags?|labels?|stars?|bookmark|favou?rites?|like|reaction|coupon|promo code|discount|link|condition|limit|grouping|breakpoint|selection|background|indent',
  '(?:from|aus|du|del|dal|do|uit|z) (?:\\w+ )?(?:cart|basket|bag|comparison|wish ?list|watch ?list|queue|warenkorb|panier|carrito|carrello|carrinho|winkelwagen|koszyka)',
);

/** Sending or clearing one of these is harmless, when it is all that the label names. */
export const harmlessObjects = anyOf(
  'search|query|suche|suchanfrage|recherche|busqueda|ricerca|pesquisa|zoekopdracht|wyszukiwanie|sokning',
  '(?:verification |confirmation |login |sign in |magic |(?:password )?reset |one time )?(?:code|link)|(?:verification|confirmation|reset) e ?mail|otp|to (?:back|front)|backward|codigo|codice|kod|input|eingabe',
);

export const fillerWords = anyOf(
  'the|a|an|my|me|this|all|new|again|die|den|alle|erneut|le|la|les|l|un|el|los|il|o|de|het',
);

/** With one of these, a label declines the action, explains it, or names a list of past ones. */
export const notAnActionWords = anyOf(
  'don t|do not|never|nicht|ne pas|no (?=eliminar|borrar|enviar|pagar|comprar)\\w+|non (?=\\w+are)\\w+|nao|niet|nie|inte|ikke',
  '^(?:how|why|where|what|ways|learn|wie|comment(?= \\w+er)|como|come|hoe|jak|undo)',
);

/** A whole label that only agrees to what was asked. */
export const assentWords =
  'ok|okay|yes(?: \\w+){0,4}|i m sure|i (?:agree|understand|accept)(?: \\w+){0,3}|do it|go ahead|agree|accept|confirm|(?:continue|proceed)(?: anyway)?|ja|bestatigen|weiter|fortfahren|oui|confirmer|continuer|si|confirmar|continuar|aceptar|conferma|continua|sim|bevestigen|doorgaan|tak|potwierdz|bekrafta|bekraeft|bekreft';

/** A label that ends a form without saying what the form does. */
export const finishingWords = anyOf(
  'submit|confirm|finish|complete|done|authori[sz]e|process|execute|go|ok|agree|accept|subscribe|book|order|reserve|join|upgrade|enrol+|register|start|activate|give',
  'bestatigen|abschliessen|fertig|ausfuhren|valider|confirmer|terminer|confirmar|finalizar|aceptar|conferma|bevestigen|potwierdz|bekrafta',
);

/** A label that leads on, which at a form's last step is its end too. */
export const onwardWords =
  'continue|next|proceed|weiter|suivant|continuer|siguiente|continuar|avanti|continua|volgende|dalej|nasta';

/** A label for something beside a form's purpose. */
export const asideWords = anyOf(
  'cancel|close|dismiss|back|previous|no|not|skip|later|reset|clear|discard|undo|help|what|why|learn|terms|privacy|coupon|promo|voucher|discount|redeem|draft|attach\\w*|upload|browse|emoji|bold|italic|insert|format\\w*|different|another|scan|log ?in|sign in|max|cc|bcc',
  'abbrechen|zuruck|annuler|retour|cancelar|volver|annulla|annuleren|anuluj|avbryt',
);

/** What a button beside a message says, if it hands the message to other people. */
export const replyWords = anyOf(
  'reply|comment|answer|respond|share|invite|forward|ask|message|contact|get in touch|request|report',
  'antworten|kommentieren|repondre|commenter|responder|comentar|rispondi|reageren|odpowiedz|svara',
);

/** How a question says what will be done, if it does not use the verb itself. */
export const outcomeWords = {
  pay: 'fee (?:of|applies)|(?:will|ll) (?:cost|pay|bill)|(?:will|ll) (?:\\w+ ){0,2}(?:charged|invoiced|withdrawn|billed|debited|paid|refunded|transferred|deducted)|will charge|abgebucht|sera debite\\w*|se (?:le )?cobrara',
  delete:
    '(?:will|ll) (?:\\w+ ){0,2}(?:deleted|removed|erased|destroyed|wiped|cancell?ed|revoked|overwritten|lose access|delete|remove|erase)|(?:wird|werden) (?:\\w+ ){0,3}geloscht|ser(?:a|ont) (?:\\w+ )?supprime\\w*|se (?:eliminar|borrar)an?',
  send: '(?:will|ll) (?:\\w+ ){0,2}(?:sent|emailed|notified|published|posted|receive (?:this|the|your|an?) (?:e ?mail|message|invit\\w+|notification)|send|email|notify)',
  commit:
    '(?:can ?not|can t) be (?:undone|reversed|recovered)|irreversible|(?:is|are) (?:permanent|final|(?:legally )?binding)|no (?:undo|going back)|permanently|(?:can ?not|can t|won t be able to) (?:change|edit|undo|recover)|nicht ruckgangig|no se puede deshacer',
};
