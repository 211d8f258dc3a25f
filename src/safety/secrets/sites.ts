import { siteOfUrl } from '../../base/domain.js';
import { TsaaganError } from '../../base/errors.js';
import { webOrigin } from './origins.js';

/** The registrable domain of a web address. A host that has none, such as `localhost`, keeps its port. */
export function siteOf(address: string): string | undefined {
  const url = URL.parse(address);
  if (!url || !/^https?:$/.test(url.protocol)) return undefined;
  return siteOfUrl(url);
}

/** Reads a site as people write it: a domain, with or without a scheme, a path or a leading `*.`. */
export function parseSiteAddress(typed: string): URL {
  const origin = webOrigin(typed.trim().replace(/^\*?\./, ''));
  if (origin) return new URL(origin);
  throw new TsaaganError('bad_usage', `"${typed}" is not a site.`, 'Write a domain, such as example.com.');
}
