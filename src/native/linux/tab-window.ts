import type { Deadline } from '../../base/deadline.js';
import type { ScreenRect } from '../../base/geometry.js';
import type { Placement } from '../../chrome/extension/protocol.js';
import type { Windows } from './windows.js';

export interface TabWindow {
  id: number;
  bounds: ScreenRect;
}

/** Misfits closer than this are equal, as those of two maximised windows are. */
const SAME_FIT = 4;

function misfit(actual: ScreenRect, reported: ScreenRect): number {
  const scale = actual.width / reported.width;
  const sides = ['x', 'y', 'height'] as const;
  return sides.reduce((sum, side) => sum + Math.abs(actual[side] - reported[side] * scale), 0);
}

/** The browser's own windows, without its dialogs, bubbles and menus. */
async function browserWindows(windows: Windows, pid: number, deadline: Deadline): Promise<TabWindow[]> {
  const found = await Promise.all(
    (await windows.all(deadline)).map(async (id) => {
      const [app, role, bounds] = await Promise.all([
        windows.application(id, deadline),
        windows.text(id, 'WM_WINDOW_ROLE', deadline),
        windows.bounds(id, deadline),
      ]);
      return bounds && ['browser', 'pop-up', 'app'].includes(role) ? [{ id, bounds, pid: app?.pid }] : [];
    }),
  );
  // In a Flatpak or a container the browser knows itself by another process id.
  const own = found.flat().filter((window) => window.pid === pid);
  return own.length > 0 ? own : found.flat();
}

/** The browser does not tell a window's X11 id, so it is recognised by its place, then its title and its focus. */
export async function findTabWindow(
  windows: Windows,
  pid: number,
  placement: Placement,
  deadline: Deadline,
): Promise<TabWindow | undefined> {
  const all = await browserWindows(windows, pid, deadline);
  const bestFit = Math.min(...all.map(({ bounds }) => misfit(bounds, placement.bounds)));
  const fitting = all.filter(({ bounds }) => misfit(bounds, placement.bounds) <= bestFit + SAME_FIT);
  if (fitting.length < 2) return fitting[0];
  const focused = await windows.focused(deadline);
  const scored = await Promise.all(
    fitting.map(async (window) => {
      const titled = (await windows.text(window.id, '_NET_WM_NAME', deadline)).startsWith(placement.title);
      return { window, score: (titled ? 2 : 0) + Number((window.id === focused?.id) === placement.focused) };
    }),
  );
  return scored.toSorted((a, b) => b.score - a.score)[0]?.window;
}
