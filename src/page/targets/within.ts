import { cellsOf } from '../../base/rows.js';
import { isSecret } from '../dom/fields.js';
import { textMatcher, textOf, tidy } from '../dom/text.js';
import { is, isWithin, lineageOf, parentOf, queryAll } from '../dom/tree.js';
import { cellsAt } from '../structure/cells.js';
import { isShown, rowOf } from '../structure/context.js';
import { hasFields, type Item, itemsAround, LISTED, ROWS } from '../structure/items.js';
import { DIALOGS } from '../structure/layers.js';
import { areAlike, areStacked, kindOf, neighboursOf } from '../structure/likeness.js';
import { captionAround, labelledAmong, subjectAround, underCaption } from '../structure/regions.js';
import { textsIn } from '../structure/texts.js';
import { holdersOf, isReadable, labelledWith, type Scopes } from './by-text.js';
import { Fit, fitOf, type RowName, rowName } from './row-name.js';

// `within=` names an item by its own text, or a region by its caption. It never reaches into a sibling of either.

const FEW = 40;
const MOST_MARKS = 200;
const SMALL_BLOCK = 400;

/** An element that shows the text of `within`. */
interface Mark {
  element: Element;
  whole: boolean;
}

/** A candidate, and the item or region by which `within` reaches it. */
interface Reach {
  element: Element;
  scope: Element;
  fit: Fit;
  /** The scope is the candidate's innermost item. */
  direct?: boolean;
}

/** Where the rarest of the texts shows. */
function marksOf(texts: string[], scopes: Scopes): Mark[] {
  const fields = queryAll('input, textarea, select', scopes) as HTMLInputElement[];
  const found = texts.slice(0, 4).map((text) => {
    const matcher = textMatcher(text);
    const filled = fields.filter((field) => field.value && matcher.mayHold(field.value) && !isSecret(field));
    const labelled = [
      ...labelledWith(matcher, scopes),
      ...filled.map((element) => ({ element, label: element.value })),
    ];
    return { matcher, labelled, holders: holdersOf(matcher, scopes) };
  });
  const sizeOf = ({ labelled, holders }: (typeof found)[number]): number => labelled.length + holders.length;
  const [rarest] = found.sort((a, b) => sizeOf(a) - sizeOf(b));
  if (!rarest) return [];
  const { matcher, labelled, holders } = rarest;
  const shown = holders.flatMap((element) =>
    isReadable(element, false) ? { element, label: textOf(element, 5000) } : [],
  );
  return [...shown, ...labelled]
    .filter(({ label }) => matcher.holds(label))
    .map(({ element, label }) => ({ element, whole: matcher.equals(label) }));
}

/** For each ancestor of a candidate, the candidates in it. */
function indexByAncestor(candidates: Element[]): Map<Element, Element[]> {
  const index = new Map<Element, Element[]>();
  for (const candidate of candidates)
    for (let at: Element | undefined = candidate; at; at = parentOf(at))
      if (!index.get(at)?.push(candidate)) index.set(at, [candidate]);
  return index;
}

/** On a large page, only the items of these are worth reading. */
function nearMarks(marks: Mark[], index: Map<Element, Element[]>): Element[] {
  const blocks = marks.flatMap(({ element }) => {
    const isSmall = (at: Element): boolean => (index.get(at)?.length ?? 0) <= FEW || at.matches(LISTED);
    const block = lineageOf(element).findLast(isSmall) ?? element;
    return [block, ...neighboursOf(block, 8, (sibling) => index.has(sibling) && isSmall(sibling))];
  });
  return [...new Set([...new Set(blocks)].flatMap((block) => index.get(block) ?? []))];
}

/** Whether the text stands in another item of the list that `item` is in. */
function isInSibling(holder: Element, item: Item): boolean {
  const branch = lineageOf(holder).find((ancestor) => parentOf(ancestor) === parentOf(item.element));
  if (!branch || branch === item.element || item.texts.some((text) => text.holder === holder)) return false;
  const isLikeIt = kindOf(branch) === kindOf(item.element) && (!is(branch, 'td') || areAlike(branch, item.element));
  return isLikeIt || item.neighbours.some(({ element }) => element === branch);
}

