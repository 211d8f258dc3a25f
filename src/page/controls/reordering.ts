import { type CssPoint, type CssRect, centreOf, contains, distance } from '../../base/geometry.js';
import { boxOf, isRendered, viewportRect } from '../dom/layout.js';
import { brief, textOf } from '../dom/text.js';
import { isLive, isWithin, lineageOf, parentOf } from '../dom/tree.js';
import type { Placement, PointerApi } from '../protocol/pointer.js';
import { describe, elementOf } from '../targets/handles.js';
import { handleOf, isDeclared, itemsIn, itemsOf, listNamedBy, listsLike } from './list-items.js';

// A list that sorts shows where the item would land by making room. So a drag watches the list, as a person does.

const MOST_LISTED = 12;
/** How far into the other item to drop, as a share of its size: clear of its edge, and of a middle that means "into". */
const INSET = 0.22;

interface Item {
  element: Element;
  text: string;
  /** From the corner of the list's content. */
  box: CssRect;
}

/** A list as it was before the drag. */
interface List {
  /** Its element and those around it, each with its place in the next, to find it again after a redraw. */
  path: { element: Element; index: number }[];
  items: Item[];
}

interface Reordering {
  home: List;
  list: List;
  item: Item;
  /** Without it, any place in the list will do. */
  other?: Item;
  /** Where the item is held, from its corner. */
  grip: CssPoint;
  declared: boolean;
  states: string;
}

let held: { item: Element; look?: string; since?: number } | undefined;
let reordering: Reordering | undefined;

const labelOf = (item: Element): string => textOf(item, 200) || (item.querySelector('img')?.alt ?? '');

function originOf(list: Element): CssPoint {
  const { x, y } = boxOf(list);
  return { x: x - list.scrollLeft, y: y - list.scrollTop };
}

function readItems(list: Element, like: Element): Item[] {
  const origin = originOf(list);
  return itemsIn(list, like).map((element) => {
    const box = boxOf(element);
    return { element, text: labelOf(element), box: { ...box, x: box.x - origin.x, y: box.y - origin.y } };
  });
}

function listOf(list: Element, like: Element): List {
  const path = lineageOf(list).map((element) => ({
    element,
    index: [...(element.parentNode?.children ?? [])].indexOf(element),
  }));
  return { path, items: readItems(list, like) };
}

function elementNow({ path }: List): Element {
  const live = path.findIndex(({ element }) => isLive(element));
  const start = path[live]?.element ?? document.body;
  return path.slice(0, live).reduceRight((outer, { index }) => outer.children[index] ?? outer, start);
}

/** A list may move its elements, or redraw them, or leave them and move their texts. */
function indexIn(items: Item[], item: Item | undefined): number {
  const { element, text } = item ?? {};
  const tests = [
    (each: Item): boolean => each.element === element && each.text === text,
    (each: Item): boolean => each.text === text,
    (each: Item): boolean => each.element === element,
  ];
  return tests.map((test) => items.findIndex(test)).find((index) => index >= 0) ?? -1;
}

/** What else a drag over items may bring about: a selection, or a question. */
function statesOf(list: Element): string {
  const dialogs = [...list.ownerDocument.querySelectorAll('dialog, [role$=dialog]')].filter((dialog) =>
    isRendered(dialog),
  );
  return `${list.querySelectorAll('[aria-selected=true]').length > 1} ${dialogs.length}`;
}

const beginDrag: PointerApi['beginDrag'] = ({ source, destination }) => {
  const named = elementOf(source);
  const end = destination === undefined ? undefined : elementOf(destination);
  const [element, otherElement] = itemsOf(named, end);
  const parent = element && parentOf(element);
  held = element && { item: element };
  reordering = undefined;
  if (!element || !parent) return { isItem: false, reorders: false };
  const handle = handleOf(element, named);
  const home = listOf(parent, element);
  const goal = otherElement ? parentOf(otherElement) : end && listNamedBy(end, parent);
  const list = goal && goal !== parent ? listOf(goal, otherElement ?? element) : home;
  const item = home.items.find((each) => each.element === element);
  const other = list.items.find((each) => each.element === otherElement);
  if (item && goal && (other || !otherElement)) {
    const [at, corner] = [centreOf(boxOf(handle ?? named)), boxOf(element)];
    const grip = { x: at.x - corner.x, y: at.y - corner.y };
    const declared = handle !== undefined || isDeclared(element);
    reordering = { home, list, item, other, grip, declared, states: statesOf(elementNow(list)) };
  }
  return { handle: handle && describe(handle), isItem: true, reorders: reordering !== undefined };
};

const isLifted: PointerApi['isLifted'] = () => {
  if (!held || !isLive(held.item)) return true;
  const ready = '[draggable=true], [aria-pressed=true], [aria-grabbed=true]';
  if (held.item.matches(ready) || held.item.querySelector(ready)) return true;
  const look = `${held.item.className} ${held.item.getAttribute('style')}`;
  held.since ??= performance.now();
  // What changes at once is the look of being pressed.
  if (held.look === undefined || performance.now() - held.since < 60) held.look = look;
  return look !== held.look;
};

