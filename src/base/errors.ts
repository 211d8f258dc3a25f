export const errorCodes = [
  // The request itself is wrong.
  'bad_usage',
  'too_large',
  // The target cannot be acted on. No input was sent.
  'not_found',
  'ambiguous_target',
  'stale_ref',
  'covered',
  'disabled',
  'not_visible',
  'not_editable',
  // Input was sent, and did not do what was asked.
  'missed',
  'value_mismatch',
  'form_invalid',
  'expectation_failed',
  'navigation_failed',
  'request_failed',
  'login_rejected',
  'script_error',
  // The page or the desktop is in the way.
  'dialog_open',
  'restricted_page',
  'document_gone',
  'focus_lost',
  'user_active',
  'screen_locked',
  // A guard said no.
  'origin_mismatch',
  'needs_confirmation',
  'needs_human',
  'stopped_by_user',
  'rate_limited',
  'not_allowed',
  // Something that the verb needs is missing.
  'not_started',
  'no_browser',
  'profile_locked',
  'no_display',
  'no_model',
  'permission_denied',
  'scripting_off',
  'unsupported',
  'tab_gone',
  'tab_crashed',
  'browser_gone',
  'file_error',
  'timeout',
  'cancelled',
  'internal',
] as const;

export type ErrorCode = (typeof errorCodes)[number];

export interface Failure {
  ok: false;
  error: string;
  code: ErrorCode;
  hint: string;
  [detail: string]: unknown;
}

/** A failure that the user can act on: `message` names the cause, `hint` the next step. */
export class TsaaganError extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly hint: string,
    /** Further fields of the result, such as `candidates` or `verify`. */
    readonly details: Record<string, unknown> = {},
  ) {
    super(message);
  }

  with(details: Record<string, unknown>): TsaaganError {
    return new TsaaganError(this.code, this.message, this.hint, { ...this.details, ...details });
  }
}

export function hasCode(error: unknown, ...codes: ErrorCode[]): error is TsaaganError {
  return error instanceof TsaaganError && codes.includes(error.code);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function tabCrashed(): TsaaganError {
  return new TsaaganError('tab_crashed', "The tab's page has crashed.", 'Load it again with `reload` or `goto`.');
}

/** As the system and SQLite put it. */
const CANNOT_WRITE = /^(ENOSPC|EDQUOT|EFBIG|EROFS|EACCES):|^(database or disk is full|disk I\/O error)/;

export function asTsaaganError(error: unknown): TsaaganError {
  if (error instanceof TsaaganError) return error;
  const [firstLine = ''] = messageOf(error).split('\n');
  if (CANNOT_WRITE.test(firstLine)) {
    const hint = 'Check that the disk has room and that you may write there, or move the state with TSAAGAN_HOME.';
    return new TsaaganError('file_error', `A file cannot be used: ${firstLine}`, hint);
  }
  return new TsaaganError('internal', firstLine, 'Run `tsaagan doctor`, and report this with its output.');
}

export function toFailure(error: unknown): Failure {
  const { message, code, hint, details } = asTsaaganError(error);
  return { ok: false, error: message, code, hint, ...details };
}

/** For `.catch()`: turns the named failures into `undefined`, and lets all others through. */
export function tolerate(...codes: ErrorCode[]): (error: unknown) => undefined {
  return (error) => {
    if (!hasCode(error, ...codes)) throw error;
    return undefined;
  };
}
