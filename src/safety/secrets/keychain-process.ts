// Reads one request from stdin and answers on stdout. Keychain calls block while a prompt is up and cannot be
// cancelled, so they run here, where the daemon can kill them.
import { json } from 'node:stream/consumers';
import { Entry } from '@napi-rs/keyring';
import { messageOf } from '../../base/errors.js';
import { forbidPrompts } from './keychain-prompts.js';

export interface KeychainName {
  service: string;
  account: string;
}

/** A `secret` of null deletes the item. */
export type KeychainWrite = KeychainName & { secret: string | null };
export type KeychainRequest = { read: KeychainName[] } | { readUnasked: KeychainName[] } | { write: KeychainWrite[] };
export type KeychainReply = { secrets: (string | null)[] } | { failure: string; locked: boolean };

// Left to itself, the library falls back on Linux to the kernel's keyring, which a reboot empties.
const entryOf = ({ service, account }: KeychainName): Entry =>
  new Entry(service, account, { linux: { store: 'secret-service' } });

function put(entry: Entry, secret: string | null): void {
  if (secret === null) entry.deletePassword();
  else entry.setPassword(secret);
}

function writeAllOrNone(writes: KeychainWrite[]): void {
  const undo: (() => void)[] = [];
  try {
    for (const write of writes) {
      const entry = entryOf(write);
      const before = entry.getPassword();
      put(entry, write.secret);
      undo.unshift(() => put(entry, before));
    }
  } catch (error) {
    for (const step of undo) step();
    throw error;
  }
}

function readUnasked(names: KeychainName[]): (string | null)[] {
  const needsNoPrompt = forbidPrompts();
  return names.map((name) => {
    try {
      return needsNoPrompt(name.service, name.account) ? entryOf(name).getPassword() : null;
    } catch {
      return null;
    }
  });
}

function answer(request: KeychainRequest): KeychainReply {
  try {
    if ('read' in request) return { secrets: request.read.map((name) => entryOf(name).getPassword()) };
    if ('readUnasked' in request) return { secrets: readUnasked(request.readUnasked) };
    writeAllOrNone(request.write);
    return { secrets: [] };
  } catch (error) {
    return { failure: messageOf(error), locked: (error as { code?: string }).code === 'NoStorageAccess' };
  }
}

process.stdout.write(JSON.stringify(answer((await json(process.stdin)) as KeychainRequest)));
