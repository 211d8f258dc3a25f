import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { endChild, until } from '../support/processes.js';

const require = createRequire(import.meta.url);

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** A real Node-RED on loopback, with no flows and one account. `flows()` asks its own API what is deployed. */
export async function startNodeRed(wantedPort) {
  const account = { username: 'operator', password: 'wire-it-Up-42' };
  const folder = mkdtempSync(join(tmpdir(), 'node-red-'));
  const port = wantedPort ?? (await freePort());
  const url = `http://127.0.0.1:${port}/`;
  const child = spawn(
    process.execPath,
    [require.resolve('node-red/red.js'), '--userDir', folder, '--settings', require.resolve('./node-red-settings.cjs')],
    { env: { HOME: folder, EDITOR_PORT: port, EDITOR_USER: account.username, EDITOR_PASSWORD: account.password } },
  );
  let log = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (data) => {
      log += data;
    });
  }
  const close = async () => {
    await endChild(child, 'SIGKILL');
    rmSync(folder, { recursive: true, force: true });
  };
  const started = () => {
    if (child.exitCode !== null) throw new Error(`Node-RED ended:\n${log}`);
    return log.includes('Started flows') && log.includes('Server now running');
  };
  await until('Node-RED to start', started, 100_000).catch(async (error) => {
    await close();
    throw error;
  });

  const flows = async () => {
    const body = new URLSearchParams({ client_id: 'node-red-admin', grant_type: 'password', scope: '*', ...account });
    const { access_token: token } = await (await fetch(`${url}auth/token`, { method: 'POST', body })).json();
    return (await fetch(`${url}flows`, { headers: { authorization: `Bearer ${token}` } })).json();
  };
  return { url, port, ...account, flows, close };
}
