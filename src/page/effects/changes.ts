import { condense } from '../../base/condense.js';
import { hasNamesake } from '../../base/namesakes.js';
import { mostSalient, NO_CHANGES, rowsCutAfter } from '../../base/salience.js';
import { shownValueOf } from '../dom/fields.js';
import { isRendered } from '../dom/layout.js';
import { type Edit, isTicker } from '../dom/mutations.js';
import { isChecked } from '../dom/roles.js';
import { clip, tidy } from '../dom/text.js';
import { isElement, isLive, lineageOf } from '../dom/tree.js';
import type { Change, Changes } from '../protocol/core.js';
import { type Outline, outlineOf, outlinePage, toLine } from '../snapshot/outline.js';
import { foldItems } from '../snapshot/outline-items.js';
import type { Entry } from '../snapshot/outline-writer.js';
import { readingOnce } from '../structure/memo.js';
import { compare, type Difference } from './compare.js';

// Compares two bounded outlines, and adds what was edited outside them. So the cost follows the change, not the page.

const VIEW_BUDGET = 2500;
const MOST_TOUCHED = 300;
const REMOVALS_SHOWN = 3;
const REMOVAL_LENGTH = 80;
/** With this many new lines, what they replaced is no news. */
const MANY_NEW = 8;
/** With this many, the lines around a control say where it is. */
const NEW_PAGE = 40;
const LEAST_FOLDED = 4;
const JOINED = { link: 5, option: 10 };

/** `beneath` is the page as it was when a modal came over it. */
type View = Outline & { beneath: Entry[] };

let view: View | undefined;
let outdated = true;
/** Elements whose whole content may be new, and those whose own text is. */
let redrawn = new Set<Element>();
let reworded = new Set<Element>();
let removed: Element[] = [];

/** What the view was before a report that may have come too early. */
let reported: { view?: View; redrawn: Set<Element>; reworded: Set<Element>; removed: Element[] } | undefined;

export function markOutdated(): void {
  outdated = true;
}

export function hasRoomForEdits(): boolean {
  return redrawn.size + reworded.size <= MOST_TOUCHED;
}

export function noteEdit(edit: Edit): void {
  if (!hasRoomForEdits()) return;
  const revealing = edit.attribute && !edit.tickLike && !edit.element.matches('html, body');
  (revealing ? redrawn : reworded).add(edit.element);
  for (const node of edit.added.slice(0, MOST_TOUCHED)) if (isElement(node)) redrawn.add(node);
  if (removed.length < 20) removed.push(...edit.removed.slice(0, 20).filter(isElement));
}

export function viewEntries(): Entry[] {
  return view?.entries ?? [];
}

export function hasView(): boolean {
  return view !== undefined;
}

/** Whether the last view had these words in a message, so that the caller has read them. */
export function wasInView(text: string): boolean {
  return view?.entries.some(({ message, name }) => message && name.length > 3 && text.includes(name)) ?? false;
}

export function setView(outline: Outline): void {
  const isThere = ({ element }: Entry): boolean => isLive(element) && isRendered(element);
  const beneath = (): Entry[] => (view?.covers ? view.beneath : (view?.entries.filter(isThere) ?? []));
  view = { ...outline, beneath: outline.covers ? beneath() : [] };
  reported = undefined;
  outdated = false;
  redrawn = new Set();
  reworded = new Set();
  removed = [];
}

/** A script that sets a field's value causes no mutation and no event. */
function changedFields(): Entry[] {
  const fields =
    view?.entries.filter(
      ({ element, control }) => control && element.matches('input, textarea, select') && isLive(element),
    ) ?? [];
  return fields.filter(
    ({ element, value, states }) =>
      shownValueOf(element) !== value || (isChecked(element) ?? false) !== states?.includes('checked'),
  );
}

export function valuesChanged(): boolean {
  return changedFields().length > 0;
}

const isOnScreen = ({ states }: Entry): boolean => !states?.includes('offscreen');

