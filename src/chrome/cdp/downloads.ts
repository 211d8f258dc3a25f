import { linkSync, rmSync } from 'node:fs';
import { basename, join, parse } from 'node:path';
import type { Protocol } from 'devtools-protocol';
import type { TabEvent } from '../../engine/ports.js';
import type { Link } from './link.js';

type Download = Extract<TabEvent, { kind: 'download' }>;
type Report = (download: Download) => void;

/** Leaves room for a number within the 255 bytes that file systems allow. */
const LONGEST_STEM_BYTES = 180;

/** A plain, visible file name, whatever the server asked for. */
export function safeName(suggested: string): string {
  const plain = suggested.replace(/[\p{Cc}\p{Cf}\p{Cs}/\\:*?"<>|]/gu, '_').replace(/^[.\s]+|[.\s]+$/g, '');
  const { name, ext } = parse(plain);
  const clip = (text: string, bytes: number): string =>
    text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(bytes)).read);
  return (clip(name, LONGEST_STEM_BYTES) || 'download') + clip(ext, 40);
}

/** A link, unlike a rename, fails rather than replace a file. */
function moveToFreeName(from: string, folder: string, wanted: string): string {
  const { name, ext } = parse(wanted);
  for (let copy = 0; ; copy++) {
    const path = join(folder, copy === 0 ? wanted : `${name} (${copy})${ext}`);
    try {
      linkSync(from, path);
      rmSync(from);
      return path;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    }
  }
}

/**
 * Reports each download to whom `reporterFor` names for its frame. With a `folder` they are saved there. Without one
 * the browser saves them as its user has set it to.
 */
export async function followDownloads(
  link: Link,
  folder: string | undefined,
  reporterFor: (frameId: string) => Report,
): Promise<void> {
  const running = new Map<string, { download: Download; report: Report }>();

  const completed = (
    download: Download,
    { guid, filePath, receivedBytes }: Protocol.Browser.DownloadProgressEvent,
  ): Download => {
    try {
      const path = folder ? moveToFreeName(join(folder, guid), folder, download.name) : filePath;
      return { ...download, state: 'done', name: path ? basename(path) : download.name, path, size: receivedBytes };
    } catch (error) {
      console.error(error);
      return { ...download, state: 'failed' };
    }
  };

  link.on('Browser.downloadWillBegin', ({ guid, frameId, url, suggestedFilename }) => {
    const download: Download = { kind: 'download', id: guid, name: safeName(suggestedFilename), url, state: 'running' };
    const report = reporterFor(frameId);
    running.set(guid, { download, report });
    report(download);
  });
  link.on('Browser.downloadProgress', (progress) => {
    const known = running.get(progress.guid);
    if (!known || progress.state === 'inProgress') return;
    running.delete(progress.guid);
    known.report(
      progress.state === 'completed' ? completed(known.download, progress) : { ...known.download, state: 'failed' },
    );
  });
  await link.send('Browser.setDownloadBehavior', {
    behavior: folder ? 'allowAndName' : 'default',
    downloadPath: folder,
    eventsEnabled: true,
  });
}
