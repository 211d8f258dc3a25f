import { TsaaganError } from '../../base/errors.js';
import { type Chord, isNamedKey, type Modifier, type NamedKey } from '../../engine/keys.js';
import type { Nut } from './nut.js';

type KeyName = keyof Nut['Key'];

const modifiers: Record<Modifier, { key: KeyName; flag: number }> = {
  Shift: { key: 'LeftShift', flag: 1 << 17 },
  Control: { key: 'LeftControl', flag: 1 << 18 },
  Alt: { key: 'LeftAlt', flag: 1 << 19 },
  Meta: { key: 'LeftCmd', flag: 1 << 20 },
};

/** Where nut-js has another name. Its own `Enter` is the one on the keypad. */
const renamedKeys: Partial<Record<NamedKey, KeyName>> = {
  Enter: 'Return',
  ArrowUp: 'Up',
  ArrowDown: 'Down',
  ArrowLeft: 'Left',
  ArrowRight: 'Right',
};

const punctuationKeys: Record<string, KeyName> = {
  '`': 'Grave',
  '-': 'Minus',
  '=': 'Equal',
  '[': 'LeftBracket',
  ']': 'RightBracket',
  '\\': 'Backslash',
  ';': 'Semicolon',
  "'": 'Quote',
  ',': 'Comma',
  '.': 'Period',
  '/': 'Slash',
  '+': 'Add',
  '*': 'Multiply',
};

function keyNameOf(key: string): KeyName {
  if (isNamedKey(key) && key !== 'Insert') return renamedKeys[key] ?? (key as KeyName);
  if (/^[a-z]$/.test(key)) return key.toUpperCase() as KeyName;
  if (/^\d$/.test(key)) return `Num${key}` as KeyName;
  const name = punctuationKeys[key];
  if (name) return name;
  throw new TsaaganError(
    'unsupported',
    `macOS has no key "${key}" that Tsaagan can press.`,
    'Name the key without its shifted symbol, as in Meta+Shift+/. For text, use `type`.',
  );
}

/** The `CGEventFlags` of these modifiers. */
export function flagsOf(held: Modifier[]): number {
  return held.reduce((flags, modifier) => flags | modifiers[modifier].flag, 0);
}

/** Each character travels as Unicode in its event, so the layout does not matter. */
export async function typeText({ keyboard }: Nut, text: string): Promise<void> {
  await keyboard.type(text);
}

export async function pressChord(nut: Nut, chord: Chord): Promise<void> {
  if (chord.modifiers.length === 0 && !isNamedKey(chord.key)) return typeText(nut, chord.key);
  const names = [...chord.modifiers.map((modifier) => modifiers[modifier].key), keyNameOf(chord.key)];
  const keys = names.map((name) => nut.Key[name]);
  // nut-js toggles its modifier flags on release, so a release must mirror one press exactly, and never come alone.
  await nut.keyboard.pressKey(...keys);
  await nut.keyboard.releaseKey(...keys);
}
