import { setFlagsFromString } from 'node:v8';

/**
 * For a process that has finished loading, and now answers calls. They come too seldom for V8 to find their code hot,
 * so it would interpret that for the first hundreds of them.
 */
export function compileEagerly(): void {
  setFlagsFromString('--always-sparkplug');
}
