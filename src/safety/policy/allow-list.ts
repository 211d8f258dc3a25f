import { TsaaganError } from '../../base/errors.js';
import { parseSiteAddress } from '../secrets/sites.js';

/** The hosts that a session may visit. Each covers its subdomains, and every port unless it names one. */
export class AllowList {
  private readonly hosts: URL[];

  constructor(entries: string[]) {
    this.hosts = entries.map(parseSiteAddress);
  }

  allows(address: string): boolean {
    const url = URL.parse(address.replace(/^blob:/, ''));
    if (!url || /^(?:about|chrome-error):$/.test(url.protocol)) return true;
    return this.hosts.some(({ hostname, port }) => {
      const domain = hostname.replace(/^www\.(?=.+\.)/, '');
      return `.${url.hostname}`.endsWith(`.${domain}`) && (port === '' || port === url.port);
    });
  }

  refusal(address: string, what = ''): TsaaganError {
    return new TsaaganError(
      'not_allowed',
      `${URL.parse(address)?.host || address.slice(0, 40)} is not on the allow-list (${this.hosts.map(({ host }) => host).join(', ')}). ${what}`.trim(),
      'Stay on those sites. Only the user can change the list, with `start allow=`.',
    );
  }
}
