import { type ImageRect, inflate, union } from '../base/geometry.js';
import type { Bitmap } from './bitmap.js';
import { type Blob, findBlobs, isEndOfRule, isOutline, isSideOfBox, turnIntoWall } from './blobs.js';
import { ANY_EDGE, type EdgeMap, findEdges, hasWall, INK } from './edges.js';

export interface Regions {
  /** Tight around what may be one line of text, or an icon. */
  lines: ImageRect[];
  /** Those of the lines that have the shape of an icon, should they not read as text. */
  icons: ImageRect[];
  /** Buttons, fields, cells and swatches. */
  boxes: ImageRect[];
}

// In CSS pixels.
const SHORTEST_LETTER = 5.5;
const TALLEST_LETTER = 80;
const SHORTEST_BOX = 14;
const TALLEST_BOX = 160;
/** The widest space between words, in heights of the line. Monospaced fonts need this much. */
const WIDEST_SPACE = 1.15;

interface Line {
  box: ImageRect;
  /** Around its letters alone, without dots, dashes and accents. */
  body?: ImageRect;
  glyphs: ImageRect[];
}

/** Finds text and controls by their edges alone, so colours do not matter. `scale` is image pixels per CSS pixel. */
export function findRegions(bitmap: Bitmap, scale: number): Regions {
  const edges = findEdges(bitmap, scale);
  const shapes = findBlobs(edges, ANY_EDGE);
  const outlines = shapes.filter((blob) => isOutline(blob, edges, scale));
  for (const blob of [...outlines, ...shapes.filter((shape) => isSideOfBox(shape, edges))]) turnIntoWall(blob, edges);
  const glyphs = findBlobs(edges, INK).filter(
    (blob) => blob.height <= TALLEST_LETTER * scale && !isEndOfRule(blob, edges),
  );
  const lines = joinIntoLines(glyphs, edges, scale).flatMap((line) => apartIfIcons(line, scale));
  return {
    lines: lines.map(withoutTrailingEdge),
    icons: lines
      .filter((line) => isIconShaped(line, scale) && !hasWall(edges, inflate(line, 1)))
      .map(withoutTrailingEdge),
    boxes: [
      ...outlines.map(withoutTrailingEdge),
      ...boxesBetween(edges.rules, scale).filter((box) => hasSides(box, edges)),
    ],
  };
}

/** The right and bottom edges of a shape are recorded one pixel outside it. */
function withoutTrailingEdge({ x, y, width, height }: ImageRect): ImageRect {
  return { x, y, width: Math.max(1, width - 1), height: Math.max(1, height - 1) };
}

function joinIntoLines(glyphs: Blob[], edges: EdgeMap, scale: number): Line[] {
  const lines: Line[] = [];
  let open: Line[] = [];
  for (const glyph of glyphs.sort((a, b) => a.x - b.x || b.height - a.height)) {
    const isLetter = glyph.height >= SHORTEST_LETTER * scale;
    open = open.filter(({ box }) => glyph.x - box.x - box.width <= Math.max(box.height, 12 * scale) * 2);
    const fitting = open.filter((line) => continues(line, glyph, isLetter) && !isWalledOff(line.box, glyph, edges));
    const worded = fitting
      .filter(({ body }) => body)
      .sort((a, b) => sharedHeight(b.box, glyph) - sharedHeight(a.box, glyph));
    const line = worded[0] ?? { box: glyph, glyphs: [] };
    const strays = isLetter ? fitting.filter(({ body }) => !body) : [];
    line.box = [glyph, ...strays.map(({ box }) => box)].reduce(union, line.box);
    line.glyphs.push(...strays.map(({ box }) => box), glyph);
    if (isLetter) line.body = union(line.body ?? glyph, glyph);
    if (strays.length > 0) open = open.filter((other) => !strays.includes(other));
    if (worded.length === 0) {
      lines.push(line);
      open.push(line);
    }
  }
  return lines.filter(({ body }) => body);
}

function isIconShaped({ width, height }: ImageRect, scale: number): boolean {
  return height >= 10 * scale && height <= 48 * scale && width > height * 0.6 && width < height * 1.5;
}

/** The icons of a toolbar line up as letters do, but each is square and stands well apart. */
function apartIfIcons({ box, glyphs }: Line, scale: number): ImageRect[] {
  const pieces: ImageRect[] = [];
  for (const glyph of glyphs) {
    const last = pieces.at(-1);
    if (last && glyph.x - last.x - last.width < box.height * 0.6) pieces[pieces.length - 1] = union(last, glyph);
    else pieces.push(glyph);
  }
  const icons = pieces.filter((piece) => isIconShaped(piece, scale));
  const dividers = pieces.filter(({ width, height }) => width <= 3 * scale && height === box.height);
  return icons.length > 0 && icons.length + dividers.length === pieces.length ? icons : [box];
}

function sharedHeight(a: ImageRect, b: ImageRect): number {
  return Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
}

function continues({ box, body }: Line, glyph: ImageRect, isLetter: boolean): boolean {
  const gap = glyph.x - box.x - box.width;
  if (!body) return isLetter && isMarkOf(glyph, box, gap);
  if (!isLetter) return isMarkOf(body, glyph, gap);
  const [short, tall] = [Math.min(body.height, glyph.height), Math.max(body.height, glyph.height)];
  if (gap < 0 && sharedHeight(body, glyph) === glyph.height) return true;
  return (
    gap <= Math.min(tall, short * 1.5) * WIDEST_SPACE &&
    sharedHeight(body, glyph) >= short * 0.55 &&
    tall <= short * 2.4
  );
}

/** Whether `mark` is a dot, dash, comma or accent of the letters in `body`. */
function isMarkOf(body: ImageRect, mark: ImageRect, gap: number): boolean {
  if (sharedHeight(body, mark) > 0) return gap <= body.height * WIDEST_SPACE && mark.width <= body.height * 2;
  const isJustAbove = mark.y < body.y && -sharedHeight(body, mark) <= body.height * 0.25;
  return isJustAbove && gap <= body.height * 0.4 && mark.width <= body.height * 0.7;
}

function isWalledOff(line: ImageRect, glyph: ImageRect, edges: EdgeMap): boolean {
  const x = line.x + line.width;
  return hasWall(edges, { x, y: glyph.y + (glyph.height >> 1), width: glyph.x - x, height: 1 });
}

/** A box lies between a rule and the next one of the same reach below it. */
function boxesBetween(rules: ImageRect[], scale: number): ImageRect[] {
  return rules.flatMap((top, index) => {
    // Round corners cut the top and the bottom of a wide field a little differently.
    const slack = (top.width > 200 * scale ? 6 : 3) * scale;
    for (let at = index + 1; at < rules.length; at++) {
      const bottom = rules[at] as ImageRect;
      const height = bottom.y - top.y;
      if (height > TALLEST_BOX * scale) break;
      if (Math.abs(bottom.x - top.x) > slack || Math.abs(bottom.width - top.width) > 2 * slack) continue;
      return height >= SHORTEST_BOX * scale ? [{ ...top, height }] : [];
    }
    return [];
  });
}

/** The lines of a chart pair up as those of a box do, but nothing joins their ends. */
function hasSides({ x, y, width, height }: ImageRect, edges: EdgeMap): boolean {
  const reach = Math.min(height >> 1, 32) + 3;
  const side = { y: y + (height >> 1), width: reach + 2, height: 1 };
  return hasWall(edges, { ...side, x: x - reach }) && hasWall(edges, { ...side, x: x + width - 2 });
}
