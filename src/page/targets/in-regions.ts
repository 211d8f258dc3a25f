import { labelOf } from '../dom/roles.js';
import { textOf } from '../dom/text.js';
import { is, isWithin, lineageOf, parentOf } from '../dom/tree.js';
import { itemsAround, LISTED } from '../structure/items.js';
import { DIALOGS } from '../structure/layers.js';
import { areAlike, areStacked, neighboursOf } from '../structure/likeness.js';
import { captionAround, subjectAround, underCaption } from '../structure/regions.js';
import { isTextOf, textsIn } from '../structure/texts.js';
import { isInSibling } from './in-items.js';
import { Fit, fitOf, type RowName } from './row-name.js';

/** For each ancestor of a candidate, the candidates in it. */
export type Index = Map<Element, Element[]>;

export interface InRegion {
  element: Element;
  fit: Fit;
}

const FEW = 40;
const SMALL_BLOCK = 400;
/** A text in one of these names nothing outside it. */
const BOUNDS = `${LISTED}, ${DIALOGS}, article, section, fieldset, details, table`;
const LABELLED = '[aria-label], [aria-labelledby], iframe[title]';

function isPlainRow(element: Element): boolean {
  const isLikeIt = (sibling: Element): boolean => areAlike(sibling, element) && areStacked(sibling, element);
  return element.childElementCount > 1 && element.classList.length > 0 && neighboursOf(element, 2, isLikeIt).length > 0;
}

/** Whether the element lies in a sibling of `branch` that is built like it, and has a caption of its own. */
function isInRival(element: Element, branch: Element): boolean {
  const other = lineageOf(element).find((ancestor) => parentOf(ancestor) === parentOf(branch));
  if (!other || other === branch || is(other, 'td') || !areAlike(other, branch)) return false;
  const [caption] = textsIn(other);
  return caption !== undefined && !isTextOf(caption, element);
}

/** Those that share a small block with a text, and belong to no other item. */
function besideText(holder: Element, branch: Element, block: Element, inside: Element[]): Element[] {
  const isSmall = block.matches(`${DIALOGS}, form, fieldset`) || textOf(block, SMALL_BLOCK).length < SMALL_BLOCK;
  const leads =
    textsIn(block).find(({ kind }) => kind === 'plain')?.holder === holder &&
    textOf(branch, 200) === textOf(holder, 200);
  // The text that a block begins with is its title, though it is no heading.
  if (is(block, 'body') || inside.length > FEW || !(isSmall || (leads && !block.querySelector('main')))) return [];
  const isElsewhere = (element: Element): boolean =>
    itemsAround(element).some((item) => (leads ? isInSibling(holder, item) : !isWithin(holder, item.element)));
  return inside.filter((element) => !isElsewhere(element));
}

/** The candidates that a heading stands over, or that stand beside a text. */
export function nearText(holder: Element, name: RowName, index: Index): InRegion[] {
  const caption = captionAround(holder);
  const fit = fitOf(name, [textOf(caption ?? holder, 5000)]);
  let branch = holder;
  for (const block of fit ? lineageOf(holder, 12) : []) {
    const inside = (index.get(block) ?? []).filter((element) => !isWithin(holder, element));
    if (inside.length > 0) {
      const near = caption ? underCaption(caption, block, inside) : besideText(holder, branch, block, inside);
      return near
        .filter((element) => near.length > FEW || !isInRival(element, branch))
        .map((element) => ({ element, fit }));
    }
    if (block.matches(BOUNDS) || isPlainRow(block)) break;
    branch = block;
  }
  return [];
}

/** The candidates in a region, group or dialog whose label is the name. */
export function inLabelled(name: RowName, index: Index, except: Set<Element>): InRegion[] {
  return [...index].flatMap(([region, inside]) => {
    const isRegion = !except.has(region) && inside.some((element) => element !== region) && region.matches(LABELLED);
    const fit = isRegion ? fitOf(name, [labelOf(region)]) : Fit.None;
    return fit ? inside.flatMap((element) => (element === region ? [] : { element, fit })) : [];
  });
}

/** The candidates in a lone dialog or card that is about the name. */
export function aboutSubject(candidates: Element[], name: RowName): InRegion[] {
  const isAbout = (element: Element): boolean =>
    fitOf(
      name,
      subjectAround(element).map(({ text }) => text),
    ) === Fit.Whole;
  return candidates.flatMap((element) =>
    itemsAround(element).length === 0 && isAbout(element) ? { element, fit: Fit.Whole } : [],
  );
}
