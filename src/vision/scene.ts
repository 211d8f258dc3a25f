import { hash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { Deadline } from '../base/deadline.js';
import { centreOf, contains, type ImageRect, mapRect } from '../base/geometry.js';
import { type Bitmap, clip, crop } from './bitmap.js';
import type { Reader, TextLine } from './reader.js';
import { findRegions, type Regions } from './regions.js';

/** What the viewport shows. `scale` is its pixels per CSS pixel. */
export interface Picture {
  bitmap: Bitmap;
  scale: number;
}

/** What was read in some areas of a picture. */
export interface Scene {
  picture: Picture;
  lines: TextLine[];
  icons: ImageRect[];
  boxes: ImageRect[];
}

const knownRegions = new LRUCache<string, Regions>({ max: 64 });

function regionsIn({ bitmap, scale }: Picture, area: ImageRect): Regions {
  const pixels = crop(bitmap, area);
  const key = `${scale} ${pixels.width} ${hash('sha1', pixels.data)}`;
  const regions = knownRegions.get(key) ?? findRegions(pixels, scale);
  knownRegions.set(key, regions);
  const placed = (rect: ImageRect): ImageRect => mapRect<'image', 'image'>({ origin: area, scale: 1 }, rect);
  return { lines: regions.lines.map(placed), icons: regions.icons.map(placed), boxes: regions.boxes.map(placed) };
}

/** Where areas overlap, as the layers of a chart do, each line is read once. */
export async function readScene(
  picture: Picture,
  areas: ImageRect[],
  reader: Reader,
  deadline: Deadline,
  wanted: (line: ImageRect) => boolean = () => true,
): Promise<Scene> {
  const clipped = areas
    .map((area) => clip(picture.bitmap, area))
    .sort((a, b) => b.width * b.height - a.width * a.height);
  const found = clipped.map((area, index) => {
    const isNew = (rect: ImageRect): boolean =>
      !clipped.slice(0, index).some((larger) => contains(larger, centreOf(rect)));
    const { lines, icons, boxes } = regionsIn(picture, area);
    return { lines: lines.filter(isNew), icons: icons.filter(isNew), boxes: boxes.filter(isNew) };
  });
  const lines = await reader.read(picture.bitmap, found.flatMap(({ lines }) => lines).filter(wanted), deadline);
  return { picture, lines, icons: found.flatMap(({ icons }) => icons), boxes: found.flatMap(({ boxes }) => boxes) };
}
