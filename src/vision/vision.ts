import type { Vision, VisionContext } from '../engine/targets/vision.js';
import { photograph } from './camera.js';
import { readDialog } from './dialog.js';
import { drag } from './drag.js';
import { locate } from './locate.js';
import { answerByPixels } from './pixel-only-page.js';
import { shows } from './search.js';
import { focused } from './typing.js';
import { isSurface, look, reach, textItems, textRows, unlessUnseen } from './view.js';
import { watch } from './watch.js';
import { moveByPicture, wheel } from './wheel.js';

export const vision: Vision = {
  locate,
  focused,
  watch,
  readDialog,
  answerByPixels,
  wheel,
  drag,

  async shows(visionContext, text): Promise<boolean> {
    const view = await look(visionContext).catch(unlessUnseen(visionContext.tab));
    return view !== undefined && shows(view.lines, text, visionContext.deadline);
  },

  async moveTo(act, device, point): Promise<void> {
    await moveByPicture(act, device, await photograph(act.tab, act.deadline), point);
  },
};

/** The text in the opaque regions in view, a row to a line. */
export async function readOpaqueText(
  visionContext: VisionContext,
  { query = '', selector, images }: { query?: string; selector?: string; images: boolean },
): Promise<string[]> {
  const view = await look(visionContext, (region) => images || isSurface(region), selector).catch(
    unlessUnseen(visionContext.tab),
  );
  if (!view) return [];
  const reached = (await reach(visionContext, view, textItems(view))).filter(({ cover }) => !cover);
  const words = query.toLowerCase().split(/\s+/);
  const rows = view.regions.flatMap((region) =>
    textRows(reached.filter((each) => each.region === region).map(({ item }) => item)),
  );
  return rows.filter((row) => words.every((word) => row.toLowerCase().includes(word)));
}
