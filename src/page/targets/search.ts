import { TsaaganError } from '../../base/errors.js';
import { fieldFor, fieldKindOf, serves } from '../dom/fields.js';
import { boxOf, clipsAll, isRendered } from '../dom/layout.js';
import {
  ariaRoleOf,
  CONTROL_SELECTOR,
  controlAround,
  isControlRole,
  NAME_LIMIT,
  nameOf,
  roleOf,
} from '../dom/roles.js';
import { meetScope } from '../dom/scopes.js';
import { type TextMatcher, textMatcher, textOf, tidy, UNREAD_TAGS } from '../dom/text.js';
import { is, isText, lineageOf, parentOf, queryAll, type Scope, scopesIn } from '../dom/tree.js';
import type { PageApi, Query, Want } from '../protocol/core.js';
import { findBackdrop, isBehind } from '../structure/modal.js';
import { rowOf } from '../structure/rows.js';
import { describe, idOf } from './handles.js';

type Scopes = (Scope | Element)[];

interface Candidate {
  element: Element;
  whole: boolean;
}

const NAMING_ATTRIBUTES = ['aria-label', 'title', 'alt', 'placeholder', 'data-placeholder'];
const BUTTON_INPUTS = 'input:is([type=button], [type=submit], [type=reset])';
const LONGEST_READ = 20_000_000;
const MOST_RANKED = 300;

/** The innermost elements that hold the text. Whole subtrees without it are passed over in one test. */
function holdersOf(matcher: TextMatcher, scopes: Scopes): Element[] {
  const holders: Element[] = [];
  const descend = (parent: Scope | Element, raw?: string): void => {
    let deeper = false;
    const only = raw !== undefined && parent.childNodes.length === 1;
    for (let child = parent.firstElementChild; child; child = child.nextElementSibling) {
      const text = only ? raw : (child.textContent ?? '');
      if (!matcher.mayHold(text)) continue;
      deeper = true;
      if (!UNREAD_TAGS.has(child.localName) && !is(child, 'textarea')) descend(child, text);
    }
    const own = [...parent.childNodes].find((node) => isText(node) && matcher.mayHold(node.data));
    const holder = own ? parentOf(own) : !deeper && raw !== undefined && (parent as Element);
    if (holder) holders.push(holder);
  };
  for (const scope of scopes) descend(scope);
  return holders;
}

function isReadable(element: Element, opaque: boolean): boolean {
  if (!isRendered(element, { opaque })) return false;
  if (is(element, 'option')) return element.selected || !element.closest('select:not([multiple], [size])');
  const cutOff = (ancestor: Element): boolean =>
    !is(ancestor, 'body') && !is(ancestor, 'html') && clipsAll(boxOf(ancestor), getComputedStyle(ancestor));
  return (
    !opaque ||
    !lineageOf(element, 4).some((ancestor) => getComputedStyle(ancestor).display !== 'contents' && cutOff(ancestor))
  );
}

function watchedScopes(): { scopes: Scopes; foreignFrames: number[] } {
  const { scopes, foreignFrames } = scopesIn();
  for (const scope of scopes) meetScope(scope);
  const shown = foreignFrames.filter((frame) => isRendered(frame) && frame.clientWidth > 3 && frame.clientHeight > 3);
  return { scopes, foreignFrames: shown.map(idOf) };
}

export const countText: PageApi['countText'] = (text) => {
  const matcher = textMatcher(text);
  const { scopes, foreignFrames } = watchedScopes();
  const holders = holdersOf(matcher, scopes).filter(
    (holder) => isReadable(holder, true) && matcher.holds(textOf(holder, LONGEST_READ)),
  );
  const buttons = queryAll(BUTTON_INPUTS, scopes).filter(
    (input) => isRendered(input) && matcher.holds((input as HTMLInputElement).value),
  );
  return { count: holders.length + buttons.length, foreignFrames };
};

/** What a click on this text works: the control around it, the field that it labels, or the text itself. */
function actorFor(holder: Element): Element {
  const control = controlAround(holder);
  if (control && !is(control, 'option') && !['listbox', 'textbox'].includes(ariaRoleOf(control))) return control;
  const lineage = lineageOf(holder, 6);
  const labelled = lineage.map((ancestor) => is(ancestor, 'label') && ancestor.control).find(Boolean);
  if (labelled) return labelled;
  if (is(holder, 'option')) return holder.closest('select') ?? holder;
  const text = textOf(holder, NAME_LIMIT);
  const alike = lineage.filter(
    (ancestor) => !is(ancestor, 'slot') && (ancestor === holder || textOf(ancestor, NAME_LIMIT) === text),
  );
  return alike.find((ancestor) => roleOf(ancestor) !== 'text') ?? alike[0] ?? holder;
}

