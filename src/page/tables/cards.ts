import { boxOf, isRendered } from '../dom/layout.js';
import { isInline, tidy } from '../dom/text.js';
import { childrenOf, is, isElement, isText } from '../dom/tree.js';
import type { TableColumn } from '../protocol/tables.js';
import { linesUp } from '../structure/cells.js';
import { kindOf } from '../structure/likeness.js';
import { cellSign, cellText, isUnseen, linkIn } from './cell-text.js';
import { type Header, headerRowsBefore, headersIn, headerText } from './grids.js';
import type { RowContent, Table } from './table.js';

// Lists with no markup for rows: siblings that are built alike. A field is known by the way down to it in its card.

const SAMPLE = 6;
const MOST_FIELDS = 60;
const TAG_NAMES: Record<string, string> = { a: 'link text', time: 'time', p: 'text', li: 'text' };

interface Field extends TableColumn {
  element: Element;
  text: string;
}

const elementsIn = (element: Element): Element[] => [...childrenOf(element)].filter(isElement);
const shownIn = (element: Element): Element[] => elementsIn(element).filter((child) => !isUnseen(child));

/** "price" from `class="product-card__price"`. A class that only styles gives nothing. */
function nameByMarkup(element: Element): string {
  const declared = ['itemprop', 'data-label', 'data-field'].map((name) => element.getAttribute(name)).find(Boolean);
  const classed = element.classList[0]?.split('__').at(-1) ?? '';
  const isWord =
    /^[a-z]{3,}([-_][a-z]{2,}){0,2}$/.test(classed) && !/^(text|font|flex|col|btn|grid|inline|block)\b/.test(classed);
  return (
    declared ??
    (element.closest('h1, h2, h3, h4, h5, h6') ? 'title' : isWord ? classed : (TAG_NAMES[element.localName] ?? ''))
  );
}

/** The words before a value that name it, as in `<b>Due:</b> 3 May`, or a `dt`. */
function labelBefore(node: Node): string | undefined {
  let before = node.previousSibling;
  while (before && !before.textContent?.trim()) before = before.previousSibling;
  return before && isElement(before) && isLabel(before) ? tidy(before.textContent).replace(/\s*:$/, '') : undefined;
}

const isLabel = (element: Element): boolean =>
  element.matches('dt, .key, .term, [class$=-label], [class$=_label], .label:first-child:not(:last-child)') ||
  (element.childElementCount === 0 && /^[^:]{1,40}:\s*$/.test(element.textContent.trim()));

function fieldsOf(card: Element): Field[] {
  const fields = new Map<string, Field>();
  const add = (path: string, element: Element, text: string, label = labelBefore(element)): void => {
    let key = label === undefined ? path : `:${label}`;
    // Tags or badges in a line are one field, however many there are.
    const earlier = fields.get(key);
    if (
      earlier &&
      element.classList.length > 0 &&
      earlier.element.parentElement === element.parentElement &&
      earlier.element.className === element.className &&
      getComputedStyle(element).display.startsWith('inline') &&
      /tag|badge|chip|label|pill/i.test(element.className)
    ) {
      earlier.text += `, ${text}`;
      return;
    }
    while (fields.has(key)) key += '+';
    fields.set(key, { key, element, text, name: label ?? nameByMarkup(element) });
  };
  const visit = (element: Element, path: string): void => {
    if (
      fields.size >= MOST_FIELDS ||
      element.matches('button, [role=button], svg') ||
      (element !== card && isLabel(element))
    )
      return;
    const children = shownIn(element);
    const words = [...childrenOf(element)].filter((node) => isText(node) && /[\p{L}\p{N}]/u.test(node.data));
    const label = words[0] && labelBefore(words[0]);
    const isSentence =
      words.length > 0 && label === undefined && children.every((child) => isInline(getComputedStyle(child).display));
    if (isSentence || children.length === 0 || is(element, 'select')) {
      // An empty field keeps its place, so that the next one like it does not move up.
      if (!is(element, 'img') && !is(element, 'br')) add(path, element, cellText(element, 'button'));
      return;
    }
    if (words.length > 0) add(path, element, tidy(words.map(({ textContent }) => textContent).join(' ')), label);
    for (const child of children) visit(child, `${path}>${kindOf(child)}`);
  };
  visit(card, '');
  return [...fields.values()];
}

const keysOf = (card: Element): string[] => fieldsOf(card).flatMap(({ key, text }) => (text ? [key] : []));

/** A line of a grid of cards, which is no card itself. */
function isWrapper(item: Element): boolean {
  const [first, ...others] = elementsIn(item);
  const keys =
    first && others.length > 0 && others.every((other) => kindOf(other) === kindOf(first)) ? keysOf(first) : [];
  return keys.length > 1 && others.every((other) => keysOf(other).includes(keys[1] as string));
}

/** Lines that begin alike in each box, such as "Email" and "Phone", are the fields of cards. */
function areFields([first, ...others]: Element[]): boolean {
  const other = others.find(({ parentElement }) => parentElement !== first?.parentElement);
  return (
    first !== undefined &&
    other !== undefined &&
    fieldsOf(first).length <= 2 &&
    fieldsOf(first)[0]?.text === fieldsOf(other)[0]?.text
  );
}

function sharesColumn(cell: Element, head: Element): boolean {
  const widths = [boxOf(cell).width, boxOf(head).width];
  return linesUp(cell, head) && Math.min(...widths) > Math.max(...widths) * 0.6;
}

