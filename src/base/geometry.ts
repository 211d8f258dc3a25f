/** The three coordinate spaces. The tag exists only in types, so that one cannot be passed for another. */
export type Space = 'css' | 'screen' | 'image';

export interface Point<S extends Space> {
  x: number;
  y: number;
  readonly space?: S;
}

export interface Rect<S extends Space> extends Point<S> {
  width: number;
  height: number;
}

/** CSS pixels from the top left of a viewport: the top frame's, unless a comment says otherwise. */
export type CssPoint = Point<'css'>;
export type CssRect = Rect<'css'>;

/** The units of OS input: global points on macOS, pixels of the root window on X11. May be negative. */
export type ScreenPoint = Point<'screen'>;
export type ScreenRect = Rect<'screen'>;

/** Pixels of a captured image. */
export type ImagePoint = Point<'image'>;
export type ImageRect = Rect<'image'>;

/** The `a, b, c, d` of a CSS `matrix()`. */
export type Matrix = [number, number, number, number];

const IDENTITY: Matrix = [1, 0, 0, 1];

/** Maps one space onto another: `to = origin + matrix * from * scale`. */
export interface Mapping<From extends Space, To extends Space> {
  origin: Point<To>;
  scale: number;
  /** Only for a frame that is rotated, mirrored or stretched. */
  matrix?: Matrix;
  readonly from?: From;
}

export function mapPoint<From extends Space, To extends Space>(
  { origin, scale, matrix: [a, b, c, d] = IDENTITY }: Mapping<From, To>,
  { x, y }: Point<From>,
): Point<To> {
  return { x: origin.x + (a * x + c * y) * scale, y: origin.y + (b * x + d * y) * scale };
}

/** For a rotated rectangle, the upright one around it. */
export function mapRect<From extends Space, To extends Space>(mapping: Mapping<From, To>, rect: Rect<From>): Rect<To> {
  const { x, y, width, height } = rect;
  if (!mapping.matrix)
    return { ...mapPoint(mapping, rect), width: width * mapping.scale, height: height * mapping.scale };
  return [x, x + width]
    .flatMap((x) => [y, y + height].map((y) => ({ ...mapPoint(mapping, { x, y }), width: 0, height: 0 })))
    .reduce(union);
}

export function invert<From extends Space, To extends Space>({
  origin,
  scale,
  matrix,
}: Mapping<From, To>): Mapping<To, From> {
  if (!matrix) return { origin: { x: -origin.x / scale, y: -origin.y / scale }, scale: 1 / scale };
  const [a, b, c, d] = matrix;
  const inverse = [d, -b, -c, a].map((entry) => entry / (a * d - b * c)) as Matrix;
  const linear: Mapping<To, From> = { origin: { x: 0, y: 0 }, scale: 1 / scale, matrix: inverse };
  return { ...linear, origin: mapPoint(linear, { x: -origin.x, y: -origin.y }) };
}

function multiply([a, b, c, d]: Matrix = IDENTITY, [e, f, g, h]: Matrix = IDENTITY): Matrix {
  return [a * e + c * f, b * e + d * f, a * g + c * h, b * g + d * h];
}

/** The mapping that applies `first`, then `second`. */
export function compose<A extends Space, B extends Space, C extends Space>(
  first: Mapping<A, B>,
  second: Mapping<B, C>,
): Mapping<A, C> {
  const matrix = (first.matrix ?? second.matrix) && multiply(second.matrix, first.matrix);
  return { origin: mapPoint(second, first.origin), scale: first.scale * second.scale, ...(matrix && { matrix }) };
}

export function centreOf<S extends Space>(rect: Rect<S>): Point<S> {
  return { x: rect.x + rect.width / 2, y: rect.y + rect.height / 2 };
}

export function contains<S extends Space>(rect: Rect<S>, point: Point<S>): boolean {
  return point.x >= rect.x && point.x < rect.x + rect.width && point.y >= rect.y && point.y < rect.y + rect.height;
}

export function intersection<S extends Space>(a: Rect<S>, b: Rect<S>): Rect<S> | undefined {
  const x = Math.max(a.x, b.x);
  const y = Math.max(a.y, b.y);
  const width = Math.min(a.x + a.width, b.x + b.width) - x;
  const height = Math.min(a.y + a.height, b.y + b.height) - y;
  return width > 0 && height > 0 ? { x, y, width, height } : undefined;
}

export function distance<S extends Space>(a: Point<S>, b: Point<S>): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/** The smallest rectangle that holds both. */
export function union<S extends Space>(a: Rect<S>, b: Rect<S>): Rect<S> {
  const x = Math.min(a.x, b.x);
  const y = Math.min(a.y, b.y);
  return {
    x,
    y,
    width: Math.max(a.x + a.width, b.x + b.width) - x,
    height: Math.max(a.y + a.height, b.y + b.height) - y,
  };
}

/** Larger by `margin` on every side. */
export function inflate<S extends Space>(rect: Rect<S>, margin: number): Rect<S> {
  return { x: rect.x - margin, y: rect.y - margin, width: rect.width + 2 * margin, height: rect.height + 2 * margin };
}

export function areaOf<S extends Space>(rect: Rect<S> | undefined): number {
  return rect ? rect.width * rect.height : 0;
}

/** With each edge moved to the nearest whole unit. */
export function rounded<S extends Space>(rect: Rect<S>): Rect<S> {
  const x = Math.round(rect.x);
  const y = Math.round(rect.y);
  return { x, y, width: Math.round(rect.x + rect.width) - x, height: Math.round(rect.y + rect.height) - y };
}