/** For changes that come by style alone. */
export function viewChanged(): boolean {
  const count = ({ entries }: Outline): number => entries.filter(isOnScreen).length;
  return view !== undefined && count(outlinePage({ budget: view.budget })) !== count(view);
}

function editedOutside(before: Outline, after: Outline): { drawn: Entry[]; gone: Entry[] } {
  const inView = new Set([...before.entries, ...after.entries].flatMap(({ element }) => lineageOf(element, 6)));
  const said = new Set(
    after.entries.flatMap(({ element, role }) => (role === 'text' || role === 'row' ? element : [])),
  );
  const leaves = [...reworded].filter((element) => element.childElementCount === 0 && !isTicker(element));
  const edited = [...redrawn, ...leaves].filter(
    (element) =>
      !inView.has(element) &&
      !lineageOf(element, 6).some((at) => said.has(at)) &&
      isLive(element) &&
      isRendered(element),
  );
  const outermost = edited.filter((element) => !edited.some((other) => other !== element && other.contains(element)));
  const shown = new Set(after.entries.map(({ element }) => element));
  const drawn = outlineOf(outermost.slice(0, 10), { budget: 600, fromTop: true }).entries.filter(
    ({ element }) => !shown.has(element),
  );
  const gone = removed
    .filter((element) => !isLive(element) && !before.entries.some((entry) => element.contains(entry.element)))
    .map(
      (element): Entry => ({
        element,
        depth: 0,
        away: 1,
        role: 'text',
        name: clip(tidy(element.textContent?.slice(0, 500) ?? ''), 100),
      }),
    )
    .filter(({ name }) => name);
  return { drawn: drawn.filter(isOnScreen), gone };
}

/** Leaves out the lines that came or went only because the bounded view moved, or a modal did. */
function differenceOf(before: View, after: Outline): Difference {
  const uncovered = before.covers && !after.covers;
  const earlier = uncovered ? [...before.entries, ...before.beneath] : before.entries;
  const wasOpen = ({ group, element }: Entry): boolean =>
    Boolean(before.ungrouped && group) && earlier.some((entry) => element.contains(entry.element));
  const present = after.entries.filter((entry) => isOnScreen(entry) && !wasOpen(entry));
  const difference = compare(earlier.filter(isOnScreen), present);
  const isNew = ({ element, away, region }: Entry): boolean =>
    !(before.omitted || before.modal) ||
    (away === 0 && (before.scroll === after.scroll || region === 'layer')) ||
    lineageOf(element).some((at, depth) => redrawn.has(at) || (depth === 0 && reworded.has(at))) ||
    [...reworded].some((at) => element.contains(at));
  const stillShown = new Set(after.entries.map(({ element }) => element));
  const hasLeft = ({ element, region }: Entry): boolean =>
    !(after.covers && !before.covers && region !== 'layer') &&
    (!(after.omitted || after.modal) ||
      stillShown.has(element) ||
      reworded.has(element) ||
      !isLive(element) ||
      !isRendered(element));
  const outside =
    after.omitted && before.omitted && !after.covers && editedOutside({ ...before, entries: earlier }, after);
  return {
    ...difference,
    added: [...difference.added.filter(isNew), ...(outside ? outside.drawn : [])],
    lost: [...difference.lost.filter(hasLeft), ...(outside ? outside.gone : [])],
  };
}

/** What has gone cannot be acted on, so a few lines that say which part it was are proof enough. */
function tellingRemovals(lost: Entry[]): Entry[] {
  const closed = lost.find(({ region, role }) => region === 'layer' && /dialog|menu$|listbox|heading/.test(role));
  const candidates = closed ? lost.filter((entry) => entry === closed || entry.region !== 'layer') : lost;
  const worded = candidates.filter((entry) => entry.name || entry.value || entry === closed);
  return [...worded.filter(({ control }) => !control), ...worded.filter(({ control }) => control)]
    .slice(0, REMOVALS_SHOWN)
    .map(({ name, value, states, ...entry }) => ({
      ...entry,
      name: clip(name, REMOVAL_LENGTH),
      value: value && clip(value, REMOVAL_LENGTH),
      addressable: false,
    }));
}

