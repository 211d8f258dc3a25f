// Which changes a text reply tells whole. The others are cut to their messages, and the cut is marked.
import { MASK } from '../../base/elision.js';
import { type Args, isRecord } from '../../daemon/wire.js';
import { changesOf, recordOf } from './brevity.js';
import { isEmpty } from './fields.js';

const MESSAGE = /^[+~] (alert|status)\b/;
/** Messages, faults, and the site's menus, which no later reply repeats. */
const LASTING = /^(! |[+~] (alert|status|navigation)\b)|\[invalid\]/;
const OPENED = /^\+ (dialog|alertdialog|menu)\b/;
const FEW_CHANGES = 3;
const STATES_KEPT = 4;
const SHORT_REPLY = 8;

const lasting = (lines: string[]): string[] => lines.filter((line) => LASTING.test(line));
const withChanges = (result: Args, changes: string[], more: Args = {}): Args => ({
  ...result,
  verify: { ...recordOf(result.verify), changes, ...more },
});

/** The caller waited for the site's verdict, and has it. The page around that is seldom read. */
export function cutToAwaitedMessage(result: Args): Args {
  const { expectText } = recordOf(result.verify);
  const changes = changesOf(result);
  if (!result.ok || typeof expectText !== 'string' || changes.length <= SHORT_REPLY) return result;
  const isAwaited = (line: string): boolean =>
    MESSAGE.test(line) && line.toLowerCase().includes(expectText.toLowerCase());
  if (!changes.some(isAwaited) || changes.some((line) => OPENED.test(line))) return result;
  return withChanges(result, [...lasting(changes), '… and more: take a `snapshot`']);
}

/** What a page drew while the caller was deciding, such as its toolbars, did not stop them from acting. */
export function lateInBrief(late: string[]): string[] {
  if (late.length <= SHORT_REPLY || late.some((line) => OPENED.test(line))) return late;
  const kept = late.filter((line, index) => index < FEW_CHANGES || LASTING.test(line));
  return [...kept, '… and more: take a `snapshot`'];
}

function hasNews(result: Args): boolean {
  const changes = changesOf(result);
  return (
    // The caller has chosen what to read.
    ['snapshot', 'text', 'matches'].some((field) => !isEmpty(result[field])) ||
    recordOf(result.verify).urlChanged === true ||
    changes.length > FEW_CHANGES ||
    changes.some((line) => MESSAGE.test(line))
  );
}

function inBrief(result: Args, isLeft: boolean): Args {
  const { url, title, ...rest } = result;
  const { urlChanged, late, value } = recordOf(result.verify);
  const changes = changesOf(result);
  const isShort = changes.length <= FEW_CHANGES && !urlChanged;
  const states = isLeft ? [] : changes.filter((line) => line.startsWith('~')).slice(0, STATES_KEPT);
  const kept = changes.filter((line) => isShort || LASTING.test(line) || states.includes(line));
  const told = withChanges(isLeft ? rest : result, kept, {
    urlChanged: urlChanged && !isLeft,
    late: Array.isArray(late) ? lasting(late) : undefined,
    ...(value === MASK && { value: undefined }),
  });
  return {
    ...told,
    earlier:
      (isLeft || kept.length === changes.length) && !urlChanged
        ? ''
        : isLeft
          ? 'page since left'
          : 'more in a `snapshot`',
  };
}

/**
 * A caller who sends several steps at once has foreseen their pages, so only the latest news is told whole. After a
 * failure they foresaw wrongly, and get all of the page that the batch is on.
 */
export function withEarlierStepsCut(results: Args[]): Args[] {
  const lastArrival = results.findLastIndex(({ verify }) => recordOf(verify).urlChanged);
  const firstWhole = results.every(({ ok }) => ok) ? results.findLastIndex(hasNews) : lastArrival;
  return results.map((result, index) =>
    index < firstWhole && isRecord(result.verify) ? inBrief(result, index < lastArrival) : result,
  );
}
