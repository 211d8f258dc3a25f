// Compares the lines of two outlines by what they mean, whichever nodes show them.
import { isField } from '../../base/salience.js';
import { isRendered } from '../dom/layout.js';
import { clip } from '../dom/text.js';
import { isLive } from '../dom/tree.js';
import type { ItemLines } from '../snapshot/outline-items.js';
import type { Entry } from '../snapshot/outline-writer.js';

export interface Difference {
  added: Entry[];
  altered: Entry[];
  /** A line for each list that has a new order, or few items left. */
  lists: Entry[];
  lost: Entry[];
}

const MOST_LISTED = 12;
const LISTED_LENGTH = 40;
/** With this many new lines, a part of the page was replaced and not edited. */
const NEW_PART = 5;

const wording = ({ role, name, states, value }: Entry): string => `${role}\n${name}\n${states?.join()}\n${value}`;

/** What tells a line from its equals elsewhere: the item that it is in, and whether that is in a layer. */
function placeOf({ items, name, region, control }: Entry): string {
  return `${region === 'layer'}\n${control ? items?.find(({ words }) => words !== name && words)?.words : ''}`;
}

/** A list may reuse a row's node. It is the same row while most of its cells are. */
function showsAnotherRecord(now: Entry, then: Entry): boolean {
  if (now.role !== 'row' || now.value === then.value) return false;
  const [cells = [], earlier = []] = [now, then].map(({ value }) =>
    value
      ?.split('|')
      .map((cell) => cell.trim())
      .filter(Boolean),
  );
  const isAlike = (cell = '', other = ''): boolean =>
    `${cell} `.startsWith(`${other} `) || `${other} `.startsWith(`${cell} `);
  return !isAlike(cells[0], earlier[0]) || cells.filter((cell) => earlier.includes(cell)).length < cells.length / 2;
}

/** Pairs lines of `after` with those of `before`. Each rule gets what the earlier ones left over. */
function pairUp(before: Entry[], after: Entry[]): Map<Entry, Entry> {
  const serials = new Map<Element, number>();
  const node = ({ element }: Entry): number => serials.get(element) ?? serials.set(element, serials.size).size - 1;
  const rules: ((entry: Entry) => string | false | undefined)[] = [
    (entry) => `${node(entry)} ${placeOf(entry)} ${wording(entry)}`,
    (entry) => `${placeOf(entry)} ${wording(entry)}`,
    (entry) => entry.control && `${node(entry)} ${placeOf(entry)} ${entry.role} ${entry.name}`,
    (entry) => entry.control && `${placeOf(entry)} ${entry.role} ${entry.name}`,
    (entry) => `${node(entry)} ${wording(entry)}`,
    (entry) => `${node(entry)} ${entry.role}`,
  ];
  const pairs = new Map<Entry, Entry>();
  const taken = new Set<Entry>();
  for (const keyOf of rules) {
    const waiting = new Map<unknown, Entry[]>();
    for (const entry of before.toReversed()) {
      const key = !taken.has(entry) && keyOf(entry);
      if (key && !waiting.get(key)?.push(entry)) waiting.set(key, [entry]);
    }
    for (const entry of after) {
      const other = pairs.has(entry) ? undefined : waiting.get(keyOf(entry))?.pop();
      if (!other || showsAnotherRecord(entry, other)) continue;
      pairs.set(entry, other);
      taken.add(other);
    }
  }
  return pairs;
}

function listsOf(entries: Entry[]): ItemLines[][] {
  const lists = new Map<Element, ItemLines[]>();
  for (const item of new Set(entries.flatMap(({ items = [], region }) => (region === 'frame' ? [] : items))))
    if (item.words && !lists.get(item.list)?.push(item)) lists.set(item.list, [item]);
  return [...lists.values()];
}

