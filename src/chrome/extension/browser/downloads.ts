import type { TabEvent } from '../../../engine/ports.js';
import { shortUrl } from './reports.js';

const REMEMBERED_ADDRESSES = 200;

type Download = Extract<TabEvent, { kind: 'download' }>;

function describe({ id, url, filename, state, fileSize }: chrome.downloads.DownloadItem): Download {
  const name = (filename || new URL(url).pathname).split(/[\\/]/).at(-1) ?? '';
  const common = { kind: 'download', id: String(id), name: name.slice(0, 255), url: shortUrl(url) } as const;
  if (state === 'complete') return { ...common, state: 'done', path: filename, size: fileSize };
  return { ...common, state: state === 'interrupted' ? 'failed' : 'running' };
}

export async function cancelDownloads(): Promise<void> {
  const running = await chrome.downloads.search({ state: 'in_progress' });
  await Promise.all(running.map(({ id }) => chrome.downloads.cancel(id)));
}

/** Chrome does not say which tab began a download, so a tab's downloads are those of addresses that it asked for. */
export class TabDownloads {
  private readonly addresses = new Set<string>();
  private readonly reported = new Map<number, Download['state']>();
  private readonly since = new Date().toISOString();

  constructor(private readonly emit: (event: TabEvent) => void) {
    chrome.downloads.onCreated.addListener(this.onNews);
    chrome.downloads.onChanged.addListener(this.onNews);
  }

  noteAddress(url: string): void {
    this.addresses.delete(shortUrl(url));
    this.addresses.add(shortUrl(url));
    const [oldest = ''] = this.addresses;
    if (this.addresses.size > REMEMBERED_ADDRESSES) this.addresses.delete(oldest);
  }

  stop(): void {
    chrome.downloads.onCreated.removeListener(this.onNews);
    chrome.downloads.onChanged.removeListener(this.onNews);
  }

  private readonly onNews = async ({ id }: { id: number }): Promise<void> => {
    const [item] = await chrome.downloads.search({ id, startedAfter: this.since });
    if (!item) return;
    const before = this.reported.get(id);
    // Each request explains one download, so that the person's later one of the same file is not taken for ours.
    if (!before && !this.addresses.delete(shortUrl(item.url))) return;
    const download = describe(item);
    if (before === download.state) return;
    this.reported.set(id, download.state);
    this.emit(download);
  };
}
