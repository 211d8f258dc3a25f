import { existsSync, mkdirSync, readFileSync, readlinkSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { z } from 'zod';
import type { Deadline } from '../../base/deadline.js';
import { TsaaganError } from '../../base/errors.js';
import { replaceFile } from '../../base/replace-file.js';
import { isRunning, killGroup } from './processes.js';

const ORPHAN_QUIT_MS = 5000;

const ownerSchema = z.object({ version: z.literal(1), daemon: z.int().positive(), browser: z.int().positive() });
const ownerFile = (profile: string): string => join(profile, 'tsaagan-owner.json');

/** Notes who opened the browser on `profile`, so that a later daemon can tell an orphan from a stranger. */
export function recordOwner(profile: string, browserPid: number): void {
  replaceFile(ownerFile(profile), JSON.stringify({ version: 1, daemon: process.pid, browser: browserPid }));
}

/**
 * The process id of the browser that has `profile` open. The lock outlives a killed browser, and its process id may
 * be reused, so the proof is that something answers on the socket beside it. Windows has neither.
 */
export async function profileHolder(profile: string): Promise<number | undefined> {
  const answers = await new Promise<boolean>((resolve) => {
    const socket = connect(join(profile, 'SingletonSocket'));
    socket.once('error', () => resolve(false));
    socket.once('connect', () => {
      socket.destroy();
      resolve(true);
    });
  });
  return answers ? Number(readlinkSync(join(profile, 'SingletonLock')).split('-').at(-1)) : undefined;
}

/** Whether a browser has been run on `profile`, but never by Tsaagan. */
export function isPersonsProfile(profile: string): boolean {
  return existsSync(join(profile, 'Local State')) && !existsSync(ownerFile(profile));
}

function isOrphan(profile: string, holder: number): boolean {
  if (!existsSync(ownerFile(profile))) return false;
  const owner = ownerSchema.safeParse(JSON.parse(readFileSync(ownerFile(profile), 'utf8'))).data;
  return owner?.browser === holder && !isRunning(owner.daemon);
}

/** Makes `profile` ready to launch on: creates it, ends a browser that a killed daemon left there, refuses any other. */
export async function claimProfile(profile: string, deadline: Deadline): Promise<void> {
  mkdirSync(profile, { recursive: true, mode: 0o700 });
  const holder = await profileHolder(profile);
  if (holder === undefined) return;
  if (!isOrphan(profile, holder)) {
    throw new TsaaganError(
      'profile_locked',
      `The profile ${profile} is open in another browser (process ${holder}).`,
      'Close that browser, or choose another profile with userdata=FOLDER or ephemeral=true.',
    );
  }
  const isFree = (): Promise<boolean> =>
    profileHolder(profile).then(
      (pid) => !pid,
      () => true,
    );
  // It began to quit when its daemon ended, and may still be writing its cookies.
  if (await deadline.within(ORPHAN_QUIT_MS).poll(isFree)) return;
  killGroup(holder);
  await deadline.until('the browser of an earlier run to end', isFree);
}
