import type { Deadline } from '../base/deadline.js';
import { TsaaganError } from '../base/errors.js';
import { currentPlatform } from '../base/platform.js';
import { connectExtension, isExtensionConnected } from '../chrome/extension/connect.js';
import type { Driver } from '../engine/ports.js';
import type { StartOptions } from '../engine/start-options.js';
import { PageTree } from './accessibility/page-tree.js';
import { AccessibilityTree } from './accessibility/tree.js';
import type { NativeBrowser } from './browser.js';
import { NativeInput } from './input.js';
import { overExtension } from './over-extension.js';
import { NativePrompts } from './prompts.js';

/** The extension sees more than Apple Events do, so it is the page channel wherever that same browser has it. */
async function openMacosPreferringExtension(options: StartOptions, deadline: Deadline): Promise<NativeBrowser> {
  const mac = await (await import('./macos/index.js')).openMacos(options, deadline);
  if (options.launch || !(await isExtensionConnected(options.browser))) return mac;
  const extension = await connectExtension(options, deadline).catch(async (error: unknown) => {
    await mac.close();
    throw error;
  });
  if (extension.pid !== mac.pid()) {
    await extension.close();
    return mac;
  }
  // Both channels know a tab by Chrome's own session id, so the desktop can go on using Apple Events.
  return { ...overExtension(extension, mac.desktop, mac.close), gone: mac.gone, describe: mac.describe };
}

async function openBrowser(options: StartOptions, deadline: Deadline): Promise<NativeBrowser> {
  if (options.headless) {
    throw new TsaaganError(
      'bad_usage',
      'Native mode sends real input to a real window, so it cannot be headless.',
      'Leave out headless=true, or use mode=fresh.',
    );
  }
  switch (currentPlatform()) {
    case 'macos':
      return openMacosPreferringExtension(options, deadline);
    case 'linux':
      return (await import('./linux/index.js')).openLinux(options, deadline);
    default:
      throw new TsaaganError(
        'unsupported',
        'Native mode runs on macOS and on Linux with X11.',
        'Use mode=extension to drive your own browser here.',
      );
  }
}

export type NativeDriver = Omit<Driver, 'withCapabilities'> & Pick<NativeBrowser, 'withCapabilities'>;

export async function openNative(options: StartOptions, deadline: Deadline): Promise<NativeDriver> {
  const { desktop, pid, ...browser } = await openBrowser(options, deadline);
  const input = new NativeInput(desktop);
  await input.releaseStuckInput(deadline).catch(async (error: unknown) => {
    await browser.close();
    throw error;
  });
  const tree = new AccessibilityTree(pid);
  return {
    ...browser,
    mode: 'native',
    input,
    prompts: new NativePrompts(desktop, input, tree),
    accessibility: new PageTree(desktop, tree),
    pixels: { capture: async (tab, limit) => ({ covers: 'window', ...(await desktop.captureWindow(tab, limit)) }) },
  };
}
