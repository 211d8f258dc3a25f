import type { Deadline } from '../base/deadline.js';
import { tolerate } from '../base/errors.js';
import { capabilitiesOf } from '../chrome/cdp/capabilities.js';
import { isHung } from '../chrome/cdp/navigation.js';
import { cdpInput, cdpPixels, type TabOf } from '../chrome/cdp/ports.js';
import type { CdpTab } from '../chrome/cdp/tab.js';
import { connectExtension } from '../chrome/extension/connect.js';
import { DebuggedTabs } from '../chrome/extension/debugged-tabs.js';
import type { Driver, PageChannel, TabEvent, TabId } from '../engine/ports.js';
import type { StartOptions } from '../engine/start-options.js';

/** The debugger sees these in every frame from its first line, which the extension's hook cannot promise. */
const fromDebugger = ({ kind }: TabEvent): boolean =>
  kind === 'console' || kind === 'dialog' || kind === 'dialogClosed';

function withDebugger(channel: PageChannel, tabs: DebuggedTabs): PageChannel {
  // The debugger leaves a tab that shows a browser page, and must be back before the next page can open a dialog.
  const rejoin = async (tab: TabId, deadline: Deadline): Promise<CdpTab | undefined> =>
    tabs.isWatched(tab) ? tabs.get(tab, deadline).catch(tolerate('restricted_page')) : undefined;
  return {
    ...channel,
    run: (tab, frame, request, deadline) =>
      rejoin(tab, deadline).then(() => channel.run(tab, frame, request, deadline)),
    navigate: (tab, url, deadline) => rejoin(tab, deadline).then(() => channel.navigate(tab, url, deadline)),
    // With a debugger attached, Chrome waits for a hung page's `beforeunload` for ever.
    closeTab: async (tab, deadline) => {
      const debugged = await rejoin(tab, deadline);
      if (debugged && (await isHung(debugged, deadline))) await tabs.leave(tab);
      await channel.closeTab(tab, deadline);
    },
    watch: async (tab, listener, deadline) => {
      // The debugger is told nothing of the print preview.
      let printing = false;
      const fromExtension = (event: TabEvent): void => {
        const wasPrinting = printing;
        if (event.kind === 'dialog' || event.kind === 'dialogClosed')
          printing = event.kind === 'dialog' && event.dialog.type === 'print';
        if (!fromDebugger(event) || (event.kind === 'dialog' ? printing : wasPrinting && !printing)) listener(event);
      };
      const stopExtension = await channel.watch(tab, fromExtension, deadline);
      const stopDebugger = tabs.watch(tab, (event) => fromDebugger(event) && listener(event));
      const stop = (): void => {
        stopExtension();
        stopDebugger();
      };
      await rejoin(tab, deadline).catch((error: unknown) => {
        stop();
        throw error;
      });
      return stop;
    },
  };
}

/** The extension's page channel, with input, pixels and capabilities from `chrome.debugger`. */
export async function openExtension(options: StartOptions, deadline: Deadline): Promise<Driver> {
  const copy = options.clone ? await (await import('./clone.js')).planClone(options, deadline) : undefined;
  const browser = await connectExtension(options, deadline, copy);
  const tabs = new DebuggedTabs(browser.attachDebugger);
  const tabOf: TabOf = (tab, limit) => tabs.get(tab, limit);
  return {
    mode: 'extension',
    attached: browser.attached,
    channel: withDebugger(browser.channel, tabs),
    input: cdpInput(tabOf),
    pixels: cdpPixels(tabOf),
    gone: browser.gone,
    describe: browser.describe,
    withCapabilities: async (tab, limit, use) => use(capabilitiesOf(await tabOf(tab, limit), limit)),
    close: browser.close,
  };
}
