import { hash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { Deadline } from '../base/deadline.js';
import { TsaaganError } from '../base/errors.js';
import {
  type CssRect,
  compose,
  type ImageRect,
  inflate,
  intersection,
  type Mapping,
  mapRect,
} from '../base/geometry.js';
import type { Capture } from '../engine/ports.js';
import type { Frame } from '../engine/session/frame.js';
import { acrossFrames, mappingToTop } from '../engine/session/frames.js';
import type { Tab } from '../engine/session/tab.js';
import type { Viewport } from '../page/protocol/core.js';
import type { FrameLayout, OpaqueRegion } from '../page/protocol/vision.js';
import { type Bitmap, type Colour, crop, decode, fill, isBlank } from './bitmap.js';
import type { Picture } from './scene.js';
import { findToolbarEnd, findViewport } from './viewport.js';

/** With its boxes in the top viewport. */
export interface Region extends OpaqueRegion {
  frame: Frame;
  document: string;
  /** From its frame's viewport to the top one. */
  mapping: Mapping<'css', 'css'>;
}

/** What all the frames of a tab say about their opaque regions and secret fields. */
export interface Layout extends Pick<FrameLayout, 'viewport' | 'pageSize'> {
  regions: Region[];
  secrets: CssRect[];
}

export interface ViewportImage extends Picture {
  layout: Layout;
  /** For a picture that was cut from one of the window. */
  toScreen?: Mapping<'image', 'screen'>;
}

export const BLANKED: Colour = [96, 96, 96];

/** Waiting and verifying capture one screen again and again. */
const lastCapture = new LRUCache<string, Bitmap>({ max: 1, ttl: 10_000, ttlAutopurge: true });

/** Each caller gets a copy, to blank or to draw on. */
async function decodeCapture(png: Buffer): Promise<Bitmap> {
  const key = hash('sha1', png);
  const bitmap = lastCapture.get(key) ?? (await decode(png));
  lastCapture.set(key, bitmap);
  return { ...bitmap, data: Buffer.from(bitmap.data) };
}

export const toImage = ({ scale }: Picture): Mapping<'css', 'image'> => ({ origin: { x: 0, y: 0 }, scale });

/** With `selector`, only the regions inside its matches. */
export async function readLayout(tab: Tab, deadline: Deadline, selector?: string): Promise<Layout> {
  const { answers } = await acrossFrames(tab.top, deadline, (frame, limit) =>
    frame.call(
      'frameLayout',
      { shadows: !tab.channel.sees.closedShadowRoots, selector: frame.host ? undefined : selector },
      limit,
    ),
  );
  const { viewport, pageSize } = (answers[0] as { value: FrameLayout }).value;
  const layout: Layout = { viewport, pageSize, regions: [], secrets: [] };
  // Parents come before their frames, so each frame's window onto the top viewport is known in time.
  const windows = new Map<Frame, CssRect | undefined>([[tab.top, { x: 0, y: 0, ...layout.viewport }]]);
  for (const { frame, value } of answers) {
    const mapping = await mappingToTop(frame, deadline);
    const window = windows.get(frame);
    layout.secrets.push(...value.secrets.map((box) => mapRect(mapping, box)));
    for (const region of value.regions) {
      const shown = region.shown && window && intersection(window, mapRect(mapping, region.shown));
      const inner = answers.find(({ frame: { host } }) => host?.frame === frame && host.node === region.node);
      if (inner) windows.set(inner.frame, shown);
      else
        layout.regions.push({
          ...region,
          frame,
          document: frame.document ?? '',
          mapping,
          box: mapRect(mapping, region.box),
          shown,
        });
    }
  }
  return layout;
}

export function blankSecrets(picture: Picture, secrets: CssRect[]): void {
  for (const box of secrets) fill(picture.bitmap, inflate(mapRect(toImage(picture), box), 1), BLANKED);
}

export async function decodeWindow({
  png,
  bounds,
}: Extract<Capture, { covers: 'window' }>): Promise<Picture & { toScreen: Mapping<'image', 'screen'> }> {
  const bitmap = await decodeCapture(png);
  if (isBlank(bitmap)) {
    throw new TsaaganError(
      'not_visible',
      'The capture of the window is blank.',
      'Wake the display and show the window, then run `tsaagan doctor`.',
    );
  }
  const scale = bitmap.width / bounds.width;
  return { bitmap, scale, toScreen: { origin: bounds, scale: 1 / scale } };
}

/** With no `viewport`, the page could not be asked, and screen points stand in for CSS pixels. */
export async function viewportOf(capture: Capture, viewport?: Viewport): Promise<Omit<ViewportImage, 'layout'>> {
  if (capture.covers === 'viewport') {
    const bitmap = await decodeCapture(capture.png);
    return { bitmap, scale: bitmap.width / (viewport?.width ?? bitmap.width) };
  }
  const window = await decodeWindow(capture);
  const scale = viewport?.pixelRatio ?? window.scale;
  const area = viewport ? areaOfViewport(window.bitmap, viewport) : areaUnderToolbar(window);
  return {
    bitmap: crop(window.bitmap, area),
    scale,
    toScreen: compose<'image', 'image', 'screen'>({ origin: area, scale: 1 }, window.toScreen),
  };
}

function areaOfViewport(window: Bitmap, { width, height, pixelRatio }: Viewport): ImageRect {
  const size = { width: width * pixelRatio, height: height * pixelRatio };
  const slack = Math.ceil(pixelRatio);
  if (size.width > window.width + slack || size.height > window.height + slack) {
    throw new TsaaganError(
      'not_visible',
      'Part of the window is off the screen, so the page cannot be captured.',
      'Move the window fully onto the screen.',
    );
  }
  return { ...findViewport(window, size, slack), ...size };
}

function areaUnderToolbar({ bitmap, scale }: Picture): ImageRect {
  const y = findToolbarEnd(bitmap, scale);
  if (y !== undefined) return { x: 0, y, width: bitmap.width, height: bitmap.height - y };
  throw new TsaaganError(
    'not_visible',
    "The page cannot be told from the browser's toolbar in the capture.",
    'Use an ordinary window, not in full screen.',
  );
}

/**
 * The viewport as it is now, with secret fields blanked. Every picture that is read or saved comes from here. If only
 * the regions of `watched` will be looked at, the badge may show outside them.
 */
export async function captureViewport(
  tab: Tab,
  deadline: Deadline,
  known?: Layout,
  watched?: Layout,
): Promise<ViewportImage> {
  const { driver, badge } = tab.session;
  const take = async (): Promise<{ layout: Layout; capture: Capture }> => ({
    layout: known ?? (await readLayout(tab, deadline)),
    capture: await tab.unlessInterrupted(driver.pixels.capture(tab.id, deadline)),
  });
  const areas = watched?.regions.flatMap(({ shown }) => shown ?? []);
  const { layout, capture } = await badge.hiddenFor(tab, deadline, take, areas);
  const image = await viewportOf(capture, tab.scriptless ? undefined : layout.viewport);
  // A field may have moved meanwhile.
  const later = layout.secrets.length > 0 ? await readLayout(tab, deadline) : layout;
  blankSecrets(image, [...layout.secrets, ...later.secrets]);
  return { ...image, layout };
}
