import type { Deadline } from '../../base/deadline.js';
import { TsaaganError } from '../../base/errors.js';
import type { Act } from '../../engine/actions/act.js';
import type { StepResult } from '../../engine/actions/step.js';
import { enterText, notAField } from '../../engine/actions/typing.js';
import type { Target } from '../../engine/targets/targets.js';
import { noteSignIn } from '../policy/accounts.js';
import { parseOrigins, requireOrigin } from '../secrets/origins.js';
import { freshCode, parseSeed } from '../secrets/totp.js';
import { revealSecret, setRejected } from '../secrets/vault.js';
import {
  DEFAULT_ACCOUNT,
  findItems,
  labelOf,
  matches,
  onlyItem,
  readIndex,
  type SecretKind,
  type VaultItem,
} from '../secrets/vault-index.js';

/** A secret that is known by name, and read only once its origin has been checked. */
export interface BoundSecret {
  label: string;
  kind: SecretKind;
  origins: string[];
  reveal(deadline: Deadline): Promise<string>;
}

export interface Credentials {
  service?: string;
  user?: string;
  password: BoundSecret;
  seed?: BoundSecret;
  fields?: Record<string, string>;
  rejected: boolean;
  setRejected(rejected: boolean): Promise<void>;
}

export interface AccountQuery {
  service?: string;
  account?: string;
  retry?: boolean;
}

let environmentRejected = false;

export function bound(item: VaultItem): BoundSecret {
  return {
    label: labelOf(item),
    kind: item.kind,
    origins: item.origins,
    reveal: (deadline) => revealSecret(item, deadline),
  };
}

function fromVault(item: VaultItem): Credentials {
  const seed = readIndex().find((other) => matches(other, { ...item, kind: 'totp' }));
  return {
    service: item.service,
    user: item.account === DEFAULT_ACCOUNT ? undefined : item.account,
    password: bound(item),
    seed: seed && bound(seed),
    fields: item.fields,
    rejected: item.rejected === true,
    setRejected: (rejected) => setRejected(item, rejected),
  };
}

function fromEnvironment(password: string): Credentials {
  const { TSG_USER: user, TSG_TOTP_SECRET: seed, TSG_ORIGIN: origin } = process.env;
  if (!origin) {
    throw new TsaaganError(
      'bad_usage',
      'TSG_PASS is set, but TSG_ORIGIN is not.',
      'Set TSG_ORIGIN to the site that the password is for, then `stop` and `start`.',
    );
  }
  const origins = parseOrigins(origin.split(','));
  const secretOf = (label: string, kind: SecretKind, secret: string): BoundSecret => ({
    label,
    kind,
    origins,
    reveal: async () => secret,
  });
  return {
    user,
    password: secretOf('TSG_PASS', 'password', password),
    seed: seed ? secretOf('TSG_TOTP_SECRET', 'totp', seed) : undefined,
    rejected: environmentRejected,
    async setRejected(rejected): Promise<void> {
      environmentRejected = rejected;
    },
  };
}

/** The named account, or else the one that is bound to one of these origins. */
export function credentialsFor({ service, account }: AccountQuery, origins: string[]): Credentials {
  if (service !== undefined) return fromVault(onlyItem(findItems({ service, account, kind: 'password' })));
  const [first, ...others] = readIndex().filter(
    (item) => matches(item, { account, kind: 'password' }) && item.origins.some((origin) => origins.includes(origin)),
  );
  if (first) return fromVault(onlyItem([first, ...others]));
  if (process.env.TSG_PASS) return fromEnvironment(process.env.TSG_PASS);
  throw new TsaaganError(
    'not_found',
    `The vault has no password for ${origins.join(' or ')}${account ? `, account ${account}` : ''}.`,
    `The user stores one with \`tsaagan vault set service=NAME account=USER origin=${origins[0]}\`, or signs in during a \`handoff\`.`,
  );
}

export function refuseIfRejected({ rejected, password }: Credentials, { retry }: AccountQuery): void {
  if (!rejected || retry) return;
  throw new TsaaganError(
    'login_rejected',
    `${password.label} was rejected before, and another try could lock the account.`,
    'The user can store the right one with `vault set`, or run `login retry=true`.',
    { outcome: 'rejected' },
  );
}

export function rejectionOf(what: string, complaint?: string): TsaaganError {
  return new TsaaganError(
    'login_rejected',
    `The site rejected the ${what}${complaint ? `: ${JSON.stringify(complaint)}` : '.'}`,
    'Do not try again. Tell the user, who can store the right one with `vault set`.',
    { outcome: 'rejected' },
  );
}

/** What is typed for a secret: for a seed, its code. */
export async function textFor(secret: BoundSecret, origin: string, deadline: Deadline): Promise<string> {
  requireOrigin(secret, origin);
  const value = await secret.reveal(deadline);
  return secret.kind === 'totp' ? freshCode(parseSeed(value), deadline) : value;
}

/** The target is pinned to its document, so the origin that is checked here is the one that gets the keys. */
export async function enterSecret(
  act: Act,
  target: Target,
  secret: BoundSecret,
  slowly?: boolean,
): Promise<StepResult> {
  const { origin, field, secret: masked } = target.found;
  // What is known only by its pixels may be in a frame of any origin.
  requireOrigin(secret, target.source === 'ocr' ? 'null' : origin);
  // On the right site, a comment box would still publish it.
  if (field !== 'line' || (secret.kind !== 'totp' && !masked)) throw notAField(target, 'a password field');
  act.allowMore(10_000);
  const text = await textFor(secret, origin, act.deadline);
  noteSignIn(act.session, [...secret.origins, act.tab.top.url]);
  return enterText(act, target, { text, existing: 'replace', secret: true, slowly });
}

/** The secret that `type secret=` means: of the kinds that an account has, the one that suits the field. */
export function secretFor(query: { service: string; account?: string }, { found }: Target): BoundSecret {
  const items = findItems(query);
  const wantsCode = !found.secret || /code|otp/i.test(found.name.replace(/passcode/i, ''));
  const kinds: SecretKind[] = wantsCode ? ['totp', 'password'] : ['password', 'api'];
  const kind = kinds.find((wanted) => items.some((item) => item.kind === wanted)) ?? items[0].kind;
  return bound(onlyItem(findItems({ ...query, kind })));
}
