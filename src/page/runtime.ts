import { asTsaaganError, TsaaganError } from '../base/errors.js';
import { PAGE_ANSWER_CHARACTERS } from '../base/limits.js';
import { api } from './api.js';
import { currentlyAsked } from './asking/asked.js';
import { noteHumanCheckAt } from './auth/human-check.js';
import { findWall } from './auth/walls.js';
import { showBadge, takeBadgeReport } from './badge/badge.js';
import { isBadge } from './dom/badge-host.js';
import { attend } from './dom/mutations.js';
import { meetScope } from './dom/scopes.js';
import { explainShadowing } from './dom/shadowing.js';
import { adoptShadowRoot, queryAll, traceWalk } from './dom/tree.js';
import { markOutdated } from './effects/changes.js';
import { joinAction } from './effects/effects.js';
import { renewGuard } from './input/guard.js';
import { foundIn, runPrefetch } from './prefetch.js';
import type { Found, PageReply, PageRequest } from './protocol/core.js';
import { pageAddress } from './structure/address.js';
import { readingOnce } from './structure/memo.js';
import { elementOf } from './targets/handles.js';
import { requireMeaning } from './targets/recall.js';
import { hideMarks } from './vision/marks.js';
import { surfaceOfPage } from './vision/opaque-regions.js';

const documentId = crypto.getRandomValues(new Uint32Array(2)).join('-');
/** Each action begins and ends with one of these, so word of a wall costs no call of its own. */
const LOOKS_FOR_WALLS = /^(search|recall|focusedElement|elementAt|observe|state|outline|signIn|lookForWall)$/;
/** These change nothing, and describe many elements that share their rows. */
const DESCRIBES_MANY = /^(outline|changes|finish)$/;

type Outcome =
  (Pick<PageReply, 'wall' | 'prefetch'> & { value: unknown }) | Pick<Extract<PageReply, { fault: unknown }>, 'fault'>;

const tooMuch = (): TsaaganError =>
  new TsaaganError(
    'too_large',
    'The page is too large or too deep for that.',
    'Narrow it with selector=, or use a ref.',
  );

function answer({ method, argument, action, document: expected, subject }: PageRequest): unknown {
  if (expected !== undefined && expected !== documentId) {
    throw new TsaaganError('document_gone', 'The page was replaced by another.', 'Take a new `snapshot`.');
  }
  meetScope(document);
  if (!attend()) markOutdated();
  if (action !== undefined) {
    hideMarks();
    joinAction(action);
    renewGuard();
  }
  if (subject) requireMeaning(elementOf(subject.node), subject);
  const run = (): unknown => (api[method] as (argument: unknown) => unknown)(argument) ?? null;
  return DESCRIBES_MANY.test(method) ? readingOnce(run) : run();
}

function reply(outcome: Outcome): string {
  const about = {
    document: documentId,
    url: pageAddress(),
    surface: surfaceOfPage(),
    badge: takeBadgeReport(),
    asked: currentlyAsked(),
  };
  const text = JSON.stringify({ ...about, ...outcome } satisfies PageReply);
  if (text.length > PAGE_ANSWER_CHARACTERS) throw new RangeError();
  return text;
}

/** Never throws, since Apple Events would report an exception as a missing value. */
export function call(request: string): string {
  try {
    const parsed: PageRequest = JSON.parse(request);
    if (parsed.badge !== undefined) showBadge(parsed.badge);
    const value = answer(parsed);
    const prefetch =
      parsed.prefetch && parsed.action !== undefined ? runPrefetch(parsed, parsed.prefetch, value) : undefined;
    const found = LOOKS_FOR_WALLS.test(parsed.method) ? foundIn(value) : undefined;
    if (found) noteHumanCheckAt(elementOf(found.node));
    const wall = prefetch?.observation || LOOKS_FOR_WALLS.test(parsed.method) ? (findWall() ?? null) : undefined;
    return reply({ value, prefetch, wall });
  } catch (error) {
    // Also what the browser throws for a stack or a string that has grown too large.
    const { code, message, hint, details } =
      error instanceof RangeError ? tooMuch() : (explainShadowing(error) ?? asTsaaganError(error));
    return reply({ fault: { code, message, hint, candidates: details.candidates as Found[] | undefined } });
  }
}

export const runtime = {
  call,
  isBadge,
  queryAll,
  traceWalk,
  adoptShadowRoot(root: ShadowRoot): void {
    adoptShadowRoot(root);
    meetScope(root);
    markOutdated();
  },
};
