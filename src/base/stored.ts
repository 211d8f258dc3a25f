import { existsSync, readFileSync } from 'node:fs';
import type { z } from 'zod';
import { messageOf, TsaaganError } from './errors.js';
import { homeFolder, homePath } from './home.js';
import { replaceFile } from './replace-file.js';

/** A JSON file in the state folder, or `undefined` if there is none. One that cannot be read is never overwritten. */
export function readStored<Shape extends z.ZodType>(name: string, shape: Shape): z.output<Shape> | undefined {
  const path = homePath(name);
  if (!existsSync(path)) return undefined;
  try {
    return shape.parse(JSON.parse(readFileSync(path, 'utf8')));
  } catch (error) {
    const cause = error instanceof Error && 'issues' in error ? 'it is not in a known format' : messageOf(error);
    throw new TsaaganError('file_error', `${path} cannot be read: ${cause}.`, 'Repair the file, or move it away.');
  }
}

export async function writeStored(name: string, content: unknown): Promise<void> {
  homeFolder();
  replaceFile(homePath(name), `${JSON.stringify(content, null, 2)}\n`, { mode: 0o600 });
}
