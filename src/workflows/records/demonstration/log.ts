import { createDecipheriv } from 'node:crypto';
import type { DialogAnswer, DialogInfo, TabId } from '../../../engine/ports.js';
import type { Gesture } from '../../../page/protocol/demonstration.js';

/** What the browser tells, where a page cannot. */
export type Occurrence = { id: string; tab: TabId; at: number } & (
  | { kind: 'dialog'; dialog: DialogInfo; answer?: DialogAnswer }
  | { kind: 'download' }
  | { kind: 'tabOpened'; opened: TabId }
);

export type Entry = Gesture | Occurrence;

const TAG_BYTES = 16;

/** The gestures that a document left in storage. Nothing for what was not sealed with this key. */
export function unseal(sealed: string, key: string): Gesture[] {
  const [nonce = Buffer.of(), data = Buffer.of()] = sealed.split('.', 2).map((part) => Buffer.from(part, 'hex'));
  try {
    const cipher = createDecipheriv('chacha20-poly1305', Buffer.from(key, 'hex'), nonce, { authTagLength: TAG_BYTES });
    cipher.setAuthTag(data.subarray(-TAG_BYTES));
    return JSON.parse(Buffer.concat([cipher.update(data.subarray(0, -TAG_BYTES)), cipher.final()]).toString());
  } catch {
    return [];
  }
}

/** All that happened in a demonstration. A gesture may come by several roads, and in any order. */
export class Log {
  private readonly byId = new Map<string, Entry>();

  get size(): number {
    return this.byId.size;
  }

  add(entry: Entry): void {
    const known = this.byId.get(entry.id);
    const isStale = known && 'revision' in known && 'revision' in entry && known.revision >= entry.revision;
    if (!isStale) this.byId.set(entry.id, entry);
  }

  entries(): Entry[] {
    const placeOf = ({ id }: Entry): number => Number(id.split(':').at(-1));
    return [...this.byId.values()].sort((a, b) => a.at - b.at || placeOf(a) - placeOf(b));
  }
}
