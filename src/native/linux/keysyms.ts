import { isNamedKey, type Modifier, type NamedKey } from '../../engine/keys.js';

const F1 = 0xffbe;
const UNICODE_KEYSYMS = 0x1000000;

export const modifierKeysyms: Record<Modifier, number> = { Shift: 0xffe1, Control: 0xffe3, Alt: 0xffe9, Meta: 0xffeb };

const namedKeysyms: Partial<Record<NamedKey, number>> = {
  Enter: 0xff0d,
  Tab: 0xff09,
  Escape: 0xff1b,
  Space: 0x20,
  Backspace: 0xff08,
  Delete: 0xffff,
  Insert: 0xff63,
  Home: 0xff50,
  End: 0xff57,
  PageUp: 0xff55,
  PageDown: 0xff56,
  ArrowLeft: 0xff51,
  ArrowUp: 0xff52,
  ArrowRight: 0xff53,
  ArrowDown: 0xff54,
};

/** The X11 keysym of a named key or of one character. */
export function keysymOf(key: string): number {
  if (isNamedKey(key)) return namedKeysyms[key] ?? F1 + Number(key.slice(1)) - 1;
  const codePoint = key.codePointAt(0) ?? 0;
  return codePoint < 0x100 ? codePoint : UNICODE_KEYSYMS + codePoint;
}
