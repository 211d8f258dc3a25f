import { withoutQuery } from './without-query.js';

/** Whether `pieces` occur in `text` in order, the first at its start and the last at its end. */
function fits(pieces: string[], text: string): boolean {
  const [first = '', ...middle] = pieces;
  const last = middle.pop() ?? '';
  if (!text.startsWith(first)) return false;
  let position = first.length;
  for (const piece of middle) {
    const found = text.indexOf(piece, position);
    if (found < 0) return false;
    position = found + piece.length;
  }
  return text.length - last.length >= position && text.endsWith(last);
}

/**
 * Matches a URL as people write patterns for one. Without `*` it is any part of the URL. With it, `*` is any run of
 * characters, the start of the URL may be left out, and so may its query. Letter case is ignored.
 */
export function matchesUrl(pattern: string, url: string): boolean {
  const wanted = pattern.trim().toLowerCase();
  const whole = url.toLowerCase();
  if (!wanted.includes('*')) return whole.includes(wanted);
  const pieces = (/^https?:/.test(wanted) ? wanted : `*${wanted}`).split('*');
  return fits(pieces, whole) || fits(pieces, withoutQuery(whole));
}