function byText(text: string, scopes: Scopes): Candidate[] {
  const matcher = textMatcher(text);
  const candidates: Candidate[] = [];
  const offer = (element: Element, label: string): void => {
    if (matcher.holdsWords(label)) candidates.push({ element, whole: matcher.equals(label) });
  };
  const labelled = new Map<string, Element[]>();
  for (const element of queryAll(
    `[aria-labelledby], ${BUTTON_INPUTS}, ${NAMING_ATTRIBUTES.map((name) => `[${name}]`).join()}`,
    scopes,
  )) {
    const labels = NAMING_ATTRIBUTES.map((name) => element.getAttribute(name));
    if (element.matches(BUTTON_INPUTS)) labels.push((element as HTMLInputElement).value);
    for (const label of labels) {
      if (label && matcher.mayHold(label) && isRendered(element)) offer(controlAround(element) ?? element, tidy(label));
    }
    for (const id of element.getAttribute('aria-labelledby')?.split(/\s+/) ?? [])
      labelled.set(id, [...(labelled.get(id) ?? []), element]);
  }
  for (const holder of holdersOf(matcher, scopes)) {
    if (!isReadable(holder, false)) continue;
    const actor = actorFor(holder);
    const shown = textOf(holder, 5000);
    // Part of a control's label is a part, though it has an element of its own: "Save" in "Don't <b>Save</b>".
    const whole = matcher.equals(shown) && !isRunningText(holder, actor);
    if (matcher.holdsWords(shown)) candidates.push({ element: actor, whole });
    if (isControlRole(ariaRoleOf(actor))) offer(actor, nameOf(actor, ariaRoleOf(actor)));
    for (const control of labelled.get(holder.id) ?? [])
      if (isControlRole(ariaRoleOf(control)) && isRendered(control)) offer(control, shown);
  }
  return candidates;
}

function isRunningText(holder: Element, actor: Element): boolean {
  const words = (node: Node | null): boolean => Boolean(node && isText(node) && /\p{L}/u.test(node.data));
  return actor !== holder && actor.contains(holder) && (words(holder.previousSibling) || words(holder.nextSibling));
}

export function select(selector: string, scopes?: Scopes): Element[] {
  try {
    return queryAll(selector, scopes);
  } catch {
    throw new TsaaganError(
      'bad_usage',
      `${JSON.stringify(selector)} is not a CSS selector.`,
      'Correct it, or use text= or a ref.',
    );
  }
}

function hasRole(element: Element, role: string): boolean {
  const actual = ariaRoleOf(element);
  return (
    actual === role ||
    (role === 'textbox' && actual === 'searchbox') ||
    (['text', 'clickable'].includes(role) && roleOf(element) === role)
  );
}

function candidatesFor(query: Query, want: Want, scopes: Scopes): Candidate[] {
  const text = query.text ?? query.name ?? query.label;
  const role = query.role?.toLowerCase();
  const usable = (element: Element): boolean =>
    isRendered(element) || (!query.visible && ['toggle', 'file'].includes(fieldKindOf(element) ?? ''));
  let candidates: Candidate[];
  if (query.selector !== undefined) {
    const matcher = text === undefined ? undefined : textMatcher(text);
    const selected = select(query.selector, scopes);
    const shown = selected.filter(usable);
    // A hidden match is kept when it is the only kind, so that the refusal can say that it is hidden.
    candidates = (shown.length > 0 || query.visible ? shown : selected).flatMap((element) => {
      const labels = matcher ? [textOf(element, 5000), nameOf(element, roleOf(element))] : [];
      return !matcher || labels.some(matcher.holdsWords)
        ? [{ element, whole: !matcher || labels.some(matcher.equals) }]
        : [];
    });
  } else if (text !== undefined) {
    candidates = byText(text, scopes);
    if (role) {
      candidates = candidates.map((candidate) => ({
        ...candidate,
        element: lineageOf(candidate.element, 8).find((at) => hasRole(at, role)) ?? candidate.element,
      }));
    }
  } else {
    const pool = queryAll(role && isControlRole(role) ? CONTROL_SELECTOR : 'body *, :host *', scopes);
    candidates = pool
      .filter((element) => role && hasRole(element, role) && isRendered(element))
      .map((element) => ({ element, whole: true }));
  }
  if (role) candidates = candidates.filter(({ element }) => hasRole(element, role));
  const wanted = query.label !== undefined && want === 'any' ? 'field' : want;
  candidates = candidates.map((candidate) => ({
    ...candidate,
    element: fieldFor(candidate.element, wanted) ?? candidate.element,
  }));
  const serving = candidates.filter(({ element }) => serves(element, wanted));
  return serving.length > 0 || query.label !== undefined ? serving : candidates;
}

