import { TsaaganError, tolerate } from '../../base/errors.js';
import type { Act } from '../../engine/actions/act.js';
import type { Guard } from '../../engine/hooks.js';
import { clearTab } from '../../engine/session/clear-tab.js';
import type { Session } from '../../engine/session/session.js';
import type { Target } from '../../engine/targets/targets.js';
import type { AllowList } from './allow-list.js';
import { rulesOf } from './rules.js';

const POPUP_ADDRESS_MS = 1500;

/** The latest address that was kept from being requested since the session's action began. */
const stopped = new WeakMap<Session, string>();

/** Why this session may not open, read or act on an address, if it may not. */
export function refusalOf(session: Session, url: string): TsaaganError | undefined {
  const { allow, files } = rulesOf(session);
  if (!url.startsWith('file:')) return allow && !allow.allows(url) ? allow.refusal(url) : undefined;
  if (files) return undefined;
  return new TsaaganError(
    'not_allowed',
    'file: addresses are switched off.',
    'The user can switch them on with `start files=true`.',
  );
}

/** Native mode keeps no debugger to stop a request with. */
async function raiseFence({ session, tab, deadline }: Act): Promise<void> {
  stopped.delete(session);
  if (!rulesOf(session).allow || session.driver.mode === 'native') return;
  const fence = (url: string): boolean => {
    // The tab may outlive the session.
    if (session.signal.aborted || !refusalOf(session, url)) return true;
    stopped.set(session, url);
    return false;
  };
  await session.driver
    .withCapabilities(tab.id, deadline, (capabilities) => capabilities.setFence(fence))
    .catch(tolerate('restricted_page'));
}

const isBlank = (url: string): boolean => url === '' || url === 'about:blank';

/** Closes the new tabs that went off the list or were stopped on their way there, and gives their addresses. */
async function closeStrayPopups({ tab, session, deadline }: Act, allow: AllowList): Promise<string[]> {
  if (tab.openedTabs.size === 0) return [];
  let popups: { id: string; url: string }[] = [];
  await deadline.within(POPUP_ADDRESS_MS).poll(async () => {
    popups = (await session.listTabs(deadline)).filter(({ id }) => tab.openedTabs.has(id));
    return stopped.has(session) || !popups.some(({ url }) => isBlank(url));
  });
  const strays = popups
    .map(({ id, url }) => ({ id, url: isBlank(url) ? (stopped.get(session) ?? url) : url }))
    .filter(({ url }) => !allow.allows(url));
  for (const { id } of strays) {
    await tab.channel.closeTab(id, deadline);
    tab.openedTabs.delete(id);
    session.forget(id);
  }
  return strays.map(({ url }) => url);
}

function linkOf({ deadline }: Act, { frame, document, found, source }: Target): Promise<string | null> | null {
  return source !== 'dom' ? null : frame.call('linkOf', found.node, deadline, { document });
}

export const addressGuard: Guard = {
  admit: raiseFence,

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
    if (outcome.state && outcome.navigated && refusalOf(act.session, url)) {
      await clearTab(act.tab, act.deadline);
      outcome.state.title = '';
      throw allow.refusal(url, 'The tab was sent there, and has been cleared.');
    }
    if (popup) throw allow.refusal(popup, 'A tab was opened there, and has been closed.');
    const refused = stopped.get(act.session);
    if (refused) throw allow.refusal(refused, 'The tab was kept from going there.');
  },
};
