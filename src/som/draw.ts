import {
  centreOf,
  distance,
  type ImagePoint,
  type ImageRect,
  inflate,
  intersection,
  rounded,
} from '../base/geometry.js';
import { type Bitmap, type Colour, fill } from '../vision/bitmap.js';
import { DIGIT, LABEL_PADDING, type PlacedMark } from './place.js';

/** Each has a contrast of more than 4.5 with white, and neighbours in the list are far apart in hue. */
const COLOURS: Colour[] = [
  [200, 20, 40],
  [20, 80, 210],
  [0, 120, 60],
  [150, 30, 180],
  [175, 85, 0],
  [0, 115, 135],
  [195, 0, 115],
];

/** Our own strokes, so that the numbers look the same whatever fonts a machine has. */
const DIGIT_STROKES = [
  'M4 1.2C.4 1.2.4 10.8 4 10.8S7.6 1.2 4 1.2Z',
  'M2 3L4.5 1.2V10.8',
  'M1.4 3.3C1.7.5 6.6.4 6.6 3.7C6.6 6 2.2 8.4 1.4 10.8H6.8',
  'M1.5 2.4C2.6.4 6.4.8 6.3 3.4C6.2 5.2 4.8 5.7 3.5 5.7C7.7 5.6 7.7 10.8 3.9 10.8C2.7 10.8 1.8 10.4 1.3 9.5',
  'M5.4 10.8V1.2L1.1 8.2H7',
  'M6.3 1.2H2.1L1.7 5.6C4 4 6.8 5 6.7 8C6.6 11.3 2.4 11.5 1.4 9.5',
  'M6.1 1.6C3 .1 1.3 2.6 1.3 7C1.3 12.1 6.7 12 6.7 7.8C6.7 4.2 2.1 4.2 1.4 7',
  'M1.2 1.2H6.8L3 10.8',
  'M4 5.6C.9 5.2 1 1.2 4 1.2S7.1 5.2 4 5.6C.3 6.1.5 10.8 4 10.8S7.7 6.1 4 5.6Z',
  'M1.9 10.4C5 11.9 6.7 9.4 6.7 5C6.7-.1 1.3 0 1.3 4.2C1.3 7.8 5.9 7.8 6.6 5',
];

let digitSheet: Promise<Buffer> | undefined;

/** The ten digits, one under another, as one byte of coverage a pixel. */
async function renderDigits(): Promise<Buffer> {
  const { default: sharp } = await import('sharp');
  const paths = DIGIT_STROKES.map(
    (stroke, digit) => `<path transform="translate(0 ${digit * DIGIT.height})" d="${stroke}"/>`,
  );
  const svg = `<svg width="${DIGIT.width}" height="${10 * DIGIT.height}" fill="none" stroke="#fff" stroke-width="1.6" stroke-linecap="round" stroke-linejoin="round">${paths.join('')}</svg>`;
  return sharp(Buffer.from(svg)).extractChannel('alpha').raw().toBuffer();
}

export function colourOf(number: number): Colour {
  return COLOURS[number % COLOURS.length] as Colour;
}

/** Outlines each target and draws its label in the same colour, in place. */
export async function drawMarks(page: Bitmap, marks: PlacedMark[]): Promise<void> {
  digitSheet ??= renderDigits();
  const digits = await digitSheet;
  for (const { number, box, label } of marks) {
    outline(page, rounded(box), colourOf(number));
    if (!intersection(inflate(label, 2), box)) connect(page, centreOf(label), box, colourOf(number));
  }
  for (const mark of marks) drawLabel(page, mark, digits);
}

function outline(page: Bitmap, box: ImageRect, colour: Colour): void {
  fill(page, { ...box, height: 1 }, colour);
  fill(page, { ...box, width: 1 }, colour);
  fill(page, { ...box, y: box.y + box.height - 1, height: 1 }, colour);
  fill(page, { ...box, x: box.x + box.width - 1, width: 1 }, colour);
}

/** A line from a label that had to stand apart to the nearest point of its target. */
function connect(page: Bitmap, from: ImagePoint, box: ImageRect, colour: Colour): void {
  const to = {
    x: Math.min(Math.max(from.x, box.x), box.x + box.width),
    y: Math.min(Math.max(from.y, box.y), box.y + box.height),
  };
  const steps = Math.ceil(distance(from, to));
  for (let step = 0; step < steps; step++) {
    fill(
      page,
      {
        x: from.x + ((to.x - from.x) * step) / steps,
        y: from.y + ((to.y - from.y) * step) / steps,
        width: 1,
        height: 1,
      },
      colour,
    );
  }
}

function drawLabel(page: Bitmap, { number, label }: PlacedMark, digits: Buffer): void {
  const colour = colourOf(number);
  fill(page, label, colour);
  for (const [place, digit] of [...String(number)].entries()) {
    for (let y = 0; y < DIGIT.height; y++) {
      for (let x = 0; x < DIGIT.width; x++) {
        const coverage = (digits[(Number(digit) * DIGIT.height + y) * DIGIT.width + x] as number) / 255;
        const at =
          ((label.y + LABEL_PADDING.y + y) * page.width + label.x + LABEL_PADDING.x + place * DIGIT.width + x) * 4;
        colour.forEach((value, channel) => {
          page.data[at + channel] = value + (255 - value) * coverage;
        });
      }
    }
  }
}
