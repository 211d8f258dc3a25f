import { asTsaaganError, TsaaganError } from '../base/errors.js';
import { lookAhead } from './ahead.js';
import { api } from './api.js';
import { markOutdated } from './changes.js';
import { adoptShadowRoot } from './dom.js';
import { joinAction } from './effects.js';
import { renewGuard } from './guard.js';
import { elementOf } from './handles.js';
import { attend } from './mutations.js';
import { hideMarks } from './overlay.js';
import type { Found, PageReply, PageRequest } from './protocol.js';
import { requireMeaning } from './recall.js';
import { meetScope } from './scopes.js';
import { surfaceOfPage } from './sight.js';
import { findWall } from './walls.js';

const documentId = crypto.getRandomValues(new Uint32Array(2)).join('-');
/** Each action begins and ends with one of these, so word of a wall costs no call of its own. */
const LOOKS_FOR_WALLS = /^(search|recall|focusedElement|elementAt|observe|state|outline|signIn|lookForWall)$/;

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
  return (api[method] as (argument: unknown) => unknown)(argument) ?? null;
}

/** Never throws, since Apple Events would report an exception as a missing value. */
export function call(request: string): string {
  let outcome:
    | (Pick<PageReply, 'wall' | 'ahead'> & { value: unknown })
    | Pick<Extract<PageReply, { fault: unknown }>, 'fault'>;
  try {
    const parsed: PageRequest = JSON.parse(request);
    const value = answer(parsed);
    const ahead = parsed.ahead && lookAhead(parsed, parsed.ahead, value);
    const wall = ahead?.observation || LOOKS_FOR_WALLS.test(parsed.method) ? (findWall() ?? null) : undefined;
    outcome = { value, ahead, wall };
  } catch (error) {
    const { code, message, hint, details } = asTsaaganError(error);
    outcome = { fault: { code, message, hint, candidates: details.candidates as Found[] | undefined } };
  }
  return JSON.stringify({
    document: documentId,
    url: location.href,
    surface: surfaceOfPage(),
    ...outcome,
  } satisfies PageReply);
}

export const runtime = {
  call,
  adoptShadowRoot(root: ShadowRoot): void {
    adoptShadowRoot(root);
    meetScope(root);
    markOutdated();
  },
};
