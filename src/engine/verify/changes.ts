import type { Deadline } from '../../base/deadline.js';
import { tolerate } from '../../base/errors.js';
import { withoutQuery } from '../../base/without-query.js';
import type { Report } from '../../page/protocol/core.js';
import type { Act } from '../actions/act.js';
import type { Frame } from '../session/frame.js';
import { describeNewPage, describeScrolledView } from '../targets/arrival.js';
import { formatChanges } from '../targets/lines.js';
import type { Outcome } from './outcome.js';

/** Lets the result reach the caller before the page and the browser are given more to do. */
const HEAD_START_MS = 3;

/** Lines about the reply itself, which close it. */
const NOTE = /^[(…]/;

export const unanswered = tolerate(
  'document_gone',
  'restricted_page',
  'dialog_open',
  'tab_gone',
  'tab_crashed',
  'timeout',
  'scripting_off',
  'browser_gone',
  'no_browser',
  'permission_denied',
  'too_large',
  'unsupported',
);

/** Ends the watch in a frame, which also lifts its guard. With its report in hand, the result need not wait for that. */
async function finish(act: Act, frame: Frame, deadline: Deadline): Promise<Report | undefined> {
  const early = frame.takePrefetched('report');
  if (!early) return frame.call('finish', undefined, deadline).catch(unanswered);
  setTimeout(() => frame.call('dismiss', act.id, deadline).catch(() => undefined), HEAD_START_MS);
  return early;
}

/** The page was loaded again by an action on it, as a form's is once it has been sent. */
function hasComeBack({ tab }: Act, { navigation, state, baseline }: Outcome): boolean {
  return !navigation && state?.title === tab.title && withoutQuery(baseline.url) === withoutQuery(tab.top.url);
}

/** What the action changed, and what had changed before it since the last result, as lines. */
export async function collectChanges(
  act: Act,
  outcome: Outcome | undefined,
  deadline: Deadline,
): Promise<{ changes: string[]; late?: string[] }> {
  const { tab } = act;
  if (tab.closed || tab.dialog || tab.unresponsive) return { changes: [] };
  if (outcome?.newDocument)
    return { changes: (await describeNewPage(tab, deadline, hasComeBack(act, outcome)).catch(unanswered)) ?? [] };
  const answers = await Promise.all(
    [...act.frames].map(async (frame) => ({ frame, report: await finish(act, frame, deadline) })),
  );
  const reports = answers.flatMap(({ frame, report }) => (report ? { frame, ...report } : []));
  const late = reports.flatMap((report) => formatChanges(report.frame, report.late));
  const changes = reports.flatMap((report) => formatChanges(report.frame, report));
  if (reports.some(({ scrolled }) => scrolled))
    changes.push(...((await describeScrolledView(tab, deadline).catch(unanswered)) ?? []));
  // Where requests in flight cannot be seen, a result may have gone out before one of them failed.
  const failures = tab.channel.sees.requests ? [] : reports.flatMap(({ lateFailures }) => lateFailures);
  late.push(...failures.map((failure) => `! A request of an earlier action failed: ${failure}`));
  return {
    changes: [...changes.filter((line) => !NOTE.test(line)), ...new Set(changes.filter((line) => NOTE.test(line)))],
    late: late.length > 0 ? late : undefined,
  };
}
