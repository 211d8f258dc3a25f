import type { Deadline } from '../../base/deadline.js';
import { connectExtension } from '../../chrome/extension/connect.js';
import type { StartOptions } from '../../engine/start-options.js';
import type { NativeBrowser } from '../browser.js';
import { overExtension } from '../over-extension.js';
import { X11Backend } from './backend.js';
import { openWindows } from './windows.js';

/** Native mode on Linux: the extension's page channel, on an X11 desktop. */
export async function openLinux(options: StartOptions, deadline: Deadline): Promise<NativeBrowser> {
  const { x, windows } = await openWindows(deadline);
  try {
    const browser = await connectExtension(options, deadline);
    const desktop = new X11Backend(x, windows, browser);
    return { ...overExtension(browser, desktop, () => desktop.close()), gone: Promise.race([browser.gone, x.lost]) };
  } catch (error) {
    x.close();
    throw error;
  }
}
