import type { Protocol } from 'devtools-protocol';
import { tolerate } from '../../base/errors.js';
import type { Cookie } from '../../engine/capabilities.js';
import type { Link } from './link.js';

function fromProtocol(cookie: Protocol.Network.Cookie): Cookie {
  const { name, value, domain, path, expires, session, httpOnly, secure, sameSite, partitionKey } = cookie;
  return {
    name,
    value,
    domain,
    path,
    expires: session ? undefined : expires,
    httpOnly,
    secure,
    sameSite,
    partitionKey,
  };
}

export async function readCookies(link: Link): Promise<Cookie[]> {
  const { cookies } = await link.send('Network.getAllCookies');
  return cookies.map(fromProtocol);
}

/** Gives those that were refused. Each goes alone, since one bad cookie would fail a whole list. */
export async function writeCookies(link: Link, cookies: Cookie[]): Promise<Cookie[]> {
  const answers = await Promise.all(
    cookies.map((cookie) => link.send('Network.setCookie', cookie).catch(tolerate('internal'))),
  );
  return cookies.filter((_, index) => !answers[index]?.success);
}

export async function deleteCookies(link: Link, cookies: Cookie[]): Promise<void> {
  await Promise.all(
    cookies.map(({ name, domain, path, partitionKey }) =>
      link.send('Network.deleteCookies', { name, domain, path, partitionKey }),
    ),
  );
}
