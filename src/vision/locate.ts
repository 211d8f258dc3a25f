import { TsaaganError } from '../base/errors.js';
import { areaOf, centreOf, contains } from '../base/geometry.js';
import type { Act } from '../engine/actions/act.js';
import { describeQuery } from '../engine/targets/lines.js';
import type { Finding } from '../engine/targets/perception.js';
import type { Target } from '../engine/targets/targets.js';
import type { Vision, VisionContext } from '../engine/targets/vision.js';
import type { Query, Want } from '../page/protocol/core.js';
import { isSameRegion } from './appearance.js';
import { type Region, readLayout } from './capture.js';
import { fieldsNamedBy } from './fields.js';
import { Matcher } from './match.js';
import { list, targetFor } from './pixel-targets.js';
import { contenders, search, type TextMatch } from './search.js';
import { boxAround, type Item, isSurface, look, reach, unlessCaptureFails, type View } from './view.js';

const MOST_LISTED = 8;
const READING_MS = 20_000;
const MOST_REVEALED = 6;

/** Pixels know no selectors and no roles, only words. */
function wordsOf(query: Query): string | undefined {
  return (query.selector ?? query.column) === undefined ? (query.text ?? query.name ?? query.label) : undefined;
}

/** Pixels have no document order, so they are counted as they are read. */
function nthOf<T extends { item: Item }>(places: T[], nth: number): T[] {
  const inReadingOrder = ({ item: { box: a } }: T, { item: { box: b } }: T): number =>
    Math.abs(a.y - b.y) < a.height / 2 ? a.x - b.x : a.y - b.y;
  return places.toSorted(inReadingOrder).slice(nth - 1, nth);
}

async function textMatchesOf(
  visionContext: VisionContext,
  view: View,
  words: string,
  within: string | undefined,
): Promise<TextMatch[]> {
  const textMatches = await search(view.lines, words, visionContext.deadline);
  if (within === undefined || textMatches.length === 0) return textMatches;
  const anchors = contenders(await search(view.lines, within, visionContext.deadline)).filter(({ certain }) => certain);
  const onRows = textMatches.filter(({ box }) =>
    anchors.some((anchor) => Math.abs(centreOf(anchor.box).y - centreOf(box).y) < box.height * 0.7),
  );
  const cards = anchors.flatMap((anchor) => boxAround(view, anchor.box) ?? []);
  return onRows.length > 0
    ? onRows
    : textMatches.filter(({ box }) => cards.some((card) => contains(card, centreOf(box))));
}

/** "Don't save" is no way to "Save". */
function isNegated({ line, box }: TextMatch): boolean {
  return /^(not?|never|don.?t)$/i.test(line.words.findLast((word) => centreOf(word.box).x < box.x)?.text ?? '');
}

async function choose(
  act: Act,
  view: View,
  query: Query,
  want: Want,
  { whole, first }: { whole?: boolean; first?: boolean },
): Promise<Target | undefined> {
  const { visionContext } = act;
  const words = wordsOf(query) as string;
  const reached = await reach(visionContext, view, await textMatchesOf(visionContext, view, words, query.within));
  // Text of the DOM that lies over a region is read along with it, and is the DOM's business.
  const matcher = new Matcher(words);
  const drawn = reached.filter(({ cover }) => !cover || matcher.spans(cover.name.split(' ')).length === 0);
  const clear = drawn.filter(({ cover }) => !cover);
  const textMatches = contenders((clear.length > 0 ? clear : drawn).map(({ item }) => item)).filter(
    (textMatch) => textMatch.whole || !(whole || isNegated(textMatch)),
  );
  const wantsField = want !== 'any' || query.label !== undefined;
  const items = textMatches.flatMap(({ box, text }): Item[] =>
    wantsField
      ? fieldsNamedBy(view, box).map((field) => ({ role: 'textbox', name: text, box: field }))
      : [{ role: 'text', name: text, box }],
  );
  const equals = await reach(
    visionContext,
    view,
    items.filter((item, index) => items.findIndex(({ box }) => box === item.box) === index),
  );
  const [best, ...rivals] = query.nth === undefined ? equals : nthOf(equals, query.nth);
  if (best && (first || rivals.length === 0)) return targetFor(act, view, best, query.within !== undefined);
  if (!best) return undefined;
  throw new TsaaganError(
    'ambiguous_target',
    `Several places on the screen match ${describeQuery(query)}.`,
    'Choose one by its ref, or add within=TEXT of its row.',
    {
      candidates: [best, ...rivals].slice(0, MOST_LISTED).map((each) => list(view, each)),
    },
  );
}

const isCutOff = ({ box, shown }: Region): boolean => areaOf(shown) < areaOf(box) * 0.98;

export const find: Vision['find'] = async (act, { query, want, first, effort }, earlier) => {
  if (wordsOf(query) === undefined || !['any', 'text', 'field'].includes(want)) return {};
  const whole = earlier.choose !== undefined;
  if (effort === 'quick' && !whole) return {};
  const lookIn = async (wanted: (region: Region) => boolean): Promise<Finding> => {
    // Reading is no delay of the page's, so it does not use up the time for the action, unless the caller set one.
    const { remainingMs } = act.deadline;
    act.allowMore(READING_MS);
    const view = await look(act.visionContext, wanted).catch(
      (error: TsaaganError) => unlessCaptureFails(act.tab)(error) ?? error,
    );
    const target = view && !(view instanceof Error) && (await choose(act, view, query, want, { whole, first }));
    if (!act.call.hasExplicitTimeout) act.deadline = act.deadline.within(remainingMs);
    if (view instanceof Error)
      return { gap: { message: `The pixels of the page could not be searched. ${view.message}`, hint: view.hint } };
    return target ? { choose: () => target } : {};
  };
  const inView = await lookIn((region) => effort === 'thorough' || isSurface(region));
  if (inView.choose || effort !== 'thorough') return inView;
  const hidden = (await readLayout(act.tab, act.deadline)).regions.filter(
    (region) => isSurface(region) && isCutOff(region),
  );
  for (const region of hidden.slice(0, MOST_REVEALED)) {
    await region.frame.call('reveal', region.node, act.deadline, { document: region.document });
    const finding = await lookIn((each) => isSameRegion(each, region));
    if (finding.choose || finding.gap) return finding;
  }
  return inView;
};

/** Every place in view that shows the query's words, whole matches first. */
export const listMatches: Vision['list'] = async (visionContext, query, limit) => {
  const words = wordsOf(query);
  const view = words === undefined ? undefined : await look(visionContext).catch(unlessCaptureFails(visionContext.tab));
  if (!view || words === undefined) return { count: 0, matches: [] };
  const textMatches = (await textMatchesOf(visionContext, view, words, query.within)).filter(({ certain }) => certain);
  const items = textMatches
    .sort((a, b) => Number(b.whole) - Number(a.whole) || a.box.y - b.box.y)
    .map(({ text, box }): Item => ({ role: 'text', name: text, box }));
  const clear = (await reach(visionContext, view, items)).filter(({ cover }) => !cover);
  const chosen = query.nth === undefined ? clear : nthOf(clear, query.nth);
  return { count: chosen.length, matches: chosen.slice(0, limit).map((each) => list(view, each)) };
};
