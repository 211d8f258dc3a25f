import type { Driver } from '../../engine/ports.js';
import type { CdpBrowser } from './browser.js';
import { capabilitiesOf } from './capabilities.js';
import { cdpChannel } from './channel.js';
import { cdpInput, cdpPixels, type TabOf } from './ports.js';

export function cdpDriver(browser: CdpBrowser, parts: Pick<Driver, 'mode' | 'describe' | 'close'>): Driver {
  const tabOf: TabOf = (id, deadline) => browser.tab(id, deadline);
  return {
    ...parts,
    attached: !browser.settings.own,
    channel: cdpChannel(browser),
    input: cdpInput(tabOf, browser.settings.remote),
    pixels: cdpPixels(tabOf),
    prompts: browser.prompts,
    gone: browser.connection.link.closed,
    withCapabilities: async (id, deadline, use) => use(capabilitiesOf(await tabOf(id, deadline), deadline)),
  };
}
