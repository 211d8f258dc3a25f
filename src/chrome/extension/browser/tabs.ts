import type { TabId, TabInfo, WindowInfo } from '../../../engine/ports.js';
import { BLANK_PAGE, type Placement } from '../protocol.js';
import { untilDialog } from './watch.js';

/** Most recent first. Chrome does not tell the stacking order, but it follows the focus. */
let focusOrder: number[] = [];

chrome.windows.onFocusChanged.addListener((window) => {
  focusOrder = [window, ...focusOrder.filter((other) => other !== window)];
});

function describe({ id, windowId, url, pendingUrl, title = '', active }: chrome.tabs.Tab): TabInfo {
  const address = url || pendingUrl || BLANK_PAGE;
  const shown = address === BLANK_PAGE ? { url: 'about:blank', title: '' } : { url: address, title };
  return { id: String(id), windowId: String(windowId), ...shown, active };
}

export async function tabs(): Promise<TabInfo[]> {
  return (await chrome.tabs.query({})).filter(({ id }) => id !== chrome.tabs.TAB_ID_NONE).map(describe);
}

export async function windows(): Promise<WindowInfo[]> {
  const selected = await chrome.tabs.query({ active: true });
  const [front] = await chrome.tabs.query({ active: true, lastFocusedWindow: true });
  const order = [front?.windowId, ...focusOrder, ...selected.map(({ windowId }) => windowId)];
  return selected
    .filter(({ id }) => id !== chrome.tabs.TAB_ID_NONE)
    .sort((a, b) => order.indexOf(a.windowId) - order.indexOf(b.windowId))
    .map(describe)
    .map(({ id, windowId, title, url }) => ({ id: windowId, title, url, tabId: id }));
}

export async function placement(tab: TabId): Promise<Placement> {
  const { windowId, active, title: ownTitle } = await chrome.tabs.get(Number(tab));
  const { focused, state = 'normal', left = 0, top = 0, width = 0, height = 0 } = await chrome.windows.get(windowId);
  const title = active ? ownTitle : (await chrome.tabs.query({ windowId, active: true }))[0]?.title;
  return { active, focused, state, title: title ?? '', bounds: { x: left, y: top, width, height } };
}

export async function openTab(beside: TabId | null): Promise<TabId> {
  const url = BLANK_PAGE;
  const ordinary = await chrome.tabs.query({ windowType: 'normal' });
  if (ordinary.length === 0) return String((await chrome.windows.create({ url }))?.tabs?.[0]?.id);
  const windowId = ordinary.find(({ id }) => String(id) === beside)?.windowId;
  return String((await chrome.tabs.create({ url, windowId })).id);
}

export function closeTab(tab: TabId): Promise<void> {
  return untilDialog(Number(tab), chrome.tabs.remove(Number(tab)));
}

export async function activateTab(tab: TabId): Promise<void> {
  const { windowId } = await chrome.tabs.get(Number(tab));
  await chrome.tabs.update(Number(tab), { active: true });
  await chrome.windows.update(windowId, { focused: true });
}
