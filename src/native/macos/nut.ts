import type * as NutJs from '@nut-tree-fork/nut-js';

export type Nut = Pick<typeof NutJs, 'mouse' | 'keyboard' | 'Button' | 'Key'>;

/** Loads nut-js, and takes out its pauses: we wait for what the page saw instead. */
export async function loadNut(): Promise<Nut> {
  const { mouse, keyboard, Button, Key } = (await import('@nut-tree-fork/nut-js')).default;
  mouse.config.autoDelayMs = 0;
  keyboard.config.autoDelayMs = 0;
  return { mouse, keyboard, Button, Key };
}
