import { randomBytes } from 'node:crypto';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { messageOf, TsaaganError } from './errors.js';
import { homeFolder } from './home.js';

/** A path in a folder of the state folder that no file has yet. Names sort by time. */
export function newOutputPath(folder: string, extension: string): string {
  return join(homeFolder(folder), `${Date.now()}-${randomBytes(3).toString('hex')}.${extension}`);
}

/** Writes a file that only the user can read. One that exists is never replaced. */
export async function writeNewFile(path: string, content: Buffer | string, hint = 'Give another path.'): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, content, { flag: 'wx', mode: 0o600 });
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    // A full disk leaves part of the file, which would pass for the whole.
    if (syscall === 'write') await rm(path, { force: true });
    const problem =
      code === 'EEXIST' && syscall === 'open'
        ? 'exists already'
        : `cannot be written: ${messageOf(error).split(',')[0]}`;
    throw new TsaaganError('file_error', `${path} ${problem}.`, hint);
  }
}
