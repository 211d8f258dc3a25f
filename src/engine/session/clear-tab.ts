import type { Deadline } from '../../base/deadline.js';
import { tolerate } from '../../base/errors.js';
import type { TabInfo } from '../ports.js';
import type { Tab } from './tab.js';

export const BLANK = 'about:blank';

/** Not every channel can enter a blank page, so the browser's word is taken for it. */
export function isListedBlank(tab: Tab, tabs: TabInfo[]): boolean {
  return tabs.some(({ id, url }) => id === tab.id && url === BLANK);
}

/** Replaces the tab's page with a blank one, outside any action. */
export async function clearTab(tab: Tab, deadline: Deadline): Promise<void> {
  await tab.channel.navigate(tab.id, BLANK, deadline);
  await deadline.until('the page to be left', async () => {
    const state = await tab.top.call('state', undefined, deadline).catch(tolerate('document_gone', 'restricted_page'));
    if (state) return tab.top.url === BLANK;
    return isListedBlank(tab, await tab.channel.tabs(deadline));
  });
  tab.top.url = BLANK;
}
