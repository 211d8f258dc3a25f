import { TsaaganError } from '../base/errors.js';
import { centreOf, contains, distance, type ImagePoint, type ImageRect, mapRect } from '../base/geometry.js';
import type { VisionContext } from '../engine/targets/vision.js';
import { clip } from './bitmap.js';
import type { Region } from './capture.js';
import { fieldsNamedBy } from './fields.js';
import { normalise, type Strip } from './normalise.js';
import type { Picture } from './scene.js';
import { contenders, search } from './search.js';
import { type Item, rowOf, textItems, type View } from './view.js';

/** What is kept of an item, to know it again in a later view. */
export interface Appearance extends Item {
  region: Region;
  scale: number;
  /** The texts beside it, which tell one row's "Delete" from another's. */
  row: string[];
  hadTwin: boolean;
  /** Of the phrase that it is, or is part of. */
  phraseLength: number;
  /** Its shape whatever its colours, which hovering may change. */
  ink?: Strip;
}

/** Out of 255. Smoothing differs by less than this between two colour schemes. */
const SAME_INK = 72;

function inkOf({ bitmap }: Picture, box: ImageRect): Strip | undefined {
  const inside = clip(bitmap, box);
  return inside.width > 0 ? normalise(bitmap, inside) : undefined;
}

export function appearanceOf(view: View, item: Item, region: Region): Appearance {
  const twins = item.role === 'icon' ? 2 : textItems(view).filter(({ name }) => name === item.name).length;
  const ink = item.role === 'textbox' ? undefined : inkOf(view.picture, item.box);
  return {
    ...item,
    region,
    scale: view.picture.scale,
    row: rowOf(view, item.box),
    hadTwin: twins > 1,
    phraseLength: phraseAt(view, item.box).length || item.name.length,
    ink,
  };
}

function hasSameInk(picture: Picture, box: ImageRect, ink: Strip | undefined): boolean {
  const now = inkOf(picture, box);
  return (
    ink !== undefined &&
    now?.width === ink.width &&
    now.height === ink.height &&
    now.data.every((value, at) => Math.abs(value - (ink.data[at] as number)) < SAME_INK)
  );
}

export function isSameRegion(a: Region, b: Region): boolean {
  return a.frame === b.frame && a.document === b.document && a.node === b.node;
}

/** Where the item would lie if it had moved with its region and no further. */
export function expectedBox(appearance: Appearance, region: Region): ImageRect {
  const origin = {
    x: (region.box.x - appearance.region.box.x) * appearance.scale,
    y: (region.box.y - appearance.region.box.y) * appearance.scale,
  };
  return mapRect<'image', 'image'>({ origin, scale: 1 }, appearance.box);
}

async function lookalikes(visionContext: VisionContext, view: View, appearance: Appearance): Promise<ImageRect[]> {
  if (appearance.role === 'icon') return [];
  const textMatches = contenders(await search(view.lines, appearance.name, visionContext.deadline)).filter(
    ({ certain }) => certain,
  );
  const fitting = textMatches
    .map(({ box }) => box)
    .filter((box) => appearance.role === 'textbox' || standsAlone(view, appearance, box));
  return appearance.role === 'text' ? fitting : fitting.flatMap((box) => fieldsNamedBy(view, box));
}

/** Whether it has not become part of a longer label, as "Save" of "Save and close". */
function standsAlone(view: View, appearance: Appearance, box: ImageRect): boolean {
  return appearance.role === 'icon' || phraseAt(view, box).length <= appearance.phraseLength + 1;
}

export function phraseAt(view: View, box: ImageRect): string {
  return textItems(view).find((item) => contains(item.box, centreOf(box)))?.name ?? '';
}

export function isSamePlace(a: ImagePoint, b: ImagePoint, scale: number): boolean {
  return distance(a, b) <= 4 * scale;
}

/**
 * Finds a appearance again. With `inPlace` it must not have moved within its region, and unless `anyRow`, the texts that
 * stood beside it must still do so.
 */
export async function recognise(
  visionContext: VisionContext,
  view: View,
  appearance: Appearance,
  options: { inPlace: boolean; anyRow?: boolean },
): Promise<ImageRect | undefined> {
  const region = view.regions.find((each) => isSameRegion(each, appearance.region));
  if (!region || view.picture.scale !== appearance.scale) return undefined;
  const expected = expectedBox(appearance, region);
  const keepsRow = (box: ImageRect): boolean => {
    const row = rowOf(view, box);
    return options.anyRow === true || appearance.row.every((text) => row.includes(text));
  };
  if (
    hasSameInk(view.picture, expected, appearance.ink) &&
    standsAlone(view, appearance, expected) &&
    keepsRow(expected)
  )
    return expected;
  const boxes = (await lookalikes(visionContext, view, appearance)).filter(keepsRow);
  const unmoved = boxes.find((box) => isSamePlace(centreOf(box), centreOf(expected), appearance.scale));
  if (unmoved || options.inPlace) return unmoved;
  return boxes.length === 1 && (!appearance.hadTwin || appearance.row.length > 0) ? boxes[0] : undefined;
}

export function staleError({ role, name }: Appearance, what: string): TsaaganError {
  return new TsaaganError(
    'stale_ref',
    `The ${role}${name && ` ${JSON.stringify(name)}`} ${what}.`,
    'Look again with `snapshot mode=vision`.',
  );
}
