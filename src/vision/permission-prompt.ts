import { tolerate } from '../base/errors.js';
import { centreOf } from '../base/geometry.js';
import type { PromptControl } from '../engine/prompts.js';
import type { Vision } from '../engine/targets/vision.js';
import { decodeWindow } from './capture.js';
import { readerFor } from './reader.js';
import { readScene } from './scene.js';
import { inRows } from './search.js';
import { textItems } from './view.js';

/** Chrome hangs the prompt from the start of the address bar. These are its bounds in the window, in screen points. */
const AREA = { x: 60, y: 70, width: 440, height: 560 };

/** Goes by the title and the buttons of Chrome in English. */
export const findAllowButton: Vision['findAllowButton'] = async (tab, deadline) => {
  const read = async (): Promise<PromptControl | undefined> => {
    const capture = await tab.session.driver.pixels.capture(tab.id, deadline);
    if (capture.covers !== 'window') return undefined;
    const window = await decodeWindow(capture);
    const { scale, bitmap } = window;
    const area = { x: AREA.x * scale, y: AREA.y * scale, width: AREA.width * scale, height: AREA.height * scale };
    const items = inRows(textItems(await readScene(window, [area], readerFor(), deadline))).flat();
    const title = items.findIndex(({ name }) => /\b(wants|to)$/.test(name));
    const allow = items.slice(title + 1).find(({ name }) => /^Allow( this time)?$/.test(name));
    if (title < 0 || !allow) return undefined;
    const { bounds } = capture;
    const [centre, ratio] = [centreOf(allow.box), bounds.width / bitmap.width];
    const point = { x: bounds.x + centre.x * ratio, y: bounds.y + centre.y * ratio };
    return { name: allow.name, point };
  };
  return read().catch(tolerate('permission_denied', 'not_visible', 'too_large', 'timeout'));
};
