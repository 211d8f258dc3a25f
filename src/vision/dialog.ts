import { tolerate } from '../base/errors.js';
import type { DialogInfo } from '../engine/ports.js';
import type { Vision } from '../engine/targets/vision.js';
import { decodeWindow } from './capture.js';
import { readerFor } from './reader.js';
import { readScene, type Scene } from './scene.js';
import { inRows } from './search.js';
import { textItems } from './view.js';

// Chrome hangs a page's dialog from the middle of the toolbar. These are its bounds, in screen points.
const WIDTH = 460;
const TOP = 60;
const HEIGHT = 480;

/** An alert's only button has a focus ring, in which "OK" is often not read. Its title and its lines must do. */
function alertUnder(rows: ReturnType<typeof textItems>[]): DialogInfo | undefined {
  const [title, ...lines] = rows.flatMap((row) => row.slice(0, 1));
  if (!title || !/(\w[.:]\w+|localhost|This page) says$/.test(title.name)) return undefined;
  const { x, height } = title.box;
  const end = lines.findIndex(
    ({ box }, index) => Math.abs(box.x - x) > height || box.y - (lines[index - 1] ?? title).box.y > height * 3,
  );
  const message = rows
    .slice(1, end < 0 ? undefined : end + 1)
    .flat()
    .map(({ name }) => name)
    .join(' ');
  return { type: 'alert', message };
}

/** Goes by the title and the buttons of Chrome in English. */
function dialogIn(scene: Scene): DialogInfo | undefined {
  const rows = inRows(textItems(scene));
  const texts = rows.map((row) => row.map(({ name }) => name).join(' '));
  const title = texts.findIndex((text) => /\bsays\b|\b(Leave|Reload) site\?/.test(text));
  const buttons = rows.findIndex(
    (row, index) => index > title && row.some(({ name }) => /^(OK|Cancel|Leave|Reload)\W?$/i.test(name)),
  );
  if (title < 0) return undefined;
  if (buttons < 0) return alertUnder(rows.slice(title));
  if (!/\bsays\b/.test(texts[title] ?? '')) return { type: 'beforeunload', message: '' };
  const topOf = (row: number): number => rows[row]?.[0]?.box.y ?? 0;
  const [top, bottom] = [topOf(title), topOf(buttons)];
  const field = scene.boxes.find(
    ({ y, width, height }) => y > top && y + height < bottom && width > WIDTH * 0.7 * scene.picture.scale,
  );
  const message = texts.filter((_, row) => row > title && topOf(row) < (field?.y ?? bottom)).join(' ');
  return { type: field ? 'prompt' : /cancel/i.test(texts[buttons] ?? '') ? 'confirm' : 'alert', message };
}

export const readDialog: Vision['readDialog'] = async (tab, deadline) => {
  const read = async (): Promise<DialogInfo | 'none' | undefined> => {
    const capture = await tab.session.driver.pixels.capture(tab.id, deadline);
    if (capture.covers !== 'window') return undefined;
    const window = await decodeWindow(capture);
    const { scale, bitmap } = window;
    const area = {
      x: (bitmap.width - WIDTH * scale) / 2,
      y: TOP * scale,
      width: WIDTH * scale,
      height: HEIGHT * scale,
    };
    return dialogIn(await readScene(window, [area], readerFor(), deadline)) ?? 'none';
  };
  return read().catch(tolerate('permission_denied', 'not_visible', 'too_large', 'timeout'));
};
