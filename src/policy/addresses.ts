import { TsaaganError, tolerate } from '../base/errors.js';
import type { Act } from '../engine/act.js';
import type { Guard } from '../engine/hooks.js';
import type { Session } from '../engine/session.js';
import type { AllowList } from './allow-list.js';
import { rulesOf } from './rules.js';

const POPUP_ADDRESS_MS = 1500;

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

/** Closes the new tabs that went off the list, and gives their addresses. */
async function closeStrayPopups({ tab, session, deadline }: Act, allow: AllowList): Promise<string[]> {
  if (tab.openedTabs.size === 0) return [];
  let popups: { id: string; url: string }[] = [];
  await deadline.within(POPUP_ADDRESS_MS).poll(async () => {
    popups = (await session.listTabs(deadline)).filter(({ id }) => tab.openedTabs.has(id));
    return popups.every(({ url }) => url !== '' && url !== 'about:blank');
  });
  const strays = popups.filter(({ url }) => !allow.allows(url));
  for (const { id } of strays) {
    await tab.channel.closeTab(id, deadline);
    tab.openedTabs.delete(id);
    session.forget(id);
  }
  return strays.map(({ url }) => url);
}

async function leavePage({ tab, deadline }: Act): Promise<void> {
  await tab.channel.navigate(tab.id, 'about:blank', deadline);
  await deadline.until('the page to be left', async () => {
    const state = await tab.top.call('state', undefined, deadline).catch(tolerate('document_gone', 'restricted_page'));
    return (
      tab.top.url === 'about:blank' ||
      (!state && (await tab.channel.tabs(deadline)).some(({ id, url }) => id === tab.id && url === 'about:blank'))
    );
  });
}

export const addressGuard: Guard = {
  async approve({ session, tab }, intent): Promise<void> {
    const url = intent.input === 'navigation' ? intent.url : tab.top.url;
    const refusal = url === undefined ? undefined : refusalOf(session, url);
    if (refusal) throw refusal;
  },

  async review(act, outcome): Promise<void> {
    const { allow } = rulesOf(act.session);
    if (!allow) return;
    const [popup] = await closeStrayPopups(act, allow);
    const { url } = act.tab.top;
    if (outcome.state && outcome.navigated && refusalOf(act.session, url)) {
      await leavePage(act);
      outcome.state.title = '';
      throw allow.refusal(url, 'The tab was sent there, and has been cleared.');
    }
    if (popup) throw allow.refusal(popup, 'A tab was opened there, and has been closed.');
  },
};
