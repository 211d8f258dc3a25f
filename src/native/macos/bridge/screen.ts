import { contains } from '../../../base/geometry.js';
import type { ScreenWindow } from '../protocol.js';
import { valueAt } from './foundation.js';

const ON_SCREEN_ONLY = 1;
/** From the Dock's level up, windows span the screen and let clicks through. Floating panels lie below it. */
const DOCK_LAYER = 20;

interface WindowRecord {
  kCGWindowNumber: Bridged;
  kCGWindowOwnerPID: Bridged;
  kCGWindowOwnerName?: string;
  kCGWindowLayer: Bridged;
  kCGWindowAlpha: Bridged;
  /** Only with the Screen Recording grant. */
  kCGWindowName?: string;
  kCGWindowBounds: Record<'X' | 'Y' | 'Width' | 'Height', Bridged>;
}

export type OwnedWindow = ScreenWindow & { pid: number; owner?: string; title?: string };

/** Front to back. By default only ordinary windows, which are layer 0. */
export function windowsOnScreen(topLayer = 0): OwnedWindow[] {
  return (valueAt<WindowRecord[]>($.CGWindowListCopyWindowInfo(ON_SCREEN_ONLY, 0)) ?? [])
    .filter(({ kCGWindowLayer: layer }) => Number(layer) >= 0 && Number(layer) <= topLayer)
    .filter(({ kCGWindowAlpha: alpha }) => Number(alpha) !== 0)
    .map(({ kCGWindowBounds: { X, Y, Width, Height }, ...record }) => ({
      number: Number(record.kCGWindowNumber),
      pid: Number(record.kCGWindowOwnerPID),
      owner: record.kCGWindowOwnerName,
      title: record.kCGWindowName,
      bounds: { x: Number(X), y: Number(Y), width: Number(Width), height: Number(Height) },
    }));
}

/** The window that a press would reach. AppKit counts upwards from the bottom of the first screen. */
function windowNumberAt(x: number, y: number): number {
  // Reading this connects the process to the window server.
  if ($.NSApplication.sharedApplication.isNil()) return 0;
  const { height } = $.NSScreen.screens.objectAtIndex(0).frame.size;
  return Number($.NSWindow.windowNumberAtPointBelowWindowWithWindowNumber({ x, y: height - y }, 0));
}

/** The window under the pointer, unless it belongs to the process in front. */
export function coverOfPointer(frontPid: number): OwnedWindow | undefined {
  const { x, y } = $.CGEventGetLocation($.CGEventCreate(null));
  const under = windowsOnScreen(DOCK_LAYER - 1).filter(({ bounds }) => contains(bounds, { x, y }));
  if (!under[0] || under[0].pid === frontPid) return undefined;
  // The list also holds invisible windows that let clicks through, and does not tell them from the others.
  const reached = windowNumberAt(x, y);
  const top = under.find(({ number }) => number === reached) ?? under[0];
  return top.pid === frontPid ? undefined : top;
}
