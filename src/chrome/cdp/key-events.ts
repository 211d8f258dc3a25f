import { currentPlatform } from '../../base/platform.js';
import { type Chord, isNamedKey, type Modifier, type NamedKey } from '../../engine/keys.js';
import type { Params } from './link.js';

export type KeyEvent = Params<'Input.dispatchKeyEvent'>;

interface Key {
  key: string;
  code?: string;
  keyCode?: number;
  text?: string;
  shifted?: boolean;
}

const modifierKeys: Record<Modifier, { bit: number; keyCode: number }> = {
  Alt: { bit: 1, keyCode: 18 },
  Control: { bit: 2, keyCode: 17 },
  Meta: { bit: 4, keyCode: 91 },
  Shift: { bit: 8, keyCode: 16 },
};

const namedKeyCodes: Partial<Record<NamedKey, number>> = {
  ...{ Backspace: 8, Tab: 9, Enter: 13, Escape: 27, PageUp: 33, PageDown: 34, End: 35, Home: 36 },
  ...{ ArrowLeft: 37, ArrowUp: 38, ArrowRight: 39, ArrowDown: 40, Insert: 45, Delete: 46 },
};

/** The keys of a US keyboard: code, key code, and the characters without and with Shift. */
const printingKeys: [string, number, string][] = [
  ...[...'abcdefghijklmnopqrstuvwxyz'].map((letter, index): [string, number, string] => [
    `Key${letter.toUpperCase()}`,
    65 + index,
    letter + letter.toUpperCase(),
  ]),
  ...[...')!@#$%^&*('].map((symbol, digit): [string, number, string] => [`Digit${digit}`, 48 + digit, digit + symbol]),
  ['Space', 32, '  '],
  ['Semicolon', 186, ';:'],
  ['Equal', 187, '=+'],
  ['Comma', 188, ',<'],
  ['Minus', 189, '-_'],
  ['Period', 190, '.>'],
  ['Slash', 191, '/?'],
  ['Backquote', 192, '`~'],
  ['BracketLeft', 219, '[{'],
  ['Backslash', 220, '\\|'],
  ['BracketRight', 221, ']}'],
  ['Quote', 222, '\'"'],
];

/** On macOS it is the system that turns these chords into edits, and keys from the debugger do not pass through it. */
const macCommands: Record<string, string> = {
  'Meta+a': 'selectAll',
  'Meta+c': 'copy',
  'Meta+x': 'cut',
  'Meta+v': 'paste',
  'Meta+Shift+v': 'pasteAndMatchStyle',
  'Meta+z': 'undo',
  'Meta+Shift+z': 'redo',
  'Meta+Backspace': 'deleteToBeginningOfLine',
  'Alt+Backspace': 'deleteWordBackward',
  'Alt+Delete': 'deleteWordForward',
  'Control+d': 'deleteForward',
  'Control+h': 'deleteBackward',
  'Control+k': 'deleteToEndOfParagraph',
};

/** With Shift, each of these extends the selection. */
const macMoves: Record<string, string> = {
  'Meta+ArrowLeft': 'moveToLeftEndOfLine',
  'Meta+ArrowRight': 'moveToRightEndOfLine',
  'Meta+ArrowUp': 'moveToBeginningOfDocument',
  'Meta+ArrowDown': 'moveToEndOfDocument',
  'Alt+ArrowLeft': 'moveWordLeft',
  'Alt+ArrowRight': 'moveWordRight',
  'Control+a': 'moveToBeginningOfParagraph',
  'Control+e': 'moveToEndOfParagraph',
};

export function modifierBits(modifiers: Modifier[]): number {
  return modifiers.reduce((bits, modifier) => bits | modifierKeys[modifier].bit, 0);
}

function printingKey(character: string, withShift = false): Key {
  const found = printingKeys.find(([, , characters]) => characters.includes(character));
  if (!found) return { key: character, text: character };
  const [code, keyCode, characters] = found;
  const text = withShift ? characters.charAt(1) : character;
  return { key: text, text, code, keyCode, shifted: text !== characters.charAt(0) };
}

function keyOf({ key, modifiers }: Chord): Key {
  if (key === 'Space') return printingKey(' ');
  if (!isNamedKey(key)) return printingKey(key, modifiers.includes('Shift'));
  const keyCode = namedKeyCodes[key] ?? 111 + Number(key.slice(1));
  return { key, code: key, keyCode, text: key === 'Enter' ? '\r' : undefined };
}

function macCommand({ key, modifiers }: Chord): string | undefined {
  const nameOf = (held: Modifier[]): string => [...held.toSorted(), key].join('+');
  const move = macMoves[nameOf(modifiers.filter((modifier) => modifier !== 'Shift'))];
  if (move) return modifiers.includes('Shift') ? `${move}AndModifySelection` : move;
  return macCommands[nameOf(modifiers)];
}

function stroke({ key, code, keyCode, text, shifted }: Key, held: number, command?: string): KeyEvent[] {
  const common = {
    key,
    code,
    windowsVirtualKeyCode: keyCode,
    modifiers: held | (shifted ? modifierKeys.Shift.bit : 0),
  };
  return [
    {
      ...common,
      type: text ? 'keyDown' : 'rawKeyDown',
      text,
      unmodifiedText: text,
      commands: command ? [command] : undefined,
    },
    { ...common, type: 'keyUp' },
  ];
}

export function characterEvents(character: string): KeyEvent[] {
  return stroke(printingKey(character), 0);
}

/** The events that press `modifiers`, and those that release them. */
export function modifierEvents(modifiers: Modifier[]): { down: KeyEvent[]; up: KeyEvent[] } {
  const event = (type: 'rawKeyDown' | 'keyUp', key: Modifier, held: Modifier[]): KeyEvent => ({
    type,
    key,
    code: `${key}Left`,
    location: 1,
    windowsVirtualKeyCode: modifierKeys[key].keyCode,
    modifiers: modifierBits(held),
  });
  return {
    down: modifiers.map((key, index) => event('rawKeyDown', key, modifiers.slice(0, index + 1))),
    up: modifiers.map((key, index) => event('keyUp', key, modifiers.slice(0, index))).reverse(),
  };
}

export function chordEvents(chord: Chord): KeyEvent[] {
  const { down, up } = modifierEvents(chord.modifiers);
  const key = keyOf(chord);
  const isShortcut = chord.modifiers.some((modifier) => modifier !== 'Shift');
  const command = currentPlatform() === 'macos' ? macCommand(chord) : undefined;
  return [
    ...down,
    ...stroke(isShortcut ? { ...key, text: undefined } : key, modifierBits(chord.modifiers), command),
    ...up,
  ];
}
