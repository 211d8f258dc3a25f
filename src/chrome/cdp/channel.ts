import type { Deadline } from '../../base/deadline.js';
import { tolerate } from '../../base/errors.js';
import type { PageChannel, TabId } from '../../engine/ports.js';
import { seeing } from '../../engine/ports.js';
import type { CdpBrowser } from './browser.js';
import { navigate, reload, stopLoading, traverse } from './navigation.js';

const BROWSER = 'the browser to answer';

export function cdpChannel(browser: CdpBrowser): PageChannel {
  const { targets, connection, settings } = browser;

  // Bringing a tab forward dismisses the dialog of the one that it hides, so sessions get a window each.
  const open = async (beside: TabId | undefined): Promise<TabId> => {
    if (beside) await targets.activate(beside).catch(tolerate('tab_gone'));
    return targets.open(!beside && settings.own);
  };

  const close = async (targetId: TabId, deadline: Deadline): Promise<void> => {
    await deadline.race(connection.link.send('Target.closeTarget', { targetId }), BROWSER);
    await Promise.race([deadline.until('the tab to close', () => !targets.ids.has(targetId)), connection.link.closed]);
  };

  return {
    perception: 'cdp',
    sees: seeing(true, { allNewTabs: false }),
    run: async (id, frame, request, deadline) =>
      deadline.race((await browser.tab(id, deadline)).frames.run(frame, request), 'the page to answer'),
    frames: async (id, deadline) => (await browser.tab(id, deadline)).frames.list(deadline),
    async watch(id, listener, deadline): Promise<() => void> {
      const stop = (await browser.tab(id, deadline)).watch(listener);
      return () => {
        stop();
        browser.leave(id);
      };
    },
    restrict: (id, hosts, deadline) => deadline.race(browser.restrict(id, hosts), BROWSER),
    windows: (deadline) => deadline.race(targets.windows(), BROWSER),
    tabs: (deadline) => deadline.race(targets.tabs(), BROWSER),
    tabIds: async () => [...targets.ids],
    openTab: (beside, deadline) => deadline.race(open(beside), 'a tab to open'),
    closeTab: close,
    activateTab: (id, deadline) => deadline.race(targets.activate(id), BROWSER),
    navigate: async (id, url, deadline) => navigate(await browser.tab(id, deadline), url, deadline),
    traverse: async (id, direction, deadline) => traverse(await browser.tab(id, deadline), direction, deadline),
    reload: async (id, deadline) => reload(await browser.tab(id, deadline), deadline),
    stopLoading: async (id, deadline) => stopLoading(await browser.tab(id, deadline), deadline),
  };
}
