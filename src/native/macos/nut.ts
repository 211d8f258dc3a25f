import type * as NutJs from '@nut-tree-fork/nut-js';

export type Nut = Pick<typeof NutJs, 'mouse' | 'keyboard' | 'Button' | 'Key'>;

/** Keys that are posted with no pause at all have been reported lost. */
const KEY_PAUSE_MS = 2;

/** Loads nut-js, and takes out its long pauses: we wait for what the page saw instead. */
export async function loadNut(): Promise<Nut> {
  const { mouse, keyboard, Button, Key } = (await import('@nut-tree-fork/nut-js')).default;
  mouse.config.autoDelayMs = 0;
  keyboard.config.autoDelayMs = KEY_PAUSE_MS;
  return { mouse, keyboard, Button, Key };
}
