import { boxOf, isRendered } from './layout.js';
import { onEvent } from './scopes.js';
import { isLive, isText } from './tree.js';

const BUSY_SELECTOR =
  '[aria-busy=true], [role=progressbar]:not([aria-valuenow]), progress:not([value]), [class*=spinner i], .loading, .is-loading';
const BUSY_TEXT = /^\s*(\p{L}+ing( \p{L}+)?\s?(…|\.{3})|loading|please wait\W*)\s*$/iu;

const ENTRANCE = /^(opacity|transform|translate|left|right|top|bottom)$/;
const LEAST_LAYER_SHARE = 1 / 8;

/** A transition counts as over some time before the page hears of it, and it is the event that the page acts on. */
const unannounced = new WeakSet<EventTarget>();

onEvent(['transitionrun', 'transitionend', 'transitioncancel'], ({ type, target, propertyName }) => {
  if (target && ENTRANCE.test(propertyName)) unannounced[type === 'transitionrun' ? 'add' : 'delete'](target);
});

/** A veil, dialog or drawer that is fading or sliding. What it brings or takes away comes only at its end. */
function isMovingLayer(element: Element): boolean {
  const moves = (animation: Animation): boolean =>
    animation.playState === 'running' && ENTRANCE.test((animation as CSSTransition).transitionProperty ?? '');
  if (!unannounced.has(element) && !element.getAnimations().some(moves)) return false;
  const { width, height } = boxOf(element);
  return (
    /fixed|absolute/.test(getComputedStyle(element).position) &&
    width * height > innerWidth * innerHeight * LEAST_LAYER_SHARE
  );
}

/** A spinner, words such as "Saving…", or a layer on its way in or out. */
export function showsBusy(element: Element): boolean {
  if (!isLive(element)) return false;
  if (isMovingLayer(element)) return true;
  const saysSo = [...element.childNodes].slice(0, 4).some((node) => isText(node) && BUSY_TEXT.test(node.data));
  return (saysSo || element.matches(BUSY_SELECTOR)) && isRendered(element, { opaque: true });
}
