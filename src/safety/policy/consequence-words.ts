// In English, German, French, Spanish, Italian, Portuguese, Dutch, Polish, Swedish, Danish and Norwegian, a line each
// where a list is long. Words are in lower case and without accents. Each entry is a regular expression.

const anyOf = (...lines: string[]): string => lines.join('|');

export const consequenceWords = {
  delete: anyOf(
    'delete|remove|erase|destroy|purge|wipe|revoke|terminate|(?:move to|empty(?: the)?) (?:trash|bin|recycle bin)',
    '(?:close|deactivate) (?:\\w+ )?account|cancel (?:\\w+ )?(?:subscription|order|booking|membership|plan)|drop (?:table|database)',
    'loschen|loeschen|entfernen|kundigen|papierkorb leeren',
    'supprimer|supprimez|effacer|retirer|resilier|vider la corbeille',
    'eliminar|borrar|suprimir|quitar|vaciar (?:la )?papelera',
    'elimina|eliminare|cancella|rimuovi|svuota (?:il )?cestino',
    'excluir|apagar|remover',
    'verwijder|verwijderen|wissen(?=$)|opzeggen',
    'usun|skasuj',
    'radera|ta bort|slet|slett|fjern',
  ),
  pay: anyOf(
    'pay|donate|transfer|withdraw|refund|(?:confirm|submit|make|complete|authori[sz]e|approve|schedule) (?:\\w+ )?(?:payment|withdrawal|donation)',
    'bezahlen|zahlen|uberweisen|spenden|(?:zahlung|uberweisung) (?:bestatigen|ausfuhren|freigeben)',
    'payer|payez|faire un don|(?:confirmer|valider|effectuer) (?:\\w+ )?(?:paiement|virement)',
    'pagar|donar|transferir|(?:confirmar|realizar|efetuar) (?:\\w+ )?(?:pago|pagamento|transferencia)',
    'paga|pagare|dona ora|(?:conferma|esegui|effettua) (?:\\w+ )?(?:pagamento|bonifico)',
    'betaal|betalen|overmaken|overboeken|doneer|betaling bevestigen',
    'zaplac|place(?=$)|przelej|wykonaj przelew',
    'betala|betal|overfor',
  ),
  buy: anyOf(
    'buy|purchase|(?:order|book|rent|subscribe|upgrade) now|pre order|(?:place|confirm|submit|complete) (?:\\w+ )?(?:order|booking|reservation|bid|trade|subscription)',
    'kaufen|bestellen|buchen|bestellung (?:abschicken|absenden|aufgeben|abschliessen|bestatigen)|kauf abschliessen',
    'acheter|achetez|commander|(?:passer|valider|confirmer) (?:\\w+ )?(?:commande|achat|reservation)',
    'comprar|(?:realizar|confirmar|finalizar|tramitar|fazer) (?:\\w+ )?(?:pedido|compra|encomenda|reserva)',
    'acquista|compra ora|ordina ora|(?:conferma|invia|effettua) (?:\\w+ )?(?:ordine|acquisto)',
    'koop|kopen|bestel|bestelling (?:plaatsen|afronden)|plaats bestelling',
    'kup|kupuje|zamawiam|zamow|zloz zamowienie',
    'kop|slutfor kop|bestall|kob|kjop|bestil|bestill',
  ),
  send: anyOf(
    'send|resend|publish|post(?=$| (?:now|comment|reply|review|message|all))|tweet|submit (?:\\w+ )?(?:application|claim|return|review)',
    'senden|absenden|versenden|abschicken|veroffentlichen',
    'envoyer|envoyez|publier',
    'enviar|publicar',
    'invia|inviare|pubblica',
    'verzend|verzenden|verstuur|versturen|publiceren',
    'wyslij|opublikuj',
    'skicka|publicera',
  ),
};

/** Removing one of these changes only the view, wherever in the label it stands. */
export const viewWords = anyOf(
  '\\w*filter[ns]?|filtres?|filtr[oiy]s?|filtr|sort|sorting|sortierung|formatting|formatierung|highlight',
  '(?:from|aus|du|del|dal|do|uit|z) (?:\\w+ )?(?:cart|basket|bag|comparison|warenkorb|panier|carrito|carrello|carrinho|winkelwagen|koszyka)',
);

/** Sending or clearing one of these is harmless, when it is all that the label names. */
export const harmlessObjects = anyOf(
  'search|query|suche|suchanfrage|recherche|busqueda|ricerca|pesquisa|zoekopdracht|wyszukiwanie|sokning',
  '(?:verification |login |sign in )?code|codigo|codice|kod|input|eingabe',
);

export const fillerWords = anyOf(
  'the|a|an|my|me|this|all|new|again|die|den|alle|erneut|le|la|les|l|un|el|los|il|o|de|het',
);

/** With one of these, a label declines the action, explains it, or names a list of past ones. */
export const notAnActionWords = anyOf(
  'don t|do not|never|nicht|ne pas|no (?=eliminar|borrar|enviar|pagar|comprar)\\w+|non (?=\\w+are)\\w+|nao|niet|nie|inte|ikke',
  '^(?:how|why|where|what|ways|learn|wie|comment(?= \\w+er)|como|come|hoe|jak|undo)|(?:purchase|transfer|refund|pay|send) (?:history|policy|details|settings|options|stubs|orders)',
);

/** A whole label that only agrees to what was asked. */
export const assentWords =
  'ok|okay|yes|yes i m sure|confirm|continue|proceed|ja|bestatigen|weiter|fortfahren|oui|confirmer|continuer|si|confirmar|continuar|aceptar|conferma|continua|sim|bevestigen|doorgaan|tak|potwierdz|bekrafta|bekraeft|bekreft';
