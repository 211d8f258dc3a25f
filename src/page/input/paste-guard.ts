import { onEvent } from '../dom/scopes.js';

// A page reads the clipboard only when it gets round to the paste. A dialog or a killed daemon can put that after the
// person's own copy is back, which the page must never get.

/** A key that is pressed later than this is the person's. */
const PASTE_WITHIN_MS = 3000;

let lent: { start: string; until: number; keyIsOurs: boolean; pasted: boolean } | undefined;

const withoutSpace = (text: string): string => text.replace(/\s/g, '');

/** `start` is how the text on the clipboard begins. Without it, no paste is to come. */
export function guardPaste(start: string | undefined): void {
  const until = performance.now() + PASTE_WITHIN_MS;
  lent = start === undefined ? undefined : { start: withoutSpace(start), until, keyIsOurs: false, pasted: false };
}

function judge(event: Event, text: string): void {
  if (!lent?.keyIsOurs || !event.isTrusted) return;
  lent.pasted = true;
  if (withoutSpace(text).startsWith(lent.start)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

onEvent(['keydown', 'pointerdown'], ({ isTrusted, timeStamp, view }) => {
  // Each frame counts time from its own start.
  const at = timeStamp + (view ?? window).performance.timeOrigin - performance.timeOrigin;
  if (lent && isTrusted) lent.keyIsOurs = at < lent.until;
});
onEvent(['keyup'], ({ isTrusted }) => {
  if (lent?.pasted && isTrusted) lent = undefined;
});
// Chrome reads the clipboard anew for each of these three.
onEvent(['paste'], (event) => judge(event, event.clipboardData?.getData('text/plain') ?? ''));
onEvent(['beforeinput'], (event) => {
  if (event.inputType === 'insertFromPaste')
    judge(event, event.data ?? event.dataTransfer?.getData('text/plain') ?? '');
});
onEvent(['textInput' as 'beforeinput'], (event) => {
  if (lent?.pasted && event.data) judge(event, event.data);
});
