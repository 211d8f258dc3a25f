import { anyWord } from '../../base/words.js';

// Patterns for `plainWords` text: lower case, with no accents or punctuation.

export const SIGN_IN = anyWord(
  '(?:log|sign) ?(?:in|on)|unlock|anmelden|einloggen|connexion|connecter|identifier|iniciar (?:sesion|sessao)|acceder|entrar',
  'ingresar|accedi|inloggen|aanmelden|zaloguj|logga in|logg inn|log ind|kirjaudu|giris|воити|вход|ログイン|サインイン|登录|登入|로그인|تسجيل الدخول',
);
export const SIGN_UP = anyWord(
  'sign ?up|regist\\w+|join|create|get started|subscribe|reset|erstellen|inscrire|inscription|creer|crear|criar|cadastrar',
  'iscriviti|crea|aanmaken|zaloz|zarejestruj|skapa|opret|\\S*регистр\\S*|\\S*登録|注册|guest',
);
export const GO_ON = anyWord(
  'next|continue|submit|enter|go|ok|verify|confirm|weiter|bestatigen|suivant|continuer|valider|siguiente|continuar',
  'avanti|continua|volgende|doorgaan|dalej|nasta|далее|次へ|下一步',
);
export const GO_ON_BY_MAIL = anyWord('continue with e ?mail');
/** Buttons that sit in a sign-in form and do something else. */
export const ASIDE = anyWord(
  '(?:with|mit|avec|con|com|met|using|via) (?!e ?mail|password)\\S+|google|apple|facebook|microsoft|github|sso|passkey|link|forgot\\w*|lost',
  'show|hide|reveal|toggle|cancel|back|clear|close|help|resend|another|search|vergessen|anzeigen|zuruck|oublie|afficher|mostrar|terug',
);
export const SIGN_OUT = anyWord(
  '(?:log|sign) ?(?:out|off)|abmelden|deconnexion|deconnecter|cerrar sesion|sair|esci|uitloggen|wyloguj|logga ut',
);

export const USER =
  /user|login|logon|e ?mail|account|acct|member|customer|ident|\b(u?id|phone)\b|benutzer|kunde|usuario|correo|utente|gebruiker|логин/;
export const NOT_USER = /search|^q\b|such|recherche|buscar|szukaj|newsletter|captcha|coupon|promo/;
export const ORGANISATION = /company|domain|tenant|organi[sz]ation|workspace|server|database|firma|mandant/;
export const NOT_PASSWORD = /\b(cv[cv]2?|csc|ssn)\b|card|api ?key/;
export const CODE =
  /one ?time|otp|\b[2m]fa\b|two ?(factor|step)|authenticat|(verification|security|digit) ?code|bestatigungscode|code de verification/;
export const MAYBE_CODE = /code|codigo|codice|kod|token|\bpin\b/;
export const NOT_CODE = /post|zip|promo|coupon|captcha|recovery|backup|scratch|search|card|cv[cv]/;

export const SECOND_FACTOR =
  /two (factor|step)|\b(2|two) step|\b[2m]fa\b|authenticat|verification|one time|zwei faktor|deux facteurs|dos pasos/;
export const FROM_AN_APP = /authenticat(or|ion) app|authenticator|totp/;
export const ASKS_PERSON = new RegExp(
  [
    '(sent|texted|emailed) (you )?(a|an|the|your) (\\w+ ){0,3}(code|link|notification)|code (\\w+ ){0,3}(sent|texted|emailed)|\\bsms\\b',
    'text message|check your (phone|e ?mail|inbox|device)|approve (the|this|your) |(use|touch|insert) your (passkey|security key)',
  ].join('|'),
);

const WRONG =
  'incorrect\\w*|invalid\\w*|wrong|not (?:correct|valid|match|recogni[sz]ed|found)|t (?:match|find)|failed|locked|denied|falsch\\w*|ungultig\\w*|fehlgeschlagen|errat[aoi]|incorret[ao]s?|onjuist|ongeldig|nieprawidlow\\w+';
const CREDENTIAL =
  'pass\\w+|user ?name|user|e ?mail|credentials?|log ?in|sign in|account|code|authentication|kennwort|anmeld\\w+|passe|identifiants?|contrasena|senha|wachtwoord|haslo';
export const COMPLAINT = anyWord(
  `(?:${WRONG}) (?:\\S+ ){0,4}(?:${CREDENTIAL})`,
  `(?:${CREDENTIAL}) (?:\\S+ ){0,5}(?:${WRONG})`,
);
