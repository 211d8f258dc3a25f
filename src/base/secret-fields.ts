import { anyWord, plainWords } from './words.js';

/** A `password` is never shown. A `key` or a `code` for one use may be read on the page, but is never stored. */
export type SecretFieldKind = 'password' | 'key' | 'code';

const PASSWORD = /pass(word|wort|wd|code|phrase)|\bpwd?\b|cc-csc/i;
const KEY = anyWord(
  '(api|access|secret|private|licen[cs]e|product|signing|encryption|recovery|auth|app|setup) ?(key|schlussel)s?',
  '(cle|clave|chave|chiave) (d |de )?api',
  '(client|app|api)?secret|(api|access|auth)?token|pin|(seed|recovery) phrase',
  'c[cv]v ?2?|cvc ?2?|csc|cvn|card (verification|security|code)|security (code|number)|cc number',
  '(karten)?prufnummer|prufziffer|sicherheitscode|cryptogramme|codigo de (seguridad|seguranca)|codice di sicurezza',
);
/** "Token name" and "Search API keys" are about secrets, and hold none. */
const ABOUT_A_SECRET = anyWord(
  'name|label|description|note|title|search|filter|expir\\w*|url|endpoint|type|scopes?|limit|max|symbol|amount',
);
const CODE = anyWord(
  '[th]?otp|2 ?fa|mfa|tan|one ?time ?(code|pin)|two (factor|step)|authenticator|\\d digit code|digit \\d',
  '(verification|authentication|auth|confirmation|login|sign in|sms|recovery|backup|access) ?code',
  '(bestatigungs|einmal|verifizierungs)code|(code|codigo|codice) d[ei] (verifica\\w*|confirma\\w*)',
);

/** What a field is for, by its label, name, id, placeholder and `autocomplete`. */
export function secretKindOf(namings: string[]): SecretFieldKind | undefined {
  if (namings.some((naming) => PASSWORD.test(naming))) return 'password';
  const phrases = namings.map((naming) => plainWords(naming.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')));
  if (phrases.some((phrase) => KEY.test(phrase) && !ABOUT_A_SECRET.test(phrase))) return 'key';
  return phrases.some((phrase) => CODE.test(phrase)) ? 'code' : undefined;
}
