import { z } from 'zod';
import { TsaaganError } from '../base/errors.js';
import { PASSWORD_EXPORT_BYTES } from '../base/limits.js';
import { readUserBytes } from '../base/user-file.js';
import type { DaemonCall } from '../engine/call.js';
import { providerOrigins } from '../safety/api/providers.js';
import { captureKey } from '../safety/login/capture.js';
import { requireUser } from '../safety/policy/rules.js';
import { keychainBackend } from '../safety/secrets/keychain.js';
import { parseOrigins } from '../safety/secrets/origins.js';
import {
  deleteSecrets,
  findClashes,
  learnSecret,
  type NewSecret,
  revealSecret,
  storeSecrets,
} from '../safety/secrets/vault.js';
import {
  DEFAULT_ACCOUNT,
  findItems,
  labelOf,
  matches,
  onlyItem,
  readIndex,
  secretKind,
  type VaultItem,
  vaultItem,
} from '../safety/secrets/vault-index.js';
import { daemonVerb } from './define.js';
import { phrase, requiredTarget } from './targeting.js';

/** Time for the person to answer a keychain prompt. */
export const KEYCHAIN_MS = 60_000;

export const accountArgs = {
  service: phrase('The name that the secret is stored under.'),
  account: phrase('The user name, which `login` types. Needed where a service has several.'),
};
const kind = secretKind.optional().describe('password, totp or api.');

const vaultArgs = z.object({
  op: z.enum(['list', 'set', 'get', 'delete', 'import', 'capture']).default('list').describe('What to do.'),
  ...accountArgs,
  kind,
  origin: z.array(z.string()).min(1).max(20).optional().describe('The only origins that the secret may go to.'),
  secret: z.string().optional().describe('For `set`. The command line reads it from a hidden prompt or stdin.'),
  fields: z
    .record(z.string().trim().min(1).max(100), z.union([z.string().max(256), z.int()]))
    .optional()
    .describe('For `set`: what else the sign-in form asks for, as {"Branch code": "0417"}. It is not kept secret.'),
  path: phrase('For `import`: a CSV export of Chrome, Apple Passwords, 1Password or Bitwarden.'),
  ref: phrase('For `capture`: the element that shows a new API key.'),
  selector: phrase('For `capture`: the same, as a CSS selector.'),
  overwrite: z.boolean().optional().describe('For `import` and `capture`: replace a stored secret that differs.'),
});
type VaultArgs = z.output<typeof vaultArgs>;

const listing = vaultItem.omit({ keychainName: true });
const vaultResult = listing.partial().extend({
  backend: z.string().optional(),
  exists: z.boolean().optional(),
  items: z.array(listing).optional(),
  vault: z.record(z.string(), z.array(z.string())).optional().describe('The accounts of each service.'),
  imported: z.number().optional(),
  skipped: z.array(z.object({ line: z.number(), reason: z.string() })).optional(),
  kept: z
    .array(z.string())
    .optional()
    .describe('The accounts whose stored secrets differ from the file, and were left.'),
  warning: z.string().optional(),
});
type VaultResult = z.input<typeof vaultResult>;

const listed = ({ keychainName: _, ...item }: VaultItem): z.input<typeof listing> => item;

function given<T>(value: T | undefined, name: string): T {
  if (value !== undefined) return value;
  throw new TsaaganError('bad_usage', `\`${name}\` is missing.`, 'See `tsaagan help vault`.');
}

/** Where a service has one account, an operation that names none means that one. */
function accountOf({ service, account, kind }: VaultArgs & { service: string }): string {
  const [first, ...others] = readIndex().filter((item) =>
    matches(item, { service, kind: kind === 'api' ? kind : 'password' }),
  );
  return account ?? (first ? onlyItem([first, ...others]).account : DEFAULT_ACCOUNT);
}

async function store(
  call: DaemonCall,
  args: VaultArgs & { service: string },
  secret: string,
  usualOrigins: string[],
): Promise<VaultResult> {
  const { service, kind = 'password' } = args;
  const origins = args.origin ? parseOrigins(args.origin) : usualOrigins;
  const fields =
    args.fields && Object.fromEntries(Object.entries(args.fields).map(([name, value]) => [name, String(value)]));
  const secrets = [{ service, account: accountOf(args), kind, origins, fields, secret }];
  const [clash] = args.op === 'set' || args.overwrite ? [] : await findClashes(secrets, call.deadline);
  if (clash) {
    const hint = 'Give another service= or account=, or overwrite=true. Nothing was stored.';
    throw new TsaaganError('bad_usage', `${labelOf(clash)} is in the vault already, with another value.`, hint);
  }
  const [item] = await storeSecrets(secrets, call.deadline);
  learnSecret(kind, secret);
  return { ...listed(item as VaultItem), backend: keychainBackend() };
}

