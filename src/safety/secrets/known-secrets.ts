// A page may show a secret that this daemon has never typed, so the redactor is taught a site's as soon as it is open.
import { Deadline } from '../../base/deadline.js';
import { TsaaganError } from '../../base/errors.js';
import type { Call, DaemonCall, Result } from '../../engine/call.js';
import type { SecretFinder } from '../../engine/secrets.js';
import type { Frame } from '../../engine/session/frame.js';
import { readKeychainUnasked } from './keychain.js';
import { redactor } from './redactor.js';
import { siteOf } from './sites.js';
import { learnSecret } from './vault.js';
import { indexRevision, readIndex, type VaultItem } from './vault-index.js';

const KEYCHAIN_MS = 10_000;
/** How soon a keychain that was locked is tried again. */
const RETRY_MS = 5000;

interface Attempt {
  revision: number;
  retryAt: number;
  done: Promise<void>;
}

const attempts = new Map<string, Attempt>();

/** Whether all of them could be read. Those of the whole site count, as an API key is shown on a sibling of its origin. */
async function learnItemsOf(site: string): Promise<boolean> {
  const items = readIndex().filter(({ origins }) => origins.some((origin) => siteOf(origin) === site));
  if (items.length === 0) return true;
  const names = items.map(({ keychainName, account }) => ({ service: keychainName, account }));
  // Not the call's own deadline: a call that has run out of time still has a reply to redact.
  const secrets = await readKeychainUnasked(names, new Deadline(KEYCHAIN_MS));
  for (const [index, secret] of secrets.entries()) if (secret) learnSecret((items[index] as VaultItem).kind, secret);
  return !secrets.includes(null);
}

function learnSite(site: string): Promise<void> {
  const earlier = attempts.get(site);
  if (earlier?.revision === indexRevision() && Date.now() < earlier.retryAt) return earlier.done;
  const attempt: Attempt = {
    revision: indexRevision(),
    retryAt: Number.POSITIVE_INFINITY,
    done: learnItemsOf(site)
      .catch((error: unknown) => {
        // A broken vault is reported by the verbs that need it. It must not stop the browsing.
        if (error instanceof TsaaganError) return false;
        throw error;
      })
      .then((whole) => {
        if (!whole) attempt.retryAt = Date.now() + RETRY_MS;
      }),
  };
  attempts.set(site, attempt);
  return attempt.done;
}

async function learnAt(addresses: string[]): Promise<void> {
  await Promise.all([...new Set(addresses.flatMap((address) => siteOf(address) ?? []))].map(learnSite));
}

const addressesIn = ({ url, children }: Frame): string[] => [url, ...[...children.values()].flatMap(addressesIn)];

/** The pages that a result tells of, such as those of a list of tabs. */
function addressesNamedIn(value: unknown, depth = 3): string[] {
  if (depth < 0 || typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, field]) =>
    typeof field === 'string' && key.startsWith('url') ? field : addressesNamedIn(field, depth - 1),
  );
}

export async function learnSecretsOfPages(result: Result, call: DaemonCall | Call): Promise<Result> {
  const tab = 'session' in call ? call.session.current : undefined;
  if (tab) await learnAt([...addressesIn(tab.top), ...addressesNamedIn(result)]);
  return result;
}

export const secretFinder: SecretFinder = {
  learnAt: ({ top }) => learnAt(addressesIn(top)),
  knowsAny: () => redactor.knowsAny,
  find: (text) => redactor.find(text),
  findInReading: (words) => redactor.findInReading(words),
};

export function learnSecretsOfEnvironment(): void {
  const { TSG_PASS: password, TSG_TOTP_SECRET: seed } = process.env;
  if (password) learnSecret('password', password);
  if (seed) learnSecret('totp', seed);
}
