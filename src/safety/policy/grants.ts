// The person's standing answers: "always, for this control on this site".
import { hash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { TsaaganError } from '../../base/errors.js';
import { readStored, writeStored } from '../../base/stored.js';

const FILE = 'grants.json';

export const grantSchema = z.object({
  id: z.string(),
  site: z.string().describe('The origin of the page.'),
  frame: z.string().optional().describe('The origin of the frame that holds the control, if that is another.'),
  control: z.string(),
  kind: z.string(),
  since: z.string(),
});

export type Grant = z.infer<typeof grantSchema>;
export type GrantScope = Omit<Grant, 'id' | 'since'>;

/** Only what has been held can be granted, so a grant always names a control as Tsaagan saw it. */
const offered = new LRUCache<string, GrantScope>({ max: 200 });

const keyOf = ({ site, frame, control, kind }: GrantScope): string => JSON.stringify([site, frame, control, kind]);

export const listGrants = (): Grant[] => readStored(FILE, z.object({ grants: z.array(grantSchema) }))?.grants ?? [];

const save = (grants: Grant[]): void => writeStored(FILE, { version: 1, grants });

export const grantFor = (scope: GrantScope): Grant | undefined =>
  listGrants().find((grant) => keyOf(grant) === keyOf(scope));

/** Gives the id by which the person can make the grant. */
export function offerGrant(scope: GrantScope): string {
  const id = hash('sha256', keyOf(scope)).slice(0, 12);
  offered.set(id, scope);
  return id;
}

export function addGrant(id: string): Grant {
  const scope = offered.get(id);
  if (!scope) {
    const hint = 'Use the `grant` of an action that has just been held. A payment has none.';
    throw new TsaaganError('not_found', `No held action offers the grant ${JSON.stringify(id)}.`, hint);
  }
  const grant = grantFor(scope) ?? { id, ...scope, since: new Date().toISOString() };
  save([...listGrants().filter((other) => other.id !== grant.id), grant]);
  return grant;
}

/** `which` is an id, a site with its subdomains, or `all`. */
export function revokeGrants(which: string): Grant[] {
  const named = URL.parse(which.includes('://') ? which : `https://${which}`);
  const isNamed = ({ id, site }: Grant): boolean => {
    const { hostname, port } = URL.parse(site) ?? {};
    return (
      which === 'all' ||
      which === id ||
      (`.${hostname}`.endsWith(`.${named?.hostname}`) && (named?.port || port) === port)
    );
  };
  const grants = listGrants();
  if (!grants.some(isNamed))
    throw new TsaaganError('not_found', `No grant matches ${JSON.stringify(which)}.`, '`tsaagan grants` lists them.');
  save(grants.filter((grant) => !isNamed(grant)));
  return grants.filter(isNamed);
}
