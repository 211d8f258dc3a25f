import { fieldKindOf } from '../dom/fields.js';
import { captionOf } from '../dom/labels.js';
import { NAME_LIMIT, nameOf, roleOf } from '../dom/roles.js';
import { clip, textOf, tidy } from '../dom/text.js';
import type { Query } from '../protocol/core.js';
import { columnOf } from '../structure/cells.js';
import { rowOf } from '../structure/context.js';
import { itemsAround } from '../structure/items.js';
import { findBackdrop, isBehind } from '../structure/modal.js';
import { inDocumentOrder } from './ranking.js';

// How a stored target is found. Nothing that is merely like it will do.

/** In a stored name, it stands for a count: any number, or none. */
export const COUNT = '{#}';

const Penalty = { Behind: 1, OtherRole: 2, Moved: 4 } as const;

const comparable = (text: string): string =>
  tidy(text)
    .toLowerCase()
    .replace(/( ?[:*])+$/, '');

/** Its name or, for want of one, the words beside it and on it. What a field holds is not among them. */
export function wordsFor(element: Element): string[] {
  const name = nameOf(element, roleOf(element));
  if (name) return [name];
  const field = fieldKindOf(element);
  const shown = field === undefined || field === 'list' ? clip(textOf(element, NAME_LIMIT), NAME_LIMIT) : '';
  return [(field && captionOf(element)?.text) || '', shown].filter(Boolean);
}

function nameTest(name: string): (words: string) => boolean {
  if (!name.includes(COUNT)) return (words) => comparable(words) === comparable(name);
  // What is counted may be one or several.
  const uncounted = (text: string): string =>
    comparable(text.replace(/\(?(\{#\}|\d[\d.,]*[k+]?)\)?/g, ' ')).replace(/s\b/g, '');
  return (words) => uncounted(words) === uncounted(name);
}

/** A field that has moved is still that field. A control in another row is not that control. */
function mayHaveMoved(element: Element): boolean {
  const field = fieldKindOf(element);
  const isInRecord = columnOf(element) !== '' || itemsAround(element).some(({ evidence }) => evidence === 'twin');
  return rowOf(element) === '' || (field !== undefined && field !== 'toggle' && !isInRecord);
}

/** The matches of a stored target, best first. `find` is the ordinary search. */
export function exactMatches(
  { role, name, within, column, selector }: Query,
  find: (query: Query) => Map<Element, boolean>,
): { element: Element; whole: boolean; rank: number }[] {
  const isNamed = name === undefined ? undefined : nameTest(name);
  const text =
    name
      ?.split(/\(?\{#\}\)?/)
      .find((part) => /\p{L}/u.test(part))
      ?.trim() ?? name;
  const named = (place: Query): Element[] =>
    [...find({ ...(isNamed ? { text } : { selector }), ...place, exact: true }).keys()].filter(
      (element) => !isNamed || wordsFor(element).some(isNamed),
    );
  const placed = named({ within, column });
  const anywhere = placed.length === 0 && within !== undefined && column === undefined ? named({}) : [];
  const moved = anywhere.length === 1 ? anywhere.filter(mayHaveMoved) : [];
  const backdrop = placed.length > 1 ? findBackdrop() : undefined;
  const all = [...placed, ...moved]
    .flatMap((element) => {
      const hasOtherRole = role !== undefined && roleOf(element) !== role;
      // A button may have become a link, but a heading with its words is not it.
      if (hasOtherRole && ['text', 'heading', 'row'].includes(roleOf(element))) return [];
      const rank =
        (isBehind(element, backdrop) ? Penalty.Behind : 0) +
        (hasOtherRole ? Penalty.OtherRole : 0) +
        (moved.length > 0 ? Penalty.Moved : 0);
      return { element, whole: true, rank };
    })
    .sort((a, b) => a.rank - b.rank || inDocumentOrder(a.element, b.element));
  const best = all.filter(({ rank }) => rank === all[0]?.rank);
  if (best.length < 2 || selector === undefined || !isNamed) return best;
  const selected = find({ selector });
  const tied = best.filter(({ element }) => selected.has(element));
  return tied.length > 0 ? tied : best;
}
