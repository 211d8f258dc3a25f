import { parse } from 'tldts';

/** Private suffixes count, or all of `github.io` would be one site. */
const parts = (hostOrAddress: string): ReturnType<typeof parse> => parse(hostOrAddress, { allowPrivateDomains: true });

/** The registrable domain of a host or an address. A host that has none, such as `localhost`, is its own. */
export function domainOf(hostOrAddress: string): string {
  const { domain, hostname } = parts(hostOrAddress);
  return domain ?? hostname ?? '';
}

/** As `domainOf`, but each port of a host that has no domain is a site of its own. */
export function siteOfUrl({ hostname, host }: URL): string {
  return parts(hostname).domain ?? host;
}