async function confirmExists(
  call: DaemonCall,
  { service, account, kind }: Pick<VaultArgs, 'service' | 'account' | 'kind'>,
): Promise<VaultResult> {
  const items = findItems({ service: given(service, 'service'), account, kind });
  for (const item of items) await revealSecret(item, call.deadline);
  return { exists: true, service: items[0].service, items: items.map(listed), backend: keychainBackend() };
}

const operations: Record<VaultArgs['op'], (call: DaemonCall, args: VaultArgs) => Promise<VaultResult>> = {
  async list(_, args): Promise<VaultResult> {
    const items = readIndex().filter((item) => matches(item, args));
    const accountsOf = (name: string): string[] => [
      ...new Set(items.filter(({ service }) => service === name).map(({ account }) => account)),
    ];
    return {
      items: items.map(listed),
      vault: Object.fromEntries(items.map(({ service }) => [service, accountsOf(service)])),
    };
  },
  get: confirmExists,
  set(call, args): Promise<VaultResult> {
    const service = given(args.service, 'service');
    const secret = given(args.secret, 'secret');
    const kind = args.kind ?? (!args.origin && providerOrigins(service).length > 0 ? 'api' : 'password');
    return store(
      call,
      { ...args, service, kind },
      kind === 'password' ? secret : secret.trim(),
      kind === 'api' ? providerOrigins(service) : [],
    );
  },
  async delete(call, { service, account, kind }): Promise<VaultResult> {
    const query = { service: given(service, 'service'), account, kind };
    const items = findItems(query);
    onlyItem([items[0], ...items.filter((item) => item.account !== items[0].account)]);
    return { items: (await deleteSecrets(query, call.deadline)).map(listed) };
  },
  async import(call, args): Promise<VaultResult> {
    const path = given(args.path, 'path');
    const { readPasswordExport } = await import('../safety/secrets/password-export.js');
    const { secrets, skipped } = readPasswordExport(readUserBytes(path, PASSWORD_EXPORT_BYTES));
    if (secrets.length === 0) {
      const cause = skipped[0] ? ` Line ${skipped[0].line}: ${skipped[0].reason}` : '';
      throw new TsaaganError('bad_usage', `The file has no login that can be used.${cause}`, 'Nothing was stored.', {
        skipped,
      });
    }
    const deadline = call.hasExplicitTimeout ? call.deadline : call.deadline.extendedBy(secrets.length * 500);
    const clashes = args.overwrite ? [] : await findClashes(secrets, deadline);
    const isKept = ({ service, account }: NewSecret): boolean =>
      clashes.some((clash) => clash.service === service && clash.account === account);
    const items = await storeSecrets(
      secrets.filter((secret) => !isKept(secret)),
      deadline,
    );
    const warnings = [
      skipped.length > 0 && `${skipped.length} row(s) were skipped.`,
      clashes.length > 0 && 'What is listed in `kept` differs from the file, and stays unless you give overwrite=true.',
      'The file holds the passwords in clear: delete it.',
    ];
    return {
      imported: items.filter((item) => item.kind === 'password').length,
      skipped,
      kept:
        clashes.length > 0 ? [...new Set(clashes.map(({ service, account }) => `${account} (${service})`))] : undefined,
      items: items.map(listed),
      backend: keychainBackend(),
      warning: warnings.filter(Boolean).join(' '),
    };
  },
  async capture(call, args): Promise<VaultResult> {
    const service = given(args.service, 'service');
    const spec = requiredTarget({ ref: args.ref, selector: args.selector });
    const session = await call.hub.session(call.sessionName);
    const { secret, origins } = await session.queue.runExclusive(() =>
      captureKey(session, service, spec, call.deadline),
    );
    return store(call, { ...args, service, kind: 'api' }, secret, origins);
  },
};

export const vaultVerbs = [
  daemonVerb({
    name: 'vault',
    summary: 'Keep passwords, TOTP seeds and API keys in the OS keychain. No operation prints one.',
    kind: 'manage',
    args: vaultArgs,
    positional: ['op', 'path'],
    paths: ['path'],
    prompt: { arg: 'secret', when: { op: 'set' } },
    result: vaultResult,
    timeoutMs: KEYCHAIN_MS,
    async run(call, args) {
      if (args.op !== 'list') requireUser(call.caller, 'change or check the vault');
      // The word is not repeated, as it may be the secret.
      if (args.path && args.op !== 'import')
        throw new TsaaganError(
          'bad_usage',
          `\`vault ${args.op}\` takes no bare word and no path.`,
          'Name the item with service=NAME.',
        );
      return operations[args.op](call, args);
    },
  }),
  daemonVerb({
    name: 'keychain',
    summary: 'Confirm that an item of the vault is in the keychain, without printing it.',
    kind: 'read',
    args: z.object({ ...accountArgs, kind }),
    positional: ['service'],
    result: vaultResult,
    timeoutMs: KEYCHAIN_MS,
    run: (call, args) => confirmExists(call, { ...args, service: args.service?.replace(/^tsaagan:/, '') }),
  }),
] as const;
