import { Deadline } from '../../base/deadline.js';
import { TsaaganError } from '../../base/errors.js';
import type { Chord, Modifier } from '../../engine/keys.js';
import { focusLost } from '../focus-manager.js';
import type { XConnection } from './connection.js';
import { Keymap } from './keymap.js';
import type { Windows } from './windows.js';

const CAPS_LOCK = 2;
const ASYNCHRONOUS = 1;
const ALREADY_GRABBED = 1;
const CLEAN_UP_MS = 2000;

/** Keys by XTEST. Each call resolves once the program of the window `receiver` has read them. */
export class Keyboard {
  private readonly hiddenWindow: number;

  constructor(
    private readonly x: XConnection,
    private readonly windows: Windows,
  ) {
    this.hiddenWindow = x.client.AllocID();
    x.client.CreateWindow(this.hiddenWindow, x.root, 0, 0, 1, 1);
  }

  async press({ key, modifiers }: Chord, receiver: number, deadline: Deadline): Promise<void> {
    if (modifiers.length === 0) return this.type([key], receiver, deadline);
    const keymap = await Keymap.read(this.x, deadline);
    const keycodes = new Set([...modifiers.map((name) => keymap.modifier(name)), ...keymap.shortcutKeycodesFor(key)]);
    await this.strike([[...keycodes]], receiver, deadline);
  }

  /** A character that the layout lacks is bound to a spare key. */
  async type(keys: string[], receiver: number, deadline: Deadline): Promise<void> {
    for (let typed = 0; typed < keys.length; ) {
      const keymap = await Keymap.read(this.x, deadline);
      const rest = keys.slice(typed);
      // The program must have the new keys before it gets them, and `strike` waits until it has used them.
      if (await keymap.bindSpareKeys(rest, deadline)) await this.windows.caughtUp(receiver, deadline);
      const strokes: number[][] = [];
      for (const key of rest) {
        const keycodes = keymap.keycodesFor(key);
        if (!keycodes) break;
        strokes.push(keycodes);
      }
      if (strokes.length === 0) throw noSpareKey();
      await this.strike(strokes, receiver, deadline);
      typed += strokes.length;
    }
  }

  async holding(modifiers: Modifier[], deadline: Deadline, work: () => Promise<void>): Promise<void> {
    if (modifiers.length === 0) return work();
    const { x } = this;
    const keymap = await Keymap.read(x, deadline);
    const keycodes = modifiers.map((name) => keymap.modifier(name));
    try {
      x.fakeKeys('press', keycodes);
      await x.sync(deadline);
      await work();
    } finally {
      x.fakeKeys('release', keycodes);
      await x.sync(new Deadline(CLEAN_UP_MS));
    }
  }

  async releaseStuck(deadline: Deadline): Promise<void> {
    const { x } = this;
    const bits = await x.ask<Buffer>(deadline, (reply) => x.client.QueryKeymap(reply));
    const keycodes = Array.from({ length: bits.length * 8 }, (_, keycode) => keycode);
    const down = keycodes.filter((keycode) => bits.readUInt8(keycode >> 3) & (1 << (keycode & 7)));
    x.fakeKeys('release', down);
    await Keymap.unbindSpareKeys(x, deadline);
  }

  /** A grab takes all keys, whatever has the focus. Asking for one on a hidden window always fails, and says why. */
  private async isGrabbed(deadline: Deadline): Promise<boolean> {
    const { x } = this;
    const status = await x.ask<number>(deadline, (reply) =>
      x.client.GrabKeyboard(this.hiddenWindow, 0, 0, ASYNCHRONOUS, ASYNCHRONOUS, reply),
    );
    return status === ALREADY_GRABBED;
  }

  private async strike(strokes: number[][], receiver: number, deadline: Deadline): Promise<void> {
    const { x, windows } = this;
    const [{ lockedMods, lockedGroup }, focused, grabbed] = await Promise.all([
      x.ask<{ lockedMods: number; lockedGroup: number }>(deadline, (reply) => x.xkb.GetState(x.xkb.UseCoreKbd, reply)),
      windows.focused(deadline),
      this.isGrabbed(deadline),
    ]);
    if (grabbed) throw focusLost('A lock screen, a launcher or a menu');
    if (focused?.id !== receiver) throw focusLost(focused?.name ?? 'The desktop');
    // Each event carries the lock and layout state of its moment, so both can be put back at once.
    x.lock(CAPS_LOCK, 0, 0);
    for (const keycodes of strokes) {
      x.fakeKeys('press', keycodes);
      x.fakeKeys('release', keycodes.toReversed());
    }
    x.lock(CAPS_LOCK, lockedMods, lockedGroup);
    await windows.caughtUp(receiver, deadline);
  }
}

function noSpareKey(): TsaaganError {
  return new TsaaganError(
    'unsupported',
    'The keyboard layout lacks a character of this text, and has no spare key for it.',
    'Use `paste` for this text.',
  );
}
