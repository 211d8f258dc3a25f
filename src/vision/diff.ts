import pixelmatch from 'pixelmatch';
import { type ImageRect, inflate, intersection, union } from '../base/geometry.js';
import type { Bitmap } from './bitmap.js';

export interface Difference {
  changedPixels: number;
  /** Around each cluster of changed pixels. */
  regions: ImageRect[];
  /** Four bytes a pixel, transparent where nothing changed. */
  mask: Buffer;
}

const TILE = 16;

/** `threshold` is how far two colours may be apart and count as one, from 0 to 1. The sizes must be equal. */
export function compare(before: Bitmap, after: Bitmap, threshold = 0.1): Difference {
  const { width, height } = before;
  const mask = Buffer.alloc(before.data.length);
  if (before.data.equals(after.data)) return { changedPixels: 0, regions: [], mask };
  const changedPixels = pixelmatch(before.data, after.data, mask, width, height, {
    threshold,
    includeAA: true,
    diffMask: true,
  });
  return { changedPixels, regions: clusters(changedTiles(mask, width)), mask };
}

function changedTiles(mask: Buffer, width: number): ImageRect[] {
  const tiles = new Map<number, ImageRect>();
  for (let at = 0; at < mask.length / 4; at++) {
    if (mask[at * 4 + 3] === 0) continue;
    const pixel = { x: at % width, y: Math.floor(at / width), width: 1, height: 1 };
    const tile = Math.floor(pixel.y / TILE) * width + Math.floor(pixel.x / TILE);
    tiles.set(tile, union(tiles.get(tile) ?? pixel, pixel));
  }
  return [...tiles.values()];
}

function clusters(pieces: ImageRect[]): ImageRect[] {
  let merged: ImageRect[] = [];
  for (let piece of pieces) {
    for (;;) {
      const reach = inflate(piece, TILE / 2);
      const near = merged.filter((other) => intersection(reach, other));
      if (near.length === 0) break;
      merged = merged.filter((other) => !near.includes(other));
      piece = near.reduce(union, piece);
    }
    merged.push(piece);
  }
  return merged;
}

/** `after`, faded, with the pixels that changed in red. */
export function highlight(after: Bitmap, { mask }: Difference): Bitmap {
  const data = Buffer.from(after.data.map((value) => 192 + (value >> 2)));
  for (let at = 0; at < mask.length; at += 4) if (mask[at + 3]) mask.copy(data, at, at, at + 4);
  return { ...after, data };
}