function describe({ added, altered, lists, lost }: Difference, after: Outline, room: number): Changes {
  const isTelling = ({ group, region, role }: Entry): boolean =>
    !group || (region === 'layer' && /dialog|menu/.test(role));
  const worded = foldItems(added, LEAST_FOLDED).filter(isTelling);
  const fresh = condense(worded, JOINED, ([{ element, depth }], line): Entry => ({ element, depth, away: 0, ...line }));
  const all = [...fresh, ...lists, ...altered];
  // A new state is short, and often the whole point, so it has room of its own.
  const kept = new Set([...mostSalient(fresh, room), ...mostSalient([...lists, ...altered], room / 2)]);
  const shown = [...kept].sort((a, b) => Number(b.region === 'message') - Number(a.region === 'message'));
  const gone = added.length < MANY_NEW ? tellingRemovals(lost) : [];
  const isFresh = new Set(fresh);
  const gaps = rowsCutAfter(fresh, shown);
  const change = (sign: Change['sign'], entry: Entry): Change => ({
    sign,
    line: toLine(entry),
    rowsCut: gaps.get(entry),
    namesake:
      entry.control &&
      added.length < NEW_PAGE &&
      ((entry.away > 0 && after.omitted) || hasNamesake(entry, after.entries)),
  });
  const runsOn =
    after.omitted &&
    added.length >= MANY_NEW &&
    added.includes(after.entries.findLast(({ away }) => away > 0) as Entry);
  return {
    changes: [
      ...shown.map((entry) => change(isFresh.has(entry) ? '+' : '~', entry)),
      ...gone.map((entry) => change('-', entry)),
    ],
    cut: shown.length < all.length || runsOn,
    removals:
      gone.length > 0
        ? lost.filter((entry) => entry.region !== 'layer').length -
          gone.filter((entry) => entry.region !== 'layer').length
        : 0,
  };
}

/**
 * What differs from the last view, which the present one then replaces, in about `room` characters. Messages and
 * layers come on top of that. `caused` are known not to be mere ticking.
 */
export function takeChanges(room: number, caused: ReadonlySet<Element> = new Set()): Changes {
  reported = undefined;
  if (view && !outdated && !valuesChanged()) return NO_CHANGES;
  const ticking = [...reworded].filter((element) => isTicker(element) && !caused.has(element));
  const quotes = ({ name, value = '' }: Entry, ticker: Element): boolean =>
    `${name} ${value}`.includes(tidy(ticker.textContent ?? ''));
  const counts = (entry: Entry): boolean =>
    !ticking.some(
      (ticker) => ticker.contains(entry.element) || (ticker.parentElement === entry.element && quotes(entry, ticker)),
    );
  const after = outlinePage({ budget: VIEW_BUDGET });
  const difference = view && room > 0 && differenceOf(view, after);
  setView(after);
  if (!difference) return NO_CHANGES;
  const { added, altered, lists, lost } = difference;
  const counted = { added: added.filter(counts), altered: altered.filter(counts), lists, lost: lost.filter(counts) };
  return readingOnce(() => describe(counted, after, room));
}

/** As `takeChanges`, but a further call with no other in between starts from the same view again. */
export function reportChanges(room: number, caused: ReadonlySet<Element>): Changes {
  if (reported) {
    view = reported.view;
    redrawn = new Set([...reported.redrawn, ...redrawn]);
    reworded = new Set([...reported.reworded, ...reworded]);
    removed = [...reported.removed, ...removed];
  }
  const before = { view, redrawn, reworded, removed };
  // Hover and focus reveal things by style alone, and scripts set values, all with no mutation.
  markOutdated();
  const taken = takeChanges(room, caused);
  reported = before;
  return taken;
}
