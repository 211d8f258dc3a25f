import { fieldKindOf } from '../dom/fields.js';
import { textOf } from '../dom/text.js';
import { is, lineageOf } from '../dom/tree.js';
import { joinPieces, piecesBeside, piecesOf } from './row-text.js';
import { neighboursOf, outermostAlias, signatureOf, twinIn } from './twins.js';

// Twenty "Delete" buttons differ only by the row that each sits in, so that row is part of a button's meaning.

const TABLE_ROW = 'tr, [role=row]';
const LIST_ITEM = 'li, [role=listitem], [role=treeitem]';
const CARD = 'article, [class*=card i]';
const DIALOG = 'dialog, [role=dialog], [role=alertdialog], .modal';
const PANE = 'section, aside, [role=region], [role=tabpanel]';
const TICKING = /\b\d+:\d\d:\d\d\b|\b(\d+|an?|a few) ?[a-z]+ ago\b|\bjust now\b|\b\d+ ?(s|secs?|seconds?)\b/gi;
/** Further up than this, containers repeat only if they have the same classes. */
const NEAR = 10;
const FARTHEST = 30;

interface Row {
  container: Element;
  pieces: string[];
}

/** Shapes that were seen to repeat, so that the last row of a list is still a row. */
const repeatedShapes = new Set<string>();
/** What a row said before our own action changed a detail of it, such as a quantity. */
const formerTexts = new WeakMap<Element, { now: string; before: Set<string> }>();

/** A row's text, with as much more as it takes to tell it from the neighbour that holds its twin. */
function tellingPieces(container: Element, element: Element, signature: string, neighbour?: Element): string[] {
  const own = piecesOf([container], { except: element });
  const twin = neighbour && twinIn(neighbour, element, signature);
  const differs = (pieces: string[], details: boolean): boolean =>
    pieces.length > 0 && !(twin && piecesOf([neighbour], { except: twin, details }).join() === pieces.join());
  if (differs(own, false)) return own;
  const detailed = piecesOf([container], { except: element, details: true });
  if (differs(detailed, true)) return detailed;
  const adjacent = neighbour === container.previousElementSibling || neighbour === container.nextElementSibling;
  if (own.length > 0 && adjacent) return own;
  return [...piecesBeside(container, (sibling) => twinIn(sibling, element, signature) !== undefined), ...own];
}

/** What says which record a container is about, when there is no other like it. */
function titleOf(container: Element, element: Element): string[] {
  if (container.matches(CARD)) return piecesOf([container], { except: element }).slice(0, 1);
  if (container.matches(DIALOG)) {
    // A form's messages come and go. A question's words do not.
    const pieces = piecesOf([container], { except: element });
    return container.querySelector('input, select, textarea, table, ul') ? pieces.slice(0, 2) : pieces;
  }
  const heading =
    element.matches('button, input, [role=button]') &&
    container.matches(PANE) &&
    container.querySelector('h1, h2, h3, h4, [role=heading]');
  return heading && !heading.contains(element) ? [textOf(heading, 100).replace(/ ?\(\d+\)/, '')] : [];
}

function findRow(target: Element): Row | undefined {
  const element = outermostAlias(target);
  const signature = signatureOf(element);
  const isField = fieldKindOf(target) !== undefined;
  /** The nearest item or title. It stands unless it turns out to lie in a row that has a twin. */
  let nearest: Row | undefined;
  for (const [depth, container] of lineageOf(element, FARTHEST).entries()) {
    if (is(container, 'body')) break;
    const shape = `${signature} ${depth} ${container.localName} ${container.classList[0]}`;
    const alike = (sibling: Element): boolean =>
      (depth < NEAR && !nearest) || sibling.className === container.className;
    const neighbour = neighboursOf(container, depth < 2 ? 6 : 2).find(
      (sibling) => alike(sibling) && twinIn(sibling, element, signature),
    );
    if (neighbour && repeatedShapes.size < 5000) repeatedShapes.add(shape);
    const inTable = depth > 0 && container.matches(TABLE_ROW);
    const inList = depth > 0 && container.matches(LIST_ITEM);
    if (neighbour || repeatedShapes.has(shape)) {
      const pieces = tellingPieces(container, element, signature, neighbour);
      // A field's own row also holds its error message, which comes and goes.
      const labelOnly = isField && !inTable && !inList && !is(target, 'input');
      if (pieces.length > 0) return { container, pieces: labelOnly ? pieces.slice(0, 1) : pieces };
    } else if (inTable || (depth > 0 && !nearest)) {
      const pieces =
        inTable || inList ? piecesOf([container], { except: element }) : isField ? [] : titleOf(container, element);
      if (pieces.length > 0) nearest = { container, pieces };
      if (pieces.length > 0 && inTable) break;
    }
    if (nearest && container.matches(DIALOG)) break;
  }
  return nearest;
}

function textOfRow({ container, pieces }: Row): string {
  const timeless = (texts: string[]): string[] => texts.map((text) => text.replace(TICKING, '…'));
  const steady = timeless(pieces);
  if (steady.join() === pieces.join()) return joinPieces(pieces);
  // A ticking time is left out, unless it is all that tells this row from another.
  const own = timeless(piecesOf([container])).join();
  const told = neighboursOf(container, 25).every((row) => timeless(piecesOf([row])).join() !== own);
  return joinPieces(told ? steady : pieces);
}

export function rowOf(element: Element): string {
  const row = findRow(element);
  return row ? textOfRow(row) : '';
}

export function sitsInRow(element: Element, expected: string): boolean {
  const row = findRow(element);
  if (!row) return expected === '';
  if (textOfRow(row) === expected) return true;
  const former = formerTexts.get(row.container);
  return former?.now === piecesOf([row.container]).join() && former.before.has(expected);
}

/**
 * Call before acting on an element, and the result afterwards. If its row still has the words that tell it from
 * its neighbours, or was only typed in, then what changed was the action's doing, and refs into the row stay good.
 */
export function followRow(element: Element): () => void {
  const aroundField = (selector: string): Element | null => (fieldKindOf(element) ? element.closest(selector) : null);
  const containers = new Set([
    findRow(element)?.container ?? aroundField(`${TABLE_ROW}, ${LIST_ITEM}`),
    aroundField(DIALOG),
  ]);
  const keepers = [...containers].flatMap((container) => (container ? follow(container, element) : []));
  return () => {
    for (const keep of keepers) keep();
  };
}

function follow(container: Element, element: Element): () => void {
  const pieces = piecesOf([container]);
  const neighbourPieces = (): string[] => neighboursOf(container, 10).flatMap((row) => piecesOf([row]));
  const others = neighbourPieces();
  const anchor = pieces.findIndex((piece) => /\p{L}{2}/u.test(piece) && !others.includes(piece));
  const siblings = container.parentElement?.childElementCount;
  const earlier = formerTexts.get(container);
  const before = new Set(earlier?.now === pieces.join() ? earlier.before : []);
  const members = [...container.querySelectorAll('button, a, input, select, [role]')];
  // A dialog's own buttons come last.
  for (const member of new Set([element, ...members.slice(0, 11), ...members.slice(-3)])) before.add(rowOf(member));
  return () => {
    const after = piecesOf([container]);
    const anchored = anchor >= 0 && after[anchor] === pieces[anchor];
    const typedIn = !anchored && fieldKindOf(element) === 'line' && neighbourPieces().join() === others.join();
    if ((anchored || typedIn) && container.parentElement?.childElementCount === siblings)
      formerTexts.set(container, { now: after.join(), before });
  };
}
