/** A domain with its subdomains. An empty port stands for every port. */
export interface AllowedHost {
  domain: string;
  port: string;
}

/** Whether all that `inner` covers is covered by `outer`. */
export function covers(outer: AllowedHost, inner: AllowedHost): boolean {
  return `.${inner.domain}`.endsWith(`.${outer.domain}`) && (outer.port === '' || outer.port === inner.port);
}

export function isOnHosts(hosts: AllowedHost[], address: string): boolean {
  const url = URL.parse(address.replace(/^blob:/, ''));
  if (!url || /^(?:about|chrome-error):$/.test(url.protocol)) return true;
  return hosts.some((host) => covers(host, { domain: url.hostname, port: url.port }));
}
