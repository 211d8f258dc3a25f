import type { Deadline } from '../base/deadline.js';
import { hasCode, TsaaganError } from '../base/errors.js';
import { areaOf, type CssRect, mapRect } from '../base/geometry.js';
import { Act } from '../engine/actions/act.js';
import type { Call } from '../engine/call.js';
import { mappingToTop } from '../engine/session/frames.js';
import type { Tab } from '../engine/session/tab.js';
import { resolveTarget, type TargetSpec } from '../engine/targets/targets.js';
import { type VisionContext, visionContextOf } from '../engine/targets/vision.js';
import { clip, crop, decode, refuseOversized } from './bitmap.js';
import {
  blankSecrets,
  captureViewport,
  type Layout,
  readLayout,
  toImage,
  type ViewportImage,
  viewportOf,
} from './capture.js';
import { blankReadSecrets } from './read-secrets.js';
import type { Picture } from './scene.js';
import { boxesOfShownSecrets } from './shown-secrets.js';
import { isSurface } from './view.js';

export interface Shot extends Picture {
  warning?: string;
}

/** The viewport for a picture that is saved: without its secret fields, and without any secret that it shows. */
export async function captureWithoutSecrets(visionContext: VisionContext): Promise<ViewportImage> {
  const { tab, deadline } = visionContext;
  const layout = await readLayout(tab, deadline);
  const before = await boxesOfShownSecrets(tab, 'viewport', deadline);
  const image = await captureViewport(tab, deadline, layout);
  blankSecrets(image, [...before, ...(await boxesOfShownSecrets(tab, 'viewport', deadline))]);
  const surfaces = layout.regions.filter(isSurface).flatMap(({ shown }) => shown ?? []);
  await blankReadSecrets(visionContext, image, surfaces);
  return image;
}

export function shootViewport(call: Call, tab: Tab): Promise<Shot> {
  const { session, deadline } = call;
  return captureWithoutSecrets(visionContextOf(call, tab)).catch(async (error: unknown) => {
    // The browser's own pages take no script, and have no fields that we know of.
    if (!hasCode(error, 'restricted_page')) throw error;
    return viewportOf(await session.driver.pixels.capture(tab.id, deadline));
  });
}

export async function shootElement(call: Call, tab: Tab, spec: TargetSpec): Promise<Shot> {
  const { deadline } = call;
  const act = new Act(call, tab);
  const target = await resolveTarget(act, spec).finally(() =>
    Promise.all([...act.frames].map((frame) => frame.call('finish', undefined, deadline))),
  );
  const { frame, document, found, source } = target;
  if (source === 'dom') await frame.call('reveal', found.node, deadline, { document });
  const { box } = source === 'dom' ? await frame.call('inspect', found.node, deadline, { document }) : found;
  const image = await captureWithoutSecrets(visionContextOf(call, tab));
  const whole = mapRect(toImage(image), mapRect(await mappingToTop(frame, deadline), box));
  const shown = clip(image.bitmap, whole);
  if (areaOf(shown) === 0)
    throw new TsaaganError(
      'not_visible',
      'The element is hidden, or cannot be scrolled into view.',
      'Open what holds it first.',
    );
  const warning =
    shown.width < whole.width - 2 || shown.height < whole.height - 2
      ? 'Only the part of it that fits in the viewport is shown.'
      : undefined;
  return { bitmap: crop(image.bitmap, shown), scale: image.scale, warning };
}

/** Where secrets are, and where OCR has to look for them, from the top left of the page. */
async function secretPlaces(tab: Tab, deadline: Deadline): Promise<Layout & { surfaces: CssRect[] }> {
  const layout = await readLayout(tab, deadline);
  const origin = { x: layout.viewport.scrollX, y: layout.viewport.scrollY };
  const onPage = (box: CssRect): CssRect => mapRect<'css', 'css'>({ origin, scale: 1 }, box);
  return {
    ...layout,
    secrets: [...layout.secrets, ...(await boxesOfShownSecrets(tab, 'page', deadline))].map(onPage),
    surfaces: layout.regions.filter(isSurface).map(({ box }) => onPage(box)),
  };
}

export async function shootFullPage(call: Call, tab: Tab, capture: () => Promise<Buffer>): Promise<Shot> {
  const before = await secretPlaces(tab, call.deadline);
  const { pixelRatio: scale } = before.viewport;
  refuseOversized(Math.round(before.pageSize.width * scale), Math.round(before.pageSize.height * scale), 'The page');
  const picture = {
    bitmap: await decode(await call.session.badge.hiddenFor(tab, call.deadline, capture), 'The page'),
    scale,
  };
  const after = await secretPlaces(tab, call.deadline);
  blankSecrets(picture, [...before.secrets, ...after.secrets]);
  await blankReadSecrets(visionContextOf(call, tab), picture, after.surfaces);
  return picture;
}
