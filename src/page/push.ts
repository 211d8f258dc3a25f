import { PUSH_FUNCTION } from '../base/push.js';

/** Sends text to the daemon as a `pushed` event. False on Apple Events, which can only ask. */
export function push(text: string): boolean {
  // An element with that id is a global too, but no own one.
  const send: unknown = Object.getOwnPropertyDescriptor(globalThis, PUSH_FUNCTION)?.value;
  if (typeof send !== 'function') return false;
  send(text);
  return true;
}