/** Keeps the candidates that are nearest to the text: in its row, or else in the smallest part of the page with it. */
/** Whether the two lie in sibling items of the same make, the candidate's with a caption of its own like `mark`. */
function standsInAnotherItem(candidate: Element, mark: Element, container: Element): boolean {
  const [own, marked] = [candidate, mark].map((inner) => lineageOf(inner, 12).find((at) => parentOf(at) === container));
  const sameMake = (a: Element, b: Element): boolean => a.localName === b.localName && a.className === b.className;
  if (!own || !marked || own === marked || marked === mark || is(own, 'td') || !sameMake(own, marked)) return false;
  return [...own.getElementsByTagName(mark.localName)].some(
    (caption) =>
      sameMake(caption, mark) &&
      !caption.contains(candidate) &&
      Boolean(controlAround(caption)) === Boolean(controlAround(mark)) &&
      !candidate.contains(caption),
  );
}

function narrow(candidates: Candidate[], within: string, scopes: Scopes): Candidate[] {
  const marks = byText(within, scopes);
  const best = marks.some(({ whole }) => whole) ? marks.filter(({ whole }) => whole) : marks;
  const around = new Map<Element, Candidate[]>();
  for (const candidate of candidates) {
    for (const ancestor of lineageOf(candidate.element, 12)) {
      if (!around.get(ancestor)?.push(candidate)) around.set(ancestor, [candidate]);
    }
  }
  const matcher = textMatcher(within);
  return best.flatMap(({ element }) => {
    const container = lineageOf(element, 12).find(
      (ancestor) => around.has(ancestor) || ancestor.matches('tr, li, [role=row], [role=listitem]'),
    );
    if (!container || is(container, 'body') || is(container, 'html')) return [];
    const near = around.get(container) ?? [];
    // A container of several rows is too wide: the row with this text may have no such control at all.
    return near.slice(0, MOST_RANKED).filter(({ element: candidate }) => {
      const row = rowOf(candidate);
      if (matcher.holdsWords(row)) return true;
      if (standsInAnotherItem(candidate, element, container)) return false;
      return row === '' || (near.length === 1 && !candidate.closest('tr, li'));
    });
  });
}

export function matchingElements(query: Query, want: Want, scopes: Scopes = scopesIn().scopes): Map<Element, boolean> {
  let candidates = candidatesFor(query, want, scopes);
  if (query.within !== undefined) candidates = narrow(candidates, query.within, scopes);
  const matches = new Map<Element, boolean>();
  for (const { element, whole } of candidates) matches.set(element, whole || (matches.get(element) ?? false));
  return matches;
}

export const search: PageApi['search'] = ({ query, want, limit }) => {
  const { scopes, foreignFrames } = watchedScopes();
  const all = [...matchingElements(query, want, scopes)];
  const backdrop = all.length > 1 ? findBackdrop() : undefined;
  const front = backdrop ? all.filter(([element]) => backdrop.contains(element)) : [];
  const considered = new Map([...front, ...all.filter(([, whole]) => whole), ...all]);
  const ranked = [...considered].slice(0, Math.max(MOST_RANKED, limit)).map(([element, whole]) => {
    const plain = query.selector === undefined && !isControlRole(roleOf(element)) && roleOf(element) !== 'clickable';
    return { element, whole, rank: (isBehind(element, backdrop) ? 4 : 0) + (whole ? 0 : 2) + (plain ? 1 : 0) };
  });
  ranked.sort((a, b) => a.rank - b.rank);
  const matches = ranked.slice(0, limit).map(({ element, rank, whole }) => ({ ...describe(element), rank, whole }));
  return { matches, count: all.length, foreignFrames };
};
