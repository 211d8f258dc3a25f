import type { Deadline } from '../../../base/deadline.js';
import { tolerate } from '../../../base/errors.js';
import { centreOf, contains, inflate, type Mapping, mapRect, type ScreenRect } from '../../../base/geometry.js';
import type { Viewport } from '../../../page/protocol/core.js';
import type { OpaqueRegion } from '../../../page/protocol/vision.js';
import type { AccessibleNode } from '../../accessibility.js';
import type { Tab } from '../../session/tab.js';
import { descendantsOf, type Item, isSameBox, itemsIn } from './items.js';

export interface TreeItem extends Item {
  region: OpaqueRegion;
}

/** What the accessibility tree shows in the parts of a page that its script cannot enter. */
export interface TreeView {
  document: string;
  viewport: Viewport;
  /** Where the viewport lies. */
  page: AccessibleNode;
  toScreen: Mapping<'css', 'screen'>;
  items: TreeItem[];
  /** The regions out of view of which it shows nothing. */
  unbuilt: OpaqueRegion[];
}

/** In CSS pixels: for a frame's padding, and for rounding. */
const FRAME_SLACK = 12;
const RIM = 2;

/** The other channels enter every frame and shadow root by script. */
export function mayReadTree({ channel, session }: Tab): boolean {
  return !channel.sees.crossOriginFrames && session.driver.accessibility?.mayExist === true;
}

/** The outermost elements that lie wholly in `area`. */
function within(node: AccessibleNode, area: ScreenRect): AccessibleNode[] {
  const { x, y, width, height } = node.box;
  const isInside = contains(area, { x, y }) && contains(area, { x: x + width, y: y + height });
  if (isInside && node.role !== 'document') return [node];
  return node.children.flatMap((child) => (child.role === 'document' ? [] : within(child, area)));
}

function rootsOf(page: AccessibleNode, { kind, box }: OpaqueRegion, toScreen: TreeView['toScreen']): AccessibleNode[] {
  const area = mapRect(toScreen, box);
  if (kind === 'shadow') return within(page, inflate(area, RIM * toScreen.scale));
  const frames = descendantsOf(page).filter(
    (node) =>
      node.role === 'document' &&
      isSameBox(node.box, area, FRAME_SLACK * 2 * toScreen.scale) &&
      contains(area, centreOf(node.box)),
  );
  // Of two frames in one place, there is no telling which this is. One may well fill another, though.
  const [outer, ...others] = frames;
  return outer && others.every((other) => descendantsOf(outer).includes(other)) ? [outer] : [];
}

/** Nothing where the script sees the whole page, or there is no tree. With `only`, just that region. */
export async function readTree(tab: Tab, deadline: Deadline, only?: OpaqueRegion): Promise<TreeView | undefined> {
  if (!mayReadTree(tab)) return undefined;
  const { viewport, regions: opaque } = await tab.top.call('frameLayout', { shadows: true }, deadline);
  const { document = '' } = tab.top;
  const regions = opaque.filter(({ kind, node }) => /frame|shadow/.test(kind) && (!only || node === only.node));
  if (regions.length === 0) return undefined;
  const mappingOf = (page: ScreenRect): TreeView['toScreen'] => ({
    origin: { x: page.x, y: page.y },
    scale: tab.scriptless ? 1 : page.width / viewport.width,
  });
  // Without a script, a screenful above and below is as far as is read.
  const areasIn = (page: ScreenRect): ScreenRect[] =>
    tab.scriptless ? [inflate(page, page.height)] : regions.map(({ box }) => mapRect(mappingOf(page), box));
  const page = await tab.session.driver.accessibility
    ?.readPage(tab.id, { title: tab.title, areasIn }, deadline)
    .catch(tolerate('permission_denied', 'not_visible'));
  deadline.note(page ? 'read the accessibility tree' : 'the accessibility tree has no page');
  if (!page) return undefined;
  const toScreen = mappingOf(page.box);
  if (!tab.scriptless && Math.abs(page.box.height / toScreen.scale - viewport.height) > FRAME_SLACK) return undefined;
  await tab.session.secrets.learnAt(tab);
  const seen = new Set<AccessibleNode>();
  const items = regions
    .flatMap((region) =>
      itemsIn(tab.scriptless ? page.children : rootsOf(page, region, toScreen)).map((item) => ({ ...item, region })),
    )
    // One host may lie in another.
    .filter(({ node }) => !seen.has(node) && seen.add(node));
  const unbuilt = regions.filter((each) => !each.shown && !items.some(({ region }) => region === each));
  return { document, viewport, page, toScreen, items, unbuilt };
}
