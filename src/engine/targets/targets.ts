import type { Deadline } from '../../base/deadline.js';
import { hasCode, TsaaganError, tolerate } from '../../base/errors.js';
import type { CssPoint } from '../../base/geometry.js';
import { invert, mapPoint } from '../../base/geometry.js';
import type { Found, Match, Query, Want } from '../../page/protocol/core.js';
import type { Act } from '../actions/act.js';
import type { Frame } from '../session/frame.js';
import { acrossFrames, framesBehind } from '../session/frames.js';
import { listed } from '../session/refs.js';
import type { Tab } from '../session/tab.js';
import { mention } from './lines.js';
import type { PixelTarget } from './vision.js';

export type TargetSpec =
  | { ref: number; heal: boolean }
  | {
      query: Query;
      /** Takes the first of equal matches, where that can do no harm. */
      first?: boolean;
      /** Does not wait for it, whatever `timeout=` says. */
      hurried?: boolean;
      /** Another way to find it than the usual search. */
      resolve?(act: Act, want: Want): Promise<Target>;
    };

/** An element that has been found, and is checked again as the input arrives. */
export interface Target {
  frame: Frame;
  document: string;
  found: Found;
  ref: string;
  /** The ref that was asked for, if it has moved to another node. */
  healedFrom?: string;
  /** Where to point, in the frame's viewport, when the caller gave coordinates. */
  point?: CssPoint;
  /** Where to point, from the element's top left corner. */
  offset?: CssPoint;
  drawn?: PixelTarget;
  /** What the caller searched for, unless they gave a ref. */
  asked?: Query;
}

/** How long an element that is not there yet is waited for, unless `timeout=` says more. */
const APPEARING_MS = 400;
const MOST_LISTED = 8;

export function targetOf(frame: Frame, found: Found): Target {
  return { frame, document: frame.document ?? '', found, ref: frame.tab.session.refs.mint(frame, found) };
}

/** A frame that the channel cannot enter tells nobody about the pointer or the press. */
export function isBlind({ drawn, found, frame }: Target): boolean {
  const unreachable = found.role === 'iframe' && !frame.tab.channel.sees.crossOriginFrames;
  return drawn?.blind ?? (frame.surface === 'pdf' || unreachable);
}

/** What happens in it may show in its pixels alone. */
export function isOpaque(target: Target): boolean {
  return target.drawn !== undefined || isBlind(target) || target.found.role === 'canvas';
}

export function describeQuery(query: Query): string {
  return Object.entries(query)
    .flatMap(([key, value]) => (value === undefined ? [] : `${key}=${JSON.stringify(value)}`))
    .join(' ');
}

export interface Matches {
  matches: { frame: Frame; match: Match; ref: string }[];
  count: number;
  unread: number;
}

/** The best matches in all frames, best first. */
export async function findMatches(
  tab: Tab,
  query: Query,
  want: Want,
  limit: number,
  deadline: Deadline,
  act?: Act,
): Promise<Matches> {
  const { answers, unread } = await acrossFrames(tab.top, deadline, (frame, within) =>
    frame.call(
      'search',
      { query, want, limit },
      within,
      frame.host ? {} : { action: act?.enlist(frame), prefetch: act?.prefetchAim(frame) },
    ),
  );
  const all = answers.flatMap(({ frame, value }) => value.matches.map((match) => ({ frame, match })));
  const mint = tab.session.refs.minter(all.map(({ match }) => match));
  const best = all.sort((a, b) => a.match.rank - b.match.rank).slice(0, limit);
  return {
    matches: best.map((each) => ({ ...each, ref: mint(each.frame, each.match) })),
    count: answers.reduce((sum, { value }) => sum + value.count, 0),
    unread,
  };
}

