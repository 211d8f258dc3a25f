import { blockingServices } from './blocking.js';
import { MacState } from './state.js';
import { strict } from './strict.js';
import { flags as flagOf } from './x11/flags.js';

const modifierFlags = { shift: flagOf.shift, control: flagOf.control, alt: flagOf.option, cmd: flagOf.command };

/** The macOS build of nut-js's addon, with its quirks. What cannot be right on a Mac, such as `doubleClick`, throws. */
export function createLibnut() {
  let services;
  const mac = () => (services ??= blockingServices());
  // One global for all events: set on a press, toggled on a release, and inherited by clicks.
  let flags = 0;

  const postButton = (button, down) => mac().postButton({ ...mac().pointer(), button, down, flags, clickState: 1 });

  return strict('libnut', {
    setMouseDelay: () => undefined,
    setKeyboardDelay: () => undefined,
    getMousePos: () => mac().pointer(),
    moveMouse: (x, y) => mac().postMove({ x: Math.trunc(x), y: Math.trunc(y) }),
    mouseToggle: (direction, button) => postButton(button, direction === 'down'),
    mouseClick(button, double) {
      if (double) throw new Error("libnut's double click does not set the click count reliably on macOS.");
      postButton(button, true);
      postButton(button, false);
    },
    scrollMouse: (left, up) => mac().postScroll(-left, -up),
    // Its events have no flags of their own, so they also inherit any that the bridge's last event left on.
    typeString: (text) => mac().postText(text, flags | new MacState().read('posted-flags', 0)),
    keyToggle(key, direction, modifiers) {
      const unknown = modifiers.find((name) => !(name in modifierFlags));
      if (unknown) throw new Error(`Invalid key flag specified: ${unknown}`);
      const named = [key, ...modifiers].reduce((all, name) => all | (modifierFlags[name] ?? 0), 0);
      flags = direction === 'down' ? flags | named : flags ^ named;
      if (!(key in modifierFlags)) mac().postKey({ key, down: direction === 'down', flags });
    },
  });
}
