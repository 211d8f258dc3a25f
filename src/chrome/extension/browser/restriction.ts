// Keeps tabs, and the tabs that they open, to the hosts of an allow-list.
import { type AllowedHost, isOnHosts } from '../../../base/allowed-hosts.js';
import type { TabId } from '../../../engine/ports.js';
import { type Client, onClientLeft } from './client.js';
import { rulesFor } from './host-rules.js';

interface Restriction {
  client: Client;
  hosts: AllowedHost[];
  /** The tab that it was asked for, which hears of what is blocked in the tabs that it opens. */
  tab: TabId;
}

const restrictions = new Map<number, Restriction>();
let updating: Promise<unknown> = Promise.resolve();
let listening = false;

async function writeRules(): Promise<void> {
  const [old, tabs, [front]] = await Promise.all([
    chrome.declarativeNetRequest.getSessionRules(),
    chrome.tabs.query({}),
    chrome.tabs.query({ active: true, lastFocusedWindow: true }),
  ]);
  const open = tabs.flatMap(({ id = -1, url = '' }) => (id < 0 ? [] : { id, url, inFront: id === front?.id }));
  const lists = new Map<string, number[]>();
  for (const [id, { hosts }] of restrictions) {
    const list = JSON.stringify(hosts);
    lists.set(list, [...(lists.get(list) ?? []), id]);
  }
  const rules = [...lists].flatMap(([list, ids]) => {
    const others = open.filter(({ id }) => !ids.includes(id));
    return rulesFor(JSON.parse(list), ids, others);
  });
  await chrome.declarativeNetRequest.updateSessionRules({
    removeRuleIds: old.map(({ id }) => id),
    addRules: rules.map((rule, index) => ({ ...rule, id: index + 1 })),
  });
}

/** Whether the tab may not ask for this address. */
export function isOffList(tabId: number, url: string): boolean {
  const hosts = restrictions.get(tabId)?.hosts;
  return hosts !== undefined && /^(?:http|ws)/.test(url) && !isOnHosts(hosts, url);
}

function report(tabId: number, url: string, page: boolean): void {
  const restriction = restrictions.get(tabId);
  if (!restriction || !isOffList(tabId, url)) return;
  const { client, tab } = restriction;
  const own = String(tabId);
  client.send({ tab: own, event: { kind: 'blocked', url, page } });
  if (page && tab !== own) client.send({ tab, event: { kind: 'blocked', url, page, popup: own } });
}

/** Chrome tells of a request before it applies the rules. */
function asked({ tabId, url }: chrome.webRequest.OnBeforeRequestDetails): undefined {
  report(tabId, url, true);
}

function failed({ tabId, url, error }: chrome.webRequest.OnErrorOccurredDetails): void {
  if (error === 'net::ERR_BLOCKED_BY_CLIENT') report(tabId, url, false);
}

/** A listener makes every request of the browser pass by this worker, so there is one only while it is needed. */
function listen(wanted: boolean): void {
  if (wanted === listening) return;
  listening = wanted;
  const { onBeforeRequest, onErrorOccurred } = chrome.webRequest;
  if (wanted) {
    onBeforeRequest.addListener(asked, { urls: ['<all_urls>'], types: ['main_frame'] });
    onErrorOccurred.addListener(failed, { urls: ['<all_urls>'] });
  } else {
    onBeforeRequest.removeListener(asked);
    onErrorOccurred.removeListener(failed);
  }
}

function update(): Promise<void> {
  listen(restrictions.size > 0);
  const written = updating.then(writeRules);
  updating = Promise.allSettled([written]);
  return written;
}

function lift(matches: (restriction: Restriction, tabId: number) => boolean): void {
  const before = restrictions.size;
  for (const [tabId, restriction] of restrictions) if (matches(restriction, tabId)) restrictions.delete(tabId);
  if (restrictions.size < before) void update();
}

export async function restrict(client: Client, tab: TabId, hosts: AllowedHost[] | null): Promise<void> {
  if (hosts) restrictions.set(Number(tab), { client, hosts, tab });
  else restrictions.delete(Number(tab));
  await update();
}

function followOtherTabs(): void {
  if (restrictions.size > 0) void update();
}

onClientLeft((client) => lift((restriction) => restriction.client === client));
chrome.tabs.onRemoved.addListener((removed) => lift((_, tabId) => tabId === removed));
chrome.tabs.onActivated.addListener(followOtherTabs);
chrome.tabs.onUpdated.addListener((tabId, { url }) => url && !restrictions.has(tabId) && followOtherTabs());
chrome.windows.onFocusChanged.addListener(followOtherTabs);

chrome.webNavigation.onCreatedNavigationTarget.addListener(({ sourceTabId, tabId }) => {
  const restriction = restrictions.get(sourceTabId);
  if (!restriction) return;
  restrictions.set(tabId, { ...restriction, tab: String(sourceTabId) });
  void update();
});

// Rules outlive a worker that was killed. Its daemons ask again when they come back.
void update();
