import { type AllowedHost, covers, isOnHosts } from '../../base/allowed-hosts.js';
import { TsaaganError } from '../../base/errors.js';
import { parseSiteAddress } from '../secrets/sites.js';

const MOST_NAMED = 20;

function parseHost(entry: string): AllowedHost {
  const { hostname, port } = parseSiteAddress(entry);
  return { domain: hostname.replace(/^www\.(?=.+\.)/, ''), port };
}

const entryOf = ({ domain, port }: AllowedHost): string => (port ? `${domain}:${port}` : domain);

/** The hosts that a session may visit. Each covers its subdomains, and every port unless it names one. */
export class AllowList {
  readonly hosts: AllowedHost[];

  constructor(entries: string[]) {
    this.hosts = entries.map(parseHost);
  }

  get entries(): string[] {
    return this.hosts.map(entryOf);
  }

  allows(address: string): boolean {
    return isOnHosts(this.hosts, address);
  }

  /** What both lists allow. */
  intersect(other: AllowList): AllowList {
    const shared = this.hosts.flatMap((ours) =>
      other.hosts.flatMap((theirs) => {
        const { domain } = ours.domain.length > theirs.domain.length ? ours : theirs;
        const narrower = { domain, port: ours.port || theirs.port };
        return covers(ours, narrower) && covers(theirs, narrower) ? entryOf(narrower) : [];
      }),
    );
    return new AllowList([...new Set(shared)]);
  }

  refusal(address: string, what = ''): TsaaganError {
    const more = this.hosts.length > MOST_NAMED ? ' and more' : '';
    const named = this.entries.slice(0, MOST_NAMED).join(', ') || 'the lists in force have no site in common';
    return new TsaaganError(
      'not_allowed',
      `${URL.parse(address)?.host || address.slice(0, 40)} is not on the allow-list (${named}${more}). ${what}`.trim(),
      'Stay on those sites. Only the user can change the list, with `start allow=` or TSG_ALLOWED_HOSTS.',
    );
  }
}
