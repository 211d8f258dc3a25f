import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto';
import { Mutex } from 'async-mutex';
import type { Deadline } from '../../base/deadline.js';
import { readKeychain, writeKeychain } from './keychain.js';

// For what is as good as a password but too large for the keychain: it goes in a file, and only its key in the keychain.

/** The vault's names all have a colon, so none can be this one. */
const KEY_NAME = { service: 'tsaagan', account: 'sealing key' };
const CIPHER = 'aes-256-gcm';
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

const makingKey = new Mutex();

function keyToSealWith(deadline: Deadline): Promise<string> {
  return makingKey.runExclusive(async () => {
    const known = await readKeychain(KEY_NAME, deadline);
    if (known) return known;
    const secret = randomBytes(32).toString('base64');
    await writeKeychain([{ ...KEY_NAME, secret }], deadline);
    return secret;
  });
}

export async function seal(text: string, deadline: Deadline): Promise<string> {
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv(CIPHER, Buffer.from(await keyToSealWith(deadline), 'base64'), nonce);
  return Buffer.concat([nonce, cipher.update(text), cipher.final(), cipher.getAuthTag()]).toString('base64');
}

/** Nothing if it was sealed with another keychain's key, or has been changed since. */
export async function unseal(sealed: string, deadline: Deadline): Promise<string | undefined> {
  const key = await readKeychain(KEY_NAME, deadline);
  if (!key) return undefined;
  const bytes = Buffer.from(sealed, 'base64');
  try {
    const decipher = createDecipheriv(CIPHER, Buffer.from(key, 'base64'), bytes.subarray(0, NONCE_BYTES));
    decipher.setAuthTag(bytes.subarray(-TAG_BYTES));
    return Buffer.concat([decipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES)), decipher.final()]).toString();
  } catch {
    return undefined;
  }
}
