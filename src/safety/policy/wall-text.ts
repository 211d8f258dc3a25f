import { HUMAN_CLAIMS } from '../../base/human-check.js';
import { plainWords } from '../../base/words.js';
import type { Wall } from '../../page/protocol/trust.js';

/** What a widget or a challenge page says on a line of its own. A sentence that mentions it is longer. */
const CHALLENGE_LINE = new RegExp(
  `^(?:\\w{1,2} )?(?:please )?(?:${[
    HUMAN_CLAIMS,
    '(?:let s )?(?:verify|verifying|confirm|prove) (?:that )?you (?:are|re) (?:a )?human|press (?:and )?hold to confirm',
    'select all (?:images|squares) (?:with|containing)(?: \\w+){0,3}|slide (?:right )?to (?:complete|verify|secure)(?: \\w+){0,2}',
    'checking (?:your browser before accessing|if the site connection is secure)(?: \\w+){0,4}',
    '(?:type|enter) the (?:characters|letters|text|code) (?:you see|shown|in the (?:image|picture))(?: \\w+){0,4}',
  ].join('|')})(?: (?:re|h)?captcha| altcha| cap| cloudflare| privacy| terms)*$`,
);
const RATE_LIMIT_LINE = /^(?:(?:http )?error )?(?:429 )?too many requests$/;
/** An error page has little else on it, unlike a manual with the same heading. */
const MOST_WORDS_ON_ERROR_PAGE = 40;

/** Judges a screen from the lines that OCR read, where there is no structure to go by. */
export function wallInText(lines: string[]): Wall | undefined {
  const plain = lines.map(plainWords);
  if (plain.some((line) => CHALLENGE_LINE.test(line)))
    return { kind: 'captcha', signal: 'a challenge read from the screen' };
  if (
    plain.some((line) => RATE_LIMIT_LINE.test(line)) &&
    plain.join(' ').split(' ').length <= MOST_WORDS_ON_ERROR_PAGE
  ) {
    return { kind: 'rate_limit', signal: 'a rate-limit page read from the screen' };
  }
  return undefined;
}
