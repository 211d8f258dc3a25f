import { Mutex } from 'async-mutex';
import type { Deadline } from '../../base/deadline.js';
import { TsaaganError } from '../../base/errors.js';
import { readKeychain, writeKeychain } from './keychain.js';
import { redactor } from './redactor.js';
import { parseSeed } from './totp.js';
import { findItems, type ItemQuery, labelOf, matches, readIndex, type VaultItem, writeIndex } from './vault-index.js';

const LONGEST_SECRET = 16_384;
const LONGEST_NAME = 256;

export type NewSecret = Omit<VaultItem, 'keychainName'> & { secret: string };

const changes = new Mutex();

/** Throws if the secret could never be used, so that it is refused when it is given and not when it is needed. */
export function checkSecret({ service, account, kind, secret, fields }: NewSecret): void {
  const refuse = (cause: string, hint: string): never => {
    throw new TsaaganError('bad_usage', cause, `${hint} Nothing was stored.`);
  };
  if ([service, account].some((name) => name === '' || name.length > LONGEST_NAME || /\p{Cc}/u.test(name))) {
    refuse('The service or account is not a usable name.', `Give one line of 1 to ${LONGEST_NAME} characters.`);
  }
  if (fields && kind !== 'password') refuse('Further fields go with a password.', 'Leave out kind=.');
  if (Object.values(fields ?? {}).some((value) => value === secret || /\p{Cc}/u.test(value)))
    refuse('A further field holds the password, a line break or a tab.', 'Give one line that is not secret.');
  if (secret.trim() === '') refuse('The secret is empty.', 'Type it at the prompt, or pipe it to stdin.');
  if (secret.length > LONGEST_SECRET) refuse('The secret is too long.', `The limit is ${LONGEST_SECRET} characters.`);
  if (kind === 'totp') parseSeed(secret);
  else if (/\p{Cc}/u.test(secret)) refuse('The secret holds a line break or a tab.', 'Give it alone, on one line.');
  if (kind === 'api' && /[^ -~]/.test(secret)) refuse('The API key is not plain ASCII.', 'Copy it again.');
}

/** A password or an API key takes the plain name. The kinds that join it for the same account take a suffix. */
function keychainNameFor({ service, account, kind }: NewSecret, items: VaultItem[]): string {
  const plain = `tsaagan:${service}`;
  const isFree = (name: string): boolean =>
    !items.some((item) => item.keychainName === name && item.account === account);
  let name = kind === 'totp' ? `${plain}:totp` : plain;
  while (!isFree(name)) name += `:${kind}`;
  return name;
}

function originsFor(secret: NewSecret, items: VaultItem[]): string[] {
  if (secret.origins.length > 0) return secret.origins;
  const password = secret.kind === 'totp' && items.find((item) => matches(item, { ...secret, kind: 'password' }));
  if (password) return password.origins;
  throw new TsaaganError(
    'bad_usage',
    `${labelOf(secret)} needs the origin that it may be sent to.`,
    `Add origin=https://example.com${secret.kind === 'totp' ? ", or store the account's password first" : ''}. Nothing was stored.`,
  );
}

export function learnSecret(kind: VaultItem['kind'], secret: string): void {
  try {
    if (kind !== 'totp') redactor.learn(secret);
    else redactor.learnSeed(parseSeed(secret).secret.base32);
  } catch {
    // Whatever uses the seed says what is wrong with it.
    redactor.learn(secret);
  }
}

/** Stores all of them, or none. A secret that is there already is replaced, and so are its origins. */
export function storeSecrets(secrets: NewSecret[], deadline: Deadline): Promise<VaultItem[]> {
  return changes.runExclusive(async () => {
    const items = readIndex();
    const stored = secrets.map((given) => {
      checkSecret(given);
      const { service, account, kind, secret } = given;
      const origins = originsFor(given, items);
      const known = items.find((item) => matches(item, given));
      const item: VaultItem = known ?? { service, account, kind, origins, keychainName: keychainNameFor(given, items) };
      Object.assign(item, { origins, fields: given.fields ?? item.fields, rejected: undefined });
      if (!known) items.push(item);
      return { item, secret };
    });
    await writeKeychain(
      stored.map(({ item, secret }) => ({ service: item.keychainName, account: item.account, secret })),
      deadline,
    );
    writeIndex(items);
    return stored.map(({ item }) => item);
  });
}

/** Those that would take the place of a different secret, which cannot be got back. One that its site rejected is no loss. */
export async function findClashes(secrets: NewSecret[], deadline: Deadline): Promise<NewSecret[]> {
  const items = readIndex();
  const clashes: NewSecret[] = [];
  for (const given of secrets) {
    const known = items.find((item) => matches(item, given) && !item.rejected);
    const stored = known && (await readKeychain({ service: known.keychainName, account: known.account }, deadline));
    if (stored !== undefined && stored !== given.secret) clashes.push(given);
  }
  return clashes;
}

export function deleteSecrets(query: ItemQuery & { service: string }, deadline: Deadline): Promise<VaultItem[]> {
  return changes.runExclusive(async () => {
    const doomed = findItems(query);
    await writeKeychain(
      doomed.map(({ keychainName, account }) => ({ service: keychainName, account, secret: null })),
      deadline,
    );
    writeIndex(readIndex().filter((item) => !matches(item, query)));
    return doomed;
  });
}

export function setRejected(query: ItemQuery, rejected: boolean): Promise<void> {
  return changes.runExclusive(() =>
    writeIndex(readIndex().map((item) => (matches(item, query) ? { ...item, rejected: rejected || undefined } : item))),
  );
}

/** The only way out of the keychain. The redactor knows the value before the caller does. */
export async function revealSecret(item: VaultItem, deadline: Deadline): Promise<string> {
  const secret = await readKeychain({ service: item.keychainName, account: item.account }, deadline);
  if (secret === undefined) {
    throw new TsaaganError(
      'not_found',
      `${labelOf(item)} is listed in the vault, but is no longer in the keychain.`,
      'Store it again with `vault set`, or drop the name with `vault delete`.',
    );
  }
  learnSecret(item.kind, secret);
  return secret;
}
