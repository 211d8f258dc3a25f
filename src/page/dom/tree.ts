// The flat tree: the DOM as it is drawn, through shadow roots, slots and same-origin frames.
// Elements of other frames fail `instanceof`, so kinds are told by tag name.

import { isBadge } from './badge-host.js';
import { unshadowed } from './shadowing.js';

export type Scope = Document | ShadowRoot;

declare const chrome: { dom?: { openOrClosedShadowRoot(element: Element): ShadowRoot | null } } | undefined;

const SHADOW_HOSTS = /-|^(div|span|section|article|aside|main|nav|header|footer|p|h[1-6]|blockquote|body)$/;
const extensionDom = typeof chrome === 'undefined' ? undefined : chrome.dom;
const closedRoots = new WeakMap<Element, ShadowRoot>();

export function adoptShadowRoot(root: ShadowRoot): void {
  closedRoots.set(root.host, root);
}

export function isElement(node: Node): node is Element {
  const { nodeType } = node;
  // Only a form's field can make it anything but a number.
  return nodeType === Node.ELEMENT_NODE || typeof nodeType !== 'number';
}

export function isText(node: Node): node is Text {
  return node.nodeType === Node.TEXT_NODE;
}

export function is<Tag extends keyof HTMLElementTagNameMap>(node: Node, tag: Tag): node is HTMLElementTagNameMap[Tag] {
  return (node as Element).localName === tag;
}

export function isFrame(element: Element): element is HTMLIFrameElement {
  return element.localName === 'iframe' || element.localName === 'frame';
}

export function shadowOf(element: Element): ShadowRoot | undefined {
  const known = element.shadowRoot ?? closedRoots.get(element);
  if (known || !extensionDom || !SHADOW_HOSTS.test(element.localName) || 'ownerSVGElement' in element) return known;
  const root = isBadge(element) ? null : extensionDom.openOrClosedShadowRoot(element);
  if (root) adoptShadowRoot(root);
  return root ?? undefined;
}

/** The shadow root or the same-origin document that an element shows. */
export function innerScopeOf(element: Element): Scope | undefined {
  return isFrame(element) ? (element.contentDocument ?? undefined) : shadowOf(element);
}

let walked: Element[] | undefined;

/** What `work` gives, and the elements whose content it read. */
export function traceWalk<T>(work: () => T): [T, Element[]] {
  walked = [];
  const traced: [T, Element[]] = [work(), walked];
  walked = undefined;
  return traced;
}

export function childrenOf(element: Element): ArrayLike<Node> & Iterable<Node> {
  walked?.push(element);
  if (isFrame(element)) return element.contentDocument?.body ? [element.contentDocument.body] : [];
  if (is(element, 'slot')) {
    const assigned = element.assignedNodes();
    if (assigned.length > 0) return assigned;
  }
  if (is(element, 'details') && !element.open) return [...element.children].filter((child) => is(child, 'summary'));
  return unshadowed<Node, 'childNodes'>(shadowOf(element) ?? element, 'childNodes');
}

/** The frame element that shows a document, within this runtime's reach. */
export function frameOf(owner: Document): Element | undefined {
  return owner === document ? undefined : (owner.defaultView?.frameElement ?? undefined);
}

function slotOf(node: Node): Element | undefined {
  const closed = node.parentElement && closedRoots.get(node.parentElement);
  if (!closed) return unshadowed(node as Element, 'assignedSlot') ?? undefined;
  return [...closed.querySelectorAll('slot')].find((slot) => slot.assignedNodes().includes(node));
}

export function parentOf(node: Node): Element | undefined {
  const parent = slotOf(node) ?? unshadowed(node, 'parentNode');
  if (!parent) return undefined;
  if (isElement(parent)) return parent;
  return parent.nodeType === Node.DOCUMENT_NODE ? frameOf(parent as Document) : (parent as ShadowRoot).host;
}

/** The element and its ancestors, nearest first. */
export function lineageOf(element: Element, limit = Number.POSITIVE_INFINITY): Element[] {
  const lineage: Element[] = [];
  for (let at: Element | undefined = element; at && lineage.length < limit; at = parentOf(at)) lineage.push(at);
  return lineage;
}

export function isWithin(element: Element, ancestor: Element): boolean {
  return ancestor.contains(element) || lineageOf(element).includes(ancestor);
}

/** Still on the page. A frame's old document keeps its nodes connected, but loses its window. */
export function isLive(node: Node): boolean {
  return node.isConnected && Boolean(node.ownerDocument?.defaultView);
}

/** Every document and shadow root from `root` down, and the frames that are out of reach. */
export function scopesIn(root: Scope | Element = document): { scopes: (Scope | Element)[]; foreignFrames: Element[] } {
  const scopes = [root];
  const foreignFrames: Element[] = [];
  const enter = (element: Element): void => {
    const inner = innerScopeOf(element);
    if (inner) scopes.push(inner);
    else if (isFrame(element)) foreignFrames.push(element);
  };
  if (isElement(root)) enter(root);
  for (const scope of scopes) {
    const elements = scope.querySelectorAll(':not(td, tr, a, button, li, option, input, path)');
    for (let index = 0; index < elements.length; index++) enter(elements[index] as Element);
  }
  return { scopes, foreignFrames };
}

export function queryAll(selector: string, scopes: (Scope | Element)[] = scopesIn().scopes): Element[] {
  return scopes.flatMap((scope) => [...scope.querySelectorAll(selector)]).filter((element) => !isBadge(element));
}

export function activeElement(): Element | undefined {
  let active = document.activeElement ?? undefined;
  for (;;) {
    const inner = active && innerScopeOf(active)?.activeElement;
    if (!inner) return active;
    active = inner;
  }
}
