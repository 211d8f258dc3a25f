// `execute javascript`. A debugger would change how dialogs and the focus behave, so one is attached only for an
// instant, or to a page that an extension cannot script: a blank one, an error page, or the browser's own.

const never = () => new Promise(() => undefined);
const attachments = new Map();
const worlds = new Map();

export function detach(tabId) {
  worlds.delete(tabId);
  if (!attachments.delete(tabId)) return undefined;
  // It is gone already if the tab has closed.
  return chrome.debugger.detach({ tabId }).catch(() => undefined);
}

export async function send(tabId, method, parameters) {
  if (!attachments.has(tabId)) attachments.set(tabId, chrome.debugger.attach({ tabId }, '1.3'));
  await attachments.get(tabId);
  return chrome.debugger.sendCommand({ tabId }, method, parameters);
}

/** Sends commands, and leaves no debugger behind on an ordinary page. */
export async function briefly(tabId, use) {
  try {
    await use();
  } finally {
    if (!worlds.has(tabId)) await detach(tabId);
  }
}

chrome.debugger.onDetach.addListener(({ tabId }) => detach(tabId));
chrome.webNavigation.onCommitted.addListener(({ tabId, frameId }) => frameId === 0 && detach(tabId));

async function executeByDebugger(tabId, file) {
  const { frame } = (await send(tabId, 'Page.getFrameTree')).frameTree;
  if (/^https?:/.test(frame.url)) throw new Error('The page changed.');
  if (worlds.get(tabId)?.loaderId !== frame.loaderId) {
    const { executionContextId } = await send(tabId, 'Page.createIsolatedWorld', { frameId: frame.id });
    worlds.set(tabId, { loaderId: frame.loaderId, contextId: executionContextId });
  }
  const expression = await (await fetch(file)).text();
  const { contextId } = worlds.get(tabId);
  const { result } = await send(tabId, 'Runtime.evaluate', { expression, contextId, returnByValue: true });
  return result.subtype === 'error' ? null : (result.value ?? null);
}

/** An exception is a missing value. A discarded tab, and a document that goes during the call, never answer. */
export async function execute(tab, file) {
  if (tab.discarded) return never();
  for (let attempt = 0; attempt < 5; attempt++) {
    try {
      const script = { target: { tabId: tab.id }, files: [file], injectImmediately: true };
      const [injection] = await chrome.scripting.executeScript(script);
      return injection?.result ?? null;
    } catch (error) {
      if (!/Cannot access|error page|cannot be scripted/.test(error.message)) return never();
    }
    // A debugger's calls wait for a pending navigation, which an Apple Event would not.
    if (tab.pendingUrl) return null;
    // This fails when a navigation commits meanwhile, and the new document may be an ordinary one.
    const outcome = await executeByDebugger(tab.id, file).then(
      (value) => ({ value }),
      () => detach(tab.id),
    );
    if (outcome) return outcome.value;
  }
  return null;
}
