import { type ErrorCode, messageOf, TsaaganError } from '../../../base/errors.js';
import type { Fault } from '../protocol.js';

export const documentGone = (): TsaaganError =>
  new TsaaganError('document_gone', 'The page changed while it was being read.', 'Take a new `snapshot`.');

/** Chrome's APIs tell their failures apart only by these English messages, in every locale. */
const translations: [RegExp, (message: string) => TsaaganError][] = [
  [
    /^No (tab|window) with (given )?id/,
    () =>
      new TsaaganError(
        'tab_gone',
        'The tab has been closed.',
        'Choose another with `tabs`, or open one with `new_tab`.',
      ),
  ],
  [
    /^No frame with id|^Frame with ID \d+ (was removed|is not ready)|^The (frame|tab) was (removed|closed)/i,
    documentGone,
  ],
  [
    /^Cannot (access|attach)|cannot be scripted|is showing error page/,
    (message) =>
      new TsaaganError(
        'restricted_page',
        `The browser lets no extension into this page (${message})`,
        'Open a web page with `goto`.',
      ),
  ],
];

function translate(error: unknown): TsaaganError | undefined {
  if (error instanceof TsaaganError) return error;
  const message = messageOf(error);
  return translations.find(([pattern]) => pattern.test(message))?.[1](message);
}

export function toFault(error: unknown): Fault {
  const known = translate(error);
  return known
    ? { message: known.message, known: { code: known.code, hint: known.hint } }
    : { message: messageOf(error) };
}

/** For `.catch()` on a call to Chrome: turns the named failures into `undefined`, and lets all others through. */
export function allow(...codes: ErrorCode[]): (error: unknown) => undefined {
  return (error) => {
    const code = translate(error)?.code;
    if (!code || !codes.includes(code)) throw error;
    return undefined;
  };
}
