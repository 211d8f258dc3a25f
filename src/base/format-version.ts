import { TsaaganError } from './errors.js';

/** Refuses what a later release wrote, before its shape is checked and it is taken for damaged. */
export function refuseNewer(path: string, content: unknown, newestKnown: number): void {
  const version = (content as { version?: unknown } | null | undefined)?.version;
  if (typeof version !== 'number' || version <= newestKnown) return;
  throw new TsaaganError(
    'file_error',
    `${path} is from a newer Tsaagan: its format is version ${version}, and this one reads up to ${newestKnown}.`,
    'Update Tsaagan. The file has not been changed.',
  );
}

/** The entries of a log of JSON lines, the latest first. */
export function* entriesOfLog(path: string, text: string, newestKnown: number): Generator<unknown> {
  for (const line of text.split('\n').reverse()) {
    let entry: unknown;
    try {
      entry = JSON.parse(line);
    } catch {
      // Blank, or cut short by a crash or a full disk.
      continue;
    }
    refuseNewer(path, entry, newestKnown);
    yield entry;
  }
}
