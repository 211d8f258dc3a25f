import { childrenOf, is, isElement, isText, lineageOf } from './dom.js';
import { fieldKindOf, shownValueOf } from './fields.js';
import { clip, tidy, UNREAD_TAGS } from './text.js';

// Twenty "Delete" buttons differ only by the row that each sits in, so that row is part of a button's meaning.

const ROW = 'tr, li, [role=row], [role=listitem], [role=treeitem]';
const TITLED = 'article, dialog, [role=dialog], [role=alertdialog], [class*=card i]';
const NOT_CONTENT = 'button, select, textarea, [role=button], [role=menu], [role=tooltip], [contenteditable]';
const TICKING = /\b\d+:\d\d:\d\d\b|\b(\d+|an?|a few) ?[a-z]+ ago\b|\bjust now\b/gi;
const TEXT_LIMIT = 300;
const SEPARATOR = ' | ';

interface Row {
  container: Element;
  pieces: string[];
}

/** Shapes that were seen to repeat, so that the last row of a list is still a row. */
const repeatedShapes = new Set<string>();
/** What a row said before our own action changed a detail of it, such as a quantity. */
const formerTexts = new WeakMap<Element, { now: string; before: Set<string> }>();

function piecesOf(nodes: Iterable<Node>, except?: Element): string[] {
  const pieces: string[] = [];
  const values: string[] = [];
  let room = TEXT_LIMIT;
  let visits = 200;
  const read = (node: Node): void => {
    if (room <= 0 || visits-- <= 0 || node === except) return;
    const piece = tidy(isText(node) ? node.data.slice(0, 2000) : is(node, 'img') ? node.alt : '');
    if (piece) pieces.push(clip(piece, TEXT_LIMIT));
    room -= piece.length;
    if (!isElement(node) || UNREAD_TAGS.has(node.localName) || node.matches(NOT_CONTENT)) return;
    if (is(node, 'input') && fieldKindOf(node) === 'line') values.push(shownValueOf(node) ?? '');
    for (const child of childrenOf(node)) if (visits > 0) read(child);
  };
  for (const node of nodes) read(node);
  return pieces.length > 0 || (except && fieldKindOf(except) === 'line') ? pieces : values.filter(Boolean);
}

function signatureOf(element: Element): string {
  const label = is(element, 'input')
    ? `${element.type} ${element.placeholder} ${element.closest('label')?.textContent}`
    : '';
  const text = element.childElementCount > 8 ? '' : element.textContent?.slice(0, 200).trim();
  return `${element.localName} ${element.ariaLabel} ${label} ${text}`;
}

/** The element that stands for this one among its siblings: for a part of a web component, the component. */
function outermostAlias(element: Element): Element {
  const host = (element.getRootNode() as ShadowRoot).host;
  const alone = host && host.textContent?.trim() !== '' && element.querySelector('slot');
  return alone ? host : element;
}

function twinIn(sibling: Element, element: Element, signature: string): Element | undefined {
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

function neighboursOf(container: Element, reach: number): Element[] {
  const neighbours: Element[] = [];
  for (const direction of ['previousElementSibling', 'nextElementSibling'] as const) {
    let sibling = container[direction];
    for (let step = 0; sibling && step < reach; step++, sibling = sibling[direction]) {
      if (sibling.localName === container.localName) neighbours.push(sibling);
    }
  }
  return neighbours;
}

/** In a list with no wrapper around each item, the item is what stands since the previous twin. */
function piecesBefore(container: Element, isTwin: (sibling: Element) => boolean): string[] {
  const run: Node[] = [];
  for (let node = container.previousSibling; node && run.length < 12; node = node.previousSibling) {
    if (isElement(node) && isTwin(node)) break;
    run.unshift(node);
  }
  return piecesOf(run);
}

function findRow(target: Element): Row | undefined {
  const element = outermostAlias(target);
  const signature = signatureOf(element);
  const holdsTwin = (sibling: Element): boolean => twinIn(sibling, element, signature) !== undefined;
  const isField = fieldKindOf(target) !== undefined;
  for (const [depth, container] of lineageOf(element, 10).entries()) {
    if (is(container, 'body')) return undefined;
    const shape = `${signature} ${depth} ${container.localName} ${container.classList[0]}`;
    const listed = depth > 0 && container.matches(ROW);
    const repeats =
      !listed && (repeatedShapes.has(shape) || neighboursOf(container, depth < 2 ? 6 : 2).some(holdsTwin));
    if (repeats && repeatedShapes.size < 5000) repeatedShapes.add(shape);
    if (listed || repeats) {
      let pieces = piecesOf([container], element);
      if (pieces.length === 0 && repeats) pieces = piecesBefore(container, holdsTwin);
      // A field's own row also holds its error message, which comes and goes.
      if (pieces.length > 0)
        return { container, pieces: isField && !listed && !is(target, 'input') ? pieces.slice(0, 1) : pieces };
    } else if (depth > 0 && !isField && container.matches(TITLED)) {
      const pieces = piecesOf([container], element).slice(0, container.matches('article, [class*=card i]') ? 1 : 2);
      if (pieces.length > 0) return { container, pieces };
    }
  }
  return undefined;
}

function textOfRow({ container, pieces }: Row, element: Element): string {
  const text = pieces.join(SEPARATOR);
  const timeless = (raw: string): string => raw.replace(TICKING, '…');
  if (timeless(text) === text) return text;
  // A ticking time is left out, unless it is all that tells this row from another.
  const own = timeless(piecesOf([container]).join());
  const told =
    element.isConnected && neighboursOf(container, 25).every((row) => timeless(piecesOf([row]).join()) !== own);
  return told ? timeless(text) : text;
}

export function rowOf(element: Element): string {
  const row = findRow(element);
  return row ? textOfRow(row, element) : '';
}

export function sitsInRow(element: Element, expected: string): boolean {
  const row = findRow(element);
  if (!row) return expected === '';
  if (textOfRow(row, element) === expected) return true;
  const former = formerTexts.get(row.container);
  return former?.now === piecesOf([row.container]).join() && former.before.has(expected);
}

/**
 * Call before acting on an element, and the result afterwards. If its row still has the words that tell it from
 * its neighbours, then what else changed was the action's doing, and refs into the row stay good.
 */
export function followRow(element: Element): () => void {
  const container = findRow(element)?.container;
  if (!container) return () => undefined;
  const pieces = piecesOf([container]);
  const others = new Set(neighboursOf(container, 10).flatMap((row) => piecesOf([row])));
  const anchor = pieces.findIndex((piece) => /\p{L}{2}/u.test(piece) && !others.has(piece));
  const siblings = container.parentElement?.childElementCount;
  const earlier = formerTexts.get(container);
  const before = new Set(earlier?.now === pieces.join() ? earlier.before : []);
  for (const member of [element, ...container.querySelectorAll('button, a, input, select, [role]')].slice(0, 12))
    before.add(rowOf(member));
  return () => {
    const after = piecesOf([container]);
    const kept =
      anchor >= 0 && after[anchor] === pieces[anchor] && container.parentElement?.childElementCount === siblings;
    if (kept) formerTexts.set(container, { now: after.join(), before });
  };
}
