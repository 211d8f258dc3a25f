import { TsaaganError } from '../../base/errors.js';
import { hasScreen } from '../../base/platform.js';
import type { DaemonCall } from '../../engine/call.js';
import type { Session } from '../../engine/session/session.js';
import type { Tab } from '../../engine/session/tab.js';
import { putStorage } from '../../engine/session/web-storage.js';
import { refusalOf } from './page-access.js';
import { carryRules } from './rules.js';
import { putFields, readContents, type TabContents } from './tab-contents.js';

/** A value that the page did not take back. A secret one is not told. */
export interface LeftOut {
  url: string;
  label: string;
  value?: string;
}

interface SavedTab extends TabContents {
  url: string;
  active: boolean;
}

async function saveTabs(session: Session, { deadline, caller }: DaemonCall): Promise<SavedTab[]> {
  const current = await session.tab(deadline);
  const saved: SavedTab[] = [];
  try {
    for (const { id, url, active } of await session.listTabs(deadline)) {
      if (!active && (!/^(https?|file):/.test(url) || refusalOf(session, url, caller))) continue;
      saved.push({ url, active, ...(await readContents(await session.pin(id, deadline), deadline)) });
    }
  } finally {
    await session.pin(current.id, deadline);
  }
  return saved;
}

async function restoreTab(call: DaemonCall, tab: Tab, saved: SavedTab): Promise<LeftOut[]> {
  const { url } = saved;
  const open = (address: string): Promise<unknown> => tab.channel.navigate(tab.id, address, call.deadline);
  if (saved.storage) await putStorage(tab, saved.storage, { open }, call.deadline);
  const { ok } = await call.dispatch({ action: 'goto', args: { url, session: tab.session.name } });
  const filled = [...saved.fields.values()].flat().filter(({ value }) => value !== '');
  const left = ok ? await putFields(tab, saved, call.deadline) : filled;
  return left.map(({ label, value, secret }) => ({ url, label, value: secret ? undefined : value }));
}

/** Starts the session again with a window, with the same cookies, and the same tabs with their storage and forms. */
export async function reopenVisibly(
  call: DaemonCall,
  hidden: Session,
): Promise<{ session: Session; leftOut: LeftOut[] }> {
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
  const { tabs, cookies } = await hidden.inTurn(deadline, async () => ({
    tabs: await saveTabs(hidden, call),
    cookies: await hidden.driver.withCapabilities((await hidden.tab(deadline)).id, deadline, (browser) =>
      browser.cookies(),
    ),
  }));
  await hub.stop(hidden.name);
  const { session } = await hub.start(hidden.name, { ...hidden.browser.options, headless: false }, true, deadline);
  carryRules(hidden, session);
  const first = await session.tab(deadline);
  await session.driver.withCapabilities(first.id, deadline, (browser) => browser.setCookies(cookies));
  const leftOut: LeftOut[] = [];
  let current = first;
  for (const [index, saved] of tabs.entries()) {
    const tab = index === 0 ? first : await session.openTab(deadline);
    leftOut.push(...(await restoreTab(call, tab, saved)));
    if (saved.active) current = tab;
  }
  await session.pin(current.id, deadline);
  // Only now, so that a recording does not take the reopening for steps of its own.
  Object.assign(session.state, hidden.state);
  session.lang = hidden.lang;
  for (const download of hidden.downloads.values()) session.noteDownload(download);
  return { session, leftOut };
}
