import type { Asked } from '../protocol/core.js';
import { ASKED_EVENT, RECALL_EVENT, REQUESTS, type RequestName } from './requests.js';

let asked: Asked | undefined;

addEventListener(ASKED_EVENT, (event) => {
  const [name = '', id] = String((event as CustomEvent).detail).split(' ');
  asked = Object.hasOwn(REQUESTS, name) ? { ...REQUESTS[name as RequestName], id: Number(id) || 0 } : undefined;
});
dispatchEvent(new Event(RECALL_EVENT));

/** What the page is waiting for the person to answer, on the channels that install the hook. */
export const currentlyAsked = (): Asked | undefined => asked;
