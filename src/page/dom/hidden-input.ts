import { is, isText, lineageOf, parentOf } from './tree.js';

// Code editors and terminals draw their text themselves, and take the keys through an input that cannot be seen.

/** In CSS pixels: no person types in a box as thin as this. */
const THIN = 4;

export interface EditContext {
  text: string;
  updateSelection(start: number, end: number): void;
}

export function editContextOf(element: Element): EditContext | undefined {
  return (element as { editContext?: EditContext | null }).editContext ?? undefined;
}

function isThin(element: Element): boolean {
  const { width, height } = element.getBoundingClientRect();
  return width < THIN || height < THIN;
}

function isOutOfSight(input: Element): boolean {
  const { opacity, zIndex } = getComputedStyle(input);
  const parent = parentOf(input);
  const clipped = parent && isThin(parent) && getComputedStyle(parent).overflow !== 'visible';
  return opacity === '0' || Number(zIndex) < 0 || isThin(input) || Boolean(clipped);
}

/** A `<select>` that only keeps the value of a widget, which is drawn in its place. */
export function isHiddenSelect(element: Element): boolean {
  return is(element, 'select') && (element.matches('[hidden], [aria-hidden=true]') || isThin(element));
}

/** Where the text of a hidden input is drawn: the box that the input is placed in. Nothing for any other element. */
export function drawingAreaOf(input: Element): Element | undefined {
  const hasContext = editContextOf(input) !== undefined;
  if (!hasContext && !is(input, 'textarea')) return undefined;
  if (getComputedStyle(input).position === 'static' || !isOutOfSight(input)) return hasContext ? input : undefined;
  return lineageOf(input, 5)
    .slice(1)
    .find(
      (around) =>
        !around.matches('form, body, html') && !isThin(around) && getComputedStyle(around).position !== 'static',
    );
}

/** The lines that show in an area, from the top. An editor reuses its nodes, so their order says nothing. */
export function drawnLines(area: Element, skips: (text: Text) => boolean = () => false): string {
  const { top, bottom } = area.getBoundingClientRect();
  const walker = area.ownerDocument.createTreeWalker(area, NodeFilter.SHOW_TEXT);
  const range = area.ownerDocument.createRange();
  const pieces: { text: string; box: DOMRect }[] = [];
  for (let node = walker.nextNode(); node && isText(node); node = walker.nextNode()) {
    range.selectNodeContents(node);
    const box = range.getBoundingClientRect();
    const shows = !skips(node) && box.width > 0 && box.bottom > top && box.top < bottom;
    if (shows && node.parentElement?.checkVisibility({ checkVisibilityCSS: true }))
      pieces.push({ text: node.data, box });
  }
  const isBelow = (a: DOMRect, b: DOMRect): boolean => a.top >= b.top + b.height / 2;
  pieces.sort(({ box: a }, { box: b }) => (isBelow(a, b) || isBelow(b, a) ? a.top - b.top : a.left - b.left));
  return pieces
    .map(({ text, box }, index) => {
      const previous = pieces[index - 1]?.box ?? box;
      return `${isBelow(box, previous) ? '\n' : box.left > previous.right + THIN ? ' ' : ''}${text}`;
    })
    .join('')
    .replace(/\u00a0/g, ' ');
}
