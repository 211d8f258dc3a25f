import { lstatSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { TsaaganError } from './errors.js';
import { homePath } from './home.js';
import { currentPlatform } from './platform.js';

/** `sun_path` holds 104 bytes on macOS, with the terminator. A longer path is silently cut. */
const LONGEST_SOCKET_PATH = 103;

/** The address of the socket `name` in the state folder. A long path is reached through a short, private link. */
export function socketPath(name: string): string {
  const direct = homePath(name);
  if (currentPlatform() === 'windows') return `\\\\.\\pipe\\tsaagan-${digest(direct)}`;
  return Buffer.byteLength(direct) <= LONGEST_SOCKET_PATH ? direct : join(shortLinkTo(homePath()), name);
}

function shortLinkTo(folder: string): string {
  // Not TMPDIR: that differs between callers, and can be long itself.
  const links = `/tmp/tsaagan-${process.getuid?.()}`;
  mkdirSync(links, { recursive: true, mode: 0o700 });
  const stats = lstatSync(links);
  if (!stats.isDirectory() || stats.uid !== process.getuid?.() || (stats.mode & 0o077) !== 0) {
    throw new TsaaganError('file_error', `${links} is not private to you.`, 'Set TSAAGAN_HOME to a shorter path.');
  }
  const link = join(links, digest(folder));
  try {
    symlinkSync(folder, link);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
  }
  return link;
}

function digest(text: string): string {
  return process.getBuiltinModule('node:crypto').createHash('sha256').update(text).digest('hex').slice(0, 24);
}
