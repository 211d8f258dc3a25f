import { is, isWithin, lineageOf, parentOf } from '../dom/tree.js';
import { DIALOGS } from './layers.js';
import { type ItemText, textsIn } from './texts.js';

// Parts of a page that do not repeat, and are known by a heading or a label.

export const HEADINGS = 'h1, h2, h3, h4, h5, h6, [role=heading]';
const CAPTIONS = `${HEADINGS}, legend, caption, figcaption, summary`;
const CARDS = 'article, [class*=card i]';
const PANES = 'section, aside, [role=region], [role=tabpanel]';

/** What says which record a dialog, a card or a pane is about, when there is no other like it. */
export function subjectAround(element: Element): ItemText[] {
  for (const container of lineageOf(element, 30).slice(1)) {
    const texts = (): ItemText[] =>
      textsIn(container).filter(({ kind, holder }) => /plain|value/.test(kind) && !isWithin(holder, element));
    if (is(container, 'body')) break;
    // A form's messages come and go. A question's words do not.
    if (container.matches(DIALOGS))
      return container.querySelector('input, select, textarea, table, ul') ? texts().slice(0, 2) : texts();
    const isPane = container.matches(PANES) && element.matches('button, input, [role=button]');
    if (!isPane && !container.matches(CARDS)) continue;
    const heading = container.querySelector(HEADINGS);
    const title = heading && !heading.contains(element) ? textsIn(heading) : isPane ? [] : texts();
    if (title.length > 0) return title.slice(0, 1);
  }
  return [];
}

const levelOf = (heading: Element): number => Number(heading.ariaLevel ?? /\d/.exec(heading.localName)?.[0] ?? 2);

const follows = (node: Node, earlier: Node): boolean =>
  Boolean(earlier.compareDocumentPosition(node) & Node.DOCUMENT_POSITION_FOLLOWING);

export function captionAround(mark: Element): Element | undefined {
  return lineageOf(mark, 5).find((ancestor) => ancestor.matches(CAPTIONS));
}

/** Those of the elements in `container` that the caption stands for: all, or all up to the next such heading. */
export function underCaption(caption: Element, container: Element, elements: Element[]): Element[] {
  if (!caption.matches(HEADINGS)) return container === parentOf(caption) || container === caption ? elements : [];
  const rivals = [...container.querySelectorAll(HEADINGS)].filter(
    (heading) => heading !== caption && levelOf(heading) <= levelOf(caption) && heading.checkVisibility(),
  );
  const end = rivals.find((heading) => follows(heading, caption));
  // A dialog's "Close" may come before its title.
  const isTitle = rivals.length === 0 && container.matches(`${DIALOGS}, ${CARDS}, ${PANES}, form`);
  return elements.filter((element) => {
    const place = lineageOf(element).find((ancestor) => ancestor.getRootNode() === caption.getRootNode());
    return isTitle || !place || (follows(place, caption) && !(end && follows(place, end)));
  });
}