async function byQuery(
  act: Act,
  { query, first, hurried }: Extract<TargetSpec, { query: Query }>,
  want: Want,
): Promise<Target> {
  let unread = 0;
  let looked = false;
  const { vision } = act.session;
  const outcome =
    (await (act.call.hasExplicitTimeout && !hurried
      ? act.deadline.within(act.deadline.remainingMs * 0.9)
      : act.deadline.within(APPEARING_MS)
    ).poll(async () => {
      const result = await findMatches(act.tab, query, want, MOST_LISTED, act.deadline, act).catch(
        tolerate('document_gone'),
      );
      unread = result?.unread ?? 0;
      const [top] = result?.matches ?? [];
      if (top?.match.whole) return result;
      // A whole label on a canvas comes before a few words in a sentence of the DOM.
      const worthALook = top ? top.frame.surface || unread > 0 : !looked || act.call.hasExplicitTimeout;
      looked = true;
      const drawn = worthALook ? await vision.locate(act, query, want, { whole: top !== undefined }) : undefined;
      return drawn ?? (top && result);
    })) ?? (await vision.locate(act, query, want, { thorough: true }));
  if (outcome && 'found' in outcome) return outcome;
  const [best, ...rest] = outcome?.matches ?? [];
  if (!best) {
    const blind = act.unseen
      ? ` The pixels of the page could not be searched. ${act.unseen.message}`
      : unread > 0
        ? ` ${unread} frame(s) could be searched only by their pixels.`
        : '';
    throw new TsaaganError(
      'not_found',
      `Nothing visible matches ${describeQuery(query)}.${blind}`,
      act.unseen?.hint ?? 'Take a `snapshot`, and use a ref from it.',
    );
  }
  const equals = rest.filter(({ match }) => match.rank === best.match.rank);
  if (first || equals.length === 0) return targetOf(best.frame, best.match);
  const candidates = [best, ...equals].map(({ ref, match }) => listed(ref, match));
  throw new TsaaganError(
    'ambiguous_target',
    `Several elements match ${describeQuery(query)}.`,
    'Choose one by its ref, or add within=TEXT of its row.',
    { candidates },
  );
}

async function byRef(act: Act, number: number, heal: boolean, want: Want): Promise<Target> {
  const { frame, document, url, handle, hadTwin, drawn } = act.session.refs.get(number);
  const stale = (where: string): TsaaganError =>
    new TsaaganError('stale_ref', `The ref e${number}, ${mention(handle)}, ${where}.`, 'Take a new `snapshot`.');
  if (frame.tab !== act.tab) throw stale('belongs to another tab');
  if (drawn) return drawn.recall(act, want, heal);
  const { node, ...meaning } = handle;
  const request = { meaning, url, want, heal: heal && !hadTwin };
  const found = await act
    .ask({ frame, document }, 'recall', { ...request, node }, { prefetch: act.prefetchAim(frame) })
    .catch(async (error: unknown) => {
      if (!hasCode(error, 'document_gone')) throw error;
      const again = await act.ask({ frame }, 'recall', request).catch(tolerate('document_gone'));
      if (!again) throw stale('was in a frame that has gone');
      return again;
    });
  return { ...targetOf(frame, found), healedFrom: found.healed ? `e${number}` : undefined };
}

export async function findTarget(act: Act, spec: TargetSpec, want: Want): Promise<Target> {
  if ('ref' in spec) return byRef(act, spec.ref, spec.heal, want);
  return { asked: spec.query, ...(await (spec.resolve?.(act, want) ?? byQuery(act, spec, want))) };
}

/** Finds a target that the caller named. */
export async function resolveTarget(act: Act, spec: TargetSpec, want: Want = 'any'): Promise<Target> {
  const target = await findTarget(act, spec, want);
  act.call.targets.push(target);
  act.deadline.note(`found the ${mention(target.found)}`);
  return target;
}

/** Whatever has the keyboard focus, in any frame that can be reached. */
export async function focusedTarget(
  act: Act,
  frame: Frame = act.tab.top,
): Promise<{ frame: Frame; target?: Target; unreachable?: boolean }> {
  const { found, foreignFrame } = await act.ask({ frame }, 'focusedElement', undefined);
  if (frame.surface === 'pdf') return { frame, unreachable: true };
  if (foreignFrame === undefined) return { frame, target: found && targetOf(frame, found) };
  const inner = (await framesBehind(frame, [foreignFrame], act.deadline)).get(foreignFrame);
  return inner ? focusedTarget(act, inner) : { frame, unreachable: true };
}

/** Whatever is at a point. In a frame that cannot be reached, that is the frame itself. */
export async function targetAt(act: Act, point: CssPoint, frame: Frame = act.tab.top): Promise<Target> {
  const { found, foreignFrame } = await act.ask({ frame }, 'elementAt', point);
  const inner =
    foreignFrame === undefined
      ? undefined
      : (await framesBehind(frame, [foreignFrame], act.deadline)).get(foreignFrame);
  if (!inner) return { ...targetOf(frame, found), point };
  const { mapping } = await act.ask({ frame }, 'placeFrame', { node: found.node });
  return targetAt(act, mapPoint(invert(mapping), point), inner);
}
