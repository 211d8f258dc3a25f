import type { Silhouette } from '../../page/protocol/control.js';

/** Whether an icon has the outline of a wastebasket: a handle, a lid, and a tall body that is narrower than the lid. */
export function isWastebasket(rows: Silhouette): boolean {
  if (rows.length < 12) return false;
  const widest = Math.max(...rows.map(([left, right]) => right - left));
  const widths = rows.map(([left, right]) => (right - left) / widest);
  const centres = rows.map(([left, right]) => (left + right) / 2);
  const lid = widths.findIndex((width) => width > 0.92);
  const body = widths.slice(Math.round(rows.length * 0.42), -2);
  const [top = 0, bottom = 0] = [body[0], body.at(-1)];
  const hasHandle = (widths[0] ?? 1) < 0.6 && (widths[Math.max(0, lid - 3)] ?? 1) < 0.65;
  const narrows = body.every((width, row) => width <= (body[row - 1] ?? 1) + 0.01);
  return (
    Math.max(...centres) - Math.min(...centres) < 0.07 &&
    hasHandle &&
    lid < rows.length * 0.3 &&
    narrows &&
    top > 0.65 &&
    top < 0.93 &&
    bottom > top * 0.72
  );
}
