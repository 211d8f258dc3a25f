import type { Deadline } from '../../base/deadline.js';
import { TsaaganError } from '../../base/errors.js';
import type { Capture, Input, InputDevice, Pixels, TabId } from '../../engine/ports.js';
import { CdpInputDevice } from './input-device.js';
import type { CdpTab } from './tab.js';

/** Gives the tab, attaching the debugger first if need be. */
export type TabOf = (tab: TabId, deadline: Deadline) => Promise<CdpTab>;

export function cdpInput(tabOf: TabOf, remote = false): Input {
  return {
    kind: 'cdp',
    can: { realPointer: false, typeUnfocused: true, paste: false },
    async use<T>(id: TabId, deadline: Deadline, action: (device: InputDevice) => Promise<T>): Promise<T> {
      const tab = await tabOf(id, deadline);
      tab.keepAwake();
      if (!tab.dialog) await tab.unlessDialog(tab.firstFrame.arrived(deadline));
      const device = new CdpInputDevice(tab, deadline, remote);
      try {
        const result = await action(device);
        await device.finish();
        return result;
      } finally {
        device.release();
      }
    },
    // Input by the debugger never takes the focus.
    yieldFocus: () => Promise.resolve(),
  };
}

/** For work that the page itself must do, and so cannot while it shows a dialog. */
export async function fromPage<T extends object>(
  tab: CdpTab,
  work: Promise<T>,
  deadline: Deadline,
  what: string,
): Promise<T> {
  const result = await deadline.race(tab.unlessDialog(work), what);
  if (result) return result;
  throw new TsaaganError(
    'dialog_open',
    'A dialog is open, and the page is stopped.',
    'Answer it with `handle_dialog`.',
  );
}

export function cdpPixels(tabOf: TabOf): Pixels {
  return {
    async capture(id, deadline): Promise<Capture> {
      const tab = await tabOf(id, deadline);
      const shot = tab.link.send('Page.captureScreenshot', { format: 'png', optimizeForSpeed: true });
      const { data } = await fromPage(tab, shot, deadline, 'a screenshot');
      return { covers: 'viewport', png: Buffer.from(data, 'base64') };
    },
  };
}
