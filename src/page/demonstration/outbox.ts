import { chacha20poly1305 } from '@noble/ciphers/chacha.js';
import { bytesToHex, hexToBytes, utf8ToBytes } from '@noble/ciphers/utils.js';
import { GESTURE_PUSH } from '../../base/push.js';
import type { Deed, Gesture, Told, Watching } from '../protocol/demonstration.js';
import { push } from '../push.js';
import { pageAddress } from '../structure/address.js';

// Gets gestures to the daemon, though the click that makes one may end the document.

/** A document that the daemon no longer asks, as in the back/forward cache, stops watching by itself. */
const LEASE_MS = 10_000;
const STORAGE_PREFIX = 'tsaagan:';
const NONCE_BYTES = 12;

const randomBytes = (count: number): Uint8Array => crypto.getRandomValues(new Uint8Array(count));
export const source = bytesToHex(randomBytes(6));

const unheard = new Map<string, Gesture>();
const lastTold = new WeakMap<Gesture, string>();
let revision = 0;
let count = 0;
let lease: { watching: Watching; until: number } | undefined;
let pushes = false;

export function watching(): Watching | undefined {
  return lease && performance.now() < lease.until ? lease.watching : undefined;
}

/** Gives whether this is another recording than the last. */
export function renew(next: Watching): boolean {
  const isNew = lease?.watching.since !== next.since;
  lease = { watching: next, until: performance.now() + LEASE_MS };
  const heard = next.heard?.source === source ? next.heard.revision : 0;
  for (const [id, gesture] of unheard) if (isNew || gesture.revision <= heard) unheard.delete(id);
  return isNew;
}

export function endLease(): void {
  lease = undefined;
  unheard.clear();
}

/** Tells of a gesture again, if it has changed. */
export function retell(gesture: Gesture): void {
  const text = JSON.stringify({ ...gesture, revision: 0 });
  if (lastTold.get(gesture) === text) return;
  lastTold.set(gesture, text);
  gesture.revision = ++revision;
  unheard.set(gesture.id, gesture);
  pushes = push(GESTURE_PUSH + JSON.stringify(gesture));
}

export function tell(deed: Deed, details: Partial<Omit<Gesture, 'kind'>> = {}): Gesture {
  const url = window === top ? pageAddress() : undefined;
  const place = { tab: lease?.watching.tab ?? '', at: Date.now(), url };
  const gesture: Gesture = { ...deed, id: `${source}:${++count}`, revision: 0, ...place, ...details };
  retell(gesture);
  return gesture;
}

function inStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(sessionStorage);
  } catch {
    // It is forbidden to this document, or full.
    return undefined;
  }
}

/** Where nothing can be pushed, the next document of this origin hands over. The page can neither read nor forge it. */
export function leaveUnheard(): void {
  const key = watching()?.key;
  if (!key || pushes || unheard.size === 0) return;
  const nonce = randomBytes(NONCE_BYTES);
  const sealed = chacha20poly1305(hexToBytes(key), nonce).encrypt(utf8ToBytes(JSON.stringify([...unheard.values()])));
  inStorage((storage) => storage.setItem(STORAGE_PREFIX + source, `${bytesToHex(nonce)}.${bytesToHex(sealed)}`));
}

function takeSealed(storage: Storage): string[] {
  return Object.keys(storage)
    .filter((name) => name.startsWith(STORAGE_PREFIX))
    .map((name) => {
      const sealed = storage.getItem(name) ?? '';
      storage.removeItem(name);
      return sealed;
    });
}

export function untold(): Omit<Told, 'foreignFrames'> {
  return { source, revision, gestures: [...unheard.values()], sealed: (!pushes && inStorage(takeSealed)) || [] };
}
