import { areaOf, compose, invert, mapRect } from '../base/geometry.js';
import type { Vision } from '../engine/targets/vision.js';
import { boundsOf, clip, crop } from './bitmap.js';
import { captureViewport, readLayout, toImage } from './capture.js';
import { steadyImage } from './watch.js';

/** How long scrolling may take to show. */
const STARTING_MS = 800;

export const measure: Vision['measure'] = async ({ tab, deadline }) => {
  const image = await captureViewport(tab, deadline);
  return {
    area: mapRect(invert(toImage(image)), boundsOf(image.bitmap)),
    viewport: image.layout.viewport,
    toScreen: image.toScreen && compose(toImage(image), image.toScreen),
  };
};

export const largestPane: Vision['largestPane'] = async (act) => {
  const layout = await readLayout(act.tab, act.deadline);
  const [pane] = layout.regions
    .flatMap(({ kind, shown }) => (shown && (kind === 'frame' || kind === 'embed') ? shown : []))
    .sort((a, b) => areaOf(b) - areaOf(a));
  if (!pane) return undefined;
  const first = await captureViewport(act.tab, act.deadline, layout);
  const area = clip(first.bitmap, mapRect(toImage(first), pane));
  return {
    area: mapRect(invert(toImage(first)), area),
    async movesBy(scroll): Promise<boolean> {
      const before = await captureViewport(act.tab, act.deadline);
      await scroll();
      const after = await act.deadline.within(STARTING_MS).poll(async () => {
        const image = await captureViewport(act.tab, act.deadline);
        return !crop(image.bitmap, area).data.equals(crop(before.bitmap, area).data) && image;
      });
      const steady = after && (await steadyImage(act.visionContext, before, after)).image;
      // At the pane's end, the wheel moves the page around it.
      return steady?.layout.viewport.scrollY === before.layout.viewport.scrollY;
    },
  };
};