function current(): Reordering & { element: Element; now: Item[]; from: number; to: number; moving: boolean } {
  const state = reordering as Reordering;
  const { list, item, other } = state;
  const element = elementNow(list);
  const moving = element
    .getAnimations({ subtree: true })
    .some(({ playState, effect }) => playState === 'running' && Number.isFinite(effect?.getComputedTiming().endTime));
  const [from, to] = [list.items.indexOf(item), other ? list.items.indexOf(other) : list.items.length];
  return { ...state, element, now: readItems(element, (other ?? item).element), from, to, moving };
}

/** The index at which the list has made room, if it has. */
function landingIndex({ list, item, element, now, from }: ReturnType<typeof current>): number | undefined {
  const shifted = list.items.flatMap((each, index) => {
    const { box, element: drawn } = (each === item ? undefined : now[indexIn(now, each)]) ?? {};
    // A list need not hold the items that are out of view in their places.
    if (!drawn || !isInView(centreOf(boxOf(drawn)), element)) return [];
    const least = Math.min(item.box.width, item.box.height, each.box.height) / 2;
    return box && distance(box, each.box) > least ? index : [];
  });
  if (shifted.length === 0) return undefined;
  if (from < 0) return shifted[0];
  return shifted.every((index) => index > from) ? shifted.at(-1) : shifted[0];
}

function isInView(point: CssPoint, list: Element): boolean {
  const clips = lineageOf(list).filter(
    (box) => !box.matches('html, body') && getComputedStyle(box).overflow !== 'visible',
  );
  return [viewportRect(), ...clips.map(boxOf)].every((box) => contains(box, point));
}

const dropSlot: PointerApi['dropSlot'] = () => {
  const state = current();
  const { list, item, other, grip, element, now, from, to, moving } = state;
  const { width, height } = boxOf(element);
  const { box } = other ?? list.items.at(-1) ?? { box: { x: 0, y: 0, width, height } };
  const isPast = other ? from >= 0 && from < to : to > 0;
  const at = other ? to : to - 1;
  const isLevel = (each?: Item): boolean => each !== undefined && Math.abs(each.box.y - box.y) < box.height / 2;
  const horizontal = isLevel(list.items[at - 1]) || isLevel(list.items[at + 1]);
  const [along, across, length, breadth] = horizontal
    ? (['x', 'y', 'width', 'height'] as const)
    : (['y', 'x', 'height', 'width'] as const);
  const inset = Math.min(box[length], item.box[length]) * INSET;
  const slot = (): CssPoint => {
    const point = originOf(element);
    point[along] += box[along] + (isPast ? box[length] - inset : inset);
    // Straight along the list, since a sideways move may indent the item.
    point[across] += box[across] + Math.min(Math.max(grip[across], 4), box[breadth] - 4);
    return point;
  };
  if (!isInView(slot(), element))
    (now[indexIn(now, other ?? list.items.at(-1))]?.element ?? element).scrollIntoView({
      block: 'center',
      inline: 'center',
      behavior: 'instant',
    });
  const landing = other ? landingIndex(state) : indexIn(now, item) >= 0 ? to : undefined;
  const step = { x: 0, y: 0, [along]: Math.min(box[length], item.box[length]) };
  return { point: slot(), step, offBy: landing === undefined ? undefined : landing - to, moving };
};

function outcomeOf({
  home,
  list,
  item,
  other,
  element,
  now,
  from,
  to,
  states,
}: ReturnType<typeof current>): Placement['outcome'] {
  const [at, otherAt] = [indexIn(now, item), indexIn(now, other)];
  const isBeside = otherAt >= 0 && at === otherAt + (from >= 0 && from < to ? 1 : -1);
  if (at >= 0 && (!other || isBeside || (at === to && otherAt === from))) return 'placed';
  const textsOf = (items: Item[]): string => items.map(({ text }) => text).join('\n');
  const atHome = readItems(elementNow(home), item.element);
  const homeIndex = indexIn(atHome, item);
  // By its neighbour, as a virtual list draws other items once it has scrolled.
  const neighbour = home.items[home.items.indexOf(item) - 1];
  const stayed = homeIndex >= 0 && homeIndex === (neighbour ? indexIn(atHome, neighbour) + 1 : 0);
  const isElsewhere = (): boolean =>
    listsLike(elementNow(home), element.ownerDocument).some(
      (third) => !isWithin(third, element) && indexIn(readItems(third, item.element), item) >= 0,
    );
  if (!stayed) return at >= 0 || homeIndex >= 0 || isElsewhere() ? 'misplaced' : 'absorbed';
  return textsOf(now) === textsOf(list.items) && statesOf(element) === states ? 'unmoved' : 'absorbed';
}

const placement: PointerApi['placement'] = () => {
  const state = current();
  const { now, item, other, declared, moving } = state;
  const centre = [indexIn(now, item), indexIn(now, other), 0].find((index) => index >= 0) ?? 0;
  const start = Math.max(0, Math.min(centre - MOST_LISTED / 2, now.length - MOST_LISTED));
  const listed = now.slice(start, start + MOST_LISTED).map(({ text }) => brief(text, 40));
  const order = [...(start > 0 ? ['…'] : []), ...listed, ...(start + MOST_LISTED < now.length ? ['…'] : [])];
  return { outcome: outcomeOf(state), declared, moving, order };
};

export const reorder = { beginDrag, isLifted, dropSlot, placement };
