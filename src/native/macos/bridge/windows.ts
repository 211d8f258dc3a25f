import type { ScreenRect } from '../../../base/geometry.js';
import type { Operations } from '../protocol.js';
import { chromeAt, isGone, withLayout } from './chrome.js';
import { Refused } from './foundation.js';
import { type OwnedWindow, windowsOnScreen } from './screen.js';
import { grants, requestGrant, systemState } from './system.js';

// The window server and Chrome number their windows differently, so the two are matched by owner and bounds.

const ROUNDING_POINTS = 2;

function agree(a: ScreenRect, b: ScreenRect, sides: readonly (keyof ChromeBounds)[]): boolean {
  return sides.every((side) => Math.abs(a[side] - b[side]) <= ROUNDING_POINTS);
}

const sameBounds = (a: ScreenRect, b: ScreenRect): boolean => agree(a, b, ['x', 'y', 'width', 'height']);

/** Scripting may count `y` from the top of the window's own display, so that side alone is allowed to differ. */
function windowsAt(bounds: ScreenRect, windows: OwnedWindow[]): OwnedWindow[] {
  const exact = windows.filter((window) => sameBounds(window.bounds, bounds));
  return exact.length > 0 ? exact : windows.filter((window) => agree(window.bounds, bounds, ['x', 'width', 'height']));
}

export const windowOwners: Operations['windowOwners'] = () => windowsOnScreen().map(({ pid }) => pid);

/** Spares the next call its second event, for as long as the browser's windows stay as they are. */
let lastSeen: { tab: string; window: OwnedWindow } | undefined;

function frontBounds(chrome: Chrome, pid: number, tab: string): ScreenRect | undefined {
  const front = chrome.windows[0];
  if (String(front.activeTab.id()) !== tab) return undefined;
  const windows = windowsOnScreen().filter((window) => window.pid === pid);
  const known = lastSeen?.tab === tab ? lastSeen.window : undefined;
  // Bubbles and sheets are windows too, and lie ahead of their parent, but are smaller.
  const ahead = known && windows.find(({ bounds }) => bounds.height >= known.bounds.height);
  if (known && ahead?.number === known.number && sameBounds(ahead.bounds, known.bounds)) return ahead.bounds;
  const [window] = windowsAt(front.bounds(), windows);
  lastSeen = window && { tab, window };
  return window?.bounds;
}

export const tabFocusState: Operations['tabFocusState'] = (target) => {
  const chrome = chromeAt(target);
  const state = systemState();
  if (state.locked || state.front.pid !== target.pid) return state;
  try {
    return { ...state, bounds: frontBounds(chrome, target.pid, target.tab) };
  } catch (error) {
    if (isGone(error)) throw new Refused('tabGone');
    throw error;
  }
};

interface PlacedWindow {
  tabs: string[];
  index: number;
  bounds: ScreenRect;
  /** Its selected tab, unless it is minimised. */
  shows?: string;
}

function windowsAround(target: Parameters<Operations['showingWindow']>[0]): {
  all: PlacedWindow[];
  ours: PlacedWindow;
} {
  const chrome = chromeAt(target);
  const all = withLayout(chrome, (layout) => {
    const { windows } = chrome;
    const [bounds, minimized, selected] = [windows.bounds(), windows.minimized(), windows.activeTabIndex()];
    return layout.map(({ tabs }, index) => ({
      tabs,
      index,
      bounds: bounds[index] as ScreenRect,
      shows: minimized[index] ? undefined : tabs[Number(selected[index]) - 1],
    }));
  });
  const ours = all.find(({ tabs }) => tabs.includes(target.tab));
  if (!ours) throw new Refused('tabGone');
  return { all, ours };
}

export const showingBounds: Operations['showingBounds'] = (target) => {
  const { ours } = windowsAround(target);
  return { bounds: ours.shows === target.tab ? ours.bounds : undefined };
};

export const showingWindow: Operations['showingWindow'] = (target) => {
  // Without the grant, `screencapture` succeeds, with a picture of the wallpaper.
  if (!grants().screenRecording) {
    // Until it has asked, an application is not listed in System Settings. macOS shows the prompt only once.
    requestGrant({ grant: 'screenRecording' });
    throw new Refused('noScreenRecording');
  }
  const chrome = chromeAt(target);
  const { all, ours } = windowsAround(target);
  const owned = windowsOnScreen().filter(({ pid }) => pid === target.pid);
  const candidates = windowsAt(ours.bounds, owned);
  if (ours.shows !== target.tab || candidates.length === 0) throw new Refused('tabHidden');

  // Windows with the same bounds pair off in their order, unless some are on another Space: then only titles tell.
  const twins = all.filter(({ shows, bounds }) => shows && sameBounds(bounds, ours.bounds));
  const byTitle = (): OwnedWindow | undefined => {
    const names = chrome.windows.name();
    const name = names[ours.index];
    const named = candidates.filter(({ title }) => title === name);
    return named.length === 1 && twins.filter(({ index }) => names[index] === name).length === 1 ? named[0] : undefined;
  };
  const window = twins.length === candidates.length ? candidates[twins.indexOf(ours)] : byTitle();
  if (!window) throw new Refused('windowUnclear');
  return { number: window.number, bounds: window.bounds };
};