function throughItems(element: Element, name: RowName): Reach | undefined {
  const items = itemsAround(element);
  const texts: string[] = [];
  for (const [index, item] of items.entries()) {
    const own = [
      ...item.own,
      ...item.texts.filter((each) => (each.kind !== 'nested' || hasFields(item)) && !item.own.includes(each)),
    ];
    const isApart = (holder: Element): boolean => items.slice(0, index).some((inner) => isInSibling(holder, inner));
    texts.push('|', ...own.filter((each) => isShown(each, element) && !isApart(each.holder)).map(({ text }) => text));
    const fit = fitOf(name, texts);
    if (fit) return { element, scope: item.element, fit, direct: index === 0 };
  }
  return undefined;
}

/** An item's own control comes before those of the items in it, and an inner item before the one around it. */
function innermost(reaches: Reach[]): Reach[] {
  const direct = reaches.filter((reach) => reach.direct);
  return reaches.filter(
    (reach) => reach.direct || !direct.some(({ scope, fit }) => fit >= reach.fit && isWithin(scope, reach.scope)),
  );
}

/** What a heading stands over, or what shares a small block with a text. */
function throughMark(mark: Mark, name: RowName, index: Map<Element, Element[]>): Reach[] {
  const caption = captionAround(mark.element);
  const fit = fitOf(name, [textOf(caption ?? mark.element, 5000)]);
  if (!fit) return [];
  let branch = mark.element;
  for (const scope of lineageOf(mark.element, 12)) {
    const inside = (index.get(scope) ?? []).filter((element) => !isWithin(mark.element, element));
    const isRival = (element: Element): boolean => {
      const other = lineageOf(element).find((ancestor) => parentOf(ancestor) === scope);
      return (
        other !== undefined &&
        other !== branch &&
        !is(other, 'td') &&
        areAlike(other, branch) &&
        !(textsIn(other)[0] && isWithin(textsIn(other)[0]?.holder as Element, element))
      );
    };
    if (inside.length > 0 && caption) {
      const under = underCaption(caption, scope, inside);
      return under
        .filter((element) => under.length > FEW || !isRival(element))
        .map((element) => ({ element, scope, fit }));
    }
    if (inside.length > 0) {
      const isSmall = scope.matches(`${DIALOGS}, form, fieldset`) || textOf(scope, SMALL_BLOCK).length < SMALL_BLOCK;
      if (!isSmall || inside.length > FEW || is(scope, 'body')) return [];
      const leads = branch === scope.firstElementChild && textOf(branch, 200) === textOf(mark.element, 200);
      const isElsewhere = (element: Element): boolean =>
        itemsAround(element).some((item) =>
          leads ? isInSibling(mark.element, item) : !isWithin(mark.element, item.element),
        );
      return inside
        .filter((element) => !isRival(element) && !isElsewhere(element))
        .map((element) => ({ element, scope, fit }));
    }
    const isRow = (): boolean =>
      scope.childElementCount > 1 &&
      scope.classList.length > 0 &&
      neighboursOf(scope, 2, (sibling) => areAlike(sibling, scope) && areStacked(sibling, scope)).length > 0;
    if (scope.matches(`${LISTED}, ${DIALOGS}, article, section, fieldset, details, table`) || isRow()) break;
    branch = scope;
  }
  return [];
}

function throughLabel(name: RowName, index: Map<Element, Element[]>): Reach[] {
  return labelledAmong([...index.keys()]).flatMap(({ region, label }) => {
    const fit = fitOf(name, [label]);
    const inside = fit ? (index.get(region) ?? []) : [];
    return inside.flatMap((element) => (element === region ? [] : { element, scope: region, fit }));
  });
}

/** Earlier versions stored as a row whatever text stood around a control, nested lists and hidden text too. */
function throughStoredText(element: Element, name: RowName, index: Map<Element, Element[]>): boolean {
  const item = itemsAround(element).find(({ evidence }) => evidence !== 'likeness');
  const weak = itemsAround(element).find(({ evidence }) => evidence === 'likeness');
  const block =
    item?.element ?? lineageOf(element, 10).findLast((at) => index.get(at)?.length === 1 && !at.matches('body, html'));
  const texts = item?.texts.map(({ text }) => text) ?? [];
  const walker = document.createTreeWalker(block ?? element, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node && texts.length < 400; node = walker.nextNode())
    if (!(weak && node.parentElement && isInSibling(node.parentElement, weak))) texts.push(tidy(node.nodeValue ?? ''));
  return fitOf(name, texts) === Fit.Whole;
}

