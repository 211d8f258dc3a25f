import { isHiddenSelect } from '../dom/hidden-input.js';
import { ariaRoleOf, isControlRole, labelOf, nameOf, roleOf } from '../dom/roles.js';
import { childrenOf, is, lineageOf } from '../dom/tree.js';
import type { Query } from '../protocol/core.js';
import { findBackdrop, isBehind } from '../structure/modal.js';

const MOST_RANKED = 300;

/** For sorting, through shadow roots and frames. */
export function inDocumentOrder(one: Element, other: Element): number {
  if (one === other) return 0;
  if (one.getRootNode() === other.getRootNode())
    return one.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1;
  const [a, b] = [lineageOf(one).reverse(), lineageOf(other).reverse()];
  const fork = a.findIndex((ancestor, depth) => ancestor !== b[depth]);
  if (fork <= 0 || !b[fork]) return a.length - b.length;
  const siblings = [...childrenOf(a[fork - 1] as Element)];
  return siblings.indexOf(a[fork] as Element) - siblings.indexOf(b[fork] as Element);
}

/** A widget is built around its own input, or next to the page's `<select>`, which it hides. */
function isStoodInFor(element: Element, fields: Element[]): boolean {
  const others = fields.filter((field) => field !== element);
  if (!isHiddenSelect(element))
    return element.role === 'combobox' && others.filter((field) => element.contains(field)).length === 1;
  return others.some(
    (field) =>
      !is(field, 'select') &&
      (field.parentElement === element.parentElement || element.nextElementSibling?.contains(field)),
  );
}

/** One thing may match twice: as a wrapper and the control in it, or as a combobox and its list. */
export function withoutDoubles(matches: Map<Element, boolean>): Map<Element, boolean> {
  if (matches.size < 2 || matches.size > MOST_RANKED) return matches;
  const nameIn = (element: Element): string => nameOf(element, roleOf(element));
  const boxes = [...matches.keys()].filter((element) => ariaRoleOf(element) === 'combobox');
  const fields = [...matches.keys()].filter((element) => /^(combo|search|text)box$/.test(ariaRoleOf(element)));
  const doubles = [...matches].flatMap(([element, whole]) => {
    if (ariaRoleOf(element) === 'listbox' && boxes.some((box) => nameIn(box) === nameIn(element))) return element;
    if (isStoodInFor(element, fields)) return element;
    if (!whole) return [];
    const wrappers = lineageOf(element, 6).filter((ancestor) => ancestor !== element && matches.has(ancestor));
    return wrappers.flatMap((wrapper) => {
      if (![nameIn(wrapper), labelOf(wrapper)].includes(nameIn(element))) return [];
      const isMere = roleOf(element) === 'text' || (isControlRole(roleOf(wrapper)) && !isControlRole(roleOf(element)));
      return isMere && matches.get(wrapper) ? element : wrapper;
    });
  });
  return new Map([...matches].filter(([element]) => !doubles.includes(element)));
}

/** The text of a day or a tile is as good a target as the tile, which may show more. */
function isClickable(element: Element): boolean {
  const role = roleOf(element);
  if (isControlRole(role) || role === 'clickable') return true;
  return lineageOf(element, 4).some(
    (ancestor) => roleOf(ancestor) === 'clickable' && (ancestor.textContent?.length ?? 0) < 100,
  );
}

/** Best first, and equals in document order. Of very many, only the first `least` or so are weighed. */
export function ranked(
  matches: Map<Element, boolean>,
  query: Query,
  least: number,
): { element: Element; whole: boolean; rank: number }[] {
  const all = [...matches];
  const backdrop = all.length > 1 ? findBackdrop() : undefined;
  const front = backdrop ? all.filter(([element]) => backdrop.contains(element)) : [];
  const considered = new Map([...front, ...all.filter(([, whole]) => whole), ...all]);
  return [...considered]
    .slice(0, Math.max(MOST_RANKED, least))
    .map(([element, whole]) => {
      const plain = query.selector === undefined && !isClickable(element);
      return { element, whole, rank: (isBehind(element, backdrop) ? 4 : 0) + (whole ? 0 : 2) + (plain ? 1 : 0) };
    })
    .sort((a, b) => a.rank - b.rank || inDocumentOrder(a.element, b.element));
}
