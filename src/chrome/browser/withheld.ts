import { opendirSync } from 'node:fs';
import { TsaaganError } from '../../base/errors.js';
import { currentPlatform } from '../../base/platform.js';

/** From version 27, macOS keeps a browser's data folder from applications that lack Full Disk Access. */
export function isWithheld(dataDir: string): boolean {
  if (currentPlatform() !== 'macos') return false;
  try {
    opendirSync(dataDir).closeSync();
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

export function withheldFolder(dataDir: string, otherWay: string): TsaaganError {
  return new TsaaganError(
    'permission_denied',
    `macOS does not let Tsaagan read ${dataDir}.`,
    `${otherWay} Or, in System Settings > Privacy & Security > Full Disk Access, switch on the application that started Tsaagan, and reopen it.`,
  );
}
