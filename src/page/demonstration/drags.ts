import type { CssPoint } from '../../base/geometry.js';
import { itemsIn, itemsOf } from '../controls/list-items.js';
import { boxOf } from '../dom/layout.js';
import { nameOf, roleOf } from '../dom/roles.js';
import { textOf } from '../dom/text.js';
import { isLive, isWithin, lineageOf } from '../dom/tree.js';
import type { Subject } from '../protocol/demonstration.js';
import { actorAt, subjectOf } from './subjects.js';

/** What is dragged, and the list that it was in. */
export interface Lifted {
  source: Element;
  item?: Element;
  items: Element[];
}

const LONGEST_NAME = 80;

export function lift(source: Element): Lifted {
  const [item] = itemsOf(source);
  return { source, item, items: item?.parentElement ? itemsIn(item.parentElement, item) : [] };
}

/** The first words of an item or a column, by which a drag finds it. */
export function captionIn(part: Element): Element {
  if (roleOf(part) !== 'text' && nameOf(part, roleOf(part)) && roleOf(part) !== 'row') return part;
  const worded = [part, ...part.querySelectorAll('*')].find(
    (each) => each.childElementCount === 0 && /\p{L}/u.test(each.textContent ?? '') && boxOf(each).width > 4,
  );
  return worded ? actorAt(worded) : part;
}

/** The item whose place it has taken, if it is in a list and has moved. */
export function displacedBy({ item, items }: Lifted): Element | undefined {
  const list = item && isLive(item) ? item.parentElement : undefined;
  if (!item || !list) return undefined;
  const now = itemsIn(list, item);
  const place = now.indexOf(item);
  const isHome = items.some((each) => each !== item && each.parentElement === list);
  const other = isHome ? items[place] : now[place + 1];
  return other && other !== item && isLive(other) ? other : undefined;
}

/** What lies under the pointer, beneath whatever follows it. Nothing where it is just moved about in its own place. */
export function dropTargetAt({ source, item }: Lifted, point: CssPoint, owner: Document): Subject | undefined {
  const dragged = item ?? source;
  const words = textOf(dragged, LONGEST_NAME);
  const isGhost = (element: Element): boolean =>
    isWithin(element, dragged) ||
    (words !== '' && lineageOf(element, 4).some((at) => textOf(at, LONGEST_NAME) === words && !at.contains(dragged)));
  const under = owner.elementsFromPoint(point.x, point.y).find((element) => !isGhost(element));
  if (!under) return undefined;
  if (!isWithin(source, under)) return subjectOf(under.textContent?.trim() ? captionIn(under) : actorAt(under));
  // A card that a board has moved already lies in its new column.
  const column = item && lineageOf(under, 3).find((at) => !isWithin(captionIn(at), at.contains(item) ? under : item));
  return column && subjectOf(captionIn(column));
}