/** The header of rows that are plain boxes: cells above the first row that line up with its own. */
function headerOver(first: Element, second: Element | undefined): { headers: Header[]; row?: Element } | undefined {
  const cells = shownIn(first);
  const [left, right] = [cells[0], cells.at(-1)];
  if (!left || !right || boxOf(right).x < boxOf(left).x + boxOf(left).width - 1 || left === right) return undefined;
  const fits = (heads: (Element | undefined)[]): boolean =>
    heads.length >= cells.length && cells.every((cell, index) => heads[index] && sharesColumn(cell, heads[index]));
  const named = (row: Element): Header[] =>
    shownIn(row).map((element, order) => ({ key: String(order), order, name: headerText(element) }));
  const weightOf = (row: Element): number =>
    Math.min(
      ...shownIn(row).map((cell) => Number(getComputedStyle(cell.querySelector('b, strong') ?? cell).fontWeight)),
    );
  const isHead = (row: Element): boolean => /head/i.test(row.className) || weightOf(row) >= 600;
  if (second && isHead(first) && !isHead(second) && fits(shownIn(second))) return { headers: named(first), row: first };
  const marked = headersIn(headerRowsBefore(first));
  if (fits(marked.map(({ element }) => element))) return { headers: marked };
  for (let at: Element | null = first, step = 0; at && step < 4; at = at.parentElement, step++) {
    const before = at.previousElementSibling;
    const row = [before, before?.firstElementChild].find(
      (each) => each && shownIn(each).length === cells.length && fits(shownIn(each)),
    );
    if (row) return { headers: named(row) };
  }
  return undefined;
}

function readCards(cards: Element[], links: boolean, headers?: Header[]): ReturnType<Table['read']> {
  const columns = new Map<string, TableColumn>(headers?.map(({ key, name, order }) => [key, { key, name, order }]));
  const contents = cards.map((card): RowContent | undefined => {
    const fields: Field[] = headers
      ? shownIn(card).map((element, order) => ({
          key: String(order),
          order,
          name: '',
          element,
          text: cellText(element) || (headers[order]?.name ? cellSign(element) : ''),
        }))
      : fieldsOf(card).filter(({ text }) => text);
    const content: RowContent = { cells: {} };
    for (const { element, text, ...column } of fields) {
      if (!columns.has(column.key)) columns.set(column.key, column);
      content.cells[column.key] = text;
      const link = links && linkIn(element);
      if (link && !Object.values(content.links ?? {}).includes(link))
        content.links = { ...content.links, [column.key]: link };
    }
    return fields.length > 0 ? content : undefined;
  });
  return { columns: [...columns.values()], contents };
}

/** Stripes and states make no other kind of card. */
export const cardKindOf = (element: Element): string =>
  [
    element.localName,
    ...[...element.classList].filter((name) => !/\d|odd|even|first|last|active|selected/i.test(name)).slice(0, 1),
  ].join('.');

/** A card that is unread, featured or a credit may have another class, and is built like the rest all the same. */
function cardsAmong(siblings: Element[], kind: string): Element[] {
  const model = siblings.find((each) => cardKindOf(each) === kind);
  const keys = model && siblings.some((each) => cardKindOf(each) !== kind) ? keysOf(model) : [];
  const isAlike = (other: Element): boolean =>
    keys.length > 1 &&
    other.localName === model?.localName &&
    !/head/i.test(other.className) &&
    keysOf(other).filter((key) => keys.includes(key)).length > keys.length / 2;
  return siblings.filter((each) => cardKindOf(each) === kind || isAlike(each));
}

/** The children of `list` that are of this kind, with those of the lists beside it that are like it. */
export function cardsIn(list: Element, kind: string, bounds?: Element): { root: Element; cards: Element[] } {
  const own = (each: Element): Element[] => cardsAmong(elementsIn(each), kind);
  // Cards may be set in lines, or in groups under headings.
  for (
    let group = list, depth = 0;
    depth < 2 && group !== bounds && group.parentElement;
    group = group.parentElement, depth++
  ) {
    const groups = elementsIn(group.parentElement).filter((each) => kindOf(each) === kindOf(group));
    const lists = (depth === 0 ? groups : groups.flatMap(elementsIn)).filter((each) => kindOf(each) === kindOf(list));
    const key = String(own(list).slice(0, 1).map(keysOf)[0]?.[0]);
    const alike = lists.filter((each) =>
      own(each)
        .slice(0, 1)
        .some((card) => keysOf(card).includes(key)),
    );
    if (alike.length > 1 && (kind.includes('.') || list.classList.length > 0))
      return { root: group.parentElement, cards: alike.flatMap(own) };
  }
  return { root: list, cards: own(list) };
}

export function listOf(root: Element, cards: Element[], kind = ''): Table {
  const sample = cards
    .slice(0, SAMPLE * 4)
    .filter((card) => isRendered(card))
    .slice(0, SAMPLE);
  const [first, second] = sample;
  const header = first && headerOver(first, second);
  const keys = sample.map(keysOf);
  const shared = new Set(
    keys.flat().filter((key) => keys.filter((each) => each.includes(key)).length > keys.length / 2),
  );
  // Any two plain boxes side by side are a little alike.
  const fewest = /\.|^(li|article)$/.test(kind) ? 2 : 3;
  const isMenu = sample.every((card) => shared.size === 1 && cellText(card, 'a, button') === '');
  const weight =
    first && !header && (isWrapper(first) || areFields(cards))
      ? 0
      : isMenu
        ? 0.05
        : Math.max(0, Math.min(shared.size, 8) - 0.7);
  return {
    root,
    shape: `list ${cards[0]?.parentElement && kindOf(cards[0].parentElement)} ${kind}`,
    rows: cards.filter((card) => card !== header?.row),
    size: kind !== '' && sample.length < fewest ? 0 : (sample.length < SAMPLE ? sample.length : cards.length) * weight,
    hasColumns: header !== undefined,
    headerRows: 0,
    footer: [],
    read: (some, links) => readCards(some, links, header?.headers),
  };
}
