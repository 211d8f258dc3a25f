// The browser's side of the stand-in: what Chrome's AppleScript handlers do, by the extension API.
import { briefly, execute, send } from './execute.js';

const gone = () => Object.assign(new Error("Can't get object."), { errorNumber: -1728 });

/** Window ids, front to back. */
let order = [];
const putFirst = (id) => {
  order = [id, ...order.filter((other) => other !== id)];
};
chrome.windows.onCreated.addListener(({ id }) => putFirst(id));
chrome.windows.onFocusChanged.addListener((id) => id > 0 && putFirst(id));

async function windows() {
  const all = await chrome.windows.getAll({ populate: true });
  const depth = ({ id }) => (order.includes(id) ? order.indexOf(id) : order.length);
  return all.filter(({ tabs }) => tabs.length > 0).sort((a, b) => depth(a) - depth(b));
}

async function tabAt({ windowId, tabId }) {
  const tab = await chrome.tabs.get(tabId).catch(() => undefined);
  if (tab?.windowId !== windowId) throw gone();
  return tab;
}

/** Does nothing at the end of the history. */
function traverse({ id }, step) {
  return briefly(id, async () => {
    const { currentIndex, entries } = await send(id, 'Page.getNavigationHistory');
    const entry = entries[currentIndex + step];
    if (entry) await send(id, 'Page.navigateToHistoryEntry', { entryId: entry.id });
  });
}

/** These return at once, whatever the page then does. */
const commands = {
  goBack: (tab) => traverse(tab, -1),
  goForward: (tab) => traverse(tab, 1),
  reload: ({ id }) => chrome.tabs.reload(id),
  stop: ({ id }) => briefly(id, () => send(id, 'Page.stopLoading')),
  close: ({ id }) => void chrome.tabs.remove(id),
};

const handlers = {
  windows,
  execute: async (request) => execute(await tabAt(request), request.file),
  command: async (request) => void (await commands[request.command](await tabAt(request))),
  async setUrl(request) {
    const { id, active, windowId } = await tabAt(request);
    if (!URL.canParse(request.url)) throw Object.assign(new Error('Invalid URL entered.'), { errorNumber: 5 });
    // A typed address, as this counts, moves the focus from the address bar to the page.
    const takesFocus = active && (await chrome.windows.get(windowId)).focused;
    await briefly(id, async () => {
      if (takesFocus) await send(id, 'Page.bringToFront');
      // Its answer would come only with the page, and is cut off when the debugger leaves.
      send(id, 'Page.navigate', { url: request.url }).catch(() => undefined);
      await send(id, 'Page.getNavigationHistory').catch(() => undefined);
    });
  },
  select: ({ tabId }) => chrome.tabs.update(tabId, { active: true }),
  addTab: ({ windowId, url }) => chrome.tabs.create({ windowId, url, active: true }),
  addWindow: () => chrome.windows.create({ url: 'chrome://version' }),
  restore: ({ windowId }) => chrome.windows.update(windowId, { state: 'normal' }),
  /** Reorders the browser's own windows, and does not activate it. */
  async orderFirst({ windowId, isActive }) {
    putFirst(windowId);
    if (isActive) await chrome.windows.update(windowId, { focused: true });
  },
  // What Memory Saver and the person do, for tests.
  discard: ({ tabId }) => chrome.tabs.discard(tabId),
  tearOff: ({ tabId, bounds }) => chrome.windows.create({ tabId, ...bounds }),
};

const port = chrome.runtime.connectNative('tsaagan.stand_in');
port.onMessage.addListener(async ({ id, name, ...request }) => {
  try {
    port.postMessage({ id, value: await handlers[name](request) });
  } catch ({ message, errorNumber = -10000 }) {
    port.postMessage({ id, error: { message, errorNumber } });
  }
});
// Without a listener, a profile that has run the extension before would not wake it.
chrome.runtime.onStartup.addListener(() => undefined);
