import { tolerate } from '../../base/errors.js';
import type { Act } from '../../engine/actions/act.js';
import type { Guard } from '../../engine/hooks.js';
import type { TabInfo } from '../../engine/ports.js';
import { clearTab } from '../../engine/session/clear-tab.js';
import type { Target } from '../../engine/targets/targets.js';
import type { AllowList } from './allow-list.js';
import { refusalOf, restrictTab } from './page-access.js';
import { rulesOf } from './rules.js';

const POPUP_ADDRESS_MS = 1500;
const MOST_HOSTS_NAMED = 5;

const isBlank = (url: string): boolean => url === '' || url === 'about:blank';

/** Closes the new tabs that went off the list or were stopped on their way there, and gives their addresses. */
async function closeStrayPopups({ tab, session, deadline }: Act, allow: AllowList): Promise<string[]> {
  if (tab.openedTabs.size === 0) return [];
  let popups: TabInfo[] = [];
  const boundFor = ({ id, url }: TabInfo): string =>
    tab.blocked.find(({ popup, page }) => page && popup === id)?.url ?? url;
  await deadline.within(POPUP_ADDRESS_MS).poll(async () => {
    popups = (await session.listTabs(deadline)).filter(({ id }) => tab.openedTabs.has(id));
    // Until it has a title, a redirect may yet take it elsewhere.
    return popups.every((popup) => !allow.allows(boundFor(popup)) || (!isBlank(popup.url) && popup.title !== ''));
  });
  const strays = popups
    .map((popup) => ({ id: popup.id, url: boundFor(popup) }))
    .filter(({ url }) => !allow.allows(url));
  for (const { id } of strays) {
    await tab.channel.closeTab(id, deadline).catch(tolerate('tab_gone'));
    tab.openedTabs.delete(id);
    session.forget(id);
  }
  return strays.map(({ url }) => url);
}

function linkOf({ deadline }: Act, { frame, document, found, source }: Target): Promise<string | null> | null {
  return source !== 'dom' ? null : frame.call('linkOf', found.node, deadline, { document });
}

export const addressGuard: Guard = {
  async admit({ tab, call }): Promise<void> {
    tab.blocked = [];
    await restrictTab(tab, call);
  },

  async approve(act, intent): Promise<void> {
    // A dialog must be closed on the way off a page that is not allowed.
    if (intent.input === 'dialog' && !intent.answer.accept) return;
    const { session, tab } = act;
    const url = intent.input === 'navigation' ? intent.url : tab.top.url;
    const refusal = url === undefined ? undefined : refusalOf(session, url);
    if (refusal) throw refusal;
    const { allow } = rulesOf(session);
    const link = allow && intent.input === 'click' && (await linkOf(act, intent.target));
    if (link && !allow.allows(link)) throw allow.refusal(link, 'The link leads there, and was not clicked.');
  },

  async review(act, outcome): Promise<void> {
    const { allow } = rulesOf(act.session);
    if (!allow) return;
    const [popup] = await closeStrayPopups(act, allow);
    const { url } = act.tab.top;
    if (outcome.navigated && refusalOf(act.session, url)) {
      await clearTab(act.tab, act.deadline);
      if (outcome.state) outcome.state.title = '';
      act.tab.title = '';
      act.tab.console = [];
      throw allow.refusal(url, 'The tab was sent there, and has been cleared.');
    }
    if (popup) throw allow.refusal(popup, 'A tab was opened there, and has been closed.');
    const refused = act.tab.blocked.findLast(({ page }) => page)?.url;
    if (refused) throw allow.refusal(refused, 'The tab was kept from going there.');
    const hosts = [...new Set(act.tab.blocked.map(({ url }) => URL.parse(url)?.host))].slice(0, MOST_HOSTS_NAMED);
    if (hosts.length > 0) act.warnings.push(`The allow-list stopped the page's requests to ${hosts.join(', ')}.`);
  },
};
