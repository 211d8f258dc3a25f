import { isLive, isText } from './dom.js';
import { isRendered } from './layout.js';

const BUSY_SELECTOR =
  '[aria-busy=true], [role=progressbar]:not([aria-valuenow]), progress:not([value]), [class*=spinner i]';
const BUSY_TEXT = /^\s*(\p{L}+ing( \p{L}+)?\s?(…|\.{3})|loading|please wait\W*)\s*$/iu;

/** A spinner, or words such as "Saving…". */
export function showsBusy(element: Element): boolean {
  if (!isLive(element)) return false;
  const saysSo = [...element.childNodes].slice(0, 4).some((node) => isText(node) && BUSY_TEXT.test(node.data));
  return (saysSo || element.matches(BUSY_SELECTOR)) && isRendered(element, { opaque: true });
}
