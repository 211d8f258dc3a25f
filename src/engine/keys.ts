import { TsaaganError } from '../base/errors.js';
import { currentPlatform } from '../base/platform.js';
import { didYouMean, sameWord } from '../base/suggest.js';

export type Modifier = 'Control' | 'Alt' | 'Shift' | 'Meta';

export const namedKeys = [
  ...([
    'Enter',
    'Tab',
    'Escape',
    'Space',
    'Backspace',
    'Delete',
    'Insert',
    'Home',
    'End',
    'PageUp',
    'PageDown',
  ] as const),
  ...(['ArrowUp', 'ArrowDown', 'ArrowLeft', 'ArrowRight'] as const),
  ...(['F1', 'F2', 'F3', 'F4', 'F5', 'F6', 'F7', 'F8', 'F9', 'F10', 'F11', 'F12'] as const),
] as const;

export type NamedKey = (typeof namedKeys)[number];

export interface Chord {
  modifiers: Modifier[];
  /** A `NamedKey`, or one character. With modifiers, a letter is in lower case. */
  key: string;
}

const keyAliases = new Map<string, NamedKey>([
  ['return', 'Enter'],
  ['esc', 'Escape'],
  ['spacebar', 'Space'],
  [' ', 'Space'],
  ['del', 'Delete'],
  ['up', 'ArrowUp'],
  ['down', 'ArrowDown'],
  ['left', 'ArrowLeft'],
  ['right', 'ArrowRight'],
  ['pgup', 'PageUp'],
  ['pgdn', 'PageDown'],
]);

const modifierNames = new Map<string, Modifier | 'Primary'>([
  ['control', 'Control'],
  ['ctrl', 'Control'],
  ['alt', 'Alt'],
  ['option', 'Alt'],
  ['opt', 'Alt'],
  ['shift', 'Shift'],
  ['meta', 'Meta'],
  ['cmd', 'Meta'],
  ['command', 'Meta'],
  ['super', 'Meta'],
  ['win', 'Meta'],
  ['mod', 'Primary'],
  ['controlormeta', 'Primary'],
]);

/** The modifier of everyday shortcuts: Command on macOS, Control elsewhere. */
export function primaryModifier(): Modifier {
  return currentPlatform() === 'macos' ? 'Meta' : 'Control';
}

export function isNamedKey(key: string): key is NamedKey {
  return namedKeys.includes(key as NamedKey);
}

export function parseModifier(name: string): Modifier {
  const modifier = modifierNames.get(name.trim().toLowerCase());
  if (modifier) return modifier === 'Primary' ? primaryModifier() : modifier;
  throw new TsaaganError(
    'bad_usage',
    `"${name}" is not a modifier key.`,
    `${didYouMean(name, ['Control', 'Alt', 'Shift', 'Meta'])}Use Control, Alt, Shift, Meta, or Mod for the system's shortcut key.`,
  );
}

function parseKey(name: string): string {
  const named = keyAliases.get(name.toLowerCase()) ?? sameWord(name, namedKeys);
  if (named) return named;
  if ([...name].length === 1) return name;
  if (name.toLowerCase() === 'plus') return '+';
  throw new TsaaganError(
    'bad_usage',
    name === '' ? 'A key is missing.' : `"${name}" is not a key.`,
    `${didYouMean(name, namedKeys)}Write one character or a key name, as in Enter, Control+A or "Tab Tab Enter". For text, use \`type\`.`,
  );
}

function parseChord(text: string): Chord {
  const parts = text.split(text.includes('+') ? /\+(?!$)/ : /-(?!$)/);
  const wholeName = sameWord(text, namedKeys);
  const key = wholeName ?? parseKey(parts.pop() ?? '');
  const modifiers = wholeName ? [] : [...new Set(parts.map(parseModifier))];
  return { modifiers, key: modifiers.length > 0 && !isNamedKey(key) ? key.toLowerCase() : key };
}

/** Reads `Enter`, `ctrl + a`, `Cmd-Shift-Z`, or several chords separated by spaces or commas. */
export function parseChords(text: string): Chord[] {
  if (text === ' ') return [{ modifiers: [], key: 'Space' }];
  return text
    .trim()
    .replace(/(?<=\w\w)\s*\+\s*(?=\S)/g, '+')
    .replace(/\b(page|arrow) (up|down|left|right)\b/gi, '$1$2')
    .split(/(?<=\w),\s*|\s+/)
    .map(parseChord);
}
