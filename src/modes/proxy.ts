import { once } from 'node:events';
import { connect } from 'node:net';
import type { Deadline } from '../base/deadline.js';
import { hasCode, TsaaganError } from '../base/errors.js';
import type { ProxyLogin } from '../chrome/cdp/interception.js';

const REACH_MS = 5000;
const defaultPorts: Record<string, number> = { http: 80, https: 443, socks4: 1080, socks5: 1080 };
const schemeAliases: Record<string, string> = { socks: 'socks5', socks5h: 'socks5' };

export interface ProxyServer {
  /** Without the login, which must not show in the list of processes. */
  server: string;
  host: string;
  port: number;
  login?: ProxyLogin;
}

function badProxy(problem: string): TsaaganError {
  return new TsaaganError(
    'bad_usage',
    problem,
    'Write it as proxy=http://host:8080, http://user:password@host:8080 or socks5://host:1080.',
  );
}

/** A `%` that starts no escape is part of the password. */
const unescaped = (text: string): string =>
  new URLSearchParams(`text=${text.replace(/[+&]/g, encodeURIComponent)}`).get('text') ?? '';

export function parseProxy(text: string): ProxyServer {
  const address = text.trim();
  const full = address.includes('://') ? address : `http://${address}`;
  const url = URL.canParse(full) ? new URL(full) : undefined;
  if (!url?.hostname || url.pathname.length > 1 || /[;,=]/.test(url.hostname))
    throw badProxy('proxy= is not the address of a proxy.');
  const typed = url.protocol.slice(0, -1);
  const scheme = schemeAliases[typed] ?? typed;
  if (!Object.hasOwn(defaultPorts, scheme)) throw badProxy(`Chrome cannot use a proxy of the kind "${typed}".`);
  if (url.username && scheme.startsWith('socks')) throw badProxy('Chrome cannot sign in to a SOCKS proxy.');
  const port = Number(url.port || defaultPorts[scheme]);
  const login = url.username ? { username: unescaped(url.username), password: unescaped(url.password) } : undefined;
  return { server: `${scheme}://${url.hostname}:${port}`, host: url.hostname.replace(/^\[|\]$/g, ''), port, login };
}

/** Otherwise a dead proxy would show only later, as every page failing. */
export async function checkReachable({ server, host, port }: ProxyServer, deadline: Deadline): Promise<void> {
  const socket = connect(port, host);
  try {
    await deadline.within(REACH_MS).race(once(socket, 'connect'), 'the proxy');
  } catch (error) {
    if (hasCode(error, 'cancelled')) throw error;
    const { code } = error as NodeJS.ErrnoException;
    throw new TsaaganError(
      'navigation_failed',
      `The proxy ${server} cannot be reached (${code}).`,
      'Start the proxy, or correct proxy=.',
    );
  } finally {
    socket.destroy();
  }
}
