import type { Operations } from '../protocol.js';

const HID_TAP = 0;
const MOVED = 5;
const CLICK_STATE_FIELD = 1;
const EVENT_GAP_SECONDS = 0.015;

const buttons = {
  left: { number: 0, down: 1, up: 2 },
  right: { number: 1, down: 3, up: 4 },
  middle: { number: 2, down: 25, up: 26 },
};

/** macOS takes a double click from the count in each event, not from their timing, and modifiers from its flags. */
export const postClicks: Operations['postClicks'] = ({ point, button, count, flags }) => {
  const { number, down, up } = buttons[button];
  const post = (type: number, clickState: number, held: number): void => {
    const event = $.CGEventCreateMouseEvent(null, type, { x: point.x, y: point.y }, number);
    $.CGEventSetIntegerValueField(event, CLICK_STATE_FIELD, clickState);
    $.CGEventSetFlags(event, held);
    $.CGEventPost(HID_TAP, event);
    $.NSThread.sleepForTimeInterval(EVENT_GAP_SECONDS);
  };
  for (let clickState = 1; clickState <= count; clickState++) {
    post(down, clickState, flags);
    post(up, clickState, flags);
  }
  // The system may keep the last event's flags, and text that is typed next would inherit them as a shortcut.
  if (flags !== 0) post(MOVED, 0, 0);
};
