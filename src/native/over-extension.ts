import { OnDemandDebugger } from '../chrome/cdp/on-demand-debugger.js';
import type { ExtensionBrowser } from '../chrome/extension/connect.js';
import type { NativeBrowser } from './browser.js';
import type { OsBackend } from './os-backend.js';

/** Native mode with the extension as its page channel. The extension's debugger gives the capabilities. */
export function overExtension(
  extension: ExtensionBrowser,
  desktop: OsBackend,
  closeDesktop: () => Promise<void>,
): NativeBrowser {
  const onDemand = new OnDemandDebugger(extension.attachDebugger);
  return {
    attached: extension.attached,
    channel: extension.channel,
    desktop,
    pid: () => extension.pid,
    gone: extension.gone,
    describe: extension.describe,
    withCapabilities: (tab, deadline, use) => onDemand.withCapabilities(tab, deadline, use),
    close: () => extension.close().finally(closeDesktop),
  };
}
