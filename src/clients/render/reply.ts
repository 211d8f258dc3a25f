// A reply as compact text, for terminals and for models: first what Tsaagan says, then what the page says.

import type { Check } from '../../base/check.js';
import { escapeControls } from '../../base/controls.js';
import { needsBrowser } from '../../daemon/catalogue.js';
import { type Args, isRecord, type Reply } from '../../daemon/wire.js';
import { needlessFields, needlessInFailure } from './brevity.js';
import { cutToAwaitedMessage, lateInBrief, withEarlierStepsCut } from './earlier-steps.js';
import { fieldLines, inline, isEmpty } from './fields.js';
import { isReplayed, replayedLines } from './replayed.js';
import { asPageData, withoutMarks } from './safe-text.js';

/** Text that Tsaagan writes itself. Any other text in a result may have come from a page. */
const OWN_FIELDS = new Set(['hint', 'warning', 'caution', 'note', 'truncated', 'mode', 'session', 'path', 'tokenFile']);

const EXPECTATIONS = [
  ['expectText', 'expectTextFound'],
  ['expectGone', 'expectGoneConfirmed'],
  ['expectUrl', 'expectUrlMatched'],
] as const;

export function renderReply(action: string, reply: Reply, asked: Args = {}): string {
  return escapeControls(replyLines(action, cutToAwaitedMessage(reply), asked).join('\n'));
}

function verdictOf({ ok, code, error, verify, via, target }: Args): string {
  const notes = proofNotes(isRecord(verify) ? verify : {}, via, target);
  return [ok ? 'ok' : `failed (${code})`, ...notes].join('; ') + (ok || !error ? '' : `: ${inline(error)}`);
}

function replyLines(action: string, reply: Args, asked: Args = {}): string[] {
  // `tables`, `responses` and `marks` repeat what `text`, `requests` and `snapshot` say.
  const { ok, error: _error, via: _via, verify, results, tables, responses, marks, ...fields } = reply;
  // On a success, `code` is a result, such as a one-time code.
  if (!ok) delete fields.code;
  const proof = isRecord(verify) ? verify : {};
  const verdict = verdictOf(reply);
  if (['doctor', 'setup'].includes(action) && Array.isArray(fields.checks)) {
    const { checks, ...rest } = fields;
    return [verdict, ...checks.flatMap(checkLines), ...fieldLines(rest)];
  }

  const { snapshot, ...entries } = { ...observed(proof), ...fields } as Args;
  for (const key of ok ? needlessFields(reply, asked) : needlessInFailure(reply)) delete entries[key];
  // Their signs mark them as changes, unless late ones stand beside them.
  const changes = isRecord(verify) && !entries.late ? entries.changes : undefined;
  if (changes) delete entries.changes;
  const isOwn = ([key, value]: [string, unknown]): boolean =>
    OWN_FIELDS.has(key) || typeof value === 'number' || typeof value === 'boolean';
  // One line each, as a warning or a hint may quote the page.
  const own = Object.entries(entries)
    .filter(isOwn)
    .flatMap(([key, value]) => (isEmpty(value) ? [] : `${key}: ${inline(value)}`));
  const data = [
    ...fieldLines(Object.fromEntries(Object.entries(entries).filter((entry) => !isOwn(entry)))),
    ...[changes, snapshot].filter((block): block is string => typeof block === 'string' && block !== ''),
  ];
  const fromPage = needsBrowser(action) || ['url', 'notes', 'entries', 'records'].some((key) => key in entries);
  return [
    ...[verdict, ...own].map(withoutMarks),
    ...(fromPage ? asPageData(data) : data),
    ...stepLines(results, asked.steps),
  ];
}

function proofNotes(verify: Args, via: unknown, target: unknown): string[] {
  const { perception, input } = isRecord(via) ? via : ({} as Args);
  const expectations = EXPECTATIONS.filter(([asked]) => verify[asked] !== undefined).map(
    ([asked, held]) => `${asked} ${verify[held] ? 'met' : 'NOT met'}`,
  );
  if (verify.actionTaken === false) return ['no input was sent'];
  if (verify.effect === undefined) return perception === 'ocr' ? ['read by ocr'] : [];
  // Real input is the rule, so only the exceptions are named. No one expects it of a `goto`.
  const byScript = input === 'script' && (target !== undefined || !verify.urlChanged);
  const means = [perception === 'ocr' && 'ocr', byScript && 'script input'].filter(Boolean).join(', ');
  return [`effect: ${verify.effect}`, ...expectations, ...(means ? [`via ${means}`] : [])];
}

/** What the verify block saw, without what the verdict has said or what did not change. */
function observed(verify: Args): Args {
  const { actionTaken, effect, urlBefore, urlAfter, urlChanged, title, changes, late, ...rest } = verify;
  const said: string[] = EXPECTATIONS.flat();
  const block = (lines: unknown): string | undefined =>
    Array.isArray(lines) && lines.length ? lines.join('\n') : undefined;
  return {
    ...(urlChanged ? { url: urlAfter, title } : {}),
    ...Object.fromEntries(Object.entries(rest).filter(([key]) => !said.includes(key))),
    // A field's lines must not pass for those of the proof.
    ...(typeof rest.value === 'string' && rest.value.includes('\n') && { value: JSON.stringify(rest.value) }),
    late: block(Array.isArray(late) && lateInBrief(late)),
    changes: block(changes),
  };
}

function stepLines(results: unknown, steps: unknown): string[] {
  if (!Array.isArray(results)) return [];
  if (results.some(isReplayed)) return asPageData(results.flatMap((step) => replayedLines(step, verdictOf)));
  // The batch's own first lines have the error and the hint of the step that failed.
  return withEarlierStepsCut(results).flatMap(({ action = 'batch', earlier, error, hint, ...step }, index) => {
    const reply = cutToAwaitedMessage(step.ok ? { ...step, hint } : step);
    const asked: unknown = Array.isArray(steps) && steps[index]?.args;
    const [verdict, ...rest] = replyLines(String(action), reply, isRecord(asked) ? asked : {});
    const said = earlier === undefined ? verdict : verdict?.replace(/; (effect: changed|via script input$)/g, '');
    return [[`${index + 1}. ${action}: ${said}`, earlier].filter(Boolean).join('; '), ...rest];
  });
}

function checkLines({ status, name, message, fix }: Check): string[] {
  return [`${status.toUpperCase()}  ${name}: ${message}`, ...(fix ? [`      fix: ${fix}`] : [])];
}
