// Rows, cards and options in an outline: which lines belong to one, and how a long list of them is shortened.
import { isField } from '../../base/salience.js';
import { unshadowed } from '../dom/shadowing.js';
import { clip, textOf } from '../dom/text.js';
import { LISTED } from '../structure/items.js';
import { kindOf } from '../structure/likeness.js';
import type { Entry } from './outline-writer.js';

/** The lines of one item. Unlike `structure/items`, which starts from a control, this costs little for a whole view. */
export interface ItemLines {
  element: Element;
  list: Element;
  /** What it says, whatever state its controls are in. */
  words: string;
  lines: Entry[];
}

export const MOST_ITEM_LINES = 30;
const LEAST_CONTROLS = 2;
const LEAST_LINES = 4;
const LABEL_LIMIT = 100;

function isRepeated(element: Element): boolean {
  if (element.matches(`${LISTED}, [role=option]`)) return true;
  if (element.matches('td, th')) return false;
  return [element.previousElementSibling, element.nextElementSibling].some(
    (sibling) => sibling && kindOf(sibling) === kindOf(element),
  );
}

/** `lines` are all those of the element. */
export function markItem(element: Element, lines: Entry[]): void {
  const list = unshadowed(element, 'parentElement');
  if (!list || !isRepeated(element)) return;
  const [head] = lines;
  const words = head?.role === 'row' && head.value ? [head.value] : lines.map((line) => line.name).filter(Boolean);
  const item = { element, list, lines, words: words.join(' | ') };
  for (const line of lines) line.items = [...(line.items ?? []), item];
}

/** The words that a person sees on a line's element. A control's name may say more. */
export function labelShown({ role, name, element, control, states }: Entry): string {
  if (states?.includes('offscreen')) return '';
  return control
    ? role === 'link' || role === 'clickable'
      ? clip(textOf(element, LABEL_LIMIT), LABEL_LIMIT)
      : ''
    : name;
}

/** Controls of one kind do the same, each for its own item. */
function purposeOf({ role, element }: Entry): string {
  return role === 'checkbox' ? role : `${role} ${textOf(element, LABEL_LIMIT) || element.getAttribute('class')}`;
}

function folded(item: ItemLines, own: Entry[], shownKinds: Set<string>): Entry[] {
  const [first] = own as [Entry];
  const isRow = first.role === 'row' && first.element === item.element;
  const labels = new Map(own.map((line) => [line, isRow && line === first ? '' : labelShown(line)]));
  const words = [...labels.values()].filter((label, index, all) => label && label !== all[index - 1]);
  const value = isRow ? (first.value ?? '') : words.join(' | ');
  if (!value) return own;
  const tellsMore = (line: Entry): boolean => {
    const label = labels.get(line);
    if (
      line.states?.some((state) => /^(checked|mixed|pressed|selected|current|expanded|disabled|invalid)$/.test(state))
    )
      return true;
    if (line.value || (isField(line) && line.role !== 'checkbox' && line.role !== 'radio')) return true;
    return !(label && value.includes(label)) && !(line.control && shownKinds.has(purposeOf(line)));
  };
  const rest = own.slice(isRow ? 1 : 0).filter(tellsMore);
  const head: Entry = isRow
    ? first
    : { ...first, role: 'listitem', name: '', states: undefined, control: false, addressable: false };
  return [{ ...head, value, folded: true }, ...rest.map((line) => ({ ...line, depth: first.depth + 1 }))];
}

function isLike(lines: Entry[], model: Entry[]): boolean {
  return (
    lines.length <= model.length * 2 &&
    lines.every((line) => !isField(line) || model.some(({ role }) => role === line.role))
  );
}

/** In a list of at least `least` items that have many controls, shows the first whole and each other as one line of its words. */
export function foldItems(entries: Entry[], least: number): Entry[] {
  const present = new Set(entries);
  const lists = new Map<Element, ItemLines[]>();
  for (const item of new Set(entries.flatMap((entry) => (entry.region === 'frame' ? [] : (entry.items ?? []))))) {
    const isRich =
      item.lines.length >= LEAST_LINES && item.lines.filter((line) => line.control).length >= LEAST_CONTROLS;
    const isWhole = item.lines.every((line) => present.has(line) && !line.header && line.foreignFrame === undefined);
    if (isRich && isWhole && !lists.get(item.list)?.push(item)) lists.set(item.list, [item]);
  }
  const replaced = new Map<Entry, Entry[]>();
  const outermostFirst = [...lists.values()].sort(([a], [b]) => (b?.lines.length ?? 0) - (a?.lines.length ?? 0));
  for (const [first, ...rest] of outermostFirst) {
    const others = rest.filter(
      ({ lines }) => isLike(lines, first?.lines ?? []) && !lines.some((line) => replaced.has(line)),
    );
    if (!first || others.length + 1 < least) continue;
    const shownKinds = new Set(first.lines.filter((line) => line.control).map(purposeOf));
    for (const item of others) {
      const lines = folded(item, item.lines, shownKinds);
      for (const [index, line] of item.lines.entries()) replaced.set(line, index === 0 ? lines : []);
    }
  }
  return entries.flatMap((entry) => replaced.get(entry) ?? entry);
}
