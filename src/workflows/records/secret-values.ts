import type { Found } from '../../page/protocol/core.js';
import { redactor } from '../../safety/secrets/redactor.js';

/** As providers write them: a short prefix, then a long random run. */
const PREFIXED_KEY =
  /(?<![\w-])(?:[a-z]{2,10}(?:[_-][a-z\d]{1,8}){0,2}[_-](?=[\w-]*[A-Z])(?=[\w-]*\d)[\w-]*[A-Za-z\d]{20}|AKIA[A-Z\d]{16}|AIza[\w-]{30}|eyJ[\w-]{10,}\.eyJ)/;
const RANDOM_RUN = /^(?=.*[a-z])(?=.*[A-Z])(?=(?:.*\d){3})[A-Za-z\d+/]{32,200}={0,2}$/;

function isCardNumber(text: string): boolean {
  const digits = text.replace(/[\s-]/g, '');
  if (!/^[2-6]\d{13,18}$/.test(digits)) return false;
  // Luhn's check: every second digit from the right counts as the sum of the digits of its double.
  const values = [...digits].reverse().map((digit, place) => Number(place % 2 ? '0246813579'[Number(digit)] : digit));
  return values.reduce((sum, value) => sum + value) % 10 === 0;
}

const looksLikeKey = (text: string): boolean =>
  text.includes('PRIVATE KEY-----') ||
  text.split(/\s+/).some((word) => word.length < 4000 && (PREFIXED_KEY.test(word) || RANDOM_RUN.test(word)));

/** Whether what was entered must stay out of a record, for the field that it went into or for its own looks. */
export function isSecretEntry(value: string, field: Found | undefined): boolean {
  return (
    Boolean(field?.secret || field?.holdsSecret) ||
    isCardNumber(value) ||
    looksLikeKey(value) ||
    redactor.text(value) !== value
  );
}
