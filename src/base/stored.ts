import { existsSync } from 'node:fs';
import type { z } from 'zod';
import { homeFolder, homePath } from './home.js';
import { replaceFile } from './replace-file.js';
import { readUserJson } from './user-file.js';

/** A JSON file in the state folder, or `undefined` if there is none. One that cannot be read is never overwritten. */
export function readStored<Shape extends z.ZodType>(
  name: string,
  shape: Shape,
  newestVersion = 1,
): z.output<Shape> | undefined {
  const path = homePath(name);
  return existsSync(path) ? readUserJson(path, shape, newestVersion) : undefined;
}

export function writeStored(name: string, content: unknown): void {
  homeFolder();
  replaceFile(homePath(name), `${JSON.stringify(content, null, 2)}\n`, { mode: 0o600 });
}
