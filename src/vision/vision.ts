import type { Vision, VisionContext } from '../engine/targets/vision.js';
import { readDialog } from './dialog.js';
import { find, listMatches } from './locate.js';
import { largestPane, measure } from './panes.js';
import { findAllowButton } from './permission-prompt.js';
import { answerByPixels } from './pixel-only-page.js';
import { shows } from './search.js';
import { focused } from './text-field.js';
import { isSurface, look, reach, textItems, textRows, unlessCaptureFails } from './view.js';
import { watch } from './watch.js';

export const vision: Vision = {
  name: 'ocr',
  list: listMatches,
  find,
  focused,
  watch,
  readDialog,
  findAllowButton,
  answerByPixels,
  measure,
  largestPane,

  async shows(visionContext, text): Promise<boolean> {
    const view = await look(visionContext).catch(unlessCaptureFails(visionContext.tab));
    return view !== undefined && shows(view.lines, text, visionContext.deadline);
  },
};

/** The text in the opaque regions in view, a row to a line. */
export async function readOpaqueText(
  visionContext: VisionContext,
  { query = '', selector, images }: { query?: string; selector?: string; images: boolean },
): Promise<string[]> {
  const view = await look(visionContext, (region) => images || isSurface(region), selector).catch(
    unlessCaptureFails(visionContext.tab),
  );
  if (!view) return [];
  const reached = (await reach(visionContext, view, textItems(view))).filter(({ cover }) => !cover);
  const words = query.toLowerCase().split(/\s+/);
  const rows = view.regions.flatMap((region) =>
    textRows(reached.filter((each) => each.region === region).map(({ item }) => item)),
  );
  return rows.filter((row) => words.every((word) => row.toLowerCase().includes(word)));
}
