import type { Operations } from '../protocol.js';
import { chromeAt, withLayout, withTab } from './chrome.js';
import { Refused } from './foundation.js';

const BLANK = 'about:blank';

export const tabIds: Operations['tabIds'] = (target) => chromeAt(target).windows.tabs.id().flat().map(String);

export const frontTab: Operations['frontTab'] = (target) => String(chromeAt(target).windows[0].activeTab.id());

export const listWindows: Operations['listWindows'] = (target) => {
  const chrome = chromeAt(target);
  return withLayout(chrome, (layout) => {
    const urls = chrome.windows.tabs.url();
    const titles = chrome.windows.tabs.title();
    const selected = chrome.windows.activeTabIndex();
    return layout.map(({ window, tabs }, row) => ({
      id: window,
      tabs: tabs.map((id, column) => ({
        id,
        url: urls[row]?.[column] ?? '',
        title: titles[row]?.[column] ?? '',
        active: Number(selected[row]) === column + 1,
      })),
    }));
  });
};

export const openTab: Operations['openTab'] = ({ beside, ...target }) => {
  const chrome = chromeAt(target);
  const before = tabIds(target);
  const addTo = (window: ChromeWindow): void => window.tabs.push(chrome.Tab({ url: BLANK }));
  if (before.length === 0) {
    chrome.Window().make();
    chrome.windows[0].activeTab.url = BLANK;
  } else if (beside !== undefined && before.includes(beside)) {
    withTab({ ...target, tab: beside }, (_, window) => addTo(window));
  } else {
    addTo(chrome.windows[0]);
  }
  const [only, another] = tabIds(target).filter((id) => !before.includes(id));
  if (only !== undefined && another === undefined) return only;
  // A page has opened a tab meanwhile. Ours may be in another window, as Chrome adds none to a pop-up.
  const added = listWindows(target).flatMap(({ tabs }) => tabs.filter(({ id }) => !before.includes(id)));
  const ours = added.find(({ url }) => url === BLANK) ?? added.find(({ active }) => active);
  if (!ours) throw new Refused('tabGone');
  return ours.id;
};

export const selectTab: Operations['selectTab'] = (target) =>
  withTab(target, (_, window) => {
    const position = window.tabs.id().map(String).indexOf(target.tab) + 1;
    if (position === 0) throw new Refused('tabGone');
    const changes = Number(window.activeTabIndex()) !== position;
    if (changes) window.activeTabIndex = position;
    if (window.minimized()) window.minimized = false;
    window.index = 1;
    return changes;
  });

export const isLoading: Operations['isLoading'] = (target) => withTab(target, (tab) => tab.loading());

export const setUrl: Operations['setUrl'] = (request) =>
  withTab(request, (tab) => {
    tab.url = request.url;
  });

export const command: Operations['command'] = (request) =>
  withTab(request, (tab) => {
    tab[request.name]();
  });

export const execute: Operations['execute'] = (request) =>
  withTab(request, (tab) => {
    const result = tab.execute({ javascript: request.script });
    return typeof result === 'string' ? result : null;
  });
