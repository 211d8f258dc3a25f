import { TsaaganError } from '../../../base/errors.js';
import { centreOf, contains, distance, invert, mapPoint, mapRect, type ScreenPoint } from '../../../base/geometry.js';
import type { Found } from '../../../page/protocol/core.js';
import type { AccessibleNode } from '../../accessibility.js';
import type { Act } from '../../actions/act.js';
import type { Tab } from '../../session/tab.js';
import type { Actionable, AimOptions, Obstacle } from '../actionability.js';
import { mention } from '../lines.js';
import type { Target } from '../targets.js';
import { descendantsOf, isClipped, isControl } from './items.js';
import { shownValue } from './lines.js';
import { readTree, type TreeItem, type TreeView } from './view.js';
import { TreeWatch } from './watch.js';

// Makes what the tree shows into refs and targets. An element is known again by its meaning, as no id lasts on macOS.

/** For the readings that each such target costs. */
const READING_MS = 10_000;
/** A reading is aimed by for this long, since it is made again once the pointer is there. */
const FRESH_MS = 300;
const SCROLLING_MS = 1000;
const MOST_DRIFT = 2;

interface Seen {
  view: TreeView;
  item: TreeItem;
}

const namesakesOf = ({ items }: TreeView, { region, role, name, row }: TreeItem): TreeItem[] =>
  items.filter(
    (each) => each.region.node === region.node && each.role === role && each.name === name && each.row === row,
  );

function stale(item: TreeItem, what: string): TsaaganError {
  return new TsaaganError('stale_ref', `The ${mention(item)} ${what}.`, 'Take a new `snapshot`.');
}

/** The same element now. One of several that mean the same is known only while there are as many. */
async function seeAgain({ tab, deadline }: Act, { view: earlier, item: known }: Seen): Promise<Seen | undefined> {
  const view = await readTree(tab, deadline, known.region);
  if (view?.document !== earlier.document) return undefined;
  const [before, now] = [namesakesOf(earlier, known), namesakesOf(view, known)];
  const item = before.length === now.length ? now[before.indexOf(known)] : undefined;
  return item && { view, item };
}

async function requireAgain(act: Act, seen: Seen): Promise<Seen> {
  const again = await seeAgain(act, seen);
  if (!again) throw stale(seen.item, 'is no longer on the page');
  return again;
}

export function refOf(tab: Tab, view: TreeView, item: TreeItem): string {
  const { role, name, row, region } = item;
  const ref: string = tab.session.refs.mint(tab.top, { node: region.node, role, name, row }, false, {
    place: `tree ${namesakesOf(view, item).indexOf(item)} of ${namesakesOf(view, item).length}`,
    recall: async (act) => ({ ...targetFor(act, await requireAgain(act, { view, item })), ref }),
  });
  return ref;
}

function foundOf(tab: Tab, { view, item }: Seen): Found {
  const { node, region, role, name, row, field, secret, ancestors } = item;
  // The tree does not tell a frame's address.
  const isFramed = ancestors.some((holder) => holder.role === 'document');
  return {
    ...{ node: region.node, role, name, row, field, secret: secret || undefined, value: shownValue(item) },
    origin: (!isFramed && URL.parse(tab.top.url)?.origin) || 'null',
    box: mapRect(invert(view.toScreen), node.box),
    checked: node.checked === undefined ? undefined : node.checked === true,
    mixed: node.checked === 'mixed' || undefined,
    focused: node.focused,
  };
}

function isInSight({ view, item: { node, ancestors } }: Seen, holders = /^document$/): boolean {
  const clips = [view.page, ...ancestors.filter(({ role }) => holders.test(role))];
  return !isClipped(node) && clips.every(({ box }) => contains(box, centreOf(node.box)));
}

