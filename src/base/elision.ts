/** The line that stands, in an editor's text, for the lines that it holds but does not draw. */
export const UNDRAWN_LINES = '[lines not drawn]';

/** Stands for what a secret field holds. */
export const MASK = '••••••';

/** Stands for a secret that a text held. */
export const REDACTED = '[secret]';
