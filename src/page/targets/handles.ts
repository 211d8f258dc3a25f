import { TsaaganError } from '../../base/errors.js';
import { controlKindOf } from '../dom/control-kinds.js';
import { fieldKindOf, holdsSecret, isSecret, shownValueOf } from '../dom/fields.js';
import { boxOf } from '../dom/layout.js';
import { isChecked, nameOf, roleOf } from '../dom/roles.js';
import { activeElement, isLive } from '../dom/tree.js';
import type { Found, Handle, Meaning, NodeId } from '../protocol/core.js';
import { rowOf } from '../structure/context.js';
import { keepsContext, noteContext } from '../structure/continuity.js';
import { readingOnce } from '../structure/memo.js';

const ids = new WeakMap<Element, NodeId>();
const elements = new Map<NodeId, WeakRef<Element>>();
const collected = new FinalizationRegistry<NodeId>((id) => elements.delete(id));
let lastId = 0;

function remember(element: Element, id: NodeId): NodeId {
  ids.set(element, id);
  elements.set(id, new WeakRef(element));
  collected.register(element, id, element);
  return id;
}

export function idOf(element: Element): NodeId {
  return ids.get(element) ?? remember(element, ++lastId);
}

export function isKnown(element: Element): boolean {
  return ids.has(element);
}

/** Gives an element's id to the one that was drawn in its place. */
export function passOn(element: Element, heir: Element): void {
  const id = idOf(element);
  collected.unregister(element);
  remember(heir, id);
}

export function liveElement(id: NodeId): Element | undefined {
  const element = elements.get(id)?.deref();
  return element && isLive(element) ? element : undefined;
}

export function elementOf(id: NodeId): Element {
  const element = liveElement(id);
  if (element) return element;
  throw new TsaaganError('stale_ref', 'The element has left the page.', 'Take a new `snapshot`.');
}

export function handleOf(element: Element, role = roleOf(element), name = nameOf(element, role)): Handle {
  const node = idOf(element);
  if (role === 'row') return { node, role, name, row: '' };
  return readingOnce(() => ({ node, role, name, row: rowOf(element), context: noteContext(element) }));
}

/** An `heir` is another node than the one that had the meaning. */
export function hasMeaning(element: Element, { role, name, row, context }: Meaning, heir = false): boolean {
  const now = roleOf(element);
  // A style may give an element the hand cursor only once the pointer is on it.
  if ((now !== role && !(role === 'text' && now === 'clickable')) || nameOf(element, role) !== name) return false;
  return context === undefined ? role === 'row' || rowOf(element) === row : keepsContext(element, context, heir);
}

function hasKeyboard(element: Element): boolean {
  return activeElement() === element && document.hasFocus();
}

export function describe(element: Element): Found {
  const handle = handleOf(element);
  return {
    ...handle,
    markup: handle.name ? undefined : markupHint(element),
    origin: element.ownerDocument.defaultView?.origin ?? 'null',
    box: boxOf(element),
    field: fieldKindOf(element),
    control: controlKindOf(element),
    secret: isSecret(element) || undefined,
    holdsSecret: holdsSecret(element) || undefined,
    value: shownValueOf(element),
    checked: isChecked(element),
    mixed: element.matches('[aria-checked=mixed], [aria-pressed=mixed], [type=checkbox]:indeterminate') || undefined,
    readonly: (element as HTMLInputElement).readOnly || undefined,
    focused: hasKeyboard(element) || undefined,
  };
}

/** For messages: `button "Save"`, or `div#veil` for something with no name. */
export function mention(element: Element): string {
  const role = roleOf(element);
  const name = nameOf(element, role);
  return name ? `${role} ${JSON.stringify(name)}` : markupHint(element);
}

export function markupHint(element: Element): string {
  const mark = element.id ? `#${element.id}` : element.classList[0] ? `.${element.classList[0]}` : '';
  return `${element.localName}${mark.replace(/[^\w#.-]/g, '').slice(0, 40)}`;
}
