import { hasCode, TsaaganError } from '../../base/errors.js';
import type { CssRect } from '../../base/geometry.js';
import type { Query, Want } from '../../page/protocol/core.js';
import type { Act } from '../actions/act.js';
import type { Listed } from '../session/refs.js';
import type { Session } from '../session/session.js';
import { domSource, nearestMatches } from './dom-source.js';
import { describeQuery } from './lines.js';
import type { Target } from './targets.js';
import { treeSource } from './tree/source.js';
import type { VisionContext } from './vision.js';

/** One way to perceive a page. The sources are asked in order, the cheapest and surest first. */
export interface PerceptionSource {
  readonly name: 'dom' | 'accessibility' | 'ocr';
  /** What it sees that matches, best first. */
  list(context: VisionContext, query: Query, limit: number): Promise<Listing>;
  /** `earlier` is what the sources before it found. */
  find(act: Act, search: Search, earlier: Finding): Promise<Finding>;
}

export interface Listing {
  count: number;
  matches: (Listed & { checked?: boolean; box?: CssRect })[];
}

export interface Search {
  query: Query;
  want: Want;
  /** Takes the first of equal matches, where that can do no harm. */
  first?: boolean;
  /** A slow source may sit out a `quick` look. A `thorough` one is the last, and may scroll. */
  effort: 'quick' | 'usual' | 'thorough';
}

export interface Finding {
  /** Gives the best match, or fails if several are equal. */
  choose?(): Target;
  /** The match is part of a longer text, and the page shows things in which a later source may find it whole. */
  tentative?: boolean;
  /** What could not be searched. */
  gap?: { message: string; hint?: string };
}

/** How long an element that is not there yet is waited for, unless `timeout=` says more. */
const APPEARING_MS = 400;

const sourcesOf = ({ vision }: Session): PerceptionSource[] => [domSource, treeSource, vision];

/** One look through the sources. */
export async function findOnce(act: Act, search: Search): Promise<Finding> {
  let finding: Finding = {};
  for (const source of sourcesOf(act.session)) {
    const next = await source.find(act, search, finding).catch(async (error: unknown) => {
      // Pixels cannot prove a state, so a page that takes no script refuses that search. The tree can.
      const inTree = hasCode(error, 'scripting_off') ? await treeSource.find(act, search, {}) : {};
      return inTree.choose ? inTree : Promise.reject(error);
    });
    finding = next.choose ? next : { ...finding, gap: next.gap ?? finding.gap };
    if (finding.choose && !finding.tentative) break;
  }
  return finding;
}

/** Waits for a match. With `hurried`, only for a moment, whatever `timeout=` says. */
export async function findByQuery(
  act: Act,
  search: Omit<Search, 'effort'>,
  { hurried = false, patienceMs = APPEARING_MS } = {},
): Promise<Target> {
  const { hasExplicitTimeout } = act.call;
  const patience = act.deadline.within(hasExplicitTimeout && !hurried ? act.deadline.remainingMs * 0.9 : patienceMs);
  let looks = 0;
  const { choose, gap } =
    (await patience.poll(async () => {
      const finding = await findOnce(act, {
        ...search,
        effort: looks++ === 0 || hasExplicitTimeout ? 'usual' : 'quick',
      });
      return finding.choose && finding;
    })) ?? (await findOnce(act, { ...search, effort: 'thorough' }));
  if (choose) return choose();
  const candidates = hurried || act.tab.scriptless ? [] : await nearestMatches(act, search.query, search.want);
  const hint =
    candidates.length > 0 ? 'If you mean one of these, use its ref.' : 'Take a `snapshot`, and use a ref from it.';
  throw new TsaaganError(
    'not_found',
    `Nothing visible matches ${describeQuery(search.query)}.${gap ? ` ${gap.message}` : ''}`,
    gap?.hint ?? hint,
    candidates.length > 0 ? { candidates } : {},
  );
}

/** The matches of the first source that has any. */
export async function listMatches(
  context: VisionContext,
  query: Query,
  limit: number,
): Promise<Listing & { source?: PerceptionSource['name'] }> {
  for (const source of sourcesOf(context.tab.session)) {
    const listing = await source.list(context, query, limit);
    if (listing.count > 0) return { ...listing, source: source.name };
  }
  return { count: 0, matches: [] };
}
