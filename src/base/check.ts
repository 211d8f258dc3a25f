/** One line of `doctor`'s report. */
export interface Check {
  status: 'pass' | 'warn' | 'fail';
  name: string;
  message: string;
  /** The exact step that cures it. */
  fix?: string;
}
