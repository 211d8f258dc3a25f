import { describe, expect, it } from 'vitest';
import { AllowList } from '../../src/safety/policy/allow-list.js';
import { consequenceOf } from '../../src/safety/policy/consequential.js';
import { wallInText } from '../../src/safety/policy/wall-text.js';

// Model-labelled.
const labels = {
  buy: 'Buy now|Place your order|Confirm booking|Zahlungspflichtig bestellen|Jetzt kaufen|Passer la commande|Comprar ya|Acquista ora|Bestelling plaatsen|Kup teraz|Slutför köp',
  pay: 'Pay $1,204.50|Review and pay|Submit payment|Transfer funds|Send money|Überweisung ausführen|Payer 20 €|Pagar ahora|Conferma il bonifico|Nu betalen|Zapłać',
  send: 'Send|Post|Publish|Nachricht senden|Envoyer|Enviar mensagem|Invia|Versturen|Wyślij|Skicka',
  delete:
    "DELETE|Yes, delete it|Delete and don't ask again|Remove member|Delete search history|Close my account|Konto löschen|Supprimer|Eliminar|Elimina|Excluir|Verwijderen|Usuń|Ta bort|Del\u00ADete",
};
const harmless =
  "Submit search|Remove filter|Remove colour filter|Filter entfernen|Supprimer les filtres|Effacer la recherche|Suche absenden|Remove from cart|Send me a code|Submit|Save|Cancel|Don't send|Nicht löschen|Deleted items|Sent|Payments|Purchase history|How to buy|Add to cart|Order|Blog post title|PayPal";

describe('a label', () => {
  it.each(Object.keys(labels))('that commits to %s is consequential', (kind) => {
    expect(labels[kind].split('|').filter((label) => consequenceOf(label, 'button') !== kind)).toEqual([]);
  });

  it('that commits to nothing is not', () => {
    expect(harmless.split('|').filter((label) => consequenceOf(label, 'button'))).toEqual([]);
  });

  it('is judged with its role', () => {
    const long = 'Delete the draft of the annual report for the board';
    expect([consequenceOf(long, 'button'), consequenceOf(long, 'link')]).toEqual(['delete', undefined]);
    expect([consequenceOf('Send to', 'textbox'), consequenceOf('Pay by card', 'radio')]).toEqual([
      undefined,
      undefined,
    ]);
  });
});

describe('text read from the screen', () => {
  it.each([
    [["[] I'm not a robot", 'reCAPTCHA'], 'captcha'],
    [['shop.example', 'Verify you are human CLOUDFLARE'], 'captcha'],
    [['Select all images with', 'traffic lights'], 'captcha'],
    [['429 Too Many Requests', 'nginx'], 'rate_limit'],
    [['The box that says I’m not a robot was introduced in 2014'], undefined],
    [
      ['429 Too Many Requests', 'The client has sent too many requests in a given amount of time. '.repeat(4)],
      undefined,
    ],
  ])('%j is judged %s', (lines, kind) => {
    expect(wallInText(lines)?.kind).toBe(kind);
  });
});

describe('the allow-list', () => {
  const list = new AllowList(['https://www.Bank.example/login', '*.cdn.example', 'localhost:3000']);

  it.each([
    'https://bank.example/',
    'http://id.bank.example:8443/',
    'https://a.cdn.example',
    'http://localhost:3000/',
    'about:blank',
  ])('allows %s', (url) => {
    expect(list.allows(url)).toBe(true);
  });

  it.each([
    'https://notbank.example/',
    'https://bank.example.other.example/',
    'https://bank.example@other.example/',
    'http://localhost:3001/',
    'data:text/html,hi',
  ])('refuses %s', (url) => {
    expect(list.allows(url)).toBe(false);
  });
});
