// What the caller has read of a tab, so that the next page's reply can leave out what it shares with this one.
import type { Line } from '../../page/protocol/core.js';
import type { Tab } from '../session/tab.js';

declare module '../session/tab.js' {
  interface TabState {
    shownLines?: Set<string>;
  }
}

const MOST_KEPT = 3000;

/** Which link of a menu is the current one is said by the page's title. */
function keyOf({ role, name, value, states = [] }: Line): string {
  return [role, name.slice(0, 300), value, ...(role === 'link' ? [] : states)].join('\n');
}

export function noteShown({ state }: Tab, lines: Line[]): void {
  if (!state.shownLines || state.shownLines.size > MOST_KEPT) state.shownLines = new Set();
  for (const line of lines) state.shownLines.add(keyOf(line));
}

export function wasShown({ state }: Tab, line: Line): boolean {
  return state.shownLines?.has(keyOf(line)) ?? false;
}

export function forgetShown({ state }: Tab): void {
  state.shownLines = undefined;
}
