// How large an input may be. docs/limits.md states these, and a test holds it to them.
import { TsaaganError } from './errors.js';

const MB = 1024 * 1024;

export const REQUEST_BYTES = 8 * MB;
/** Above a request, so that a call which is a little too large still gets an answer. */
export const MCP_MESSAGE_BYTES = 10 * MB;
const JSON_DEPTH = 64;
export const JSON_VALUES = 500_000;
export const PHRASE_CHARACTERS = 2000;
export const ENTERED_CHARACTERS = 1_000_000;
export const ADDRESS_CHARACTERS = 100_000;
/** For an argument whose schema sets no limit of its own. */
export const ARGUMENT_CHARACTERS = 100_000;
export const ARGUMENT_ITEMS = 10_000;
export const PATTERN_MS = 1000;
export const BATCH_STEPS = 10_000;
export const BATCH_RESULT_CHARACTERS = 16_000_000;
export const UPLOAD_BYTES = 200 * MB;
export const FILE_BYTES = 32 * MB;
export const IMAGE_BYTES = 100 * MB;
export const COOKIE_FILE_BYTES = 5 * MB;
export const PASSWORD_EXPORT_BYTES = 10 * MB;
export const RECORD_STEPS = 2000;
export const TABLE_ROWS = 1_000_000;
export const EXPORT_LINES = 50_000;
export const EXPORT_LINE_CHARACTERS = 200_000;
export const REPORT_PICTURE_BYTES = 32 * MB;
export const PAGE_NESTING = 1500;
export const PAGE_ANSWER_CHARACTERS = 32_000_000;
export const BROWSER_EVENT_CHARACTERS = 16_000_000;
export const KEPT_REFS = 30_000;

export const inMegabytes = (bytes: number): string => `${bytes / MB} MB`;

export function overLimit(what: string, most: number, unit: string): TsaaganError {
  const message = `${what} has more than ${most.toLocaleString('en')} ${unit}.`;
  return new TsaaganError('too_large', message, 'Split it into smaller parts.');
}

/** For a file of ours that could not be read back if it were any larger. */
export function requireStorable(text: string, what: string): void {
  if (new TextEncoder().encode(text).length <= FILE_BYTES) return;
  throw new TsaaganError('too_large', `${what} would be over ${inMegabytes(FILE_BYTES)}.`, 'Save less at once.');
}

/** Call before parsing: a few megabytes of brackets take hundreds in memory, and overflow whatever walks them. */
export function requireModestJson(text: string, what: string): void {
  let [depth, values, inString] = [0, 0, false];
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') inString = !inString;
    else if (inString) at += Number(character === '\\');
    else if (character === ']' || character === '}') depth = Math.max(0, depth - 1);
    else if (character === '[' || character === '{' || character === ',') {
      if (character !== ',' && ++depth > JSON_DEPTH) throw overLimit(what, JSON_DEPTH, 'levels of nesting');
      if (++values > JSON_VALUES) throw overLimit(what, JSON_VALUES, 'values');
    }
  }
}
