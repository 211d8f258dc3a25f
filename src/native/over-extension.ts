import { DebuggerLoans } from '../cdp/loans.js';
import type { ExtensionBrowser } from '../extension/connect.js';
import type { NativeBrowser } from './browser.js';
import type { Desktop } from './desktop.js';

/** Native mode with the extension as its page channel. The extension's debugger is the road to the capabilities. */
export function overExtension(
  extension: ExtensionBrowser,
  desktop: Desktop,
  closeDesktop: () => Promise<void>,
): NativeBrowser {
  const loans = new DebuggerLoans(extension.attachDebugger);
  return {
    attached: extension.attached,
    channel: extension.channel,
    desktop,
    gone: extension.gone,
    describe: extension.describe,
    withCapabilities: (tab, deadline, use) => loans.lend(tab, deadline, use),
    close: () => extension.close().finally(closeDesktop),
  };
}
