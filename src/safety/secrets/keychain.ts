import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { distPath } from '../../base/assets.js';
import type { Deadline } from '../../base/deadline.js';
import { hasCode, TsaaganError } from '../../base/errors.js';
import { currentPlatform } from '../../base/platform.js';
import type { KeychainName, KeychainReply, KeychainRequest, KeychainWrite } from './keychain-process.js';

const backends = { macos: 'macOS Keychain', linux: 'Secret Service', windows: 'Windows Credential Manager' };

export function keychainBackend(): string {
  return backends[currentPlatform()];
}

function refusal({ failure, locked }: { failure: string; locked: boolean }): TsaaganError {
  if (locked) {
    return new TsaaganError(
      'permission_denied',
      `The keychain is locked, or access to it was denied (${failure}).`,
      'Unlock the keychain, allow access if it asks, and try again. Nothing was changed.',
    );
  }
  return new TsaaganError(
    'unsupported',
    `No keychain can be reached (${keychainBackend()}: ${failure}).`,
    'Tsaagan keeps secrets nowhere else. On Linux, run it in a desktop session with gnome-keyring or KWallet, ' +
      'after `tsaagan stop`. For one login, set TSG_USER, TSG_PASS and TSG_ORIGIN instead.',
  );
}

async function ask(request: KeychainRequest, deadline: Deadline): Promise<(string | null)[]> {
  const running = promisify(execFile)(process.execPath, [distPath('keychain.js')]);
  running.child.stdin?.end(JSON.stringify(request));
  try {
    const reply = JSON.parse((await deadline.race(running, 'the keychain')).stdout) as KeychainReply;
    if ('failure' in reply) throw refusal(reply);
    return reply.secrets;
  } catch (error) {
    if (!hasCode(error, 'timeout')) throw error;
    throw new TsaaganError(
      'needs_human',
      'The keychain did not answer in time. It is probably showing a prompt.',
      'Run this again and answer the prompt ("Always Allow" on macOS), or allow more time with timeout=MS.',
    );
  } finally {
    running.child.kill('SIGKILL');
  }
}

export async function readKeychain(name: KeychainName, deadline: Deadline): Promise<string | undefined> {
  const [secret] = await ask({ read: [name] }, deadline);
  return secret ?? undefined;
}

/** Never raises a prompt. An item that would need one, or that is missing, gives null. */
export function readKeychainUnasked(names: KeychainName[], deadline: Deadline): Promise<(string | null)[]> {
  return ask({ readUnasked: names }, deadline);
}

/** Makes all the changes, or none. */
export async function writeKeychain(writes: KeychainWrite[], deadline: Deadline): Promise<void> {
  await ask({ write: writes }, deadline);
}
