import { promisify } from 'node:util';
import { connection, keysyms } from './connection.js';
import { keyWindowCaughtUp } from './windows.js';

const UNICODE_KEYSYMS = 0x1000000;
const MAPPING_NOTIFY = 34;
const CAPS_LOCK_MASK = 0x2;
const CORE_KEYBOARD = 0x100;
const NO_KEY = 8;

/** Key codes that the layout leaves empty, each with the time of its last use. */
const borrowed = new Map();
let keymap;
let watching = false;

function forgetChangedKeymap({ type }) {
  if (type === MAPPING_NOTIFY) keymap = undefined;
}

async function currentKeymap() {
  const { ask, client, display, flush } = await connection();
  if (!watching) client.on('event', forgetChangedKeymap);
  watching = true;
  // The server shows the layout of the keyboard last used, which must be XTEST's own.
  await sendKeys([[NO_KEY, false]]);
  await flush();
  if (keymap) return keymap;
  const { min_keycode: first, max_keycode: last } = display;
  const rows = await ask('GetKeyboardMapping', first, last - first + 1);
  keymap = rows.map((row, index) => ({ code: first + index, row })).slice(1);
  return keymap;
}

export const keysymNamed = (name) => keysyms[`XK_${name}`].code;

export function keysymOf(character) {
  const codePoint = character.codePointAt(0);
  return codePoint <= 0xff ? codePoint : UNICODE_KEYSYMS + codePoint;
}

async function borrowKey(keysym, keys) {
  const { client } = await connection();
  const empty = keys.find(({ row }) => row.every((symbol) => symbol === 0));
  const [[oldest] = []] = [...borrowed].sort((a, b) => a[1] - b[1]);
  const code = empty?.code ?? oldest;
  // A program looks a key up when it reads the event, and hears of a new keymap in its own time.
  await keyWindowCaughtUp();
  client.ChangeKeyboardMapping(code, 2, [keysym, keysym]);
  await keyWindowCaughtUp();
  await keyWindowCaughtUp();
  keymap = undefined;
  borrowed.set(code, Date.now());
  return { code, shifted: false };
}

/** A key that gives `keysym` in the present layout, made up if there is none. */
export async function keyFor(keysym) {
  const keys = await currentKeymap();
  // An earlier process may have borrowed keys. They are the ones with the same character on both levels.
  for (const { code, row } of keys) {
    const isCharacter = row[0] >= UNICODE_KEYSYMS ? row[0] < 2 * UNICODE_KEYSYMS : row[0] > 0x20 && row[0] <= 0xff;
    if (isCharacter && row[0] === row[1] && code > 90 && !borrowed.has(code)) borrowed.set(code, 0);
  }
  const mainBlock = ({ code }) => code < 66 || code === 94;
  const plain = keys.find(
    (key) => key.row[0] === keysym && (mainBlock(key) || keysym > 0xff || borrowed.has(key.code)),
  );
  const shifted = keys.find((key) => key.row[1] === keysym && mainBlock(key));
  const key = plain ?? shifted;
  if (!key) return borrowKey(keysym, keys);
  if (borrowed.has(key.code)) borrowed.set(key.code, Date.now());
  return { code: key.code, shifted: !plain };
}

/** Presses and releases in the order given: a list of `[keyCode, down]`. */
export async function sendKeys(steps) {
  const { extension, root } = await connection();
  const xtest = await extension('xtest');
  for (const [code, down] of steps) xtest.FakeInput(down ? xtest.KeyPress : xtest.KeyRelease, code, 0, root, 0, 0);
}

/** Holds the named modifier keys during `send`. On a Mac they are flags of the event, and never stay down. */
export async function holding(modifiers, send) {
  const codes = [];
  for (const name of modifiers) codes.push((await keyFor(keysymNamed(name))).code);
  await sendKeys(codes.map((code) => [code, true]));
  await send();
  await sendKeys(codes.map((code) => [code, false]));
  await (await connection()).flush();
}

/** Sets the locked modifiers in `mask` to `locks` for the events that `send` makes, and for no others. */
export async function withLocks(mask, locks, send) {
  const { extension, flush } = await connection();
  const xkb = await extension('xkb');
  await promisify(xkb.UseExtension)(1, 0);
  const { lockedMods } = await promisify(xkb.GetState)(CORE_KEYBOARD);
  const lock = (modifiers) => xkb.LatchLockState(CORE_KEYBOARD, mask, modifiers & mask, false, 0, 0, 0, false, 0);
  lock(locks);
  await send();
  lock(lockedMods);
  await flush();
}

/** On a Mac the event carries its character, so Caps Lock changes nothing. */
export async function tap(keysym, modifiers = []) {
  const { code, shifted } = await keyFor(keysym);
  const held = new Set([...modifiers, ...(shifted ? ['Shift_L'] : [])]);
  const stroke = () => sendKeys([true, false].map((down) => [code, down]));
  await withLocks(CAPS_LOCK_MASK, 0, () => holding(held, stroke));
}
