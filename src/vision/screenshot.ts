import { hasCode, TsaaganError } from '../base/errors.js';
import { areaOf, mapRect } from '../base/geometry.js';
import { Act } from '../engine/actions/act.js';
import type { Call } from '../engine/call.js';
import { mappingToTop } from '../engine/session/frames.js';
import type { Tab } from '../engine/session/tab.js';
import { resolveTarget, type TargetSpec } from '../engine/targets/targets.js';
import { clip, crop, decode, refuseOversized } from './bitmap.js';
import { blankSecrets, captureViewport, readLayout, toImage, viewportOf } from './capture.js';
import type { Picture } from './scene.js';

export interface Shot extends Picture {
  warning?: string;
}

export function shootViewport({ session, deadline }: Call, tab: Tab): Promise<Shot> {
  return captureViewport(tab, deadline).catch(async (error: unknown) => {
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
  const image = await captureViewport(tab, deadline);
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

export async function shootFullPage({ deadline }: Call, tab: Tab, capture: () => Promise<Buffer>): Promise<Shot> {
  const before = await readLayout(tab, deadline);
  const { pixelRatio: scale } = before.viewport;
  refuseOversized(Math.round(before.pageSize.width * scale), Math.round(before.pageSize.height * scale), 'The page');
  const picture = { bitmap: await decode(await capture(), 'The page'), scale };
  for (const { viewport, secrets } of [before, await readLayout(tab, deadline)]) {
    const scrolled = secrets.map((box) =>
      mapRect<'css', 'css'>({ origin: { x: viewport.scrollX, y: viewport.scrollY }, scale: 1 }, box),
    );
    blankSecrets(picture, scrolled);
  }
  return picture;
}
