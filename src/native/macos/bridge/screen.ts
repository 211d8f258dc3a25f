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

export function windowUnderPointer(): OwnedWindow | undefined {
  const { x, y } = $.CGEventGetLocation($.CGEventCreate(null));
  return windowsOnScreen(DOCK_LAYER - 1).find(({ bounds }) => contains(bounds, { x, y }));
}
