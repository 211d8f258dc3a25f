import { fieldKindOf } from '../dom/fields.js';
import { contextOf, holdsContext } from './context.js';
import { itemsAround, titleOf, wordsOf } from './items.js';
import { DIALOGS } from './layers.js';
import { neighboursOf } from './likeness.js';
import { memoised, readingOnce } from './memo.js';
import { isWordy } from './texts.js';

// A row that says something else now has either been edited, or been given to another record.

/** An item and its place in the list, at one moment. */
interface ItemState {
  title?: string;
  texts: string[];
  neighbours: string[][];
  isLast: boolean;
  siblings?: number;
  outer: string;
}

const MOST_KEPT = 1000;

/** How the item stood when it last gave each context. */
const states = new Map<string, ItemState>();
/** From a context to what our own input made of it. */
const edits = new Map<string, string>();
let noteEdits: (() => void) | undefined;

function keep<Value>(store: Map<string, Value>, context: string, value: Value): void {
  store.delete(context);
  store.set(context, value);
  if (store.size > MOST_KEPT) store.delete(store.keys().next().value as string);
}

const sizeOf = memoised((list: Element) => list.childElementCount);

/** `compareDocumentPosition` would walk the whole of a long list. */
function isFollowedBy(item: Element, neighbour: Element): boolean {
  return neighboursOf(item, 8, (sibling) => sibling === neighbour, ['nextElementSibling']).length > 0;
}

const stateOf = memoised((element: Element): ItemState | undefined => {
  const [item, ...outer] = itemsAround(element);
  if (!item) return undefined;
  const last = item.neighbours.at(-1)?.element;
  return {
    title: titleOf(item)?.text,
    texts: item.own.map(({ text }) => text),
    neighbours: item.neighbours.map(({ texts }) => wordsOf(texts)),
    isLast: !last || !isFollowedBy(item.element, last),
    siblings: item.element.parentElement ? sizeOf(item.element.parentElement) : undefined,
    outer: outer.map((each) => titleOf(each)?.text).join(),
  };
});

/** The item has kept a title that is its alone, and its place among neighbours that are what they were. */
function wasEdited(before: ItemState, now: ItemState | undefined, byUs: boolean): boolean {
  const { title } = before;
  if (!now || title === undefined || !isWordy(title) || now.title !== title || now.outer !== before.outer) return false;
  const isShared = (text: string): boolean =>
    [...before.neighbours, ...now.neighbours].some((texts) => texts.includes(text));
  if (isShared(title) || now.siblings !== before.siblings) return false;
  const unchanged = before.neighbours.filter((texts, index) => texts.join() === now.neighbours[index]?.join());
  const lost = before.texts.filter((text) => !now.texts.includes(text) && !isShared(text));
  // The next record may have slid into the last place, and have the same title.
  const isDetail = (text: string): boolean => (byUs && !isWordy(text)) || /^\p{L}+$/u.test(text);
  const keepsStart = before.texts[0] === now.texts[0] || isShared(now.texts[0] ?? '');
  if (before.isLast && !(lost.every(isDetail) && keepsStart)) return false;
  return byUs || (lost.length <= 1 && unchanged.length >= Math.max(1, before.neighbours.length - 1));
}

/** A title with a number or an address in it names one record, wherever in the same list that has moved. */
function isSameRecord(before: ItemState, element: Element): boolean {
  const [now, { title = '' }] = [stateOf(element), before];
  if (now?.title !== title || now.outer !== before.outer || !/\p{L}.*\d{3}|@/u.test(title)) return false;
  const changed = before.texts.filter((text) => !now.texts.includes(text));
  if (changed.length > 1 || changed.some((text) => /\d|\s.*\s/.test(text))) return false;
  const list = itemsAround(element)[0]?.element.parentElement?.textContent ?? '';
  const isSameList = before.neighbours.some((texts) =>
    texts.some((text) => /\d{3}|@/.test(text) && list.includes(text)),
  );
  return isSameList && list.split(title).length === 2 && !before.neighbours.flat().includes(title);
}

/** The element's context, to be given to `keepsContext` later. */
export function noteContext(element: Element): string {
  return readingOnce(() => {
    const [context, state] = [contextOf(element), stateOf(element)];
    if (state) keep(states, context, state);
    return context;
  });
}

/** An `heir` is another node than the one that had the context, and must fit it more closely. */
export function keepsContext(element: Element, context: string, heir = false): boolean {
  return readingOnce(() => {
    if (holdsContext(element, context, heir)) return true;
    const before = states.get(context);
    if (before && (wasEdited(before, stateOf(element), false) || isSameRecord(before, element))) return true;
    noteEdits?.();
    const seen = new Set<string>();
    for (let edited = edits.get(context); edited && !seen.has(edited); edited = edits.get(edited)) {
      if (holdsContext(element, edited, heir)) return true;
      seen.add(edited);
    }
    return false;
  });
}

/** Call before input goes to an element, and the result afterwards, so that refs outlive what the input changed. */
export function followItem(element: Element): () => void {
  const isField = fieldKindOf(element) !== undefined;
  const { before, contexts } = readingOnce(() => {
    const container =
      itemsAround(element).find(({ evidence }) => evidence !== 'likeness')?.element ??
      (isField ? element.closest(`tr, li, [role=row], ${DIALOGS}`) : null);
    const members = [...(container?.querySelectorAll('button, a, input, select, [role]') ?? [])];
    // A dialog's own buttons come last.
    const followed = container ? [...new Set([element, ...members.slice(0, 11), ...members.slice(-3)])] : [];
    return { before: followed.map(stateOf), contexts: new Map(followed.map((member) => [member, contextOf(member)])) };
  });
  const note = (): void =>
    readingOnce(() => {
      for (const [index, [member, context]] of [...contexts].entries()) {
        const [then, now] = [before[index], stateOf(member)];
        const typedIn =
          isField &&
          member.isConnected &&
          then?.siblings === now?.siblings &&
          String(then?.neighbours) === String(now?.neighbours) &&
          (!then || then.title === now?.title || /^lines?$/.test(fieldKindOf(element) ?? ''));
        const after = typedIn || (then && wasEdited(then, now, true)) ? contextOf(member) : '';
        if (context && after && after !== context) keep(edits, context, after);
      }
    });
  noteEdits = note;
  return () => {
    note();
    if (noteEdits === note) noteEdits = undefined;
  };
}
