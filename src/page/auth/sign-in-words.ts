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
  'next|continue|proceed|submit|enter|go|ok|verify|confirm|weiter|bestatigen|suivant|continuer|valider|siguiente|continuar',
  'avanti|continua|volgende|doorgaan|dalej|nasta|далее|次へ|下一步',
);
/** What a form with an address or a password does, other than sign in or sign up. */
export const OTHER_PURPOSE = anyWord(
  'save|update|change|delete|remove|deactivate|disable|pay|buy|order|transfer|add|set|invite|notify|download|track|test|apply',
  'forgot\\w*|lost|recover\\w*|newsletter|unsubscribe|waitlist|speichern|andern|loschen|vergessen|enregistrer|supprimer|oublie|guardar|eliminar',
);
export const MAILING = anyWord('newsletter|subscribe|mailing list|waitlist|updates|offers|invit\\w+|abonn\\w+');
/** Buttons that sit in a sign-in form and do something else. */
export const ASIDE = anyWord(
  '(?:with|mit|avec|con|com|met|using|via) (?!e ?mail|password)\\S+|google|apple|facebook|microsoft|github|sso|passkey|link|forgot\\w*|lost',
  'show|hide|reveal|toggle|cancel|back|clear|close|help|resend|another|search|vergessen|anzeigen|zuruck|oublie|afficher|mostrar|terug',
);
export const SIGN_OUT = anyWord(
  '(?:log|sign) ?(?:out|off)|abmelden|deconnexion|deconnecter|cerrar sesion|sair|esci|uitloggen|wyloguj|logga ut',
);

export const USER =
  /user|login|logon|e ?mail|\be ?post|courriel|sahkoposti|почт|メール|邮箱|用户|账号|이메일|아이디|kullanici|uzytkownik|anvandar|bruker|utilisateur|account|acct|member|customer|ident|\b(u?id|phone)\b|benutzer|kunde|usuario|correo|utente|gebruiker|логин/;
/** Where a form asks for two names, this is the person's own. */
export const OWN_NAME = /user|login|logon|e ?mail|benutzer|usuario|utilisateur|utente|gebruiker/;
export const NOT_USER = /(?<!\bre)search|^q\b|such|recherche|buscar|szukaj|newsletter|coupon|promo/;
export const ORGANISATION =
  /company|corporate|domain|tenant|organi[sz]ation|workspace|server|database|firma|mandant|branch|(sort|bank|store|site) ?code|\bblz\b|bankleitzahl|filiale|agenc[ei]|sucursal/;
/** Fields that a form may leave empty without saying so. */
export const OPTIONAL = /optional|facultatif|opcional|if any|domain|server|database|\b(host|port)\b/;
export const PICTURED_CODE = /captcha|(characters|code|text|letters) (\w+ ){0,3}(image|picture|shown)/;
export const PASSWORD = /pass|pwd|\bpin\b|kennwort|contrasena|senha|wachtwoord|haslo/;
export const NEW_PASSWORD = /\b(new|choose|create|neues|nouveau|nueva) (a |your )?(pass|kennwort|mot de|contrasena)/;
export const NOT_PASSWORD = /\b(cv[cv]2?|csc|ssn)\b|card|api ?key/;
export const CODE =
  /one ?time|(?<!forg|ho|foo|ro)otp|\b[2m]fa\b|two ?(factor|step)|authenticator|authentication ?(code|token)|(verification|security|digit) ?code|bestatigungscode|code de verification/;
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
