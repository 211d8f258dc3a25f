import { REDACTED } from '../../base/elision.js';
import type { Span } from '../../page/protocol/vision.js';
import { type Finder, findersOf, findersOfSeed, findQueryPasswords } from './finders.js';
import { misreadingsOf } from './misreadings.js';
import { isOrdinary } from './ordinary-text.js';

/** Joins the lines of a list, so that a seed whose groups each got a line is still found. */
const BETWEEN_ITEMS = '\n\0';

/** Masks the secrets that it has learnt. It holds them in memory only. */
export class Redactor {
  private readonly known = new Set<string>();
  private readonly distinctive: string[] = [];
  private readonly finders: Finder[] = [findQueryPasswords];

  get knowsAny(): boolean {
    return this.known.size > 0;
  }

  learn(secret: string): void {
    this.add(secret.trim().replace(/ +/g, ' '), findersOf);
  }

  learnSeed(base32: string): void {
    this.add(base32, findersOfSeed);
  }

  private add(secret: string, findersFor: (secret: string) => Finder[]): void {
    if (secret === '' || this.known.has(secret)) return;
    this.known.add(secret);
    if (!isOrdinary(secret)) this.distinctive.push(secret);
    this.finders.push(...findersFor(secret));
  }

  /** In order, and apart from each other. */
  find(text: string): Span[] {
    const merged: Span[] = [];
    for (const [start, end] of this.finders.flatMap((find) => find(text)).sort(([a], [b]) => a - b)) {
      const last = merged.at(-1);
      if (last && start < last[1]) last[1] = Math.max(last[1], end);
      else merged.push([start, end]);
    }
    return merged;
  }

  /** Which of the words that OCR read, by index, belong to a secret. */
  findInReading(words: string[]): Set<number> {
    const spans = this.find(words.join(' '));
    let end = -1;
    const exact = words.flatMap((word, index) => {
      const start = end + 1;
      end = start + word.length;
      return spans.some(([from, to]) => from < end && to > start) ? index : [];
    });
    return new Set([...exact, ...this.distinctive.flatMap((secret) => misreadingsOf(secret, words))]);
  }

  text(text: string): string {
    let masked = '';
    let copiedTo = 0;
    for (const [start, end] of this.find(text)) {
      masked += text.slice(copiedTo, start) + REDACTED;
      copiedTo = end;
    }
    return masked + text.slice(copiedTo);
  }

  /** A copy of JSON data with every string masked, keys included. */
  value<T>(value: T): T {
    if (typeof value === 'string') return this.text(value) as T;
    if (Array.isArray(value)) return this.list(value) as T;
    if (typeof value !== 'object' || value === null) return value;
    return Object.fromEntries(Object.entries(value).map(([key, field]) => [this.text(key), this.value(field)])) as T;
  }

  private list(items: unknown[]): unknown[] {
    const areLines = items.length > 1 && items.every((item) => typeof item === 'string' && !item.includes('\0'));
    return areLines ? this.text(items.join(BETWEEN_ITEMS)).split(BETWEEN_ITEMS) : items.map((item) => this.value(item));
  }
}

/** The daemon's one redactor. */
export const redactor = new Redactor();
