import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import type { Deadline } from '../../base/deadline.js';
import { hasCode, messageOf, TsaaganError } from '../../base/errors.js';
import { isWithheld, withheldFolder } from '../browser/withheld.js';
import { type Connection, connect } from './connection.js';
import { socketWire, type Wire } from './wire.js';

export const switchOnDebugging =
  'open chrome://inspect/#remote-debugging in Chrome 144 or later, tick the box, and click Allow when Chrome asks';

/** Reads `9222`, `localhost:9222`, or an http or ws URL. */
export function parseEndpoint(text: string): URL {
  const address = text.trim().replace(/^:?(?=\d+$)/, '127.0.0.1:');
  const full = address.includes('://') ? address : `http://${address}`;
  if (URL.canParse(full) && /^(http|ws)s?:\/\//i.test(full)) return new URL(full);
  throw new TsaaganError(
    'bad_usage',
    'cdp= is not the address of a debugging endpoint.',
    'Give a port, or an http or ws URL, as in cdp=http://127.0.0.1:9222.',
  );
}

/** Where the browser on this user data folder last listened. The file outlives the browser. */
export function advertisedEndpoint(dataDir: string): URL | undefined {
  if (isWithheld(dataDir)) throw withheldFolder(dataDir, 'Give the debugging port with cdp=, usually cdp=9222.');
  const file = join(dataDir, 'DevToolsActivePort');
  const [, port, path] = (existsSync(file) && readFileSync(file, 'utf8').match(/^(\d{1,5})\r?\n(\/\S*)/)) || [];
  return port ? new URL(`ws://127.0.0.1:${port}${path}`) : undefined;
}

async function socketUrl(endpoint: URL, signal: AbortSignal): Promise<URL> {
  if (endpoint.protocol.startsWith('ws')) return endpoint;
  const version = new URL(endpoint);
  version.pathname = version.pathname.replace(/(\/json\/version)?\/?$/, '/json/version');
  version.username = version.password = '';
  const login = Buffer.from(decodeURIComponent(`${endpoint.username}:${endpoint.password}`)).toString('base64');
  const response = await fetch(version, {
    signal,
    headers: endpoint.username ? { authorization: `Basic ${login}` } : {},
  });
  // Switched on from chrome://inspect, Chrome serves the socket alone.
  if (response.status === 404)
    return new URL(`/devtools/browser${endpoint.search}`, endpoint.href.replace(/^http/, 'ws'));
  if (!response.ok) throw new Error(`it answered ${response.status}`);
  const described = z.object({ webSocketDebuggerUrl: z.url() }).safeParse(await response.json().catch(() => null));
  if (!described.success) throw new Error('what answers there is not a browser');
  const socket = new URL(described.data.webSocketDebuggerUrl);
  if (socket.host === endpoint.host)
    Object.assign(socket, { username: endpoint.username, password: endpoint.password });
  return socket;
}

/** Messages name only the host, since the rest of a service's address often holds a key. */
export async function connectTo(endpoint: URL, deadline: Deadline): Promise<Connection> {
  const waitingFor = `the browser at ${endpoint.host} to accept the connection`;
  const abandoned = new AbortController();
  let wire: Wire | undefined;
  try {
    const url = await deadline.race(socketUrl(endpoint, abandoned.signal), waitingFor);
    wire = await deadline.race(socketWire(url.href, abandoned.signal), waitingFor);
    return await deadline.race(connect(wire), waitingFor);
  } catch (error) {
    abandoned.abort();
    wire?.close();
    if (hasCode(error, 'cancelled')) throw error;
    const [cause] = messageOf((error as Error).cause ?? error).split('\n');
    throw new TsaaganError(
      'no_browser',
      `No browser could be reached at ${endpoint.host}: ${cause || 'the connection was refused'}`,
      `Check cdp=, or ${switchOnDebugging}.`,
    );
  }
}
