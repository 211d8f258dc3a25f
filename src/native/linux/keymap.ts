import type { Deadline } from '../../base/deadline.js';
import { TsaaganError } from '../../base/errors.js';
import type { Modifier } from '../../engine/keys.js';
import type { XConnection } from './connection.js';
import { keysymOf, modifierKeysyms } from './keysyms.js';

const ALT_GR = 0xfe03;
const CARDINAL = 6;
/** Keys above this one are media keys. Some carry a second copy of a character, and some are spare. */
const LAST_ORDINARY_KEYCODE = 135;
/** On the root window: the spare keycodes that we have bound, so that the next daemon can free those of a killed one. */
const BOUND_KEYS_PROPERTY = '_TSAAGAN_BORROWED_KEYS';
/** The rows of a US keyboard, by the keycode of their first key. */
const US_ROWS: [number, string][] = [
  [10, '1234567890-='],
  [24, 'qwertyuiop[]'],
  [38, "asdfghjkl;'`"],
  [51, '\\zxcvbnm,./'],
];

/** Which keys give which characters in the first of the person's layouts, and on the spare keys that we have bound. */
export class Keymap {
  private constructor(
    private readonly x: XConnection,
    private readonly rows: Map<number, number[]>,
    private readonly layouts: number,
    private bound: number[],
  ) {}

  static async read(x: XConnection, deadline: Deadline): Promise<Keymap> {
    const { min_keycode: first, max_keycode: last } = x.display;
    // The server reports the layout of the keyboard last used. This release of no key makes that XTEST's own.
    x.fakeKeys('release', [first]);
    const [rows, { numGroups }, bound] = await Promise.all([
      x.ask<number[][]>(deadline, (reply) => x.client.GetKeyboardMapping(first, last - first + 1, reply)),
      x.ask<{ numGroups: number }>(deadline, (reply) => x.xkb.GetControls(x.xkb.UseCoreKbd, reply)),
      x.property(x.root, BOUND_KEYS_PROPERTY, deadline),
    ]);
    return new Keymap(x, new Map(rows.map((keysyms, index) => [first + index, keysyms])), numGroups, [...bound]);
  }

  static async unbindSpareKeys(x: XConnection, deadline: Deadline): Promise<void> {
    if ((await x.property(x.root, BOUND_KEYS_PROPERTY, deadline)).length === 0) return;
    const keymap = await Keymap.read(x, deadline);
    keymap.bind(keymap.bound, []);
    await keymap.recordBound([], deadline);
    await x.sync(deadline);
  }

  modifier(name: Modifier): number {
    const keycode = this.find(modifierKeysyms[name], 0);
    if (keycode !== undefined) return keycode;
    throw new TsaaganError('unsupported', `This keyboard layout has no left ${name} key.`, 'Switch to one that has.');
  }

  /** The keycodes to press together for a named key or a character. */
  keycodesFor(key: string): number[] | undefined {
    const spare = this.bound.find((keycode) => this.rows.get(keycode)?.[0] === keysymOf(key));
    return this.ownKeycodesFor(key) ?? (spare === undefined ? undefined : [spare]);
  }

  /** Chrome reads a shortcut from its own, older copy of the layout, or else by the key's place on a US keyboard. */
  shortcutKeycodesFor(key: string): number[] {
    const [first, row] = US_ROWS.find(([, characters]) => key.length === 1 && characters.includes(key)) ?? [];
    const keycodes = this.ownKeycodesFor(key) ?? (first && row && [first + row.indexOf(key)]);
    if (keycodes) return keycodes;
    throw new TsaaganError('unsupported', `This keyboard layout has no "${key}" key.`, 'Switch to one that has.');
  }

  /** Binds spare keys to as many of the `keys` that the layout lacks as fit. False if there was no need. */
  async bindSpareKeys(keys: string[], deadline: Deadline): Promise<boolean> {
    const lacking = [...new Set(keys)].filter((key) => !this.ownKeycodesFor(key));
    if (lacking.every((key) => this.keycodesFor(key))) return false;
    const spare = [...this.rows]
      .filter(
        ([keycode, row]) => keycode > LAST_ORDINARY_KEYCODE && (this.bound.includes(keycode) || !row.some(Boolean)),
      )
      .map(([keycode]) => keycode);
    if (spare.length === 0) return false;
    await this.recordBound(spare, deadline);
    this.bind(spare, lacking.map(keysymOf));
    return true;
  }

  private ownKeycodesFor(key: string): number[] | undefined {
    const shift = this.modifier('Shift');
    const altGr = this.find(ALT_GR, 0);
    const columns = new Map<number, number[]>().set(0, []).set(1, [shift]);
    // With several layouts, the later columns could belong to any of them.
    if (altGr !== undefined && this.layouts === 1) columns.set(4, [altGr]).set(5, [altGr, shift]);
    for (const [column, held] of columns) {
      const keycode = this.find(keysymOf(key), column);
      if (keycode !== undefined) return [...held, keycode];
    }
    return undefined;
  }

  private find(keysym: number, column: number): number | undefined {
    for (let keycode = 0; keycode <= LAST_ORDINARY_KEYCODE; keycode++) {
      if (this.rows.get(keycode)?.[column] === keysym) return keycode;
    }
    return undefined;
  }

  /** In one request that spans the keys between, since every program on the desktop reloads the layout after each. */
  private bind(keycodes: number[], keysyms: number[]): void {
    const [first, last] = [Math.min(...keycodes), Math.max(...keycodes)];
    const width = this.rows.get(first)?.length ?? 2;
    for (const [index, keycode] of keycodes.entries()) {
      this.rows.set(keycode, new Array<number>(width).fill(0).fill(keysyms[index] ?? 0, 0, 2));
    }
    const span = [...this.rows].flatMap(([keycode, row]) => (keycode >= first && keycode <= last ? row : []));
    this.x.client.ChangeKeyboardMapping(first, width, span);
  }

  private async recordBound(keycodes: number[], deadline: Deadline): Promise<void> {
    const { x } = this;
    this.bound = keycodes;
    x.client.ChangeProperty(0, x.root, await x.atom(BOUND_KEYS_PROPERTY, deadline), CARDINAL, 8, Buffer.from(keycodes));
  }
}
