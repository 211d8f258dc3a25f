import { Deadline } from '../../base/deadline.js';
import { tolerate } from '../../base/errors.js';
import type { TabId } from '../../engine/ports.js';
import { BLANK_PAGE } from '../protocol.js';
import { allow } from './faults.js';
import { inFrame } from './scripting.js';
import { expectPage, hasDialog, untilDialog } from './watch.js';

const NOWHERE = chrome.runtime.getURL('nowhere');

addEventListener('fetch', (event) => {
  const fetchEvent = event as Event & { request: Request; respondWith(response: Response): void };
  if (fetchEvent.request.url === NOWHERE) fetchEvent.respondWith(new Response(null, { status: 204 }));
});

/** A script that has not yielded for this long is taken to be in an endless loop. */
const HUNG_MS = 2000;
const LEAVING_MS = 10_000;

/** The next page of the same site would wait for a hung page's process. Going by way of a blank page ends it. */
async function leaveIfHung(tabId: number): Promise<boolean> {
  if (hasDialog(tabId)) return false;
  const probe = inFrame(tabId, 0, () => true).catch(allow('document_gone', 'restricted_page'));
  const answered = untilDialog(tabId, probe).then(() => true);
  if (await new Deadline(HUNG_MS).race(answered, 'the page').catch(tolerate('timeout'))) return false;
  await chrome.tabs.update(tabId, { url: BLANK_PAGE });
  await new Deadline(LEAVING_MS).until('the hung page to close', async () => {
    const { url, status } = await chrome.tabs.get(tabId);
    return url === BLANK_PAGE && status === 'complete';
  });
  return true;
}

export async function navigate(tab: TabId, url: string): Promise<void> {
  await Promise.all([expectPage(Number(tab), url), leaveIfHung(Number(tab))]);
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

export async function reload(tab: TabId): Promise<void> {
  const tabId = Number(tab);
  const { url } = await chrome.tabs.get(tabId);
  await ((await leaveIfHung(tabId)) ? chrome.tabs.update(tabId, { url }) : chrome.tabs.reload(tabId));
}

/** Extensions have no Stop button. A navigation that gets no content ends the one under way, and leaves the page be. */
export async function stopLoading(tab: TabId): Promise<void> {
  await chrome.tabs.update(Number(tab), { url: NOWHERE });
}