function listLine(items: ItemLines[], state: string, from = 0): Entry {
  const cells = items.map(({ words }) => words.split('|').map((cell) => cell.trim()));
  const isCommon = (cell: string): boolean => items.length > 1 && cells.every((other) => other.includes(cell));
  const start = (own: string[]): string => clip(own.filter((cell) => cell && !isCommon(cell)).join(' '), LISTED_LENGTH);
  const names = cells.slice(from, from + MOST_LISTED).map(start);
  const value = [...(from > 0 ? ['…'] : []), ...names, ...(from + MOST_LISTED < items.length ? ['…'] : [])].join(' | ');
  return { element: (items[0] as ItemLines).list, depth: 0, away: 0, role: 'list', name: '', states: [state], value };
}

const hasGone = ({ element }: ItemLines): boolean => !isLive(element) || !isRendered(element);

/** The lists whose items the caller knows, but no longer in that order or number. */
function rearranged(before: Entry[], after: Entry[]): Entry[] {
  const places = new Map<string, { list: ItemLines[]; index: number } | undefined>();
  for (const list of listsOf(before))
    for (const [index, { words }] of list.entries())
      places.set(words, places.has(words) && places.get(words)?.list === list ? undefined : { list, index });
  return listsOf(after).flatMap((items) => {
    const known = items.map(({ words }) => places.get(words));
    const earlier = known.find(Boolean)?.list ?? [];
    const order = known.flatMap((place) => (place?.list === earlier ? place.index : []));
    const sorted = order.toSorted((a, b) => a - b);
    const moved = order.findIndex((index, at) => index !== sorted[at]);
    if (moved >= 0) return listLine(items, 'reordered', items.length > MOST_LISTED ? Math.max(0, moved - 1) : 0);
    const isFiltered = order.length > 0 && items.length <= MOST_LISTED && earlier.filter(hasGone).length > 2;
    return isFiltered && order.length === items.length && earlier.length - items.length > 2
      ? listLine(items, `${items.length} left`)
      : [];
  });
}

export function compare(before: Entry[], after: Entry[]): Difference {
  const pairs = pairUp(before, after);
  const isNew = after.map((entry) => !pairs.has(entry));
  const [first, last] = [isNew.indexOf(true), isNew.lastIndexOf(true)];
  const replaced = isNew.filter(Boolean).length >= NEW_PART;
  // A new form is shown whole, though the last one had a field or a button of the same name.
  const completesForm = (entry: Entry, index: number): boolean =>
    replaced &&
    index > first &&
    index <= last + 2 &&
    (isField(entry) || entry.role === 'button') &&
    pairs.get(entry)?.element !== entry.element &&
    isNew.slice(Math.max(0, index - 3), index).includes(true);
  const isOfNewItem = ({ items }: Entry): boolean => {
    const [head] = items?.at(0)?.lines ?? [];
    return head?.role === 'row' && !pairs.has(head);
  };
  // Where many items are new, as after a sort or on the next page, a few known ones would leave gaps.
  const renewed = new Set(
    listsOf(after).flatMap((items) => {
      const known = items.map(({ lines: [head] }) => head?.role !== 'row' || pairs.has(head));
      const isMixed = known.lastIndexOf(true) > known.indexOf(false);
      const fresh = known.filter((isKnown) => !isKnown).length;
      return isMixed && fresh >= Math.max(3, items.length / 3) ? items.flatMap(({ lines }) => lines) : [];
    }),
  );
  const added = new Set(
    after.filter(
      (entry, index) =>
        isNew[index] ||
        renewed.has(entry) ||
        completesForm(entry, index) ||
        (isOfNewItem(entry) && pairs.get(entry)?.element !== entry.element),
    ),
  );
  const kept = new Set(pairs.values());
  return {
    added: [...added],
    altered: after.filter((entry) => !added.has(entry) && wording(entry) !== wording(pairs.get(entry) ?? entry)),
    lists: rearranged(
      before,
      after.filter((entry) => !renewed.has(entry)),
    ),
    lost: before.filter((entry) => !kept.has(entry)),
  };
}
