import type { Deadline } from '../../base/deadline.js';
import { TsaaganError, tolerate } from '../../base/errors.js';
import { rounded } from '../../base/geometry.js';
import type { Found, Match, Query, Want } from '../../page/protocol/core.js';
import type { Act } from '../actions/act.js';
import type { Frame } from '../session/frame.js';
import { acrossFrames } from '../session/frames.js';
import { type Listed, listed } from '../session/refs.js';
import type { Tab } from '../session/tab.js';
import { checkActionability } from './actionability.js';
import { describeQuery } from './lines.js';
import type { Finding, Listing, PerceptionSource } from './perception.js';
import type { Target } from './targets.js';

const MOST_LISTED = 8;

export function targetOf(frame: Frame, found: Found): Target {
  const unreachable = found.role === 'iframe' && !frame.tab.channel.sees.crossOriginFrames;
  return {
    source: 'dom',
    frame,
    document: frame.document ?? '',
    found,
    ref: frame.tab.session.refs.mint(frame, found),
    blind: frame.surface === 'pdf' || unreachable,
    locate(act, options): ReturnType<Target['locate']> {
      return checkActionability(act, this, options);
    },
    // The page's input guard does this as the press arrives, which costs no round trip.
    confirm: async () => undefined,
    async read(act): Promise<string | undefined> {
      return (await act.ask(this, 'valuesOf', [this.found.node]))[0] ?? undefined;
    },
  };
}

export interface Matches {
  matches: { frame: Frame; match: Match; ref: string }[];
  count: number;
  unread: number;
}

type FrameMatch = { frame: Frame; match: Match };

/** The `nth` of the best matches, in the order of the page with each frame's content in its place. */
function nthAcrossFrames(
  ranked: FrameMatch[],
  answers: { frame: Frame; value: { foreignFrames: number[] } }[],
  nth: number,
): FrameMatch[] {
  const placeOf = ({ host }: Frame): number[] => {
    const siblings = answers.find(({ frame }) => frame === host?.frame)?.value.foreignFrames ?? [];
    return host ? [...placeOf(host.frame), siblings.indexOf(host.node) + 0.5] : [];
  };
  const pathOf = ({ frame, match }: FrameMatch): number[] => [...placeOf(frame), match.framesBefore ?? 0];
  const compare = (a: number[], b: number[]): number =>
    a.map((step, depth) => step - (b[depth] ?? 0)).find(Boolean) ?? 0;
  return ranked
    .filter(({ match }) => match.rank === ranked[0]?.match.rank)
    .sort((a, b) => compare(pathOf(a), pathOf(b)))
    .slice(nth - 1, nth);
}

/** What a search that found nothing may have meant. */
export async function nearestMatches(act: Act, query: Query, want: Want): Promise<Listed[]> {
  const { top } = act.tab;
  const found = await top
    .call('nearest', { query, want }, act.deadline)
    .catch(tolerate('document_gone', 'timeout', 'too_large'));
  return act.session.refs.list(top, found ?? []);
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
  const ranked = all.sort((a, b) => a.match.rank - b.match.rank);
  const counted = query.nth !== undefined && answers.length + unread > 1;
  const best = counted ? nthAcrossFrames(ranked, answers, query.nth ?? 1) : ranked.slice(0, limit);
  return {
    matches: best.map((each) => ({ ...each, ref: mint(each.frame, each.match) })),
    count: answers.reduce((sum, { value }) => sum + value.count, 0),
    unread,
  };
}

export const domSource: PerceptionSource = {
  name: 'dom',

  async list({ tab, deadline }, query, limit): Promise<Listing> {
    const { matches, count } = await findMatches(tab, query, 'any', limit, deadline);
    return {
      count: query.nth === undefined ? count : matches.length,
      matches: matches.map(({ ref, match, frame }) => ({
        ...listed(ref, match),
        checked: match.checked,
        box: frame.host ? undefined : rounded(match.box),
      })),
    };
  },

  async find(act, { query, want, first }): Promise<Finding> {
    const { matches = [], unread = 0 } =
      (await findMatches(act.tab, query, want, MOST_LISTED, act.deadline, act).catch(tolerate('document_gone'))) ?? {};
    const [best] = matches;
    if (!best)
      return unread > 0 ? { gap: { message: `${unread} frame(s) could be searched only by their pixels.` } } : {};
    const equals = matches.filter(({ match }) => match.rank === best.match.rank);
    const choose = (): Target => {
      if (first || equals.length === 1) return targetOf(best.frame, best.match);
      throw new TsaaganError(
        'ambiguous_target',
        `Several elements match ${describeQuery(query)}.`,
        'Choose one by its ref, or add within=TEXT of its row, or nth=N.',
        { candidates: equals.map(({ ref, match }) => listed(ref, match)) },
      );
    };
    // A whole label on a canvas comes before a few words in a sentence of the DOM.
    return { choose, tentative: !best.match.whole && (best.frame.surface !== undefined || unread > 0) };
  },
};
