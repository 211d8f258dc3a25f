import { getDomain } from 'tldts';

/** The registrable domain, if the host has one. Private suffixes count, or all of `github.io` would be one site. */
export function domainOf(host: string): string | undefined {
  return getDomain(host, { allowPrivateDomains: true }) ?? undefined;
}
