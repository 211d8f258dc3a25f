import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { json } from 'node:stream/consumers';
import { afterAll, beforeAll } from 'vitest';
import { cliWords, succeeded } from '../support/tsaagan.js';

// Ends when its stdin does, and the bus with it, so that nothing outlives a killed test.
const SESSION = `printf pw | gnome-keyring-daemon --foreground --unlock --components=secrets >/dev/null &
until dbus-send --session --print-reply --dest=org.freedesktop.DBus / org.freedesktop.DBus.NameHasOwner string:org.freedesktop.secrets | grep -q true; do sleep 0.05; done
echo "$! $DBUS_SESSION_BUS_ADDRESS"; cat; kill -9 $!`;

/** A real gnome-keyring on a bus of its own. Call it before `useTsaagan`, and give that its `env`. */
export function useKeyring() {
  const keyring = { env: {} };
  let session;
  let folder;
  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), 'keyring-'));
    const env = { PATH: process.env.PATH, HOME: folder, XDG_RUNTIME_DIR: folder };
    session = spawn('dbus-run-session', ['--', 'sh', '-c', SESSION], { env, stdio: ['pipe', 'pipe', 'ignore'] });
    const [line] = await once(createInterface(session.stdout), 'line');
    const [pid, address] = line.split(' ');
    keyring.pid = Number(pid);
    keyring.env.DBUS_SESSION_BUS_ADDRESS = address;
  });
  afterAll(async () => {
    session.stdin.end();
    await once(session, 'exit');
    rmSync(folder, { recursive: true, force: true });
  });
  const run = (command, ...args) => execFileSync(command, args, { env: { ...process.env, ...keyring.env } }).toString();
  /** Asks the keyring itself, not Tsaagan. */
  keyring.read = (service, account) => {
    const script = `new (require('@napi-rs/keyring').Entry)(...process.argv.slice(1), { linux: { store: 'secret-service' } }).getPassword()`;
    return JSON.parse(run(process.execPath, '-p', `JSON.stringify(${script})`, service, account));
  };
  keyring.write = (service, account, secret) => {
    const script = `new (require('@napi-rs/keyring').Entry)(...process.argv.slice(1, 3), { linux: { store: 'secret-service' } }).setPassword(process.argv[3])`;
    run(process.execPath, '-e', script, service, account, secret);
  };
  keyring.lock = () =>
    run(
      'dbus-send',
      '--session',
      '--print-reply',
      '--dest=org.freedesktop.secrets',
      '/org/freedesktop/secrets',
      'org.freedesktop.Secret.Service.Lock',
      'array:objpath:/org/freedesktop/secrets/collection/login',
    );
  return keyring;
}

/** Stores a secret as a user does: on the command line, through stdin. */
export async function store(tsaagan, args, secret) {
  const { result } = await tsaagan.cli(['vault', 'set', ...cliWords(args)], { input: `${secret}\n` });
  return succeeded(result, 'vault set');
}

/** One verb, as the MCP server or the agent sends it. */
export async function callAs(face, tsaagan, action, args) {
  const sent = request({
    socketPath: tsaagan.socketPath,
    method: 'POST',
    headers: { 'content-type': 'application/json' },
  });
  const [response] = await once(sent.end(JSON.stringify({ action, args, face })), 'response');
  return json(response);
}
