import type { ImageRect } from '../base/geometry.js';
import { type Bitmap, contrast } from './bitmap.js';

// What is known of each pixel, as bits. An edge belongs to the pixel right of it, or below it.
const DIFFERS_FROM_LEFT = 1;
const DIFFERS_FROM_ABOVE = 2;
export const ANY_EDGE = DIFFERS_FROM_LEFT | DIFFERS_FROM_ABOVE;
/** The edge is sharp enough to be that of a letter. */
export const INK = 4;
/** Part of a border or a grid line, which text never crosses. */
export const WALL = 8;

const FAINT_EDGE = 10;
const SHARP_EDGE = 30;
// In CSS pixels: longer than any stroke of a letter.
const SHORTEST_RULE = 36;
const SHORTEST_UPRIGHT_RULE = 60;

export interface EdgeMap {
  bits: Uint8Array;
  width: number;
  height: number;
  /** The long horizontal edges, top to bottom, each one pixel high. */
  rules: ImageRect[];
}

/** Finds where colours change, and sets the long straight edges apart. `scale` is image pixels per CSS pixel. */
export function findEdges(bitmap: Bitmap, scale: number): EdgeMap {
  const { width, height } = bitmap;
  const bits = compareNeighbours(bitmap);
  const rules: ImageRect[] = [];
  for (let y = 0; y < height; y++) {
    for (const [x, length] of wallOff(bits, y * width, 1, width, DIFFERS_FROM_ABOVE, SHORTEST_RULE * scale)) {
      rules.push({ x, y, width: length, height: 1 });
    }
  }
  for (let x = 0; x < width; x++) wallOff(bits, x, width, height, DIFFERS_FROM_LEFT, SHORTEST_UPRIGHT_RULE * scale);
  return { bits, width, height, rules };
}

function compareNeighbours({ data, width, height }: Bitmap): Uint8Array {
  const pixels = new Uint32Array(data.buffer, data.byteOffset, width * height);
  const bits = new Uint8Array(width * height);
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at++) {
      const left = x > 0 ? at - 1 : at;
      const above = y > 0 ? at - width : at;
      if (pixels[at] === pixels[left] && pixels[at] === pixels[above]) continue;
      const across = contrast(data, at * 4, left * 4);
      const down = contrast(data, at * 4, above * 4);
      bits[at] =
        (across > FAINT_EDGE ? DIFFERS_FROM_LEFT : 0) |
        (down > FAINT_EDGE ? DIFFERS_FROM_ABOVE : 0) |
        (Math.max(across, down) > SHARP_EDGE ? INK : 0);
    }
  }
  return bits;
}

/** Along one row or column, turns each long run of edges that face one way into a wall. Gives their starts and lengths. */
function wallOff(
  bits: Uint8Array,
  first: number,
  step: number,
  count: number,
  facing: number,
  shortest: number,
): [number, number][] {
  const runs: [number, number][] = [];
  for (let index = 0, length = 0; index <= count; index++) {
    if (index < count && ((bits[first + index * step] as number) & ~INK) === facing) {
      length++;
      continue;
    }
    if (length >= shortest) {
      runs.push([index - length, length]);
      for (let back = 1; back <= length; back++) bits[first + (index - back) * step] = WALL;
    }
    length = 0;
  }
  return runs;
}

export function hasWall({ bits, width, height }: EdgeMap, rect: ImageRect): boolean {
  for (let y = Math.max(0, rect.y); y < Math.min(height, rect.y + rect.height); y++) {
    for (let x = Math.max(0, rect.x); x < Math.min(width, rect.x + rect.width); x++) {
      if (bits[y * width + x] === WALL) return true;
    }
  }
  return false;
}