/** The tree has no hit test. Another control or a dialog at that point, or a later layer all over it, may be on top. */
function coverOf({ view, item: { node, ancestors } }: Seen, point: ScreenPoint): AccessibleNode | undefined {
  const root = ancestors.at(-1) ?? node;
  const all = descendantsOf(ancestors.some(({ role }) => role === 'document') ? root : view.page);
  const related = new Set([node, ...descendantsOf(node), ...all.filter((each) => descendantsOf(each).includes(node))]);
  const isLayer = (each: AccessibleNode, index: number): boolean =>
    index > all.indexOf(node) &&
    each.role === 'generic' &&
    each.box.height > node.box.height * 2 &&
    contains(each.box, node.box);
  return all.find(
    (each, index) =>
      contains(each.box, point) &&
      !related.has(each) &&
      (isControl(each) || each.role === 'dialog' || isLayer(each, index)),
  );
}

async function scrolledTo(act: Act, seen: Seen): Promise<Seen> {
  const { view, item } = seen;
  await act.ask({ frame: act.tab.top, document: view.document }, 'reveal', item.region.node);
  await item.node.scrollIntoView();
  let now = seen;
  // The tree lags behind the page, so two readings must agree.
  await act.deadline.within(SCROLLING_MS).poll(async () => {
    const before = now;
    now = await requireAgain(act, before);
    return before !== seen && isInSight(now) && distance(before.item.node.box, now.item.node.box) === 0;
  });
  return now;
}

async function aimAt(act: Act, seen: Seen, { press }: AimOptions): Promise<Actionable | Obstacle> {
  const { view, item } = seen;
  const frame = act.tab.top;
  if (press && item.node.disabled) return { ready: false, obstacle: 'disabled', passing: true, frame };
  if (!isInSight(seen)) return { ready: false, obstacle: 'not_visible', passing: false, frame };
  const onScreen = centreOf(item.node.box);
  const point = mapPoint(invert(view.toScreen), onScreen);
  const [hit] = await act.ask({ frame, document: view.document }, 'reach', { node: item.region.node, points: [point] });
  if (hit && 'cover' in hit) return { ready: false, obstacle: 'covered', cover: hit.cover, passing: false, frame };
  const cover = coverOf(seen, onScreen);
  if (cover) {
    const message = `The ${mention(item)} may be covered by ${cover.role === 'generic' ? 'another layer' : mention(cover)}.`;
    throw new TsaaganError('covered', message, 'Look with `snapshot mode=vision`, and close what covers it.', {
      cover: { role: cover.role, name: cover.name },
    });
  }
  return { point, onScreen, viewport: view.viewport, moving: false, mapping: { origin: { x: 0, y: 0 }, scale: 1 } };
}

export function targetFor(act: Act, first: Seen): Target {
  const { tab } = act;
  let seen = first;
  let seenAt = performance.now();
  act.allowMore(READING_MS);
  const again = async (acting: Act): Promise<Seen | undefined> => {
    const now = await seeAgain(acting, seen);
    if (now) [seen, seenAt] = [now, performance.now()];
    return now;
  };
  return {
    source: 'accessibility',
    frame: tab.top,
    document: first.view.document,
    found: foundOf(tab, first),
    ref: refOf(tab, first.view, first.item),
    blind: true,
    options: first.item.node.options,
    surroundings: first.view.items.map(({ name }) => name),
    async locate(acting, options): ReturnType<Target['locate']> {
      if (performance.now() - seenAt > FRESH_MS) seen = await requireAgain(acting, seen);
      if (options.scroll !== false && !isInSight(seen, /./)) seen = await scrolledTo(acting, seen);
      return aimAt(acting, seen, options);
    },
    async confirm(acting): Promise<void> {
      const aimed = centreOf(seen.item.node.box);
      const now = await again(acting);
      if (!now || distance(centreOf(now.item.node.box), aimed) > MOST_DRIFT || coverOf(now, aimed))
        throw stale(seen.item, 'moved or changed as the pointer arrived, and was not pressed');
      if (!acting.input.sent) acting.input.pixels = new TreeWatch(tab, now.view, now.item.region, refOf);
    },
    read: async (acting) => (await again(acting))?.item.node.value,
    async current(acting): Promise<Target | undefined> {
      const now = await again(acting);
      return now && { ...this, found: foundOf(tab, now) };
    },
  };
}
