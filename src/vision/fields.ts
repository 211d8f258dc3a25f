import { centreOf, contains, type ImageRect } from '../base/geometry.js';
import type { Scene } from './scene.js';
import { boxAround, type Item, textItems } from './view.js';

// In CSS pixels.
const NARROWEST_FIELD = 36;
const FURTHEST_BESIDE = 260;
const FURTHEST_BELOW = 26;

/** Text in the middle of its box is a button's. A field's starts at the left. */
function mayBeField(scene: Scene, box: ImageRect): boolean {
  const { scale } = scene.picture;
  const inside = scene.lines.filter((line) => contains(box, centreOf(line.box)));
  const isCentred = (line: ImageRect): boolean => Math.abs(centreOf(line).x - centreOf(box).x) < 3 * scale;
  return (
    box.width >= NARROWEST_FIELD * scale &&
    !inside.some((line) => isCentred(line.box)) &&
    !scene.boxes.some(
      (other) =>
        other !== box &&
        contains(box, centreOf(other)) &&
        other.height < box.height * 0.8 &&
        other.width >= NARROWEST_FIELD * scale,
    )
  );
}

/** The boxes that a text may name: the one that holds it as a placeholder, or else the next on its right or below it. */
export function fieldsNamedBy(scene: Scene, label: ImageRect): ImageRect[] {
  const { scale } = scene.picture;
  const fields = scene.boxes.filter((box) => mayBeField(scene, box));
  const around = boxAround(scene, label);
  if (around && fields.includes(around)) return [around];
  const { y } = centreOf(label);
  const [right, bottom] = [label.x + label.width, label.y + label.height];
  const [beside] = fields
    .filter(
      (box) =>
        y > box.y && y < box.y + box.height && box.x >= right - scale && box.x - right <= FURTHEST_BESIDE * scale,
    )
    .sort((a, b) => a.x - b.x);
  const [below] = fields
    .filter(
      (box) =>
        box.y >= bottom - scale && box.y - bottom <= FURTHEST_BELOW * scale && Math.abs(box.x - label.x) <= 16 * scale,
    )
    .sort((a, b) => a.y - b.y);
  const isTaken = (box: ImageRect): boolean =>
    textItems(scene).some(
      (other) => other.box.x > right && other.box.x < box.x && Math.abs(centreOf(other.box).y - y) < label.height,
    );
  return [beside && !isTaken(beside) ? beside : undefined, below].filter((box) => box !== undefined);
}

/** The boxes with nothing in them, each under the name of the text that labels it. */
export function emptyFields(scene: Scene): Item[] {
  const empty = scene.boxes.filter(
    (box) => !scene.lines.some((line) => contains(box, centreOf(line.box))) && mayBeField(scene, box),
  );
  if (empty.length === 0) return [];
  const labels = textItems(scene).filter(
    ({ box }) => !boxAround(scene, box) || empty.some((field) => Math.abs(field.y - box.y) < 3 * field.height),
  );
  const named = labels.map(({ name, box }) => ({ name, fields: fieldsNamedBy(scene, box) }));
  return empty.flatMap((box): Item[] => {
    const label = named.find(({ fields }) => fields.includes(box));
    return label ? [{ role: 'textbox', name: label.name, box }] : [];
  });
}
