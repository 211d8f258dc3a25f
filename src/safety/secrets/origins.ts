import { TsaaganError } from '../../base/errors.js';
import { withScheme } from '../../engine/url.js';

/** The origin of a web address, which may lack its scheme. Anything else has none. */
export function webOrigin(address: string): string | undefined {
  const url = URL.parse(withScheme(address));
  return url && /^https?:$/.test(url.protocol) && !url.hostname.includes('*') ? url.origin : undefined;
}

export function parseOrigins(addresses: string[]): string[] {
  const origins = addresses.map((address) => {
    const origin = webOrigin(address);
    if (origin) return origin;
    throw new TsaaganError(
      'bad_usage',
      `"${address}" is not the origin of a web site.`,
      'Write it as origin=https://example.com, with no wildcard. Separate several origins with commas.',
    );
  });
  return [...new Set(origins)];
}

/** The one test that a secret passes before it goes anywhere. */
export function requireOrigin(secret: { label: string; origins: string[] }, origin: string): void {
  if (secret.origins.includes(origin)) return;
  throw new TsaaganError(
    'origin_mismatch',
    `${secret.label} is bound to ${secret.origins.join(' and ') || 'no origin'}, not to ${webOrigin(origin) ?? 'a field whose origin cannot be read'}.`,
    'Nothing was sent there. If that site is genuine, the user can store the secret again with both: `vault set origin=A,B`.',
    { origin, boundTo: secret.origins },
  );
}
