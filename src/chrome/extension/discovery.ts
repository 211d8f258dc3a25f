import { readdirSync, rmSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Deadline } from '../../base/deadline.js';
import { tolerate } from '../../base/errors.js';
import { homeFolder } from '../../base/home.js';
import { isRunning } from '../browser/processes.js';
import { Connection } from './connection.js';
import type { NativeHostRecord } from './native-host-record.js';
import type { Greeting } from './protocol.js';

const GREETING_MS = 3000;

/** A browser profile whose extension has answered. */
export interface Peer {
  connection: Connection;
  greeting: Greeting;
}

export interface Wanted {
  nativeHost?(nativeHost: NativeHostRecord): boolean;
  greeting?(greeting: Greeting): boolean;
}

async function readRecord(file: string): Promise<NativeHostRecord[]> {
  try {
    const record = JSON.parse(await readFile(file, 'utf8')) as NativeHostRecord;
    if (isRunning(record.pid)) return record.version === 1 ? [record] : [];
  } catch (error) {
    // A host takes its record with it when it ends, and a power cut can leave one empty.
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT' && !(error instanceof SyntaxError)) throw error;
  }
  for (const leftover of [file, file.replace(/\.json$/, '')]) rmSync(leftover, { force: true });
  return [];
}

async function runningNativeHosts(): Promise<NativeHostRecord[]> {
  const folder = homeFolder('hosts');
  const files = readdirSync(folder).filter((name) => name.endsWith('.json'));
  return (await Promise.all(files.map((name) => readRecord(join(folder, name))))).flat();
}

async function greet(nativeHost: NativeHostRecord, deadline: Deadline): Promise<Peer[]> {
  const connection = await Connection.open(nativeHost);
  if (!connection) return [];
  let greeting: Greeting | undefined;
  try {
    const answer = deadline.within(GREETING_MS).race(connection.send('hello'), 'the extension to answer');
    greeting = await answer.catch(tolerate('browser_gone', 'timeout'));
  } finally {
    if (!greeting) connection.close();
  }
  return greeting ? [{ connection, greeting }] : [];
}

/** Of the wanted profiles that are connected now, the one that the person used last. */
export async function findPeer(wanted: Wanted, deadline: Deadline): Promise<Peer | undefined> {
  const nativeHosts = (await runningNativeHosts()).filter((nativeHost) => wanted.nativeHost?.(nativeHost) ?? true);
  const peers = (await Promise.all(nativeHosts.map((nativeHost) => greet(nativeHost, deadline)))).flat();
  const [chosen] = peers
    .filter(({ greeting }) => wanted.greeting?.(greeting) ?? true)
    .sort((a, b) => b.greeting.focusedAt - a.greeting.focusedAt);
  for (const peer of peers) if (peer !== chosen) peer.connection.close();
  return chosen;
}
