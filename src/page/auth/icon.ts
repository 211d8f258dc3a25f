import type { Silhouette } from '../protocol/control.js';

const MOST_PARTS = 12;
const GRID = 32;
const NAMING = /^(class|id|name|src|href|xlink:href|icon|alt|title|formaction|onclick|hx-delete|data-[\w-]+)$/;

function tellingPartOf({ name, value }: Attr): string {
  if (name === 'onclick') return /^[\w\s.]{0,60}/.exec(value)?.[0] ?? '';
  return name === 'hx-delete' ? name : value.slice(-120);
}

/** What the markup of a control and of its parts calls them. */
export function markupOf(control: Element): string {
  const parts = [control, ...[...control.querySelectorAll('*')].slice(0, MOST_PARTS)];
  return parts
    .flatMap((part) => [...part.attributes].filter(({ name, value }) => NAMING.test(name) && !/^data:/.test(value)))
    .map(tellingPartOf)
    .join(' ');
}

/** The outline of a control's SVG icon. It is asked of the shapes, so no picture is needed. */
export function silhouetteOf(control: Element): Silhouette | undefined {
  const icon = control.closest('svg') ?? control.querySelector('svg');
  const shapes = [...(icon?.querySelectorAll<SVGGeometryElement>('path, rect, line, polyline, polygon, circle') ?? [])];
  if (!icon || shapes.length > MOST_PARTS) return undefined;
  const { x, y, width, height } = icon.getBoundingClientRect();
  const tests = shapes.map((shape) => {
    const { fill, stroke } = getComputedStyle(shape);
    const toShape = shape.getScreenCTM()?.inverse();
    return (onScreen: DOMPoint): boolean => {
      const point = onScreen.matrixTransform(toShape);
      return (fill !== 'none' && shape.isPointInFill(point)) || (stroke !== 'none' && shape.isPointInStroke(point));
    };
  });
  const steps = Array.from({ length: GRID }, (_, index) => (index + 0.5) / GRID);
  return steps.flatMap((down): Silhouette => {
    const isDrawn = (across: number): boolean =>
      tests.some((test) => test(new DOMPoint(x + across * width, y + down * height)));
    const left = steps.find(isDrawn);
    return left === undefined ? [] : [[left, steps.findLast(isDrawn) ?? left]];
  });
}
