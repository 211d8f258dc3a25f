import { z } from 'zod';
import { readStored, writeStored } from '../../base/stored.js';
import type { Act } from '../../engine/actions/act.js';
import type { Guard } from '../../engine/hooks.js';
import type { Session } from '../../engine/session/session.js';
import { siteOf } from '../secrets/sites.js';

const FILE = 'signed-in.json';
const signedInFile = z.object({ version: z.literal(1), sites: z.array(z.string()), profiles: z.array(z.string()) });
/** A password is often typed on one site to sign in to another, which the session reaches a few steps later. */
const SIGNING_IN_MS = 5 * 60_000;

declare module '../../engine/session/session.js' {
  interface SessionState {
    passwordTypedAt?: number;
  }
}

let known: { sites: Set<string>; profiles: Set<string> } | undefined;

function signedIn(): NonNullable<typeof known> {
  if (known) return known;
  const stored = readStored(FILE, signedInFile);
  known = { sites: new Set(stored?.sites), profiles: new Set(stored?.profiles) };
  return known;
}

/** Kept on disk, as the profile keeps the sign-in. */
function note(kind: 'sites' | 'profiles', names: string[]): void {
  const { sites, profiles, [kind]: noted } = signedIn();
  if (names.every((name) => noted.has(name))) return;
  for (const name of names) noted.add(name);
  writeStored(FILE, { version: 1, sites: [...sites], profiles: [...profiles] });
}

function beganEmpty({ driver, browser }: Session): boolean {
  const { userdata } = browser.options;
  return driver.mode === 'fresh' && !(userdata && signedIn().profiles.has(userdata));
}

export function mayHoldAccount(session: Session, address: string): boolean {
  const site = siteOf(address) ?? '';
  // A site that is known from its cookies has no port.
  return !beganEmpty(session) || [site, site.replace(/:\d+$/, '')].some((name) => signedIn().sites.has(name));
}

export function noteSignIn(session: Session, addresses: string[]): void {
  if (beganEmpty(session))
    note(
      'sites',
      addresses.flatMap((address) => siteOf(address) ?? []),
    );
}

/** A profile that the person has used themselves may be signed in anywhere. */
export function notePersonsProfile(folder: string): void {
  note('profiles', [folder]);
}

function followSignIn({ session, tab }: Act): void {
  if (Date.now() - (session.state.passwordTypedAt ?? 0) < SIGNING_IN_MS) noteSignIn(session, [tab.top.url]);
}

/** Notes the site that gets a password, and those that the session is led to from there. */
export const accountsGuard: Guard = {
  async approve(act, intent): Promise<void> {
    if (intent.input === 'navigation' && intent.url) act.session.state.passwordTypedAt = undefined;
    if (intent.input === 'text' && intent.target.found.secret) act.session.state.passwordTypedAt = Date.now();
    followSignIn(act);
  },
  review: async (act) => followSignIn(act),
};
