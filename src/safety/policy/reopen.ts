import type { Deadline } from '../../base/deadline.js';
import { TsaaganError, tolerate } from '../../base/errors.js';
import { hasScreen } from '../../base/platform.js';
import type { DaemonCall } from '../../engine/call.js';
import { emptyPageAt } from '../../engine/session/empty-page.js';
import type { Session } from '../../engine/session/session.js';
import type { Tab } from '../../engine/session/tab.js';
import type { WebStorage } from '../../page/protocol/inspection.js';
import { carryRules } from './rules.js';

async function putStorage({ id, channel, session, top }: Tab, storage: WebStorage, deadline: Deadline): Promise<void> {
  const empty = emptyPageAt(storage.origin);
  await session.driver.withCapabilities(id, deadline, async (browser) => {
    await browser.setRoutes([empty]);
    await channel.navigate(id, empty.url, deadline);
    await deadline.until('an empty page of the site', async () => {
      const state = await top.call('state', undefined, deadline).catch(tolerate('document_gone', 'restricted_page'));
      return state && top.url === empty.url;
    });
    await top.call('writeStorage', storage, deadline);
    await browser.setRoutes([]);
  });
}

/** Starts the session again with a window, with the same tabs and cookies, and the same storage in its page. */
export async function reopenVisibly(call: DaemonCall, hidden: Session): Promise<Session> {
  const { hub, deadline } = call;
  if (!hasScreen()) {
    throw new TsaaganError(
      'needs_human',
      'The browser is headless, and there is no display to show it on.',
      'The person must do this step on a desktop. `state_save plain=true` and `state_load` carry a sign-in across.',
    );
  }
  if ([...hidden.browser.owners.values()].some((owner) => owner !== hidden)) {
    throw new TsaaganError(
      'needs_human',
      'The browser is headless, and other sessions are using it.',
      'Stop them, then call `handoff` again.',
    );
  }
  const tab = await hidden.tab(deadline);
  const tabs = await hidden.listTabs(deadline);
  const url = tabs.find(({ active }) => active)?.url ?? tab.top.url;
  const storage = await tab.top
    .call('readStorage', undefined, deadline)
    .catch(tolerate('restricted_page', 'document_gone', 'dialog_open'));
  const cookies = await hidden.driver.withCapabilities(tab.id, deadline, (browser) => browser.cookies());
  await hub.stop(hidden.name);
  const { session } = await hub.start(hidden.name, { ...hidden.browser.options, headless: false }, true, deadline);
  carryRules(hidden, session);
  const shown = await session.tab(deadline);
  await session.driver.withCapabilities(shown.id, deadline, (browser) => browser.setCookies(cookies));
  if (storage && storage.local.length + storage.session.length > 0) await putStorage(shown, storage, deadline);
  for (const other of tabs.filter((each) => !each.active && /^https?:/.test(each.url))) {
    const id = await shown.channel.openTab(shown.id, deadline);
    session.adopt(id);
    await shown.channel.navigate(id, other.url, deadline);
  }
  await shown.channel.activateTab(shown.id, deadline);
  const arrival = await call.dispatch({ action: 'goto', args: { url, session: session.name } });
  if (!arrival.ok) throw new TsaaganError(arrival.code, arrival.error, arrival.hint);
  return session;
}
