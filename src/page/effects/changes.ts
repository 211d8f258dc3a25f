import { hasNamesake } from '../../base/namesakes.js';
import { fieldKindOf, shownValueOf } from '../dom/fields.js';
import { isRendered } from '../dom/layout.js';
import { type Edit, rhythmOf } from '../dom/mutations.js';
import { isChecked } from '../dom/roles.js';
import { clip, tidy } from '../dom/text.js';
import { isElement, isLive, lineageOf } from '../dom/tree.js';
import type { Change } from '../protocol/core.js';
import { type Outline, outlineOf, outlinePage, toLine } from '../snapshot/outline.js';
import type { Entry } from '../snapshot/outline-writer.js';

// Compares two bounded outlines, and adds what was edited outside them. So the cost follows the change, not the page.

const VIEW_BUDGET = 2500;
const MOST_TOUCHED = 300;

let view: Outline | undefined;
let outdated = true;
/** Elements whose whole content may be new, and those whose own text is. */
let redrawn = new Set<Element>();
let reworded = new Set<Element>();
let removed: Element[] = [];

/** What the view was before a report that may have come too early. */
let reported: { view?: Outline; redrawn: Set<Element>; reworded: Set<Element>; removed: Element[] } | undefined;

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

export function hasView(): boolean {
  return view !== undefined;
}

