import { type CssPoint, centreOf, invert, mapPoint, mapRect } from '../base/geometry.js';
import type { Act } from '../engine/act.js';
import { pageWitness, pointAt } from '../engine/pointing.js';
import type { Hands } from '../engine/ports.js';
import type { Gaze, Sight } from '../engine/sight.js';
import { boundsOf } from './bitmap.js';
import { type Photo, photograph, toImage } from './camera.js';
import { readDialog } from './dialog.js';
import { locate } from './locate.js';
import { shows } from './search.js';
import { standIn } from './stand-in.js';
import { focused } from './typing.js';
import { isSurface, look, reach, textItems, textRows, unlessUnseen } from './view.js';
import { watch } from './watch.js';

async function moveByPicture(act: Act, hands: Hands, photo: Photo, point: CssPoint): Promise<void> {
  if (photo.toScreen && hands.moveToScreen)
    await hands.moveToScreen(mapPoint(photo.toScreen, mapPoint(toImage(photo), point)));
  else await hands.moveTo(point, pageWitness(act, photo.layout.viewport));
}

export const sight: Sight = {
  locate,
  focused,
  watch,
  readDialog,
  standIn,

  async shows(gaze, text): Promise<boolean> {
    const view = await look(gaze).catch(unlessUnseen(gaze.tab));
    return view !== undefined && shows(view.lines, text, gaze.deadline);
  },

  async moveTo(act, hands, point): Promise<void> {
    await moveByPicture(act, hands, await photograph(act.tab, act.deadline), point);
  },

  wheel: (act, target, by) =>
    act.withHands(async (hands) => {
      const photo = await photograph(act.tab, act.deadline);
      const area = mapRect(invert(toImage(photo)), boundsOf(photo.bitmap));
      if (target) await pointAt(act, hands, target, { press: false });
      else await moveByPicture(act, hands, photo, centreOf(area));
      act.unobserved = true;
      await act.markStart();
      const { x, y } = by(target && !target.drawn ? target.found.box : area);
      await hands.wheel(x, y);
    }),
};

/** The text in the opaque regions in view, a row to a line. */
export async function readOpaqueText(
  gaze: Gaze,
  { query = '', selector, images }: { query?: string; selector?: string; images: boolean },
): Promise<string[]> {
  const view = await look(gaze, (region) => images || isSurface(region), selector).catch(unlessUnseen(gaze.tab));
  if (!view) return [];
  const reached = (await reach(gaze, view, textItems(view))).filter(({ cover }) => !cover);
  const words = query.toLowerCase().split(/\s+/);
  const rows = view.regions.flatMap((region) =>
    textRows(reached.filter((each) => each.region === region).map(({ item }) => item)),
  );
  return rows.filter((row) => words.every((word) => row.toLowerCase().includes(word)));
}
