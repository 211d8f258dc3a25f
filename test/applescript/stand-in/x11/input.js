// `CGEventPost`, by XTEST. Positions are in points. Without the Accessibility grant events vanish, with no error.
import { setTimeout as pause } from 'node:timers/promises';
import { MacState } from '../state.js';
import { connection } from './connection.js';
import { pressInPanel } from './file-panel.js';
import { flags as flagOf } from './flags.js';
import { holding, keysymNamed, keysymOf, tap, withLocks } from './keyboard.js';
import { windowManagerCaughtUp } from './windows.js';

const MOVE_LAG_MS = 3;
const PIXELS_PER_NOTCH = 120;
const ESCAPE_KEYCODE = 9;
const LEFT_BUTTON_MASK = 0x100;
/** A modifier that pages cannot see. */
const MOD3_MASK = 0x20;

const buttons = { left: 1, middle: 2, right: 3 };

const keyNames = {
  ...{ return: 'Return', enter: 'KP_Enter', tab: 'Tab', escape: 'Escape', space: 'space' },
  ...{ backspace: 'BackSpace', delete: 'Delete', home: 'Home', end: 'End', pageup: 'Prior', pagedown: 'Next' },
  ...{ up: 'Up', down: 'Down', left: 'Left', right: 'Right', add: 'KP_Add', multiply: 'KP_Multiply' },
  ...Object.fromEntries(Array.from({ length: 12 }, (_, index) => [`f${index + 1}`, `F${index + 1}`])),
};

/** What Command with an arrow does on a Mac, in the keys that do it here. */
const commandArrows = { left: ['Home'], right: ['End'], up: ['Home', 'Control_L'], down: ['End', 'Control_L'] };

const state = new MacState();
let posted = Promise.resolve();

function post(deliver) {
  if (state.faults.accessibility !== false) posted = posted.then(deliver);
  return posted;
}

function modifiersOf(flags) {
  const keys = { Shift_L: flagOf.shift, Control_L: flagOf.control | flagOf.command, Alt_L: flagOf.option };
  return Object.keys(keys).filter((name) => flags & keys[name]);
}

async function fake(type, detail, { x, y } = { x: 0, y: 0 }) {
  const { extension, root, flush } = await connection();
  const xtest = await extension('xtest');
  xtest.FakeInput(xtest[type], detail, 0, root, x, y);
  await flush();
}

async function queryPointer() {
  const { ask, root } = await connection();
  return ask('QueryPointer', root);
}

function moveTo({ x, y }) {
  const { scale } = state;
  return fake('MotionNotify', 0, { x: Math.round(x * scale), y: Math.round(y * scale) });
}

/** Chromium on X11 joins quick clicks that have the same modifiers. A Mac joins only those that say so. */
function locksOfClickRun(startsRun) {
  const locks = state.read('click-run', 0) ^ (startsRun ? MOD3_MASK : 0);
  if (startsRun) state.write('click-run', locks);
  return locks;
}

export async function pointer() {
  const { rootX, rootY } = await queryPointer();
  const { scale } = state;
  return { x: Math.round(rootX / scale), y: Math.round(rootY / scale) };
}

export async function isLeftButtonDown() {
  return Boolean((await queryPointer()).keyMask & LEFT_BUTTON_MASK);
}

export async function isEscapeDown() {
  const keys = await (await connection()).ask('QueryKeymap');
  return Boolean(keys[ESCAPE_KEYCODE >> 3] & (1 << (ESCAPE_KEYCODE & 7)));
}

/** Returns before the pointer has moved. */
export function postMove(point) {
  void post(() => pause(MOVE_LAG_MS).then(() => moveTo(point)));
}

export function postButton({ x, y, button, down, flags, clickState }) {
  return post(async () => {
    if (down) await windowManagerCaughtUp();
    const now = await pointer();
    if (now.x !== x || now.y !== y) await moveTo({ x, y });
    const send = () => holding(modifiersOf(flags), () => fake(down ? 'ButtonPress' : 'ButtonRelease', buttons[button]));
    await withLocks(MOD3_MASK, locksOfClickRun(down && clickState === 1), send);
  });
}

/** In pixels. X11 has only whole notches, and an amount meant as a count of notches moves nothing. */
export function postScroll(right, down) {
  const turn = async (pixels, button) => {
    const notches = Math.abs(pixels) < 20 ? 0 : Math.max(1, Math.round(Math.abs(pixels) / PIXELS_PER_NOTCH));
    for (let notch = 0; notch < notches; notch++) {
      await fake('ButtonPress', button);
      await fake('ButtonRelease', button);
    }
  };
  return post(async () => {
    await turn(down, down > 0 ? 5 : 4);
    await turn(right, right > 0 ? 7 : 6);
  });
}

export function postText(text, flags) {
  if (/\p{Cc}/u.test(text)) throw new Error('On a Mac, Return and Tab must be sent as keys, not as text.');
  return post(async () => {
    // Text travels on the A key, so a Command flag that was left on makes it a shortcut.
    for (const character of text) await tap(keysymOf(flags & flagOf.command ? 'a' : character), modifiersOf(flags));
  });
}

/** The whole stroke goes out with the press, since X11 would repeat a key that is down for long. */
export function postKey({ key, down, flags }) {
  if (key.length > 1 && !keyNames[key]) throw new Error(`Invalid key code specified: ${key}`);
  return post(async () => {
    if (!down || (await pressInPanel(key, flags))) return;
    const [name, ...modifiers] = (flags & flagOf.command && commandArrows[key]) || [];
    if (name) await tap(keysymNamed(name), [...modifiers, ...modifiersOf(flags & ~flagOf.command)]);
    else await tap(key.length > 1 ? keysymNamed(keyNames[key]) : keysymOf(key), modifiersOf(flags));
  });
}
