import { z } from 'zod';
import { TsaaganError } from '../../base/errors.js';
import { readStored, writeStored } from '../../base/stored.js';
import { didYouMean } from '../../base/suggest.js';

const FILE = 'vault-index.json';
export const DEFAULT_ACCOUNT = 'default';

export const secretKind = z.enum(['password', 'totp', 'api']);
export type SecretKind = z.output<typeof secretKind>;

export const vaultItem = z.object({
  service: z.string(),
  account: z.string(),
  kind: secretKind,
  origins: z.array(z.string()),
  /** What else the sign-in form asks for, by the labels of its fields. These are not secret. */
  fields: z.record(z.string(), z.string()).optional(),
  /** The site turned it down, so `login` does not send it again. */
  rejected: z.boolean().optional(),
  /** The service attribute of the keychain's item. */
  keychainName: z.string(),
});
export type VaultItem = z.output<typeof vaultItem>;

/** Version 1 listed accounts by service. Its secrets were API keys, and were bound to nothing. */
const firstVersion = z
  .record(z.string(), z.array(z.string()))
  .transform((services) =>
    Object.entries(services).flatMap(([service, accounts]) =>
      accounts.map(
        (account): VaultItem => ({ service, account, kind: 'api', origins: [], keychainName: `tsaagan:${service}` }),
      ),
    ),
  );
const currentVersion = z.object({ version: z.literal(2), items: z.array(vaultItem) }).transform(({ items }) => items);

/** Names and origins only. Listing the keychain itself would read every secret, and prompt for each. */
export function readIndex(): VaultItem[] {
  return readStored(FILE, z.union([currentVersion, firstVersion]), 2) ?? [];
}

let revision = 0;

/** Rises whenever this daemon changes the vault. */
export const indexRevision = (): number => revision;

export function writeIndex(items: VaultItem[]): void {
  revision++;
  writeStored(FILE, { version: 2, items });
}

export interface ItemQuery {
  service?: string;
  account?: string;
  kind?: SecretKind;
}

const agrees = (stored: string, asked?: string): boolean =>
  asked === undefined || stored.toLowerCase() === asked.trim().toLowerCase();

export function matches(item: VaultItem, { service, account, kind }: ItemQuery): boolean {
  return agrees(item.service, service) && agrees(item.account, account) && agrees(item.kind, kind);
}

const kindNames = { password: 'password', totp: 'TOTP seed', api: 'API key' };

export function labelOf({ service, kind }: Pick<VaultItem, 'service' | 'kind'>): string {
  return `The ${kindNames[kind]} of "${service}"`;
}

/** The items that fit, of which there is at least one. */
export function findItems(query: ItemQuery & { service: string }): [VaultItem, ...VaultItem[]] {
  const items = readIndex();
  const [first, ...others] = items.filter((item) => matches(item, query));
  if (first) return [first, ...others];
  const { service, account, kind } = query;
  const near = items.filter((item) => matches(item, { service }));
  const advice = near.length
    ? `It has: ${near.map((item) => `${kindNames[item.kind]} of ${item.account}`).join(', ')}. `
    : didYouMean(
        service,
        items.map((item) => item.service),
      );
  throw new TsaaganError(
    'not_found',
    `The vault has no ${kind ? kindNames[kind] : 'secret'} for "${service}"${account ? `, account ${account}` : ''}.`,
    `${advice}The user stores one with \`tsaagan vault set service=NAME account=USER origin=URL${kind ? ` kind=${kind}` : ''}\`.`,
  );
}

/** Never picks among accounts: signing in as the wrong person is worse than asking. */
export function onlyItem([first, ...others]: [VaultItem, ...VaultItem[]]): VaultItem {
  if (others.length === 0) return first;
  const candidates = [first, ...others].map(({ service, account }) => ({ service, account }));
  throw new TsaaganError(
    'ambiguous_target',
    `Several accounts fit: ${candidates.map(({ service, account }) => `${account} (${service})`).join(', ')}.`,
    'Choose one with service= and account=.',
    { candidates },
  );
}
