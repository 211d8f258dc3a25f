import { TsaaganError } from '../../../base/errors.js';
import { areaOf, invert, mapRect, rounded } from '../../../base/geometry.js';
import type { Act } from '../../actions/act.js';
import type { Tab } from '../../session/tab.js';
import { describeQuery } from '../lines.js';
import type { Finding, Listing, PerceptionSource } from '../perception.js';
import type { Target } from '../targets.js';
import { isClipped, matchesOf } from './items.js';
import { shownValue } from './lines.js';
import { refOf, targetFor } from './targets.js';
import { readTree, type TreeItem, type TreeView } from './view.js';

const MOST_LISTED = 8;
const MOST_REVEALED = 3;
const BUILDING_MS = 1000;
/** The worst rank of a whole name. */
const WHOLE = 1;

function listingOf(tab: Tab, view: TreeView, item: TreeItem): Listing['matches'][number] {
  const { role, name, row, node } = item;
  return {
    ...{ ref: refOf(tab, view, item), role, name, row: row || undefined, value: shownValue(item) },
    checked: node.checked === undefined ? undefined : node.checked === true,
    box: rounded(mapRect(invert(view.toScreen), node.box)),
  };
}

/** What has never been in view may be missing from the tree. */
async function searchUnbuilt(
  act: Act,
  view: TreeView,
  holdsMatch: (view: TreeView) => boolean,
): Promise<TreeView | undefined> {
  const { tab } = act;
  for (const region of view.unbuilt.slice(0, MOST_REVEALED)) {
    act.allowMore(BUILDING_MS);
    await act.ask({ frame: tab.top, document: view.document }, 'reveal', region.node);
    const built = await act.deadline.within(BUILDING_MS).poll(async () => {
      const now = await readTree(tab, act.deadline, region);
      return now?.items.length ? now : undefined;
    });
    if (built && holdsMatch(built)) return built;
  }
  return undefined;
}

/** The system's accessibility tree, for the frames and shadow roots that a channel's script cannot enter. */
export const treeSource: PerceptionSource = {
  name: 'accessibility',

  async list({ tab, deadline }, query, limit): Promise<Listing> {
    const view = query.selector === undefined ? await readTree(tab, deadline) : undefined;
    if (!view) return { count: 0, matches: [] };
    const matches = matchesOf(view.items, query, 'any');
    return { count: matches.length, matches: matches.slice(0, limit).map(({ item }) => listingOf(tab, view, item)) };
  },

  async find(act, { query, want, first, effort }, earlier): Promise<Finding> {
    if (effort === 'quick' || query.selector !== undefined) return {};
    const holdsMatch = (each: TreeView): boolean => matchesOf(each.items, query, want).length > 0;
    const inPlace = await readTree(act.tab, act.deadline);
    const view =
      inPlace && effort === 'thorough' && !holdsMatch(inPlace)
        ? await searchUnbuilt(act, inPlace, holdsMatch)
        : inPlace;
    const matches = view ? matchesOf(view.items, query, want) : [];
    const [best] = matches;
    // A part of a name here is no better than a part of one in the DOM.
    if (!view || !best || (earlier.choose && best.rank > WHOLE)) return {};
    const equals = matches.filter(({ rank }) => rank === best.rank);
    const isOutOfReach = ({ node, region }: TreeItem): boolean =>
      isClipped(node) && areaOf(region.shown) >= areaOf(region.box) * 0.98;
    if (equals.every(({ item }) => isOutOfReach(item)))
      return { gap: { message: 'It is scrolled out of sight.', hint: 'Bring it into view with `scroll to_text=`.' } };
    const choose = (): Target => {
      if (first || equals.length === 1) return targetFor(act, { view, item: best.item });
      throw new TsaaganError(
        'ambiguous_target',
        `Several elements match ${describeQuery(query)}.`,
        'Choose one by its ref, or add within=TEXT of its row, or nth=N.',
        { candidates: equals.slice(0, MOST_LISTED).map(({ item }) => listingOf(act.tab, view, item)) },
      );
    };
    return { choose };
  },
};
