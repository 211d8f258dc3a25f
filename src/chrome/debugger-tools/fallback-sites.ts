import { z } from 'zod';
import { TsaaganError } from '../../base/errors.js';
import { readStored, writeStored } from '../../base/stored.js';

const FILE = 'fallback.json';
const fileSchema = z.object({ version: z.literal(1), off: z.array(z.string()) });

const covers = (site: string, host: string): boolean => host === site || host.endsWith(`.${site}`);

/** The sites on which native mode may not use the debugger. A list that cannot be read allows nothing. */
export function sitesWithoutFallback(): string[] {
  return readStored(FILE, fileSchema)?.off ?? [];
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
  writeStored(FILE, { version: 1, off: allowed ? others : [...others, site] });
}
