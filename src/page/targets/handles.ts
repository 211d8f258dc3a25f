import { TsaaganError } from '../../base/errors.js';
import { fieldKindOf, isSecret, shownValueOf } from '../dom/fields.js';
import { boxOf } from '../dom/layout.js';
import { isChecked, nameOf, roleOf } from '../dom/roles.js';
import { activeElement, isLive } from '../dom/tree.js';
import type { Found, Handle, Meaning, NodeId } from '../protocol/core.js';
import { rowOf, sitsInRow } from '../structure/rows.js';

const ids = new WeakMap<Element, NodeId>();
const elements = new Map<NodeId, WeakRef<Element>>();
const collected = new FinalizationRegistry<NodeId>((id) => elements.delete(id));
let lastId = 0;

export function idOf(element: Element): NodeId {
  let id = ids.get(element);
  if (id === undefined) {
    id = ++lastId;
    ids.set(element, id);
    elements.set(id, new WeakRef(element));
    collected.register(element, id);
  }
  return id;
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
  return { node: idOf(element), role, name, row: role === 'row' ? '' : rowOf(element) };
}

export function hasMeaning(element: Element, { role, name, row }: Meaning): boolean {
  return roleOf(element) === role && nameOf(element, role) === name && (role === 'row' || sitsInRow(element, row));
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
    secret: isSecret(element) || undefined,
    value: shownValueOf(element),
    checked: isChecked(element),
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
