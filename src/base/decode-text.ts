import { type ErrorCode, TsaaganError } from './errors.js';

/** The text of what a person saved. `what` names it in the error, as in "The batch". */
export function decodeText(bytes: Buffer, what: string, code: ErrorCode = 'bad_usage'): string {
  // Windows PowerShell's `>` writes UTF-16.
  const encoding = { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)] ?? 'utf-8';
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new TsaaganError(code, `${what} is not UTF-8 text.`, 'Save it as UTF-8.');
  }
}
