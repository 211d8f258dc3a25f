import { UNREAD_TAGS } from '../dom/text.js';
import { childrenOf, is, isElement, isText, lineageOf, shadowOf } from '../dom/tree.js';
import { memoised } from './memo.js';

// How repetition shows. A twin is a control that looks the same in a sibling, such as the next row's "Delete".

const MOST_COMPARED = 20;

/** Later classes are mostly states, such as `selected`. */
export const kindOf = memoised((node: Node): string =>
  isElement(node) ? `${node.localName}.${node.classList[0] ?? ''}` : node.nodeName,
);

const signatureOf = memoised((element: Element): string => {
  const label = is(element, 'input')
    ? `${element.type} ${element.placeholder} ${element.closest('label')?.textContent?.slice(0, 200)}`
    : '';
  const text = element.childElementCount > 8 ? kindOf(element) : element.textContent?.slice(0, 200).trim();
  const name = element.getAttribute('aria-label') ?? element.getAttribute('title');
  return `${element.localName} ${name?.slice(0, 200)} ${label} ${text}`;
});

/** The element that stands for this one among its siblings: for a part of a web component, the component. */
export function outermostAlias(element: Element): Element {
  const host = (element.getRootNode() as ShadowRoot).host;
  const alone = host && host.textContent?.trim() !== '' && element.querySelector('slot');
  return alone ? host : element;
}

const membersByTag = memoised((_container: Element) => new Map<string, Element[]>());

/** The first few elements with the tag in a container. */
function membersOf(container: Element, tag: string): Element[] {
  const members = membersByTag(container).get(tag) ?? [];
  if (membersByTag(container).has(tag)) return members;
  for (const root of [container, ...(shadowOf(container)?.children ?? [])]) {
    const inner = root.getElementsByTagName(tag);
    if (root.localName === tag) members.push(root);
    for (let index = 0; index < MOST_COMPARED && inner[index]; index++) members.push(inner[index] as Element);
  }
  membersByTag(container).set(tag, members);
  return members;
}

/** Whether `sibling` has a twin of the element that lies `depth` levels down in `container`. */
export function holdsTwin(sibling: Element, container: Element, element: Element, depth: number): boolean {
  if (sibling.localName !== container.localName || (depth > 0 && !sibling.firstElementChild && !shadowOf(sibling)))
    return false;
  if (depth === 0) return signatureOf(sibling) === signatureOf(element);
  const sameClass = kindOf(sibling) === kindOf(container) && !kindOf(container).endsWith('.');
  return membersOf(sibling, element.localName).some(
    (twin) =>
      signatureOf(twin) === signatureOf(element) && (sameClass || lineageOf(twin, depth + 1)[depth] === sibling),
  );
}

/** The way down to a container's first text. Items of one list have the same. */
const captionPathOf = memoised((container: Element): string | undefined => {
  let visits = 40;
  const descend = (element: Element): string | undefined => {
    for (const child of childrenOf(element)) {
      if (visits-- < 0) break;
      if (isText(child) && /\S/.test(child.data)) return kindOf(element);
      const path = isElement(child) && !UNREAD_TAGS.has(child.localName) && descend(child);
      if (path) return `${kindOf(element)} ${path}`;
    }
    return undefined;
  };
  return descend(container);
});

export function areAlike(one: Element, other: Element): boolean {
  return (
    kindOf(one) === kindOf(other) && captionPathOf(one) !== undefined && captionPathOf(one) === captionPathOf(other)
  );
}

/** One above the other, as rows are and the cells of a row are not. */
export function areStacked(one: Element, other: Element): boolean {
  const [a, b] = [one.getBoundingClientRect(), other.getBoundingClientRect()];
  return a.bottom <= b.top + 2 || b.bottom <= a.top + 2;
}

/** The nearest siblings that pass the test, up to two on each side, in order. */
export function neighboursOf(
  container: Element,
  reach: number,
  test: (sibling: Element) => boolean,
  sides: readonly ('previousElementSibling' | 'nextElementSibling')[] = [
    'previousElementSibling',
    'nextElementSibling',
  ],
): Element[] {
  const neighbours: Element[] = [];
  for (const side of sides) {
    const most = neighbours.length + 2;
    let sibling = container[side];
    for (let step = 0; sibling && step < reach && neighbours.length < most; step++, sibling = sibling[side])
      if (test(sibling)) neighbours[side === 'nextElementSibling' ? 'push' : 'unshift'](sibling);
  }
  return neighbours;
}
