import { Secret, TOTP, URI } from 'otpauth';
import type { Deadline } from '../../base/deadline.js';
import { messageOf, TsaaganError } from '../../base/errors.js';

const SHORTEST_SEED = 16;
/** Time enough to type a code and send it. */
const LEAST_LIFE_MS = 5000;

const badSeed = (cause: string): TsaaganError =>
  new TsaaganError(
    'bad_usage',
    `The TOTP seed ${cause}.`,
    'Give the setup key that the site shows beside its QR code (letters and the digits 2 to 7), or its otpauth://totp/ address.',
  );

function fromBase32(text: string): Secret {
  const letters = text.replace(/[\s-]|=+\s*$/g, '').toUpperCase();
  if (/^\d{6,8}$/.test(letters)) throw badSeed('is a one-time code, not the seed that makes the codes');
  const position = letters.search(/[^A-Z2-7]/);
  if (position >= 0) throw badSeed(`is not base32: see character ${position + 1}`);
  if (letters.length < SHORTEST_SEED) throw badSeed(`has ${letters.length} characters, and needs ${SHORTEST_SEED}`);
  return Secret.fromBase32(letters);
}

function fromAddress(address: string): TOTP {
  const url = URL.parse(address);
  if (url?.protocol !== 'otpauth:' || url.host.toLowerCase() !== 'totp') {
    throw badSeed('is an address of another kind than otpauth://totp/');
  }
  url.searchParams.set('secret', fromBase32(url.searchParams.get('secret') ?? '').base32);
  try {
    return URI.parse(`otpauth://totp/seed${url.search}`) as TOTP;
  } catch (error) {
    throw badSeed(`cannot be read: ${messageOf(error)}`);
  }
}

/** Reads a base32 key, spaced and cased as sites show it, or an `otpauth://` address. */
export function parseSeed(text: string): TOTP {
  return text.includes('://') ? fromAddress(text.trim()) : new TOTP({ secret: fromBase32(text) });
}

/** The current code, or the next one if the current one is about to expire. */
export async function freshCode(seed: TOTP, deadline: Deadline): Promise<string> {
  const leastLifeMs = Math.min(LEAST_LIFE_MS, (seed.period * 1000) / 2);
  await deadline.until('the next one-time code', () => seed.remaining() >= leastLifeMs);
  return seed.generate();
}
