import { fieldKindOf, shownValueOf } from '../dom/fields.js';
import { clip, tidy, UNREAD_TAGS } from '../dom/text.js';
import { childrenOf, is, isElement, isText } from '../dom/tree.js';

const CONTROLS = 'button, select, textarea, [role=button]';
const PASSING = '[role=menu], [role=tooltip], [contenteditable]';
const PIECE_LIMIT = 100;
const TEXT_LIMIT = 300;
const MOST_VISITS = 200;
const LONGEST_RUN = 12;
const SEPARATOR = ' | ';

export interface Reading {
  /** The control whose row this is. It is no part of the row's text. */
  except?: Element;
  /** Also reads buttons and labels, which come and go with the pointer, and so count only where nothing else tells. */
  details?: boolean;
}

/** The texts in some nodes, in order. */
export function piecesOf(nodes: Iterable<Node>, { except, details }: Reading = {}): string[] {
  const pieces: string[] = [];
  // Filling in one field of a row must not change the meaning of the next.
  const kind = except && fieldKindOf(except);
  const values = !kind || (details && kind === 'toggle');
  let visits = MOST_VISITS;
  const add = (text: string | null | undefined): void => {
    const piece = text && tidy(text.slice(0, 2000));
    if (piece) pieces.push(piece);
  };
  const read = (node: Node): void => {
    if (visits-- <= 0 || node === except) return;
    if (isText(node)) add(node.data);
    if (!isElement(node) || UNREAD_TAGS.has(node.localName)) return;
    if (node.matches(details ? PASSING : `${PASSING}, ${CONTROLS}`)) return;
    if (details) add(node.ariaLabel ?? node.getAttribute('title'));
    if (is(node, 'img')) add(node.alt);
    else if (is(node, 'input') || is(node, 'select') || is(node, 'textarea')) add(values ? shownValueOf(node) : '');
    else for (const child of childrenOf(node)) if (visits > 0) read(child);
  };
  for (const node of nodes) read(node);
  return pieces;
}

export function checksum(text: string): string {
  let sum = 0;
  for (let index = 0; index < text.length; index++) sum = (Math.imul(sum, 31) + text.charCodeAt(index)) | 0;
  return (sum >>> 0).toString(36);
}

/** Short enough to show. What had to be cut off still counts, through a checksum. */
export function joinPieces(pieces: string[]): string {
  const whole = pieces.join(SEPARATOR);
  const short = clip(pieces.map((piece) => clip(piece, PIECE_LIMIT)).join(SEPARATOR), TEXT_LIMIT);
  return short === whole ? whole : `${short} #${checksum(whole)}`;
}

/** The start of a row's text that is sure to be in the page as it stands, for narrowing a search. */
export function clueTo(row: string): string {
  return (
    row
      .split(SEPARATOR)
      .map((piece) => piece.split('…')[0] ?? '')
      .sort((a, b) => b.length - a.length)[0] ?? ''
  );
}

/**
 * In a list with no wrapper around each item, the item is what stands between one twin and the next. The list's ends
 * show on which side of its twin that is. Where they do not, both sides count.
 */
export function piecesBeside(container: Element, holdsTwin: (sibling: Element) => boolean): string[] {
  const run = (first: Node | null | undefined, direction: 'previousSibling' | 'nextSibling'): string[] => {
    const nodes: Node[] = [];
    for (let node = first; node && nodes.length < LONGEST_RUN; node = node[direction]) {
      if (node === container || (isElement(node) && holdsTwin(node))) break;
      nodes.push(node);
    }
    return piecesOf(direction === 'nextSibling' ? nodes : nodes.reverse());
  };
  const textLeads = run(container.parentNode?.firstChild, 'nextSibling').length > 0;
  const textTrails = run(container.parentNode?.lastChild, 'previousSibling').length > 0;
  return [
    ...(textLeads || !textTrails ? run(container.previousSibling, 'previousSibling') : []),
    ...(textTrails || !textLeads ? run(container.nextSibling, 'nextSibling') : []),
  ];
}
