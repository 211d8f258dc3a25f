import { mkdtemp, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { homeFolder } from '../base/home.js';
import { isRunning } from '../browser/processes.js';

export function removeProfile(profile: string): Promise<void> {
  return rm(profile, { recursive: true, force: true, maxRetries: 5 });
}

/** A private folder for a profile that ends with its browser. Those that a killed daemon left are removed first. */
export async function temporaryProfile(): Promise<string> {
  const folder = homeFolder('profiles-temporary');
  const leftOver = (await readdir(folder)).filter(
    (name) => /^\d+-/.test(name) && !isRunning(Number.parseInt(name, 10)),
  );
  await Promise.all(leftOver.map((name) => removeProfile(join(folder, name))));
  return mkdtemp(join(folder, `${process.pid}-`));
}
