import type { Deadline } from '../base/deadline.js';
import { tolerate } from '../base/errors.js';
import { contains, type ImageRect, inflate, intersection, invert, mapRect, rounded, union } from '../base/geometry.js';
import type { PixelWatch, Vision, VisionContext } from '../engine/targets/vision.js';
import { boundsOf, crop } from './bitmap.js';
import { captureViewport, readLayout, toImage, type ViewportImage } from './capture.js';
import { compare } from './diff.js';
import { shows } from './search.js';
import { isSurface, readImage, textItems, unlessCaptureFails } from './view.js';

/** Hover effects are over by then. What still moves is taken to move by itself. */
const STEADYING_MS = 350;
/** The least time between two pictures that are to show that nothing moves. */
const STILL_MS = 50;
/** In CSS pixels. A change this thin is a blinking caret, or the focus ring of a region. */
const HAIRLINE = 2.5;
const MOST_READ = 40;
const MOST_LISTED = 12;

/** Where two pictures differ, within the opaque regions of the first. */
function changesBetween(before: ViewportImage, after: ViewportImage): ImageRect[] {
  if (before.bitmap.width !== after.bitmap.width || before.bitmap.height !== after.bitmap.height)
    return [boundsOf(after.bitmap)];
  const areas = before.layout.regions.flatMap(({ shown }) =>
    shown ? mapRect(toImage(before), inflate(shown, -HAIRLINE)) : [],
  );
  return areas
    .filter(
      (area, index) =>
        !areas
          .slice(0, index)
          .some(
            (other) => contains(inflate(other, 1), area) && other.width >= area.width && other.height >= area.height,
          ),
    )
    .flatMap((area) =>
      compare(crop(before.bitmap, area), crop(after.bitmap, area), 0.05).regions.map((rect) =>
        mapRect<'image', 'image'>({ origin: rounded(area), scale: 1 }, rect),
      ),
    )
    .filter(({ width }) => width > HAIRLINE * before.scale);
}

/** Waits for the screen to come to rest, and says where it would not. */
export async function steadyImage(
  { tab, deadline }: VisionContext,
  earlier: ViewportImage,
  latest: ViewportImage,
): Promise<{ image: ViewportImage; restless: ImageRect[] }> {
  let image = latest;
  let restless = changesBetween(earlier, latest);
  const patience = deadline.within(STEADYING_MS);
  while (restless.length > 0 && !patience.expired) {
    const previous = image;
    await deadline.pause(STILL_MS);
    image = await captureViewport(tab, deadline);
    restless = changesBetween(previous, image);
  }
  return { image, restless };
}

class Watch implements PixelWatch {
  verdict: PixelWatch['verdict'] = 'same';
  private latest: ViewportImage;
  private changes: ImageRect[] = [];

  constructor(
    private readonly visionContext: VisionContext,
    private before: ViewportImage,
    /** What moved, or was hovered, before the input. */
    private readonly ignored: ImageRect[],
  ) {
    this.latest = before;
  }

  /** A change counts once two pictures in a row agree on it, so a pressed look that springs back does not. */
  async update(deadline: Deadline): Promise<void> {
    const image = await captureViewport(this.visionContext.tab, deadline, undefined, this.before.layout);
    const touches = (rect: ImageRect, others: ImageRect[]): boolean =>
      others.some((other) => intersection(inflate(other, 8), rect));
    const all = changesBetween(this.before, image);
    const moving = all.length > 0 ? changesBetween(this.latest, image) : [];
    this.changes = all.filter((rect) => !touches(rect, this.ignored) && !touches(rect, moving));
    this.verdict = this.changes.length > 0 ? 'changed' : all.length > 0 ? 'restless' : 'same';
    this.latest = image;
  }

  async restart(deadline: Deadline): Promise<void> {
    this.before = await captureViewport(this.visionContext.tab, deadline);
    Object.assign(this, { latest: this.before, changes: [], verdict: 'same' });
  }

  async showed(text: string, deadline: Deadline): Promise<boolean> {
    const { lines } = await readImage({ ...this.visionContext, deadline }, this.before, this.before.layout.regions);
    return shows(lines, text, deadline);
  }

  async describe(deadline: Deadline): Promise<string[]> {
    if (this.changes.length === 0) return [];
    const { x, y, width, height } = rounded(mapRect(invert(toImage(this.latest)), this.changes.reduce(union)));
    const texts = await this.changedTexts(deadline.within(deadline.remainingMs / 2)).catch(tolerate('timeout'));
    return [...(texts ?? []).slice(0, MOST_LISTED), `~ pixels in ${width}x${height} at ${x},${y}`];
  }

  private async changedTexts(deadline: Deadline): Promise<string[]> {
    const [was = [], is = []] = await Promise.all(
      [this.before, this.latest].map(async (image) => {
        let room = MOST_READ;
        const changed = (line: ImageRect): boolean =>
          this.changes.some((rect) => intersection(rect, line)) && room-- > 0;
        return textItems(
          await readImage({ ...this.visionContext, deadline }, image, image.layout.regions, changed),
        ).map(({ name }) => name);
      }),
    );
    const only = (sign: string, texts: string[], others: string[]): string[] =>
      texts.filter((text) => !others.includes(text)).map((text) => `${sign} text ${JSON.stringify(text)}`);
    return [...only('+', is, was), ...only('-', was, is)];
  }
}

export function watchFrom(visionContext: VisionContext, image: ViewportImage, ignored: ImageRect[]): PixelWatch {
  return new Watch(visionContext, image, ignored);
}

export const watch: Vision['watch'] = async ({ tab, deadline, visionContext, input: { target } }) => {
  const layout = await readLayout(tab, deadline);
  const surfaces = layout.regions.filter((region) => region.shown && isSurface(region));
  if (surfaces.length === 0) return undefined;
  const watched = { ...layout, regions: surfaces };
  const image = await captureViewport(tab, deadline, watched, watched).catch(unlessCaptureFails(tab));
  // A control that lies over a canvas has hover and focus styles of its own.
  const own =
    target?.source === 'dom' &&
    !target.frame.host &&
    !target.point &&
    !surfaces.some(({ node }) => node === target.found.node);
  return image && watchFrom(visionContext, image, own ? [mapRect(toImage(image), target.found.box)] : []);
};
