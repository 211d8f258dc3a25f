import { Deadline } from '../../base/deadline.js';
import { TsaaganError } from '../../base/errors.js';
import type { Modifier } from '../../engine/keys.js';
import type { XConnection } from './connection.js';
import { keysymOf, modifierKeysyms } from './keysyms.js';
import type { Windows } from './windows.js';

const KEY_PRESS = 2;
const KEY_RELEASE = 3;
const CAPS_LOCK = 2;
const CARDINAL = 6;
/** Keys above this one are media keys, some of which carry a second copy of a character. */
const LAST_ORDINARY_KEYCODE = 135;
/** On the root window: the keycodes on loan, so that the next daemon can free what a killed one left bound. */
const LOAN_RECORD = '_TSAAGAN_BORROWED_KEYS';
const CLEAN_UP_MS = 2000;

/** Keysyms by keycode, plain and with Shift, in the first layout. */
type Keymap = Map<number, number[]>;

/** The keycodes to hold down for a keysym, if the layout has it. */
function keycodesFor(keymap: Keymap, keysym: number): number[] | undefined {
  for (const level of [0, 1]) {
    for (const [keycode, keysyms] of keymap) {
      if (keycode > LAST_ORDINARY_KEYCODE || keysyms[level] !== keysym) continue;
      return level === 0 ? [keycode] : [...modifierKeycodes(keymap, ['Shift']), keycode];
    }
  }
  return undefined;
}

function modifierKeycodes(keymap: Keymap, modifiers: Modifier[]): number[] {
  return modifiers.map((modifier) => {
    const [keycode] = [...keymap].find(([, [plain]]) => plain === modifierKeysyms[modifier]) ?? [];
    if (keycode !== undefined) return keycode;
    throw new TsaaganError('unsupported', `This keyboard layout has no left ${modifier} key.`, 'Switch to one that has.');
  });
}

/** Keys by XTEST. A character that the layout lacks borrows an unused key for a moment. */
export class Keyboard {
  constructor(
    private readonly x: XConnection,
    private readonly windows: Windows,
  ) {}

  /** Presses and releases each of `keys` in turn, with `modifiers` held, and waits until `receiver` has read them. */
  async tap(keys: string[], modifiers: Modifier[], deadline: Deadline, receiver: number): Promise<void> {
    const keymap = await this.keymap(deadline);
    const held = modifierKeycodes(keymap, modifiers);
    // Chrome takes the lowest keycode for no key at all.
    const unused = [...keymap].filter(([keycode, keysyms]) => keycode > 8 && !keysyms.some(Boolean));
    const keysyms = keys.map(keysymOf);
    while (keysyms.length > 0) {
      const loans = new Map<number, number>();
      const strokes: number[][] = [];
      for (const keysym of keysyms) {
        const own = keycodesFor(keymap, keysym);
        const keycode = own ? undefined : (loans.get(keysym) ?? unused[loans.size]?.[0]);
        if (keycode !== undefined) loans.set(keysym, keycode);
        else if (!own) break;
        strokes.push([...new Set([...held, ...(own ?? [keycode as number])])]);
      }
      if (strokes.length === 0) throw noUnusedKey();
      keysyms.splice(0, strokes.length);
      await this.strike(strokes, loans, receiver, deadline);
    }
  }

  async holding(modifiers: Modifier[], deadline: Deadline, work: () => Promise<void>): Promise<void> {
    if (modifiers.length === 0) return work();
    const keycodes = modifierKeycodes(await this.keymap(deadline), modifiers);
    try {
      this.fake(KEY_PRESS, keycodes);
      await this.x.sync(deadline);
      await work();
    } finally {
      this.fake(KEY_RELEASE, keycodes);
      await this.x.sync(new Deadline(CLEAN_UP_MS));
    }
  }

  async releaseStuck(deadline: Deadline): Promise<void> {
    const { x } = this;
    const down = await x.ask<Buffer>(deadline, (reply) => x.client.QueryKeymap(reply));
    const keycodes = Array.from({ length: down.length * 8 }, (_, keycode) => keycode);
    this.fake(
      KEY_RELEASE,
      keycodes.filter((keycode) => down.readUInt8(keycode >> 3) & (1 << (keycode & 7))),
    );
    await this.endLoans([...(await x.property(x.root, LOAN_RECORD, deadline))], deadline);
  }

  private async strike(
    strokes: number[][],
    loans: Map<number, number>,
    receiver: number,
    deadline: Deadline,
  ): Promise<void> {
    const { x, windows } = this;
    try {
      if (loans.size > 0) {
        await this.recordLoans([...loans.values()], deadline);
        for (const [keysym, keycode] of loans) x.client.ChangeKeyboardMapping(keycode, 2, [keysym, keysym]);
        await windows.caughtUp(receiver, deadline);
      }
      const [{ lockedMods, lockedGroup }, focused] = await Promise.all([
        x.ask<{ lockedMods: number; lockedGroup: number }>(deadline, (reply) => x.xkb.GetState(x.xkb.UseCoreKbd, reply)),
        windows.focused(deadline),
      ]);
      if (focused?.id !== receiver) throw focusMoved(focused?.name ?? 'The desktop');
      // Each event carries the lock and layout state of its moment, so both can be put back at once.
      x.lock(CAPS_LOCK, 0, 0);
      for (const keycodes of strokes) {
        this.fake(KEY_PRESS, keycodes);
        this.fake(KEY_RELEASE, keycodes.toReversed());
      }
      x.lock(CAPS_LOCK, lockedMods, lockedGroup);
      // A program looks a key up when it reads the event, so a loan must last until then.
      await windows.caughtUp(receiver, deadline);
    } finally {
      if (loans.size > 0) await this.endLoans([...loans.values()], new Deadline(CLEAN_UP_MS));
    }
  }

  private async keymap(deadline: Deadline): Promise<Keymap> {
    const { x } = this;
    const { min_keycode: first, max_keycode: last } = x.display;
    // The server reports the layout of the keyboard last used. This release of no key makes that XTEST's own.
    this.fake(KEY_RELEASE, [first]);
    const rows = await x.ask<number[][]>(deadline, (reply) => x.client.GetKeyboardMapping(first, last - first + 1, reply));
    return new Map(rows.map((keysyms, index) => [first + index, keysyms]));
  }

  private async recordLoans(keycodes: number[], deadline: Deadline): Promise<void> {
    const { x } = this;
    x.client.ChangeProperty(0, x.root, await x.atom(LOAN_RECORD, deadline), CARDINAL, 8, Buffer.from(keycodes));
  }

  private async endLoans(keycodes: number[], deadline: Deadline): Promise<void> {
    for (const keycode of keycodes) this.x.client.ChangeKeyboardMapping(keycode, 2, [0, 0]);
    await this.recordLoans([], deadline);
    await this.x.sync(deadline);
  }

  private fake(type: number, keycodes: number[]): void {
    for (const keycode of keycodes) this.x.xtest.FakeInput(type, keycode, 0, 0, 0, 0);
  }
}

function noUnusedKey(): TsaaganError {
  return new TsaaganError(
    'unsupported',
    'The keyboard layout lacks a character of this text, and has no unused key to lend it.',
    'Use `paste` for this text.',
  );
}

function focusMoved(name: string): TsaaganError {
  return new TsaaganError(
    'focus_lost',
    `${name} took the keyboard during the action. No input was sent there.`,
    'Look at the page with `snapshot` before trying again.',
  );
}
