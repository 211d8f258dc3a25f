import type { ImageRect } from '../base/geometry.js';
import { type EdgeMap, hasWall, WALL } from './edges.js';

/** Edge pixels from `x` up to `end`, in one row. */
interface Run {
  x: number;
  end: number;
  y: number;
  parent?: Run;
}

/** Edges that touch each other: a letter, several that run together, an icon or an outline. */
export interface Blob extends ImageRect {
  runs: Run[];
}

function rootOf(run: Run): Run {
  let root = run;
  while (root.parent) root = root.parent;
  if (root !== run) run.parent = root;
  return root;
}

/** The blobs of pixels that have any bit of `kind`. */
export function findBlobs({ bits, width, height }: EdgeMap, kind: number): Blob[] {
  const runs: Run[] = [];
  for (let y = 0, above = 0; y < height; y++) {
    const rowStart = runs.length;
    for (let x = 0; x < width; x++) {
      if (!((bits[y * width + x] as number) & kind)) continue;
      const run: Run = { x, end: x, y, parent: undefined };
      while (x < width && (bits[y * width + x] as number) & kind) x++;
      run.end = x;
      while (above < rowStart && (runs[above] as Run).end < run.x) above++;
      for (let at = above; at < rowStart && (runs[at] as Run).x <= run.end; at++) {
        const [theirs, ours] = [rootOf(runs[at] as Run), rootOf(run)];
        if (theirs !== ours) ours.parent = theirs;
      }
      runs.push(run);
    }
    above = rowStart;
  }

  const blobs = new Map<Run, Blob>();
  for (const run of runs) {
    const root = rootOf(run);
    const blob = blobs.get(root) ?? { x: run.x, y: run.y, width: 0, height: 0, runs: [] };
    if (blob.runs.length === 0) blobs.set(root, blob);
    const right = Math.max(blob.x + blob.width, run.end);
    blob.x = Math.min(blob.x, run.x);
    blob.width = right - blob.x;
    blob.height = run.y - blob.y + 1;
    blob.runs.push(run);
  }
  return [...blobs.values()];
}

/** Whether it joins two rules, as what is left of a wide button or a table cell does. */
export function isSideOfBox(blob: Blob, edges: EdgeMap): boolean {
  const touchesRuleAt = (y: number): boolean => hasWall(edges, { x: blob.x - 2, y, width: blob.width + 4, height: 3 });
  return blob.width < blob.height * 0.75 && touchesRuleAt(blob.y - 1) && touchesRuleAt(blob.y + blob.height - 2);
}

export function isEndOfRule(blob: Blob, edges: EdgeMap): boolean {
  return blob.height <= 3 && hasWall(edges, { ...blob, x: blob.x - 1, width: blob.width + 2 });
}

/** Whether it is a box or a pill with nothing of its own inside: a small button, a checkbox or a colour swatch. */
export function isOutline(blob: Blob, edges: EdgeMap, scale: number): boolean {
  const { x, y, width, height, runs } = blob;
  if (height < 8 * scale || width < height * 0.85) return false;
  const shortestFlat = width > height * 1.4 ? Math.max(width - height, width * 0.4) : width * 0.8;
  const isFlatAt = (row: number): boolean =>
    runs.some((run) => Math.abs(run.y - row) <= 1 && run.end - run.x >= shortestFlat) ||
    (width > height * 1.4 && hasWall(edges, { x: x + (width >> 1), y: row - 1, width: 1, height: 3 }));
  const middle = runs.filter((run) => run.y === y + Math.floor(height / 2));
  const rim = Math.min(width / 4, 2 + 3 * scale);
  const [left, right] = [middle.filter((run) => run.end <= x + rim), middle.filter((run) => run.x >= x + width - rim)];
  const isHollow = left.length > 0 && right.length > 0 && left.length + right.length === middle.length;
  return isHollow && isFlatAt(y) && isFlatAt(y + height - 1);
}

export function turnIntoWall(blob: Blob, { bits, width }: EdgeMap): void {
  for (const { x, end, y } of blob.runs) bits.fill(WALL, y * width + x, y * width + end);
}
