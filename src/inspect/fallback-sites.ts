import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { TsaaganError } from '../base/errors.js';
import { homeFolder, homePath } from '../base/home.js';
import { replaceFile } from '../base/replace-file.js';

const FILE = 'fallback.json';
const fileSchema = z.object({ version: z.literal(1), off: z.array(z.string()) });

const covers = (site: string, host: string): boolean => host === site || host.endsWith(`.${site}`);

/** The sites on which native mode may not use the debugger. A list that cannot be read allows nothing. */
export function sitesWithoutFallback(): string[] {
  const path = homePath(FILE);
  try {
    return existsSync(path) ? fileSchema.parse(JSON.parse(readFileSync(path, 'utf8').trim())).off : [];
  } catch {
    throw new TsaaganError(
      'file_error',
      `${path} cannot be read.`,
      'Delete it, and run `fallback set=off` for each site again.',
    );
  }
}

/** The listed site that covers this address, subdomains included. */
export function siteWithoutFallback(address: string): string | undefined {
  const host = URL.parse(address)?.hostname.replace(/\.$/, '') ?? '';
  return sitesWithoutFallback().find((site) => covers(site, host));
}

export function setFallback({ hostname }: URL, allowed: boolean): void {
  const site = hostname.replace(/^www\.|\.$/g, '');
  const others = sitesWithoutFallback().filter((other) => other !== site);
  const wider = others.find((other) => covers(other, site));
  if (allowed && wider) {
    throw new TsaaganError(
      'bad_usage',
      `The fallback is off for all of ${wider}.`,
      `Use \`fallback set=on domain=${wider}\`.`,
    );
  }
  replaceFile(join(homeFolder(), FILE), JSON.stringify({ version: 1, off: allowed ? others : [...others, site] }));
}
