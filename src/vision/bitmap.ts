import type { Sharp } from 'sharp';
import { messageOf, TsaaganError } from '../base/errors.js';
import { type ImageRect, intersection, rounded } from '../base/geometry.js';

/** Opaque pixels, four bytes each: red, green, blue and 255. */
export interface Bitmap {
  data: Buffer;
  width: number;
  height: number;
}

const MAX_PIXELS = 64_000_000;

/** `name` says in a failure what the image was. */
export async function decode(image: Buffer, name = 'The capture'): Promise<Bitmap> {
  const { default: sharp } = await import('sharp');
  const unreadable = (error: unknown): never => {
    throw new TsaaganError(
      'file_error',
      `${name} is not a readable image: ${messageOf(error)}`,
      'Use a PNG, JPEG or WebP image.',
    );
  };
  if (image.length === 0) unreadable('it is empty.');
  const source = sharp(image, { limitInputPixels: false });
  const { width, height } = await source.metadata().catch(unreadable);
  refuseOversized(width, height, name);
  const data = await source
    .flatten({ background: 'white' })
    .toColourspace('srgb')
    .ensureAlpha()
    .raw()
    .toBuffer()
    .catch(unreadable);
  return { data, width, height };
}

export function refuseOversized(width: number, height: number, name: string): void {
  if (width * height <= MAX_PIXELS) return;
  throw new TsaaganError(
    'too_large',
    `${name} is ${width}x${height}, over the limit of ${MAX_PIXELS / 1e6} million pixels.`,
    'Use a smaller image, such as a screenshot of the viewport or of one element.',
  );
}

export async function edit({ data, width, height }: Bitmap): Promise<Sharp> {
  const { default: sharp } = await import('sharp');
  return sharp(data, { raw: { width, height, channels: 4 } });
}

export async function encode(bitmap: Bitmap): Promise<Buffer> {
  return (await edit(bitmap)).removeAlpha().png({ compressionLevel: 3 }).toBuffer();
}

export function boundsOf({ width, height }: Bitmap): ImageRect {
  return { x: 0, y: 0, width, height };
}

/** The whole pixels of `rect` that the bitmap has. */
export function clip(bitmap: Bitmap, rect: ImageRect): ImageRect {
  return intersection(boundsOf(bitmap), rounded(rect)) ?? { x: 0, y: 0, width: 0, height: 0 };
}

export function crop(bitmap: Bitmap, rect: ImageRect): Bitmap {
  const { x, y, width, height } = clip(bitmap, rect);
  const data = Buffer.allocUnsafe(width * height * 4);
  for (let row = 0; row < height; row++) {
    const start = ((y + row) * bitmap.width + x) * 4;
    bitmap.data.copy(data, row * width * 4, start, start + width * 4);
  }
  return { data, width, height };
}

export type Colour = readonly [red: number, green: number, blue: number];

/** Paints over `rect`, in place. */
export function fill(bitmap: Bitmap, rect: ImageRect, colour: Colour): void {
  const { x, y, width, height } = clip(bitmap, rect);
  const pixel = Buffer.from([...colour, 255]);
  for (let row = y; row < y + height; row++) {
    const start = (row * bitmap.width + x) * 4;
    bitmap.data.fill(pixel, start, start + width * 4);
  }
}

/** Whether it is one colour throughout. */
export function isBlank({ data }: Bitmap): boolean {
  return data.subarray(4).equals(data.subarray(0, -4));
}

/** The greatest difference, in any one channel, between the pixels at two byte offsets. */
export function contrast(data: Buffer, a: number, b: number): number {
  return Math.max(
    Math.abs((data[a] as number) - (data[b] as number)),
    Math.abs((data[a + 1] as number) - (data[b + 1] as number)),
    Math.abs((data[a + 2] as number) - (data[b + 2] as number)),
  );
}
