import { TsaaganError } from '../../base/errors.js';
import { sameWord } from '../../base/suggest.js';
import type { Cookie } from '../../engine/capabilities.js';

type Fields = Record<string, unknown>;

const MOST_COOKIES = 3000;
const LARGEST_COOKIE_BYTES = 4096;
/** As seconds this would be the year 5138, so anything later is in milliseconds. */
const LATEST_SECONDS = 1e11;
const attributes = ['domain', 'path', 'expires', 'maxAge', 'secure', 'httpOnly', 'sameSite', 'priority', 'partitioned'];
const sameSites = new Map<string, Cookie['sameSite']>([
  ['strict', 'Strict'],
  ['lax', 'Lax'],
  ['none', 'None'],
  ['no_restriction', 'None'],
  ['unspecified', undefined],
  ['', undefined],
]);

/** Never quotes the input, which holds the values. */
function malformed(problem: string): TsaaganError {
  const example = 'set=\'[{"name":"a","value":"1"}]\', set="a=1; b=2", or an exported file with path=';
  return new TsaaganError('bad_usage', `${problem} No cookie was set.`, `Give ${example}.`);
}

function splitPair(text: string): [string, string | undefined] {
  const at = text.indexOf('=');
  return at < 0 ? [text.trim(), undefined] : [text.slice(0, at).trim(), text.slice(at + 1).trim()];
}

/** `a=1; b=2` as a request sends them, or `a=1; Path=/; Secure` as a response sets one. */
function fromHeader(line: string): Fields[] {
  const cookies: Fields[] = [];
  for (const part of line.replace(/^\s*(set-)?cookie:/i, '').split(';')) {
    if (!part.trim()) continue;
    const [name, value] = splitPair(part);
    const attribute = sameWord(name, attributes);
    const last = cookies.at(-1);
    if (last && attribute) last[attribute] = value ?? true;
    else cookies.push({ name, value });
  }
  return cookies;
}

/** A line of the cookies.txt that curl, wget and export tools write. */
function fromTable(line: string): Fields[] {
  const [domain = '', subdomains = '', path, secure, expires, name, value = '', extra] = line
    .replace(/^#HttpOnly_/, '')
    .split('\t');
  if (extra?.trim()) throw malformed('A line of the table has more than 7 columns.');
  const scoped = domain.replace(/^\.?/, /true/i.test(subdomains) ? '.' : '');
  return [{ domain: scoped, path, secure, expires, name, value, httpOnly: line.startsWith('#') }];
}

function fromText(text: string): unknown {
  if (!/^[[{]/.test(text)) {
    const lines = text.split(/\r\n?|\n/).filter((line) => line.trim() && !/^\s*#(?!HttpOnly_)/.test(line));
    return lines.flatMap((line) => (line.split('\t').length >= 6 ? fromTable(line) : fromHeader(line)));
  }
  try {
    return JSON.parse(text);
  } catch {
    throw malformed('The cookies are not valid JSON.');
  }
}

function expiryOf(field: (name: string) => unknown, which: string): number | undefined {
  const maxAge = field('maxAge');
  const given =
    maxAge === undefined
      ? (field('expires') ?? field('expirationDate') ?? field('expiry'))
      : Date.now() + Number(maxAge) * 1000;
  if (given === undefined || /^(session)?$/i.test(String(given))) return undefined;
  // `Date.parse` finds a date in almost any text, so it gets only what is written as one.
  const moment =
    typeof given === 'string' && /^\d{4}-\d\d-\d\d|\d:\d\d:\d\d/.test(given) ? Date.parse(given) / 1000 : Number(given);
  if (!Number.isFinite(moment)) throw malformed(`${which} has an expiry that is no date.`);
  if (moment <= 0) return undefined;
  return moment > LATEST_SECONDS ? moment / 1000 : moment;
}

function toCookie(entry: unknown, index: number, pageUrl: string): Cookie {
  const which = `Cookie ${index + 1}`;
  if (typeof entry !== 'object' || entry === null) throw malformed(`${which} is not an object.`);
  const field = (name: string): unknown => (entry as Fields)[sameWord(name, Object.keys(entry)) ?? ''] ?? undefined;
  const text = (name: string): string => String(field(name) ?? '').trim();
  const flag = (name: string): boolean => /^(true|1|yes)$/i.test(text(name));

  const name = text('name');
  if (!name || /[\p{Cc};=]/u.test(name)) throw malformed(`${which} needs a name, without ";" or "=".`);
  if (field('value') === undefined || typeof field('value') === 'object') throw malformed(`${which} has no value.`);
  const value = text('value');
  if (/[\p{Cc};]/u.test(value)) throw malformed(`The value of "${name}" holds ";" or a control character.`);
  if (Buffer.byteLength(name + value) > LARGEST_COOKIE_BYTES)
    throw malformed(`${which} is over ${LARGEST_COOKIE_BYTES} bytes.`);
  if (!sameSites.has(text('sameSite').toLowerCase()))
    throw malformed(`The sameSite of "${name}" is not Strict, Lax or None.`);
  const sameSite = sameSites.get(text('sameSite').toLowerCase());

  const place = text('domain') || text('url') || pageUrl;
  const address = /^[a-z]+:(?!\d)/i.test(place) ? place : `http://${place.replace(/^\./, '')}`;
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url?.protocol.startsWith('http'))
    throw malformed(`"${name}" needs a domain or a url, or a web page to be open.`);
  const path = text('path') || '/';
  if (!path.startsWith('/')) throw malformed(`The path of "${name}" does not start with "/".`);
  return {
    name,
    value,
    domain: (place.startsWith('.') ? '.' : '') + url.hostname,
    path,
    expires: expiryOf(field, `"${name}"`),
    httpOnly: flag('httpOnly'),
    secure: field('secure') === undefined ? sameSite === 'None' || /^__(secure|host)-/i.test(name) : flag('secure'),
    sameSite,
  };
}

/** Reads cookies as browsers, export tools and people write them. One without a domain belongs to `pageUrl`. */
export function parseCookies(input: unknown, pageUrl: string): Cookie[] {
  const data = typeof input === 'string' ? fromText(input.trim()) : input;
  const entries = [(data as Fields | null)?.cookies ?? data].flat();
  if (entries.length === 0) throw malformed('There are no cookies in the input.');
  if (entries.length > MOST_COOKIES)
    throw new TsaaganError('too_large', `There are over ${MOST_COOKIES} cookies.`, 'Give only those of the site.');
  return entries.map((entry, index) => toCookie(entry, index, pageUrl));
}
