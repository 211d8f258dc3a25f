// What a site hands out as proof of a sign-in was never stored or typed, so the redactor cannot know it by value.
// It is known by the name that it goes under, or by its shape.

const MASKED = '[redacted]';

const secretParts =
  /token|secret|passw|passcode|passphrase|credential|authorization|cookie|csrf|xsrf|apikey|accesskey|privatekey|sess(ion)?(id|key)|signature|assertion|samlresponse|codeverifier|cardnumber/;
const secretWords = new Set(
  'auth authentication key sig jwt pwd pass pin otp totp sid session cvv cvc bearer'.split(' '),
);
/** Secret in an address or a form, where they complete a sign-in, and ordinary in data. */
const secretParameters = new Set(['code', 'ticket']);

const wellKnownShapes =
  /\beyJ[\w-]{8,}\.[\w-]{4,}\.[\w-]*|\b(?:[sr]k[-_]|gh[pousr]_|github_pat_|xox[abprs]-|glpat-|AKIA|AIza)[\w-]{16,}|(?<=\bBearer )[\w.~+/=-]{8,}/g;
const jsonKey = /(\\?["'])([\w.$-]{1,60})\1\s{0,4}:\s{0,4}/g;
/** A string inside a string, a string, a number, or a list of strings. */
const jsonValue =
  /^(?:\\"(?:[^\\]|\\[^"])*(?:\\"|$)|"(?:[^"\\]|\\.)*(?:"|\\?$)|'[^']*(?:'|$)|\d+|\[(?:\s*"[^"]*",?)+\s*\])/;
/** As the console shows an object. */
const bareField = /(?<=[{,] ?)([\w$]{1,60}): [^,{}]+/g;
const parameter = /(?<=^|[?&#;\s])([\w.%[\]-]{1,60})=[^&#;\s"'<>?]+/g;
const formPart = /(; name="([^"\r\n]{1,60})"\r?\n\r?\n)[^\r\n]+/g;
const dataAttribute = /(\sdata-([\w-]{1,60})=)"[^"]+"/g;
const namedTag = /<(?:input|meta)\b[^<>]{0,4000}>/gi;

function isSecretName(name: string): boolean {
  const words = name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/%5[bd]/gi, ' ')
    .toLowerCase()
    .split(/[^a-z]+/);
  return secretParts.test(words.join('')) || words.some((word) => secretWords.has(word));
}

function maskJsonFields(text: string): string {
  let masked = '';
  let copiedTo = 0;
  for (const { 0: key, 1: quote, 2: name = '', index } of text.matchAll(jsonKey)) {
    const start = index + key.length;
    const [value] = (index >= copiedTo && isSecretName(name) && text.slice(start).match(jsonValue)) || [];
    if (!value) continue;
    masked += `${text.slice(copiedTo, start)}${quote}${MASKED}${quote}`;
    copiedTo = start + value.length;
  }
  return masked + text.slice(copiedTo);
}

function maskTag(tag: string): string {
  const name = tag.match(/\sname=["']?([^"'\s>]+)/i)?.[1];
  return name && isSecretName(name)
    ? tag.replace(/(\s(?:value|content)=)(?:"[^"]*"|'[^']*'|[^\s>]+)/gi, `$1"${MASKED}"`)
    : tag;
}

/** Masks tokens in an address, a form, JSON, markup or a line of the console. The text may be cut short. */
export function maskTokens(text: string): string {
  return maskJsonFields(text)
    .replace(/(?<=:\/\/[^\s/:@]{1,100}:)[^\s/@]+(?=@)/g, MASKED)
    .replace(bareField, (field, name: string) => (isSecretName(name) ? `${name}: ${MASKED}` : field))
    .replace(parameter, (pair, name: string) =>
      isSecretName(name) || secretParameters.has(name) ? `${name}=${MASKED}` : pair,
    )
    .replace(formPart, (part, head: string, name: string) => (isSecretName(name) ? head + MASKED : part))
    .replace(dataAttribute, (whole, head: string, name: string) =>
      secretParts.test(name.replaceAll('-', '')) ? `${head}"${MASKED}"` : whole,
    )
    .replace(namedTag, maskTag)
    .replace(wellKnownShapes, MASKED);
}

export function maskHeaders(headers: Record<string, string>): Record<string, string> {
  return Object.fromEntries(
    Object.entries(headers).map(([name, value]) => {
      const secret = isSecretName(name) && !/^access-control-/i.test(name);
      return [name.toLowerCase(), secret ? MASKED : maskTokens(value)];
    }),
  );
}
