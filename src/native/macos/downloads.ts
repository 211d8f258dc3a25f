import { randomUUID } from 'node:crypto';
import { existsSync, type FSWatcher, statSync, watch } from 'node:fs';
import { opendir, readdir, readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { TabEvent } from '../../engine/ports.js';

// Apple Events tell nothing of downloads, but the folder does: Chrome writes each to a part file, and renames that.

export type DownloadEvent = Extract<TabEvent, { kind: 'download' }>;
export type Report = (event: DownloadEvent) => void;

const PART = '.crdownload';
/** How far apart the two halves of a rename may be reported. */
const RENAME_MS = 1000;

/** Missing, or in a folder that macOS keeps from us. */
export function outOfReach(error: NodeJS.ErrnoException): undefined {
  if (!['ENOENT', 'ENOTDIR', 'EPERM', 'EACCES'].includes(error.code ?? '')) throw error;
  return undefined;
}

/** Where the profiles in `dataDir` save downloads. */
async function downloadFolders(dataDir: string): Promise<string[]> {
  const usual = join(homedir(), 'Downloads');
  const profiles = ((await readdir(dataDir).catch(outOfReach)) ?? []).filter((name) =>
    /^(Default|Profile \d+)$/.test(name),
  );
  const folders = await Promise.all(
    profiles.map(async (profile) => {
      const text = await readFile(join(dataDir, profile, 'Preferences'), 'utf8').catch(outOfReach);
      const preferences: { download?: { default_directory?: string } } = JSON.parse(text ?? '{}');
      return preferences.download?.default_directory ?? usual;
    }),
  );
  return folders.length > 0 ? [...new Set(folders)] : [usual];
}

class FolderWatch {
  /** By the name of the part file. One that has ended stays a moment, as late news of that file may follow. */
  private readonly parts = new Map<string, { event: DownloadEvent; report: Report }>();

  constructor(
    private readonly folder: string,
    private readonly reporter: () => Report,
  ) {}

  note(name: string): void {
    if (name.endsWith(PART)) this.notePart(name);
    else if (!name.startsWith('.')) this.noteFile(name);
  }

  private has(name: string): boolean {
    return existsSync(join(this.folder, name));
  }

  private update(part: string, changes: Partial<DownloadEvent>): void {
    const download = this.parts.get(part);
    if (download?.event.state !== 'running') return;
    download.event = { ...download.event, ...changes };
    download.report(download.event);
  }

  private notePart(part: string): void {
    const known = this.parts.get(part);
    if (!known || (known.event.state !== 'running' && this.has(part))) {
      const name = part.slice(0, -PART.length);
      const event: DownloadEvent = { kind: 'download', id: randomUUID(), name, url: '', state: 'running' };
      this.parts.set(part, { event, report: this.reporter() });
      this.update(part, {});
    }
    if (this.has(part)) return;
    setTimeout(() => {
      if (this.has(part)) return;
      this.update(part, { state: 'failed' });
      this.parts.delete(part);
    }, RENAME_MS).unref();
  }

  /** A file that no part file turned into is some other program's. */
  private noteFile(name: string): void {
    const path = join(this.folder, name);
    // Chrome makes an empty file of the final name just before it moves the part there, so the part is looked at first.
    if (this.has(name + PART)) return;
    const renamed = [...this.parts].filter(([part, { event }]) => event.state === 'running' && !this.has(part));
    // While Chrome checks a file for safety, its part has a made-up name.
    const [part] = renamed.find(([candidate]) => candidate === name + PART) ?? renamed[0] ?? [];
    const stats = statSync(path, { throwIfNoEntry: false });
    if (part && stats?.isFile()) this.update(part, { state: 'done', name, path, size: stats.size });
  }
}

/** The downloads of the browser on `dataDir`. Each is reported to whom `reporter` names when it starts. */
export class Downloads {
  private readonly watchers: FSWatcher[] = [];
  private closed = false;

  get watching(): boolean {
    return this.watchers.length > 0;
  }

  /** May wait on macOS's prompt for the Downloads folder. */
  async watch(dataDir: string, reporter: () => Report): Promise<void> {
    for (const folder of await downloadFolders(dataDir)) {
      // Opened first off the main thread, which the prompt would otherwise block.
      const opened = await opendir(folder).catch(outOfReach);
      await opened?.close();
      if (!opened || this.closed) continue;
      const folderWatch = new FolderWatch(folder, reporter);
      const watcher = watch(folder, { persistent: false }, (_, name) => name && folderWatch.note(name));
      this.watchers.push(watcher.on('error', () => this.watchers.splice(this.watchers.indexOf(watcher), 1)));
    }
  }

  close(): void {
    this.closed = true;
    for (const watcher of this.watchers.splice(0)) watcher.close();
  }
}
