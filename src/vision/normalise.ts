import type { ImageRect } from '../base/geometry.js';
import { type Bitmap, type Colour, clip } from './bitmap.js';

/** One line as black ink on white, one byte a pixel. */
export interface Strip {
  data: Buffer;
  width: number;
  height: number;
}

/** Text fainter than this, out of 255, is taken for a shadow or a texture. */
const FAINTEST_INK = 36;

/** Whatever its colours, gives the line in `rect` as black on white, or nothing if it is too faint or too mottled to be text. */
export function normalise(bitmap: Bitmap, rect: ImageRect): Strip | undefined {
  const { x, y, width, height } = rect;
  const background = backgroundOf(bitmap, rect);
  if (!background) return undefined;
  const [red, green, blue] = background;
  const ink = new Float32Array(width * height);
  let darkest = 0;
  for (let row = 0, at = 0; row < height; row++) {
    for (let from = ((y + row) * bitmap.width + x) * 4, column = 0; column < width; column++, from += 4) {
      // Weighted as the eye does, which also evens out the colour fringes of subpixel smoothing.
      const strength =
        0.3 * Math.abs((bitmap.data[from] as number) - red) +
        0.5 * Math.abs((bitmap.data[from + 1] as number) - green) +
        0.2 * Math.abs((bitmap.data[from + 2] as number) - blue);
      ink[at++] = strength;
      darkest = Math.max(darkest, strength);
    }
  }
  if (darkest < FAINTEST_INK) return undefined;
  const data = Buffer.allocUnsafe(ink.length);
  for (let at = 0; at < ink.length; at++) data[at] = 255 - Math.round((255 * (ink[at] as number)) / darkest);
  return { data, width, height };
}

/** The median colour of the pixels that surround `rect`, unless most are far from it, as in a photograph. */
function backgroundOf(bitmap: Bitmap, rect: ImageRect): Colour | undefined {
  const { x, y, width, height } = clip(bitmap, {
    x: rect.x - 1,
    y: rect.y - 1,
    width: rect.width + 2,
    height: rect.height + 2,
  });
  const ring: number[] = [];
  for (let column = x; column < x + width; column += 2)
    ring.push(y * bitmap.width + column, (y + height - 1) * bitmap.width + column);
  for (let row = y; row < y + height; row++) ring.push(row * bitmap.width + x, row * bitmap.width + x + width - 1);
  const median = (channel: number): number =>
    Uint8Array.from(ring, (at) => bitmap.data[at * 4 + channel] as number).sort()[ring.length >> 1] as number;
  const colour = [median(0), median(1), median(2)] as const;
  const isNear = (at: number): boolean =>
    colour.every((value, channel) => Math.abs((bitmap.data[at * 4 + channel] as number) - value) < FAINTEST_INK);
  return ring.filter(isNear).length >= ring.length * 0.45 ? colour : undefined;
}

/** How a strip is presented to the recogniser. Different ones make different slips, so they can check each other. */
export interface Presentation {
  /** Of the ink, on a sheet that is `SHEET_HEIGHT` high. */
  inkHeight: number;
  /** Reading time grows with the width. */
  stretch: number;
}

/** The height at which the recogniser's network takes a line. */
const SHEET_HEIGHT = 36;
export const SHEET_MARGIN = 8;

/** The strip, scaled and given a margin, as a PGM file. `zoom` is its pixels per pixel of the strip, across. */
export async function present(
  strip: Strip,
  { inkHeight, stretch }: Presentation,
): Promise<{ image: Buffer; zoom: number }> {
  const { default: sharp } = await import('sharp');
  const inkWidth = Math.max(1, Math.round((strip.width * stretch * inkHeight) / strip.height));
  const ink = await sharp(strip.data, { raw: { width: strip.width, height: strip.height, channels: 1 } })
    .resize(inkWidth, inkHeight, { fit: 'fill' })
    .toColourspace('b-w')
    .raw()
    .toBuffer();
  const width = inkWidth + 2 * SHEET_MARGIN;
  const sheet = Buffer.alloc(width * SHEET_HEIGHT, 255);
  const top = (SHEET_HEIGHT - inkHeight) >> 1;
  for (let row = 0; row < inkHeight; row++)
    ink.copy(sheet, (top + row) * width + SHEET_MARGIN, row * inkWidth, (row + 1) * inkWidth);
  return {
    image: Buffer.concat([Buffer.from(`P5\n${width} ${SHEET_HEIGHT}\n255\n`), sheet]),
    zoom: inkWidth / strip.width,
  };
}