export function setView(outline: Outline): void {
  view = outline;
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

/** For changes that come by style alone. */
export function viewChanged(): boolean {
  return view !== undefined && outlinePage({ budget: view.budget }).entries.length !== view.entries.length;
}

function wording({ role, name, states, value }: Entry): string {
  return `${role}\n${name}\n${states?.join()}\n${value}`;
}

/** Takes out of both lists the pairs that agree on `key`. */
function pairOff(
  before: Entry[],
  after: Entry[],
  key: (entry: Entry) => unknown,
  agree: (a: Entry, b: Entry) => boolean,
): [Entry[], Entry[], Entry[]] {
  const waiting = new Map<unknown, Entry[]>();
  for (const entry of before) if (!waiting.get(key(entry))?.push(entry)) waiting.set(key(entry), [entry]);
  const paired = new Set<Entry>();
  for (const entry of after) {
    const others = waiting.get(key(entry)) ?? [];
    const index = others.findIndex((other) => agree(other, entry));
    if (index >= 0) paired.add(entry).add(others.splice(index, 1)[0] as Entry);
  }
  const unpaired = (entry: Entry): boolean => !paired.has(entry);
  return [before.filter(unpaired), after.filter(unpaired), after.filter((entry) => paired.has(entry))];
}

function editedOutside(before: Outline, after: Outline): [Change['sign'], Entry][] {
  const inView = new Set([...before.entries, ...after.entries].flatMap(({ element }) => lineageOf(element, 6)));
  const leaves = [...reworded].filter((element) => element.childElementCount === 0 && rhythmOf(element) !== 'steady');
  const edited = [...redrawn, ...leaves].filter(
    (element) => !inView.has(element) && isLive(element) && isRendered(element),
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
  return [...gone.map((entry): ['-', Entry] => ['-', entry]), ...drawn.map((entry): ['+', Entry] => ['+', entry])];
}

function compare(before: Outline, after: Outline, counts: (element: Element) => boolean): [Change['sign'], Entry][] {
  const sameWording = (a: Entry, b: Entry): boolean => wording(a) === wording(b);
  let [gone, come] = pairOff(before.entries, after.entries, (entry) => entry.element, sameWording);
  // A control that keeps its name and changes its state is one change, whatever its twins say.
  const [goneRest, comeRest, restated] = pairOff(
    gone,
    come,
    (entry) => entry.element,
    (a, b) => Boolean(a.control) && a.name === b.name,
  );
  [gone, come] = pairOff(goneRest, comeRest, wording, () => true);
  const [lost, gained, renamed] = pairOff(
    gone,
    come,
    (entry) => entry.element,
    (a, b) => a.role === b.role && a.role !== 'row',
  );

  // A line can also come or go because the bounded view moved, or a modal did.
  const partial = before.omitted || before.modal;
  const isNew = ({ element, away }: Entry): boolean =>
    !partial ||
    lineageOf(element).some((at, depth) => redrawn.has(at) || (depth === 0 && reworded.has(at))) ||
    [...reworded].some((at) => element.contains(at)) ||
    (away === 0 && !before.modal && before.scroll === after.scroll);
  const stillShown = new Set(after.entries.map(({ element }) => element));
  const hasLeft = ({ element }: Entry): boolean =>
    !(after.omitted || after.modal) ||
    stillShown.has(element) ||
    reworded.has(element) ||
    !isLive(element) ||
    !isRendered(element);
  const signs = new Map<Entry, Change['sign']>([
    ...gained.filter(isNew).map((entry): [Entry, '+'] => [entry, '+']),
    ...[...restated, ...renamed].map((entry): [Entry, '~'] => [entry, '~']),
  ]);
  const changes: [Change['sign'], Entry][] = [
    ...after.entries.flatMap((entry): [Change['sign'], Entry][] =>
      signs.has(entry) ? [[signs.get(entry) ?? '+', entry]] : [],
    ),
    ...(after.omitted && before.omitted ? editedOutside(before, after) : []),
    ...lost.filter(hasLeft).map((entry): ['-', Entry] => ['-', entry]),
  ];
  return changes.filter(([, { element }]) => counts(element));
}

/** In their own order. A long toolbar must not crowd out the fields below it. */
function mostNeeded(changes: [Change['sign'], Entry][], limit: number): [Change['sign'], Entry][] {
  if (changes.length <= limit) return changes;
  const isField = ([, { control, element }]: [unknown, Entry]): boolean => Boolean(control && fieldKindOf(element));
  const fields = changes.filter(isField).slice(0, limit / 2);
  const named = changes.filter(([, { name, value }]) => name || value);
  const kept = [...new Set([...fields, ...named])].slice(0, limit);
  return changes.filter((change) => kept.includes(change));
}

/** What differs from the last view, which the present one then replaces. `caused` are known not to be mere ticking. */
export function takeChanges(
  limit: number,
  caused: ReadonlySet<Element> = new Set(),
): { changes: Change[]; more: number } {
  reported = undefined;
  if (view && !outdated && !valuesChanged()) return { changes: [], more: 0 };
  const ticking = [...reworded].filter(
    (element) => rhythmOf(element) === 'steady' && !caused.has(element) && element.childElementCount < 4,
  );
  const counts = (element: Element): boolean =>
    !ticking.some((ticker) => ticker.contains(element) || ticker.parentElement === element);
  const after = outlinePage({ budget: VIEW_BUDGET });
  const all = view && limit > 0 ? compare(view, after, counts) : [];
  setView(after);
  // Removals matter least, but a few always show.
  const kept = all
    .filter(([sign]) => sign === '-')
    .slice(0, Math.max(4, limit - all.filter(([sign]) => sign !== '-').length));
  const shown = [
    ...mostNeeded(
      all.filter(([sign]) => sign !== '-'),
      limit,
    ),
    ...kept,
  ];
  const changes = shown.map(([sign, entry]) => ({
    sign,
    line: toLine({ ...entry, addressable: entry.addressable && sign !== '-' }),
    namesake: entry.control && ((entry.away > 0 && after.omitted) || hasNamesake(entry, after.entries)),
  }));
  return { changes, more: all.length - shown.length };
}

/** As `takeChanges`, but a further call with no other in between starts from the same view again. */
export function reportChanges(limit: number, caused: ReadonlySet<Element>): { changes: Change[]; more: number } {
  if (reported) {
    view = reported.view;
    redrawn = new Set([...reported.redrawn, ...redrawn]);
    reworded = new Set([...reported.reworded, ...reworded]);
    removed = [...reported.removed, ...removed];
  }
  const before = { view, redrawn, reworded, removed };
  // Hover and focus reveal things by style alone, and scripts set values, all with no mutation.
  markOutdated();
  const taken = takeChanges(limit, caused);
  reported = before;
  return taken;
}
