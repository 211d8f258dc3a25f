import { Deadline } from '../../../base/deadline.js';
import { tolerate } from '../../../base/errors.js';
import type { DialogAnswer, DialogInfo, TabEvent, TabId } from '../../../engine/ports.js';
import { type Client, onClientLeft } from './client.js';
import { TabDownloads } from './downloads.js';
import { injectNow, injectOnSites, sitePattern } from './injection.js';
import { PromisedRequests } from './promised-requests.js';
import { type Report, shortUrl } from './reports.js';
import { reportRequests } from './requests.js';

/** A page that hangs takes no script, and must still be watched so that it can be left or closed. */
const INJECTION_MS = 1000;

const watched = new Map<number, WatchedTab>();

/** What happens in one tab, for the daemons that watch it. */
class WatchedTab {
  readonly clients = new Set<Client>();
  readonly promised = new PromisedRequests();
  readonly sites = new Set<string>();
  readonly dialogWaiters = new Set<() => void>();
  readonly downloads = new TabDownloads((event) => this.emit(event));
  dialog: { info: DialogInfo; documentId?: string } | undefined;
  /** Of the page that it shows. */
  url = '';
  private readonly requestStoppers: (() => void)[];

  constructor(private readonly tabId: number) {
    const emit = (event: TabEvent): void => this.emit(event);
    this.requestStoppers = [
      reportRequests(tabId, emit, ({ url, resource }) => {
        if (resource !== 'fetch' && resource !== 'script') this.downloads.noteAddress(url);
        if (resource === 'fetch') this.promised.note('browser', shortUrl(url));
        if (resource === 'document') void this.visit(url);
        return true;
      }),
      // What a site's service worker fetches for its page belongs to no tab.
      reportRequests(
        chrome.tabs.TAB_ID_NONE,
        emit,
        ({ resource, initiator }) => resource === 'fetch' && this.url.startsWith(`${initiator}/`),
      ),
    ];
  }

  emit(event: TabEvent): void {
    for (const client of this.clients) client.send({ tab: String(this.tabId), event });
  }

  visit(url: string): Promise<void> {
    const site = sitePattern(url);
    if (site) this.sites.add(site);
    return updateSites();
  }

  hear(report: Report, documentId: string | undefined): void {
    if (report.kind === 'downloading') this.downloads.noteAddress(report.url);
    else if (report.kind === 'fetching') this.promised.note('page', report.url);
    else if (report.kind === 'console' || report.kind === 'pushed') this.emit(report);
    else if (report.kind === 'dialog') {
      this.dialog = { info: report.dialog, documentId };
      this.emit(report);
      for (const waiter of this.dialogWaiters) waiter();
    } else if (this.dialog?.documentId === documentId) this.closeDialog(report.answer);
  }

  closeDialog(answer?: DialogAnswer): void {
    if (this.dialog) this.emit({ kind: 'dialogClosed', answer });
    this.dialog = undefined;
  }

  stop(): void {
    for (const stop of this.requestStoppers) stop();
    this.downloads.stop();
    watched.delete(this.tabId);
  }
}

function updateSites(): Promise<void> {
  return injectOnSites([...watched.values()].flatMap((tab) => [...tab.sites]));
}

export async function watch(client: Client, tab: TabId): Promise<void> {
  const tabId = Number(tab);
  const entry = watched.get(tabId) ?? new WatchedTab(tabId);
  watched.set(tabId, entry);
  entry.clients.add(client);
  try {
    const { url = '', pendingUrl = '' } = await chrome.tabs.get(tabId);
    entry.url = url;
    await Promise.all([entry.visit(url), entry.visit(pendingUrl)]);
  } catch (error) {
    await unwatch(client, tab);
    throw error;
  }
  if (entry.dialog) return client.send({ tab, event: { kind: 'dialog', dialog: entry.dialog.info } });
  const injected = injectNow({ tabId, allFrames: true });
  await new Deadline(INJECTION_MS).race(injected, 'the page').catch(tolerate('timeout'));
}

export function unwatch(client: Client, tab: TabId): Promise<void> {
  const entry = watched.get(Number(tab));
  if (entry?.clients.delete(client) && entry.clients.size === 0) entry.stop();
  return updateSites();
}

/** Resolves once a page at `url` would be heard from its first line. */
export async function expectPage(tabId: number, url: string): Promise<void> {
  await watched.get(tabId)?.visit(url);
}

/** Resolves once the requests that the tab's page has made so far have been reported. */
export async function requestsReported(tabId: number): Promise<void> {
  await watched.get(tabId)?.promised.kept();
}

/** Settles as `work` does, or resolves as soon as the tab opens a dialog. */
export function untilDialog(tabId: number, work: Promise<void>): Promise<void> {
  const waiters = watched.get(tabId)?.dialogWaiters;
  return new Promise((resolve, reject) => {
    waiters?.add(resolve);
    work.then(resolve, reject).finally(() => waiters?.delete(resolve));
  });
}

onClientLeft((client) => {
  for (const tabId of watched.keys()) void unwatch(client, String(tabId));
});

chrome.runtime.onMessage.addListener((report: Report, { tab, documentId }, acknowledge) => {
  if (tab?.id !== undefined) watched.get(tab.id)?.hear(report, documentId);
  acknowledge();
});

chrome.webNavigation.onCommitted.addListener(({ tabId, frameId, documentId, url }) => {
  const entry = watched.get(tabId);
  if (!entry) return;
  if (frameId === 0) entry.url = url;
  if (frameId === 0 && entry.dialog?.documentId !== documentId) entry.closeDialog();
  void injectNow({ tabId, frameIds: [frameId] });
});

chrome.webNavigation.onCreatedNavigationTarget.addListener(({ sourceTabId, tabId, url }) => {
  const opener = watched.get(sourceTabId);
  opener?.emit({ kind: 'tabOpened', tab: String(tabId) });
  opener?.downloads.noteAddress(url);
});

chrome.tabs.onRemoved.addListener((tabId) => {
  const entry = watched.get(tabId);
  if (!entry) return;
  entry.closeDialog();
  entry.emit({ kind: 'closed' });
  entry.stop();
  void updateSites();
});
