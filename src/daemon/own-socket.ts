import { once } from 'node:events';
import { chmodSync, rmSync, statSync } from 'node:fs';
import type { Server } from 'node:http';
import { connect } from 'node:net';
import { lock } from 'proper-lockfile';
import { homeFolder, homePath } from '../base/home.js';
import { currentPlatform } from '../base/platform.js';
import { daemonSocket } from './wire.js';

const LOOK_MS = 1000;

/** Listens on the daemon's socket, unless another daemon does. The lock makes "look, clear, bind" one step. */
export async function ownSocket(server: Server): Promise<boolean> {
  const release = await lock(homeFolder(), {
    lockfilePath: homePath('daemon.lock'),
    stale: 5000,
    retries: { retries: 400, factor: 1, minTimeout: 25 },
  });
  try {
    const path = daemonSocket();
    if (await answers(path)) return false;
    const isFile = currentPlatform() !== 'windows';
    if (isFile) rmSync(path, { force: true });
    await once(server.listen(path), 'listening');
    if (isFile) chmodSync(path, 0o600);
    return true;
  } finally {
    await release();
  }
}

/** Calls `lost` once the socket has been removed or replaced. Gives the function that looks for that at once. */
export function watchSocket(lost: () => void): () => boolean {
  if (currentPlatform() === 'windows') return () => true;
  const path = daemonSocket();
  const inode = (): number | undefined => statSync(path, { throwIfNoEntry: false })?.ino;
  const own = inode();
  const isOurs = (): boolean => inode() === own;
  setInterval(() => isOurs() || lost(), LOOK_MS).unref();
  return isOurs;
}

function answers(path: string): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = connect(path, () => {
      socket.end();
      resolve(true);
    }).on('error', () => resolve(false));
  });
}
