import { createRequire } from 'node:module';

const CORE_GRAPHICS = '/System/Library/Frameworks/CoreGraphics.framework/CoreGraphics';
const HID_STATE = 1;
const ESCAPE = 53;
/** A finger holds a key down for longer than this. */
const BETWEEN_LOOKS_MS = 15;

type KeyState = (source: number, key: number) => boolean;

let keyState: KeyState | undefined;

function loadKeyState(): KeyState {
  try {
    const { load } = createRequire(import.meta.url)('koffi') as typeof import('koffi');
    return load(CORE_GRAPHICS).func('bool CGEventSourceKeyState(int32_t source, uint16_t key)');
  } catch {
    // Then only the page hears it.
    return () => false;
  }
}

/** Asks for the state of this one key. A tap on the keyboard would need a grant of its own, and see every key. */
export function watchEscape(onPress: () => void): () => void {
  let wasDown = true;
  const timer = setInterval(() => {
    keyState ??= loadKeyState();
    const down = keyState(HID_STATE, ESCAPE);
    if (down && !wasDown) onPress();
    wasDown = down;
  }, BETWEEN_LOOKS_MS).unref();
  return () => clearInterval(timer);
}
