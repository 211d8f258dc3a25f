import type { TabId } from '../../../engine/ports.js';
import { NOWHERE_PATH } from '../protocol.js';
import { allow } from './faults.js';
import { inFrame } from './scripting.js';
import { expectPage } from './watch.js';

const NOWHERE = chrome.runtime.getURL(NOWHERE_PATH);

addEventListener('fetch', (event) => {
  const fetchEvent = event as Event & { request: Request; respondWith(response: Response): void };
  // With no type, Chrome would take it for a download.
  const headers = { 'content-type': 'text/html' };
  if (fetchEvent.request.url === NOWHERE) fetchEvent.respondWith(new Response(null, { status: 204, headers }));
});

export async function navigate(tab: TabId, url: string): Promise<void> {
  await expectPage(Number(tab), url);
  await chrome.tabs.update(Number(tab), { url });
}

/** From inside the page where it can be, since Chrome's own Back skips entries that no person touched. */
export async function traverse(tab: TabId, direction: 'back' | 'forward'): Promise<void> {
  const tabId = Number(tab);
  const go = (delta: number): true => {
    history.go(delta);
    return true;
  };
  try {
    await inFrame(tabId, 0, go, direction === 'back' ? -1 : 1).catch(allow('document_gone'));
  } catch (error) {
    allow('restricted_page')(error);
    await (direction === 'back' ? chrome.tabs.goBack(tabId) : chrome.tabs.goForward(tabId));
  }
}

export function reload(tab: TabId): Promise<void> {
  return chrome.tabs.reload(Number(tab));
}

/** Extensions have no Stop button. A navigation that gets no content ends the one under way, and leaves the page be. */
export async function stopLoading(tab: TabId): Promise<void> {
  await chrome.tabs.update(Number(tab), { url: NOWHERE });
}
