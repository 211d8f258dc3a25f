import { areaOf, type ImageRect, inflate, intersection, rounded } from '../base/geometry.js';
import { type Bitmap, boundsOf, contrast } from '../vision/bitmap.js';

export const DIGIT = { width: 8, height: 12 };
export const LABEL_PADDING = { x: 2, y: 1 };

export interface Mark {
  number: number;
  box: ImageRect;
}

export interface PlacedMark extends Mark {
  label: ImageRect;
}

// What a position costs: per edge pixel that it hides, per pixel of another target that it covers, and per step down
// the list of preferences.
const HIDING = 12;
const TRESPASS = 0.6;
const RANK = 3;
const RING = 220;
const MOST_RINGS = 12;

/** Gives each mark a label that touches it where possible, overlaps no other label, and hides as little as it can. */
export function placeLabels(page: Bitmap, marks: Mark[]): PlacedMark[] {
  const placed: PlacedMark[] = [];
  // Small targets have the least choice, so they go first.
  for (const mark of marks.toSorted((a, b) => areaOf(a.box) - areaOf(b.box))) {
    const size = {
      width: String(mark.number).length * DIGIT.width + 2 * LABEL_PADDING.x,
      height: DIGIT.height + 2 * LABEL_PADDING.y,
    };
    const rivals = marks.filter(({ box }) => areaOf(intersection(box, mark.box)) < areaOf(mark.box));
    let best: { label: ImageRect; cost: number } | undefined;
    for (let ring = 0; ring < MOST_RINGS && (!best || best.cost > ring * RING); ring++) {
      for (const [rank, label] of positionsAround(mark.box, size, ring * size.height).entries()) {
        let cost = ring * RING + rank * RANK;
        if (best && cost >= best.cost) break;
        const spaced = inflate(label, 1);
        if (
          areaOf(intersection(label, boundsOf(page))) < areaOf(label) ||
          placed.some((other) => intersection(other.label, spaced))
        )
          continue;
        cost += HIDING * inkIn(page, label);
        for (const { box } of rivals) cost += TRESPASS * areaOf(intersection(box, spaced));
        if (!best || cost < best.cost) best = { label, cost };
      }
    }
    if (best) placed.push({ ...mark, label: best.label });
  }
  return placed.sort((a, b) => a.number - b.number);
}

/** In order of preference. */
function positionsAround(target: ImageRect, size: { width: number; height: number }, away: number): ImageRect[] {
  const { x, y, width, height } = rounded(inflate(target, away));
  const [right, bottom] = [x + width - size.width, y + height - size.height];
  const [centre, middle] = [(x + right) >> 1, (y + bottom) >> 1];
  const [above, below, before, after] = [y - size.height, y + height, x - size.width, x + width];
  const straddling = y - (size.height >> 1);
  const corners: [number, number][] = [
    [x, above],
    [before, middle],
    [after, middle],
    [x, y],
    [right, y],
    [right, middle],
    [right, above],
    [x, straddling],
    [right, straddling],
    [x, below],
    [right, below],
    [right, bottom],
    [x, bottom],
    [centre, above],
    [centre, below],
    [before, straddling],
    [after, straddling],
    [before, above],
    [after, above],
    [before, below],
    [after, below],
  ];
  return corners.map(([left, top]) => ({ x: left, y: top, ...size }));
}

/** Counts the pixels where the colour changes both across and down: letters and icons do, straight borders do not. */
function inkIn({ data, width }: Bitmap, rect: ImageRect): number {
  let ink = 0;
  for (let y = Math.max(1, rect.y); y < rect.y + rect.height; y++) {
    for (let x = Math.max(1, rect.x); x < rect.x + rect.width; x++) {
      const at = (y * width + x) * 4;
      if (contrast(data, at, at - 4) > 30 && contrast(data, at, at - width * 4) > 30) ink++;
    }
  }
  return ink;
}
