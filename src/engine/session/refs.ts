import { hash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { TsaaganError } from '../../base/errors.js';
import { KEPT_REFS } from '../../base/limits.js';
import { withoutQuery } from '../../base/without-query.js';
import type { Found, Handle, Want } from '../../page/protocol/core.js';
import type { Act } from '../actions/act.js';
import type { Target } from '../targets/targets.js';
import type { Frame } from './frame.js';

export interface RefEntry {
  frame: Frame;
  document: string;
  url: string;
  handle: Handle;
  /** Another element meant the same, so no heir can be told from that one. */
  hadTwin: boolean;
  /** For what is known from another source than the DOM. */
  elementless?: { place: string; recall(act: Act, want: Want, heal: boolean): Promise<Target> };
}

export interface Listed {
  ref: string;
  role: string;
  name: string;
  row?: string;
  column?: string;
  value?: string;
}

const meaningKey = ({ role, name, row, context = row }: Handle): string => `${role}\n${name}\n${context}`;

const placeOf = (url: string): string => hash('sha1', withoutQuery(url), 'base64');

/** Reads `e5`, `5`, `@e5` or `[ref=e5]`. */
export function refNumber(text: string): number | undefined {
  const digits = /^\[?(?:ref=)?@?e?(\d{1,15})\]?$/i.exec(text.trim())?.[1];
  return digits === undefined ? undefined : Number(digits);
}

/** A session's refs. One names an element together with its meaning, and its number is never used again. */
export class Refs {
  private last = 0;
  /** The latest address, shared by its refs, since a page can make its own very long. */
  private address = { url: '', place: '' };
  private readonly numbers = new Map<string, number>();
  private readonly entries = new LRUCache<number, RefEntry & { key: string }>({
    max: KEPT_REFS,
    dispose: ({ key }) => this.numbers.delete(key),
  });

  /** The ref of an element that the frame has just described. */
  mint(
    frame: Frame,
    { node, role, name, row, context }: Handle,
    hadTwin = false,
    elementless?: RefEntry['elementless'],
  ): string {
    const handle = { node, role, name, row, context };
    if (frame.url !== this.address.url) this.address = { url: frame.url, place: placeOf(frame.url) };
    const { url, place } = this.address;
    const { document = '' } = frame;
    const key = `${document}\n${place}\n${node}\n${meaningKey(handle)}\n${elementless?.place}`;
    const known = this.entries.get(this.numbers.get(key) ?? 0);
    if (known?.url === url) {
      known.hadTwin ||= hadTwin;
      known.elementless = elementless;
      return `e${this.numbers.get(key)}`;
    }
    this.entries.set(++this.last, { key, frame, document, url, handle, hadTwin, elementless });
    this.numbers.set(key, this.last);
    return `e${this.last}`;
  }

  /** As `mint`, for elements that were described together, among which twins can be seen. */
  minter(handles: Handle[]): (frame: Frame, handle: Handle) => string {
    const counts = new Map<string, number>();
    for (const handle of handles) counts.set(meaningKey(handle), (counts.get(meaningKey(handle)) ?? 0) + 1);
    return (frame, handle) => this.mint(frame, handle, (counts.get(meaningKey(handle)) ?? 0) > 1);
  }

  list(frame: Frame, found: Found[]): Listed[] {
    const mint = this.minter(found);
    return found.map((each) => listed(mint(frame, each), each));
  }

  get(number: number): RefEntry {
    const entry = this.entries.get(number);
    if (entry) return entry;
    const known = number >= 1 && number <= this.last;
    throw new TsaaganError(
      known ? 'stale_ref' : 'not_found',
      known ? `The ref e${number} is too old.` : `There is no ref e${number}.`,
      'Take a `snapshot`, and use a ref from it.',
    );
  }
}

export function listed(ref: string, { role, name, row, column, value }: Found): Listed {
  return { ref, role, name, row: row || undefined, column, value };
}
