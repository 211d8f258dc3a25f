import { is } from '../dom/tree.js';

// A twin is another element that looks the same to a reader, such as the next row's "Delete".

export function signatureOf(element: Element): string {
  const label = is(element, 'input')
    ? `${element.type} ${element.placeholder} ${element.closest('label')?.textContent}`
    : '';
  const text = element.childElementCount > 8 ? '' : element.textContent?.slice(0, 200).trim();
  return `${element.localName} ${element.getAttribute('aria-label')?.slice(0, 200)} ${label} ${text}`;
}

/** The element that stands for this one among its siblings: for a part of a web component, the component. */
export function outermostAlias(element: Element): Element {
  const host = (element.getRootNode() as ShadowRoot).host;
  const alone = host && host.textContent?.trim() !== '' && element.querySelector('slot');
  return alone ? host : element;
}

export function twinIn(sibling: Element, element: Element, signature: string): Element | undefined {
  if (sibling.localName === element.localName && signatureOf(sibling) === signature) return sibling;
  const candidates = (sibling.shadowRoot?.firstElementChild ? [...sibling.shadowRoot.children] : [sibling]).flatMap(
    (root) => {
      const named = root.getElementsByTagName(element.localName);
      const first: Element[] = [root];
      for (let index = 0; index < 20 && named[index]; index++) first.push(named[index] as Element);
      return first;
    },
  );
  return candidates.find(
    (candidate) => candidate.childElementCount === element.childElementCount && signatureOf(candidate) === signature,
  );
}

export function neighboursOf(container: Element, reach: number): Element[] {
  const neighbours: Element[] = [];
  for (const direction of ['previousElementSibling', 'nextElementSibling'] as const) {
    let sibling = container[direction];
    for (let step = 0; sibling && step < reach; step++, sibling = sibling[direction]) {
      if (sibling.localName === container.localName) neighbours.push(sibling);
    }
  }
  return neighbours;
}
