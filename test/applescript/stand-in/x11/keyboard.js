import { promisify } from 'node:util';
import { connection, keysyms } from './connection.js';
import { keyWindowCaughtUp } from './windows.js';

const UNICODE_KEYSYMS = 0x1000000;
const CAPS_LOCK_MASK = 0x2;
const CORE_KEYBOARD = 0x100;
const NO_KEY = 8;
const latinRows = { qwertyuiop: 24, asdfghjkl: 38, zxcvbnm: 52 };

/** Key codes that the layout leaves empty, each with the time of its last use. */
let borrowed = new Map();

async function currentKeymap() {
  const { ask, display } = await connection();
  // The server shows the layout of the keyboard last used, which must be XTEST's own.
  await sendKeys([[NO_KEY, false]]);
  const { min_keycode: first, max_keycode: last } = display;
  const rows = await ask('GetKeyboardMapping', first, last - first + 1);
  return rows.map((row, index) => ({ code: first + index, row })).filter(({ code }) => code !== NO_KEY);
}

/** The letters of a shortcut are looked up in a Latin layout when the present one lacks them. */
function latinKey(keysym) {
  const letter = String.fromCodePoint(Math.min(keysym, 0xff));
  const [letters, first] = Object.entries(latinRows).find(([row]) => row.includes(letter)) ?? [];
  return letters && { code: first + letters.indexOf(letter), shifted: false };
}

export const keysymNamed = (name) => keysyms[`XK_${name}`].code;

export function keysymOf(character) {
  const codePoint = character.codePointAt(0);
  return codePoint <= 0xff ? codePoint : UNICODE_KEYSYMS + codePoint;
}

/** By this process or an earlier one: a key outside the main block with the same character on both levels. */
function isBorrowed({ code, row: [plain, shifted] }) {
  const isCharacter = plain >= UNICODE_KEYSYMS ? plain < 2 * UNICODE_KEYSYMS : plain > 0x20 && plain <= 0xff;
  return isCharacter && plain === shifted && code > 90;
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
  borrowed.set(code, Date.now());
  return { code, shifted: false };
}

/** A key that gives `keysym` in the present layout, made up if there is none. */
export async function keyFor(keysym, isShortcut) {
  const keys = await currentKeymap();
  borrowed = new Map(keys.filter(isBorrowed).map(({ code }) => [code, borrowed.get(code) ?? 0]));
  const mainBlock = ({ code }) => code < 66 || code === 94;
  const plain = keys.find(
    (key) => key.row[0] === keysym && (mainBlock(key) || keysym > 0xff || borrowed.has(key.code)),
  );
  const shifted = keys.find((key) => key.row[1] === keysym && mainBlock(key));
  const key = plain ?? shifted;
  const latin = isShortcut && !(key && mainBlock(key)) && latinKey(keysym);
  if (latin) return latin;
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
  const { code, shifted } = await keyFor(keysym, modifiers.length > 0);
  const held = new Set([...modifiers, ...(shifted ? ['Shift_L'] : [])]);
  const stroke = () => sendKeys([true, false].map((down) => [code, down]));
  await withLocks(CAPS_LOCK_MASK, 0, () => holding(held, stroke));
}
