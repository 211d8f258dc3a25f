import { hasCode, TsaaganError, tolerate } from '../../base/errors.js';
import { type CssPoint, invert, mapPoint } from '../../base/geometry.js';
import type { Found, Query, Want } from '../../page/protocol/core.js';
import type { Act } from '../actions/act.js';
import type { Entry, TextField } from '../actions/controls/text-entry.js';
import type { Frame } from '../session/frame.js';
import { framesBehind } from '../session/frames.js';
import type { Actionable, AimOptions, Obstacle } from './actionability.js';
import { targetOf } from './dom-source.js';
import { mention } from './lines.js';
import { findByQuery, type PerceptionSource } from './perception.js';

export { findMatches, type Matches, targetOf } from './dom-source.js';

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

/** Something that a source has found, and that is checked again as the input arrives. */
export interface Target {
  /** Unless this is `dom`, `found.node` is only the canvas or the frame that shows it. */
  source: PerceptionSource['name'];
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
  /** The page is told nothing of the pointer or the keys there. */
  blind: boolean;
  /** The lines that were read along with it, where the DOM has none. */
  surroundings?: string[];
  /** What the caller searched for, unless they gave a ref. */
  asked?: Query;
  /** It is known to have been usable at this point of a job, so whatever is in its way is waited out. */
  expected?: boolean;
  /** Where to point at it now, or what is in the way. */
  locate(act: Act, options: AimOptions): Promise<Actionable | Obstacle>;
  /** With the pointer on it: fails unless it is still what it was. */
  confirm(act: Act): Promise<void>;
  /** What it holds now, secret or not. Nothing if it has gone. */
  read(act: Act): Promise<string | undefined>;
  /** It with its present state, where the DOM cannot tell of it. Nothing if it has gone. */
  current?(act: Act): Promise<Target | undefined>;
  /** The labels of a drop-down list that the DOM cannot tell of. */
  options?: string[];
  /** It as a place to type in, where the DOM cannot tell of it. Fails if it must not get this entry. */
  textField?(act: Act, entry: Entry): TextField;
}

/** What happens in it may show in its pixels alone. */
export function isOpaque(target: Target): boolean {
  return target.source !== 'dom' || target.blind || target.found.role === 'canvas';
}

async function byRef(act: Act, number: number, heal: boolean, want: Want): Promise<Target> {
  const { frame, document, url, handle, hadTwin, elementless } = act.session.refs.get(number);
  const stale = (where: string): TsaaganError =>
    new TsaaganError('stale_ref', `The ref e${number}, ${mention(handle)}, ${where}.`, 'Take a new `snapshot`.');
  if (frame.tab !== act.tab) throw stale('belongs to another tab');
  if (elementless) return elementless.recall(act, want, heal);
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
  const { query, first, hurried } = spec;
  return {
    asked: query,
    ...(await (spec.resolve?.(act, want) ?? findByQuery(act, { query, want, first }, { hurried }))),
  };
}

/** Finds a target that the caller named. */
export async function resolveTarget(act: Act, spec: TargetSpec, want: Want = 'any'): Promise<Target> {
  const target = await findTarget(act, spec, want);
  act.call.targets.push(target);
  act.deadline.note(`found the ${mention(target.found)}`);
  for (const guard of act.call.hub.hooks.guards) await guard.found?.(act, target, want);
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
