import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import type { Deadline } from '../../base/deadline.js';

/** A keyring that is not running yet is started by the question. */
const ANSWER_MS = 3000;
const IS_LOCKED = [
  '--session',
  '--print-reply=literal',
  `--reply-timeout=${ANSWER_MS}`,
  '--dest=org.freedesktop.secrets',
  '/org/freedesktop/secrets/aliases/default',
  'org.freedesktop.DBus.Properties.Get',
  'string:org.freedesktop.Secret.Collection',
  'string:Locked',
];

/** Whether Linux's keyring is there and unlocked. Asking raises no prompt. */
export async function isSecretServiceOpen(deadline: Deadline): Promise<boolean> {
  // Without this, `dbus-send` would look for a bus or start one, and Chrome would not.
  if (!process.env.DBUS_SESSION_BUS_ADDRESS) return false;
  const answer = promisify(execFile)('dbus-send', IS_LOCKED, { timeout: ANSWER_MS }).then(
    ({ stdout }) => /boolean false/.test(stdout),
    () => false,
  );
  return deadline.race(answer, 'the keyring');
}
