import { isBadge } from './badge-host.js';
import { markSecret } from './fields.js';
import { metScopes, onScope } from './scopes.js';
import { UNREAD_TAGS } from './text.js';
import { isElement, isText, parentOf, type Scope } from './tree.js';

// Turns mutation records into edits, and learns which parts of the page change by themselves.

export interface Edit {
  element: Element;
  /** Set for a change of attribute. */
  attribute?: string;
  before: string | null;
  added: Node[];
  removed: Node[];
  /** Shaped like one step of a clock or a spinner. */
  tickLike: boolean;
}

interface Rhythm {
  beats: number;
  firstAt: number;
  lastAt: number;
  /** What it said at its last beat, and how many beats in a row have changed that. */
  text?: string;
  rewordings: number;
  isClock?: boolean;
}

const OPTIONS = {
  subtree: true,
  childList: true,
  attributes: true,
  characterData: true,
  attributeOldValue: true,
  characterDataOldValue: true,
};
/** A page that we no longer work on should not pay for being watched. */
const UNATTENDED_MS = 120_000;
const MOST_RECORDS = 2000;
const SAME_BEAT_MS = 8;
const TICKER_CHILDREN = 4;
const TICKER_REWORDINGS = 3;

const rhythms = new WeakMap<Element, Rhythm>();
const restyledAt = new WeakMap<Element, number>();
let listener: (edits: Edit[]) => void = () => undefined;
let needsDetail: () => boolean = () => true;
let watchingSince: number | undefined;
let lastAttendedAt = 0;

const observer = new MutationObserver(receive);

function textIn(nodes: Node[]): string {
  return nodes.length > 4 ? `${nodes.length} nodes` : nodes.map((node) => node.textContent?.slice(0, 200)).join('');
}

function differsLikeATick(before: string, after: string): boolean {
  const shape = (text: string): string =>
    text
      .replace(/-?\d+(\.\d+)?/g, '0')
      .replace(/[.…]+$/, '')
      .trim();
  const glyph = (text: string): boolean => /^[^\p{L}\p{N}]$/u.test(text.trim());
  return (before.trim() !== '' && shape(before) === shape(after)) || (glyph(before) && glyph(after));
}

function toEdit(record: MutationRecord, detailed: boolean): Edit | undefined {
  const { target, attributeName: attribute } = record;
  const element = isElement(target) ? target : (parentOf(target) ?? (target as ShadowRoot).host);
  if (!element || isBadge(element) || UNREAD_TAGS.has(element.localName)) return undefined;
  // On a page that rewrites many texts at a time, reading them would be most of what the watch costs it.
  if (!detailed && !attribute && !element.firstElementChild)
    return { element, before: null, added: [], removed: [], tickLike: false };
  const before = record.oldValue;
  if (attribute) {
    const after = element.getAttribute(attribute);
    if (attribute === 'type' && before === 'password') markSecret(element);
    if (attribute === 'style' && /left|top|transform|right|margin/.test(after ?? ''))
      restyledAt.set(element, performance.now());
    return {
      element,
      attribute,
      before,
      added: [],
      removed: [],
      tickLike: differsLikeATick(before ?? '', after ?? ''),
    };
  }
  if (isText(target))
    return { element, before, added: [], removed: [], tickLike: differsLikeATick(before ?? '', target.data) };
  const content = (nodes: NodeList): Node[] =>
    [...nodes].filter(
      (node) => isText(node) || (isElement(node) && !UNREAD_TAGS.has(node.localName) && !isBadge(node)),
    );
  const [added, removed] = [content(record.addedNodes), content(record.removedNodes)];
  if (added.length + removed.length === 0) return undefined;
  return {
    element,
    before: null,
    added,
    removed,
    tickLike: added.length < 5 && differsLikeATick(textIn(removed), textIn(added)),
  };
}

function receive(records: MutationRecord[]): void {
  if (performance.now() - lastAttendedAt > UNATTENDED_MS) {
    observer.disconnect();
    watchingSince = undefined;
  }
  if (records.length === 0) return;
  const detailed = needsDetail();
  listener(records.slice(0, MOST_RECORDS).flatMap((record) => toEdit(record, detailed) ?? []));
}

onScope((scope: Scope) => observer.observe(scope, OPTIONS));

/** While `detail` is false, an edit of a text says only where it was. */
export function onEdits(next: (edits: Edit[]) => void, detail: () => boolean): void {
  listener = next;
  needsDetail = detail;
}

/** Keeps the watch going, and delivers what it has seen. False if there was a gap in it. */
export function attend(): boolean {
  const unbroken = watchingSince !== undefined;
  if (!unbroken) for (const scope of metScopes()) observer.observe(scope, OPTIONS);
  lastAttendedAt = performance.now();
  watchingSince ??= lastAttendedAt;
  receive(observer.takeRecords());
  return unbroken;
}

export function watchedForMs(): number {
  return performance.now() - (watchingSince ?? performance.now());
}

/** Notes that the element changed with no input of ours. */
export function noteBeat(element: Element): void {
  const now = performance.now();
  let rhythm = rhythms.get(element);
  if (rhythm && now - rhythm.lastAt <= SAME_BEAT_MS) return;
  if (!rhythm || now - rhythm.lastAt > 65_000) rhythm = { beats: 0, firstAt: now, lastAt: now, rewordings: 0 };
  rhythms.set(element, Object.assign(rhythm, { beats: rhythm.beats + 1, lastAt: now }));
  if (rhythm.isClock || element.childElementCount >= TICKER_CHILDREN) return;
  const text = element.textContent?.slice(0, 200) ?? '';
  const before = rhythm.text ?? text;
  rhythm.text = text;
  rhythm.rewordings = text === before ? 0 : rhythm.rewordings + 1;
  rhythm.isClock = text !== before && !element.firstElementChild && differsLikeATick(before, text);
}

/** It keeps changing its words by itself. A text that is only drawn again and again is none. */
export function isTicker(element: Element): boolean {
  const { isClock = false, rewordings = 0 } = rhythms.get(element) ?? {};
  return (isClock || rewordings >= TICKER_REWORDINGS) && rhythmOf(element) === 'steady';
}

/** `steady` has kept changing by itself and is due again; `once` has changed by itself before. */
export function rhythmOf(element: Element): 'steady' | 'once' | 'none' {
  const rhythm = rhythms.get(element);
  if (!rhythm) return 'none';
  const period = (rhythm.lastAt - rhythm.firstAt) / (rhythm.beats - 1);
  return rhythm.beats >= 3 && performance.now() - rhythm.lastAt < period * 3 + 250 ? 'steady' : 'once';
}

/** A script is moving it step by step. */
export function wasJustRestyled(element: Element): boolean {
  return performance.now() - (restyledAt.get(element) ?? Number.NEGATIVE_INFINITY) < 40 && rhythmOf(element) !== 'none';
}
