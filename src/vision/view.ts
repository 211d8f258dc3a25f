import { tolerate } from '../base/errors.js';
import {
  areaOf,
  type CssPoint,
  centreOf,
  contains,
  type ImageRect,
  invert,
  mapPoint,
  mapRect,
  union,
} from '../base/geometry.js';
import type { Tab } from '../engine/session/tab.js';
import type { VisionContext } from '../engine/targets/vision.js';
import type { Found, NodeId } from '../page/protocol/core.js';
import { captureViewport, type Region, readLayout, toImage, type ViewportImage } from './capture.js';
import { maskReadSecrets } from './read-secrets.js';
import { readerFor, type Word } from './reader.js';
import { readScene, type Scene } from './scene.js';
import { inRows, phrasesOf, textOf } from './search.js';

/** In CSS pixels. */
const LARGE_TEXT = 32;

/** What the opaque regions in view were read to hold. */
export interface View extends Scene {
  picture: ViewportImage;
  regions: Region[];
}

/** Something in a view that can be pointed at. A `textbox` is any box that may take text. */
export interface Item {
  role: 'text' | 'icon' | 'textbox';
  name: string;
  box: ImageRect;
}

export interface Reached<T> {
  item: T;
  region: Region;
  /** The element that takes input there. */
  node?: NodeId;
  cover?: Found;
}

/** For looks that nobody asked for: a page whose DOM can be read does not fail because its pixels cannot. */
export function unlessCaptureFails(tab: Tab): (error: unknown) => undefined {
  return tab.scriptless ? tolerate() : tolerate('permission_denied', 'not_visible', 'too_large');
}

export const isSurface = ({ kind }: Region): boolean => kind !== 'image';

export async function readImage(
  visionContext: VisionContext,
  picture: ViewportImage,
  regions: Region[],
  wanted?: (line: ImageRect) => boolean,
): Promise<View> {
  const areas = regions.flatMap(({ shown }) => (shown ? mapRect(toImage(picture), shown) : []));
  const { tab, lang, deadline } = visionContext;
  const scene = await readScene(picture, areas, readerFor(lang), deadline, wanted);
  await tab.session.secrets.learnAt(tab);
  return { ...scene, lines: maskReadSecrets(scene.lines, tab.session.secrets), picture, regions };
}

/** Reads the opaque regions in view. With none, it takes no picture. */
export async function look(
  visionContext: VisionContext,
  wanted: (region: Region) => boolean = () => true,
  selector?: string,
): Promise<View | undefined> {
  const layout = await readLayout(visionContext.tab, visionContext.deadline, selector);
  const regions = layout.regions.filter((region) => region.shown && wanted(region));
  if (regions.length === 0) return undefined;
  if (visionContext.tab.marked) await hideOverlay(visionContext);
  return readImage(
    visionContext,
    await captureViewport(visionContext.tab, visionContext.deadline, selector === undefined ? layout : undefined),
    regions,
  );
}

export async function hideOverlay({ tab, deadline }: VisionContext): Promise<void> {
  await tab.top.call('showMarks', [], deadline);
  tab.marked = false;
}

/** Asks the page, for each item, what a click on it would land on. */
export async function reach<T extends { box: ImageRect }>(
  visionContext: VisionContext,
  view: View,
  items: T[],
): Promise<Reached<T>[]> {
  const pointOf = ({ box }: T): CssPoint => mapPoint(invert(toImage(view.picture)), centreOf(box));
  const reached = new Map<T, Reached<T>>();
  for (const region of view.regions) {
    const open = items.filter(
      (item) => reached.get(item)?.node === undefined && region.shown && contains(region.shown, pointOf(item)),
    );
    if (open.length === 0) continue;
    const points = open.map((item) => mapPoint(invert(region.mapping), pointOf(item)));
    const answers = await region.frame.call('reach', { node: region.node, points }, visionContext.deadline, {
      document: region.document,
    });
    for (const [index, item] of open.entries()) reached.set(item, { item, region, ...answers[index] });
  }
  return items.flatMap((item) => reached.get(item) ?? []);
}

/** Bars and arrows read as a letter or three, but seldom with confidence. */
function isShape(words: Word[], scale: number): boolean {
  const [{ text, box, confidence }] = words as [Word];
  const isLarge = box.height > LARGE_TEXT * scale;
  return (
    words.length === 1 && ((isLarge && text.length === 1) || (confidence < 90 && (isLarge || /^[a-z]$/i.test(text))))
  );
}

const knownItems = new WeakMap<Scene, Item[]>();

export function textItems(scene: Scene): Item[] {
  const items =
    knownItems.get(scene) ??
    scene.lines.flatMap((line) =>
      phrasesOf(line)
        .filter((words) => !isShape(words, scene.picture.scale))
        .map((words): Item => ({ role: 'text', name: textOf(words), box: words.map(({ box }) => box).reduce(union) })),
    );
  knownItems.set(scene, items);
  return items;
}

/** The other texts that stand level with `box`, from left to right. */
export function rowOf(scene: Scene, box: ImageRect): string[] {
  const { y } = centreOf(box);
  return textItems(scene)
    .filter(
      (other) =>
        Math.abs(centreOf(other.box).y - y) < Math.max(box.height, other.box.height) / 2 &&
        !contains(box, centreOf(other.box)),
    )
    .sort((a, b) => a.box.x - b.box.x)
    .map(({ name }) => name);
}

export function textRows(items: Item[]): string[] {
  return inRows(items).map((row) => row.map(({ name }) => name).join(' | '));
}

/** The smallest box around `rect`. */
export function boxAround({ boxes }: Scene, rect: ImageRect): ImageRect | undefined {
  return boxes
    .filter((box) => contains(box, centreOf(rect)) && box.height > rect.height)
    .sort((a, b) => areaOf(a) - areaOf(b))[0];
}
