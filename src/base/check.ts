import { asTsaaganError } from './errors.js';

/** One line of `doctor`'s report. */
export interface Check {
  status: 'pass' | 'warn' | 'fail';
  name: string;
  message: string;
  /** The exact step that cures it. */
  fix?: string;
}

export function failedCheck(name: string, status: Check['status'], error: unknown): Check {
  const { message, hint } = asTsaaganError(error);
  return { name, status, message, fix: hint };
}

/** What `setup` can have macOS ask for or open, named after the check that wants it. */
export const setupRequests = [
  'accessibility',
  'screen-recording',
  'running-browser',
  'automation',
  'file-panel',
  'downloads',
] as const;
export type SetupRequest = (typeof setupRequests)[number];
