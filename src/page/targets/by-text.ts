import { purposeHint } from '../dom/hints.js';
import { fieldBeside } from '../dom/labels.js';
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
import { type TextMatcher, textMatcher, textOf, tidy, UNREAD_TAGS } from '../dom/text.js';
import { is, isText, lineageOf, parentOf, queryAll, type Scope } from '../dom/tree.js';
import type { Want } from '../protocol/core.js';

export type Scopes = (Scope | Element)[];

export interface Candidate {
  element: Element;
  whole: boolean;
}

const NAMING_ATTRIBUTES = ['aria-label', 'title', 'alt', 'placeholder', 'data-placeholder', 'aria-placeholder'];
export const BUTTON_INPUTS = 'input:is([type=button], [type=submit], [type=reset])';
const MOST_NAMED = 300;
const LARGE_PAGE = 10_000;
const MOST_SCANNED = 1500;

/** The innermost elements that hold the text. Whole subtrees without it are passed over in one test. */
export function holdersOf(matcher: TextMatcher, scopes: Scopes): Element[] {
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

export function isReadable(element: Element, opaque: boolean): boolean {
  if (!isRendered(element, { opaque })) return false;
  if (is(element, 'option')) return element.selected || !element.closest('select:not([multiple], [size])');
  const cutOff = (ancestor: Element): boolean =>
    !is(ancestor, 'body') && !is(ancestor, 'html') && clipsAll(boxOf(ancestor), getComputedStyle(ancestor));
  return (
    !opaque ||
    !lineageOf(element, 4).some((ancestor) => getComputedStyle(ancestor).display !== 'contents' && cutOff(ancestor))
  );
}

/** What a click on this text works: the control around it, the field that it labels, or the text itself. */
export function actorFor(holder: Element): Element {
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

function isRunningText(holder: Element, actor: Element): boolean {
  const words = (node: Node | null): boolean => Boolean(node && isText(node) && /\p{L}/u.test(node.data));
  return actor !== holder && actor.contains(holder) && (words(holder.previousSibling) || words(holder.nextSibling));
}

/** The elements with an attribute that holds the text, each with that attribute's value. */
export function labelledWith(matcher: TextMatcher, scopes: Scopes): { element: Element; label: string }[] {
  return queryAll(`${BUTTON_INPUTS}, ${NAMING_ATTRIBUTES.map((name) => `[${name}]`).join()}`, scopes).flatMap(
    (element) =>
      [...NAMING_ATTRIBUTES, ...(element.matches(BUTTON_INPUTS) ? ['value'] : [])].flatMap((name) => {
        const label = element.getAttribute(name);
        return label && matcher.mayHold(label) && isRendered(element) ? { element, label: tidy(label) } : [];
      }),
  );
}

function byWords(text: string, want: Want, scopes: Scopes): Candidate[] {
  const matcher = textMatcher(text);
  const candidates: Candidate[] = [];
  const offer = (element: Element, label: string): void => {
    if (matcher.holdsWords(label)) candidates.push({ element, whole: matcher.equals(label) });
  };
  for (const { element, label } of labelledWith(matcher, scopes)) offer(controlAround(element) ?? element, label);
  const labelled = new Map<string, Element[]>();
  for (const element of queryAll('[aria-labelledby]', scopes)) {
    for (const id of element.getAttribute('aria-labelledby')?.split(/\s+/) ?? [])
      if (!labelled.get(id)?.push(element)) labelled.set(id, [element]);
  }
  const holders = holdersOf(matcher, scopes);
  for (const holder of holders) {
    const controls = lineageOf(holder, labelled.size > 0 ? 3 : 0).flatMap((at) => labelled.get(at.id) ?? []);
    const readable = isReadable(holder, false);
    if (!readable && controls.length === 0) continue;
    const shown = textOf(holder, 5000);
    for (const control of controls) {
      if (want === 'choice' && readable && control.role === 'radiogroup') offer(control, shown);
      if (!isControlRole(ariaRoleOf(control)) || !isRendered(control)) continue;
      offer(control, nameOf(control, ariaRoleOf(control)));
      if (readable && labelled.get(holder.id)?.includes(control)) offer(control, shown);
    }
    if (!readable) continue;
    const actor = actorFor(holder);
    // Part of a control's label is a part, though it has an element of its own: "Save" in "Don't <b>Save</b>".
    const whole = matcher.equals(shown) && !isRunningText(holder, actor);
    const isControl = isControlRole(ariaRoleOf(actor));
    if (matcher.holdsWords(shown)) candidates.push({ element: actor, whole });
    if (isControl) offer(actor, nameOf(actor, ariaRoleOf(actor)));
    const field = !isControl && holders.length <= MOST_NAMED && fieldBeside(holder);
    if (field && isRendered(field)) offer(field, want === 'any' ? nameOf(field, ariaRoleOf(field)) : shown);
  }
  return candidates;
}

/** A name may be pieced together from labels, pictures and styles, or be cut short. Then no one text holds it. */
function byWholeName(text: string, scopes: Scopes): Element[] {
  const matcher = textMatcher(text);
  const isNamed = (element: Element): boolean => matcher.equals(nameOf(element, roleOf(element)));
  const words = [...new Set(text.split(/[\s…]+/))].filter(Boolean).sort((a, b) => b.length - a.length);
  const clues = words.slice(0, 3).map((word) => {
    const clue = textMatcher(word);
    return [...holdersOf(clue, scopes), ...labelledWith(clue, scopes).map(({ element }) => element)];
  });
  const [rarest = []] = clues.filter((found) => found.length > 0).sort((a, b) => a.length - b.length);
  const near = rarest
    .slice(0, MOST_NAMED)
    .flatMap((holder) => [actorFor(holder), ...lineageOf(holder, 6).filter((at) => roleOf(at) !== 'text')]);
  const controls = queryAll(CONTROL_SELECTOR, scopes);
  const others = controls.length <= MOST_SCANNED ? controls : [];
  return [...new Set([...near, ...others])].filter((element) => isRendered(element) && isNamed(element));
}

/** What has no name is printed with a clue, such as `icon=trash` or `color=red #ff0000`. */
function byHint(text: string, scopes: Scopes): Candidate[] {
  const hint = tidy(text).replace(/^\[(.*)\]$/, '$1');
  if (!/^([#.]\S+$|(icon|color|resize)=|drag handle)/.test(hint)) return [];
  const wordless = queryAll(':not(html, body, path, td, tr, option)', scopes).filter(
    (element) => element.childElementCount < 4 && (element.matches(CONTROL_SELECTOR) || !element.textContent?.trim()),
  );
  return wordless.flatMap((element) => {
    const printed = purposeHint(element);
    if (!`${printed} `.startsWith(`${hint} `) || !isRendered(element)) return [];
    const role = roleOf(element);
    const isPrinted = role !== 'text' && !nameOf(element, role) && (controlAround(element) ?? element) === element;
    return isPrinted ? { element, whole: true } : [];
  });
}

/** What shows the text or is named by it. `isWanted` says whether a match makes the slower search needless. */
export function byText(text: string, want: Want, scopes: Scopes, isWanted: (element: Element) => boolean): Candidate[] {
  const candidates = byWords(text, want, scopes);
  const wholes = candidates.filter(({ whole }) => whole);
  const isLarge = (): boolean => document.getElementsByTagName('*')[LARGE_PAGE] !== undefined;
  if (wholes.some(({ element }) => isWanted(element)) || (wholes.length > 0 && !text.includes('…') && isLarge()))
    return candidates;
  const named = byWholeName(text, scopes).map((element) => ({ element, whole: true }));
  // A long text is printed with its end cut off.
  const start = text.length > NAME_LIMIT / 3 && /^(.*\S)\s+\S*…$/.exec(text)?.[1];
  return [
    ...candidates,
    ...named,
    ...(wholes.length === 0 ? byHint(text, scopes) : []),
    ...(start && named.length === 0 ? byWords(start, want, scopes) : []),
  ];
}
