import type { ImagePoint } from '../base/geometry.js';
import { type Bitmap, contrast } from './bitmap.js';

// Where a page lies in a picture of its window. The page cannot say: it knows neither the height of the toolbar nor
// on which side a panel is open. Moving the pointer would tell, but reading must not disturb the person at the screen.

const SAMPLES = 200;
/** A window's border and the shadow of a bar are edges too, a few pixels from the true ones. */
const USUAL_BONUS = 0.4;

/** The share of a stretch along which the colour changes on crossing it. The sides of the picture count in full. */
function edgeAt({ data, width, height }: Bitmap, axis: 'x' | 'y', at: number, from: number, to: number): number {
  const limit = axis === 'x' ? width : height;
  if (at <= 0 || at >= limit) return at === 0 || at === limit ? 1 : 0;
  let changes = 0;
  for (let sample = 0; sample < SAMPLES; sample++) {
    const along = Math.floor(from + ((to - from) * (sample + 0.5)) / SAMPLES);
    const pixel = axis === 'x' ? along * width + at : at * width + along;
    if (contrast(data, pixel * 4, (pixel - (axis === 'x' ? 1 : width)) * 4) > 2) changes++;
  }
  return changes / SAMPLES;
}

/** The offset from 0 to `room` at which both ends of `length` fall best on edges. The `usual` one wins a close call. */
function bestOffset(room: number, length: number, slack: number, usual: number, edge: (at: number) => number): number {
  let best = { offset: 0, score: -1 };
  for (let offset = 0; offset <= room + slack; offset++) {
    let farEnd = 0;
    for (let error = -slack; error <= slack; error++)
      farEnd = Math.max(farEnd, edge(offset + length + error) - Math.abs(error) / 100);
    const score = edge(offset) + farEnd + (offset === usual ? USUAL_BONUS : 0);
    if (score >= best.score) best = { offset, score };
  }
  return best.offset;
}

/** The corner of a viewport of this size, in pixels of the picture, give or take `slack` from rounding. */
export function findViewport(window: Bitmap, size: { width: number; height: number }, slack: number): ImagePoint {
  const width = Math.min(Math.round(size.width), window.width);
  const height = Math.min(Math.round(size.height), window.height);
  // Rows that cross the viewport wherever it lies or, for a low one, if it lies under the toolbar.
  const [top, bottom] = [Math.min(window.height - height, height * 0.8), height];
  const room = { x: window.width - width, y: window.height - height };
  const x = bestOffset(room.x, width, slack, Math.round(room.x / 2), (at) => edgeAt(window, 'x', at, top, bottom));
  const border = x <= room.x / 2 + slack ? x : Math.max(0, room.x - x);
  const y = bestOffset(room.y, height, slack, room.y - border, (at) =>
    edgeAt(window, 'y', at, x, Math.min(x + width, window.width)),
  );
  return { x, y };
}

// In screen points: the tab strip and the toolbar at their lowest, and with bookmarks and a title bar.
const LOWEST_TOOLBAR = 70;
const HIGHEST_TOOLBAR = 170;

/** Where the browser's own controls end, for a page that cannot even tell its size. `scale` is pixels per point. */
export function findToolbarEnd(window: Bitmap, scale: number): number | undefined {
  for (let y = Math.round(LOWEST_TOOLBAR * scale); y < Math.min(HIGHEST_TOOLBAR * scale, window.height); y++) {
    if (edgeAt(window, 'y', y, 0, window.width) > 0.97) return y + Math.ceil(scale);
  }
  return undefined;
}
