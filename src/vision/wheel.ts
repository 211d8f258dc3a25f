import { areaOf, type CssPoint, type CssRect, centreOf, invert, mapPoint, mapRect } from '../base/geometry.js';
import type { Act } from '../engine/actions/act.js';
import { pageWitness, pointAt } from '../engine/actions/pointing.js';
import type { InputDevice } from '../engine/ports.js';
import type { Target } from '../engine/targets/targets.js';
import type { Vision } from '../engine/targets/vision.js';
import { boundsOf, clip, crop } from './bitmap.js';
import { type Photo, photograph, surveyTab, toImage } from './camera.js';
import { locate } from './locate.js';
import { steadyPhoto } from './watch.js';

const MOST_PAGES = 60;
/** Pages overlap, so that no line is cut in two on both. */
const PAGE_SHARE = 0.7;
const PAGE_MS = 3000;
/** How long a turn of the wheel may take to show. */
const STARTING_MS = 800;

export async function moveByPicture(act: Act, device: InputDevice, photo: Photo, point: CssPoint): Promise<void> {
  if (photo.toScreen && device.moveToScreen)
    await device.moveToScreen(mapPoint(photo.toScreen, mapPoint(toImage(photo), point)));
  else await device.moveTo(point, pageWitness(act, photo.layout.viewport));
}

export const wheel: Vision['wheel'] = async (act, target, by) =>
  (await act.input.permit({ input: 'scroll', target, opaque: true })).withDevice(async (device) => {
    const photo = await photograph(act.tab, act.deadline);
    const area = mapRect(invert(toImage(photo)), boundsOf(photo.bitmap));
    if (target) await pointAt(act, device, target, { press: false });
    else await moveByPicture(act, device, photo, centreOf(area));
    const { x, y } = by(target && !target.drawn ? target.found.box : area);
    await device.wheel(x, y);
  });

/** Turns one page of a pane, and says whether it moved. */
async function turnPage(act: Act, pane: CssRect): Promise<boolean> {
  const before = await photograph(act.tab, act.deadline);
  const area = clip(before.bitmap, mapRect(toImage(before), pane));
  const shown = mapRect(invert(toImage(before)), area);
  const permit = await act.input.permit({ input: 'scroll' });
  await permit.withDevice(async (device) => {
    await moveByPicture(act, device, before, centreOf(shown));
    await device.wheel(0, shown.height * PAGE_SHARE);
  });
  const after = await act.deadline.within(STARTING_MS).poll(async () => {
    const photo = await photograph(act.tab, act.deadline);
    return !crop(photo.bitmap, area).data.equals(crop(before.bitmap, area).data) && photo;
  });
  // At the pane's end, the wheel moves the page around it.
  return (
    after !== undefined &&
    (await steadyPhoto(act.visionContext, before, after)).photo.layout.viewport.scrollY ===
      before.layout.viewport.scrollY
  );
}

/** Pages down through the largest PDF or unreachable frame in view until it shows `text`. */
export async function scrollThrough(act: Act, text: string): Promise<Target | undefined> {
  const { regions } = await surveyTab(act.tab, act.deadline);
  const [pane] = regions
    .flatMap(({ kind, shown }) => (shown && (kind === 'frame' || kind === 'embed') ? shown : []))
    .sort((a, b) => areaOf(b) - areaOf(a));
  for (let page = 0; pane && page < MOST_PAGES; page++) {
    act.allowMore(PAGE_MS);
    if (!(await turnPage(act, pane))) break;
    const target = await locate(act, { text }, 'any', { first: true });
    if (target) return target;
  }
  return undefined;
}
