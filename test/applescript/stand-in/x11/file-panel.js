// GTK's file chooser stands for the Open panel. Its "Go to" sheet exists only in the shared state.
import { setTimeout as pause } from 'node:timers/promises';
import { MacState } from '../state.js';
import { flags as flagOf } from './flags.js';
import { keysymOf, tap } from './keyboard.js';
import { keyWindow } from './windows.js';

/** GTK tells nothing of when it has looked a path up. */
const LISTING_MS = 700;

const state = new MacState();

async function enterInGtk(path) {
  await tap(keysymOf('l'), ['Control_L']);
  await tap(keysymOf('a'), ['Control_L']);
  for (const character of path) await tap(keysymOf(character));
  await pause(LISTING_MS);
  // Return would press Cancel, which is the default button here.
  await tap(keysymOf('o'), ['Alt_L']);
}

/** Handles a key press as the panel would. False when no panel has the keyboard, or the key means nothing to it. */
export async function pressInPanel(key, flags) {
  if (!['g', 'return', 'escape'].includes(key)) return false;
  const window = await keyWindow();
  if (!window?.isSheet) return false;
  const stored = state.read('panel');
  const panel = stored.window === window.id ? stored : { window: window.id };
  const change = (changes) => state.write('panel', { ...panel, ...changes });
  if (key === 'g' && flags === (flagOf.command | flagOf.shift)) change({ goingToSince: Date.now() });
  else if (key === 'return' && panel.goingToSince) change({ goingToSince: undefined, path: panel.typed });
  else if (key === 'escape' && panel.goingToSince) change({ goingToSince: undefined });
  else if (key === 'return' && panel.path) await enterInGtk(panel.path);
  else return false;
  return true;
}
