import type { Gaze, Sight } from '../engine/targets/vision.js';
import { photograph } from './camera.js';
import { readDialog } from './dialog.js';
import { drag } from './drag.js';
import { locate } from './locate.js';
import { standIn } from './pixel-only-page.js';
import { shows } from './search.js';
import { focused } from './typing.js';
import { isSurface, look, reach, textItems, textRows, unlessUnseen } from './view.js';
import { watch } from './watch.js';
import { moveByPicture, wheel } from './wheel.js';

export const sight: Sight = {
  locate,
  focused,
  watch,
  readDialog,
  standIn,
  wheel,
  drag,

  async shows(gaze, text): Promise<boolean> {
    const view = await look(gaze).catch(unlessUnseen(gaze.tab));
    return view !== undefined && shows(view.lines, text, gaze.deadline);
  },

  async moveTo(act, hands, point): Promise<void> {
    await moveByPicture(act, hands, await photograph(act.tab, act.deadline), point);
  },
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