/** The candidates that `within` reaches. With `exact`, each of its cells must be there whole. */
export function narrow(
  candidates: Element[],
  within: string,
  exact: boolean,
  scopes: Scopes,
): { elements: Element[]; inItem: boolean } {
  const name = rowName(within);
  const index = indexByAncestor(candidates);
  const marks = marksOf(name.clues, scopes);
  const near = candidates.length <= FEW ? candidates : nearMarks(marks, index);
  const inItems = innermost(near.flatMap((element) => throughItems(element, name) ?? []));
  // A row that is named and has no such control is not made up for by a heading with the same words.
  const emptyRows = marks
    .slice(0, MOST_MARKS)
    .filter(({ element }) => !inItems.some(({ scope }) => isWithin(element, scope)));
  const isBesideEmptyRow = ({ element, fit }: Reach): boolean =>
    emptyRows.some(
      (mark) =>
        (mark.whole || fit < Fit.Whole) &&
        !captionAround(mark.element)?.closest('thead, caption') &&
        itemsAround(element).some((item) => isInSibling(mark.element, item)),
    );
  const isInItem = new Set(marks.filter((mark) => inItems.some(({ scope }) => scope.contains(mark.element))));
  const inRegions = [
    ...marks.slice(0, MOST_MARKS).flatMap((mark) => (isInItem.has(mark) ? [] : throughMark(mark, name, index))),
    ...throughLabel(name, index).filter(({ scope }) => !inItems.some((reach) => reach.scope === scope)),
    ...near.flatMap((element) => {
      const fit =
        itemsAround(element).length === 0 &&
        fitOf(
          name,
          subjectAround(element).map(({ text }) => text),
        );
      return fit === Fit.Whole ? { element, scope: element, fit } : [];
    }),
  ];
  const reaches = [...inItems, ...inRegions.filter((reach) => inRegions.length > FEW || !isBesideEmptyRow(reach))];
  const whole = reaches.filter(({ fit }) => fit === Fit.Whole);
  // "Ann Lee" does not stand in for an "Ann" whose row lacks the control.
  const isNamedWhole = (reach: Reach): boolean =>
    name.cells.length === 1 &&
    emptyRows.some(
      ({ element, whole: isWhole }) =>
        isWhole && (element.closest(ROWS) || itemsAround(reach.element).some((item) => isInSibling(element, item))),
    );
  const best = whole.length > 0 || exact ? whole : reaches.filter((reach) => !isNamedWhole(reach));
  const elements = [...new Set(best.map(({ element }) => element))];
  // What was printed for a row names that row, whichever others have the same words.
  const isPrinted = (element: Element): boolean => rowOf(element) === within;
  if (elements.length !== 1 || cellsOf(within).length > 1) {
    const printed = near.length <= MOST_MARKS ? near.filter(isPrinted) : [];
    const rows = printed.map((element) => itemsAround(element)[0]?.element);
    const isRegion = best.some((reach) => !inItems.includes(reach) && !printed.includes(reach.element));
    if (printed.length > 0 && (!isRegion || name.cells.length > 1))
      return {
        elements: [
          ...new Set([
            ...printed,
            ...elements.filter((element) => rows.some((row) => row && row === itemsAround(element)[0]?.element)),
          ]),
        ],
        inItem: true,
      };
  }
  if (elements.length === 0 && exact)
    return { elements: near.filter((element) => throughStoredText(element, name, index)), inItem: true };
  return { elements, inItem: best.every((reach) => inItems.includes(reach)) };
}

/** The cells under a column, in the rows that `within` names. */
export function cellsNamed(within: string, column: string, exact: boolean, scopes: Scopes): Element[] {
  const name = rowName(within);
  const titles = marksOf([column], scopes).slice(0, FEW);
  const found = marksOf(name.clues, scopes)
    .slice(0, MOST_MARKS)
    .flatMap(({ element }) =>
      titles.flatMap((title) =>
        cellsAt(element, title.element).map((cell) => {
          const row =
            lineageOf(element, 12).find((at) => at.matches(ROWS)) ?? (name.cells.length > 1 ? parentOf(cell) : element);
          const texts = [textOf(element, 5000), '|', ...textsIn(row ?? element).map(({ text }) => text)];
          return { cell, fit: fitOf(name, texts), whole: title.whole };
        }),
      ),
    );
  const score = ({ fit, whole }: (typeof found)[number]): number => (fit ? fit * 2 + Number(whole) : 0);
  const best = Math.max(exact ? Fit.Whole * 2 : 1, ...found.map(score));
  return [...new Set(found.filter((each) => score(each) === best).map(({ cell }) => cell))];
}
