import { mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

/** A path in the state folder. Nothing is created. */
export function homePath(...parts: string[]): string {
  return resolve(process.env.TSAAGAN_HOME || join(homedir(), '.tsaagan'), ...parts);
}

/** A folder in the state folder, created private to the user if it is missing. */
export function homeFolder(...parts: string[]): string {
  const folder = homePath(...parts);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return folder;
}
