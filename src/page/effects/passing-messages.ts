// A toast may come and go while nobody looks. Its words are kept for the next result.
import { LONGEST_TEXT } from '../../base/salience.js';
import { showsBusy } from '../dom/busy.js';
import { boxOf, clipsAll, isRendered } from '../dom/layout.js';
import { type Edit, rhythmOf } from '../dom/mutations.js';
import { CONTROL_SELECTOR } from '../dom/roles.js';
import { clip, textOf } from '../dom/text.js';
import { isElement, isLive, lineageOf } from '../dom/tree.js';
import type { Change } from '../protocol/core.js';
import { messageRoleOf } from '../snapshot/regions.js';

const MOST_KEPT = 5;
/** Bounds what a restless page costs between two results. */
const MOST_EXAMINED = 400;

const messages = new Map<string, { element: Element; role: string }>();
let examined = 0;

function roleAround(element: Element, isAdded: boolean): string | undefined {
  const declared = lineageOf(element, 4).map(messageRoleOf).find(Boolean);
  if (declared || !isAdded) return declared;
  const floats =
    element.childElementCount < 4 && !element.matches('[role]') && getComputedStyle(element).position === 'fixed';
  return floats ? 'status' : undefined;
}

export function noteMessage({ element: edited, added, tickLike, attribute }: Edit): void {
  if (examined > MOST_EXAMINED || (tickLike && !attribute) || rhythmOf(edited) === 'steady') return;
  examined++;
  const [first] = added.filter(isElement);
  const element = first ?? edited;
  const role = isLive(element) && roleAround(element, first !== undefined);
  if (!role || element.closest('[role=tooltip], [class*=tooltip]') || !isRendered(element) || showsBusy(element))
    return;
  if (element.querySelectorAll(CONTROL_SELECTOR).length > 2) return;
  // What is only for screen readers echoes what the page shows.
  if (lineageOf(element, 3).some((at) => clipsAll(boxOf(at), getComputedStyle(at)))) return;
  const text = textOf(element, LONGEST_TEXT * 2);
  if (!/\p{L}/u.test(text) || text.length > LONGEST_TEXT * 2 || messages.size >= MOST_KEPT) return;
  messages.set(text, { element, role });
}

/** Those that are no longer shown. The others are among the changes.  */
export function takePassedMessages(wasTold: (text: string) => boolean): Change[] {
  const passed = [...messages].filter(
    ([text, { element }]) =>
      !wasTold(text) &&
      !(isLive(element) && isRendered(element, { opaque: true }) && textOf(element, LONGEST_TEXT * 2) === text),
  );
  messages.clear();
  examined = 0;
  return passed.map(([text, { role }]) => ({
    sign: '+',
    line: { depth: 0, away: 0, role, name: clip(text, LONGEST_TEXT), states: ['gone'] },
  }));
}
