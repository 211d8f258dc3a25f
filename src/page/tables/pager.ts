import { TsaaganError } from '../../base/errors.js';
import { anyWord, plainWords } from '../../base/words.js';
import { boxOf, isRendered } from '../dom/layout.js';
import { isDisabled, labelOf } from '../dom/roles.js';
import { textMatcher, textOf, UNREAD_TAGS } from '../dom/text.js';
import { childrenOf, is, isElement, isWithin, lineageOf, queryAll } from '../dom/tree.js';
import type { Pager } from '../protocol/tables.js';
import { describe } from '../targets/handles.js';
import { GRIDS } from './grids.js';
import { statedCounts } from './stated-counts.js';
import type { Table } from './table.js';

// "Next" may as well send a form or lead to the next article, so a pager needs a second sign.

const CONTROLS =
  'a, button, [role=button], [role=link], input:is([type=button], [type=submit], [type=image]), [onclick]';
const MOST_ELEMENTS = 5000;
const PAGING = /pagin|pager|paging|page-?(nav|numbers|links)|tablenav/i;
const PAGE = '(?:page|seite|pagina|side|sida|strona|results?|rows|entries|posts|items|\\d+)';
const named = (words: string): RegExp =>
  new RegExp(`^(?:go to |goto |zur )?(?:the )?(${PAGE} )?(?:${words})( ${PAGE}){0,2}$`);
const NEXT = named(
  'next|older|weiter|nachste|vor|suivante?|siguiente|successiva|avanti|proxim[ao]|seguinte|volgende|nasta|neste|nastepna|далее|следующая|次へ|下一页|다음',
);
const PREVIOUS = named(
  'prev|previous|newer|zuruck|vorherige|precedente?|anterior|indietro|vorige|foregaende|poprzednia|назад|предыдущая|前へ|上一页|이전',
);
const FIRST = named('first|begin|erste|anfang|premiere|primera|prima|eerste');
const MORE =
  /^(?:(?:load|show|view|see) (?:\d+ )?(?:more|older|next \d+)(?: \w+)?|more (?:results|rows|items)|(?:mehr|weitere)(?: \w+)? (?:laden|anzeigen)|(?:voir|afficher|charger) plus(?: \w+){0,2}|(?:cargar|ver|mostrar|carregar) (?:mas|mais)|(?:carica|mostra) altri|meer laden|toon meer|加载更多|もっと見る)(?: \d+(?: \w+){0,2})?$/;
const NOT_ROWS = anyWord('details?|info\\w*|filters?|options|text|about|comments');

type Kind = 'next' | 'previous' | 'first' | 'more' | 'number';

interface Control {
  element: Element;
  label: string;
  kind: Kind;
  /** Its own name or markup says that it turns pages. */
  isExplicit: boolean;
  /** How far up from the table their common box is. */
  distance: number;
}

function controlOf(element: Element, distance: number): Control | undefined {
  const text = is(element, 'input') ? element.value || element.alt : textOf(element, 60);
  const holder = element.parentElement?.childElementCount === 1 ? element.parentElement : element;
  const icon = element.querySelector('[aria-label], [alt], [title]');
  const labels = [
    labelOf(element),
    text,
    element.getAttribute('title') ?? '',
    labelOf(holder),
    icon ? labelOf(icon) : '',
  ];
  const label = labels.find(Boolean) ?? '';
  const found = (kind: Kind, isExplicit: boolean): Control => ({ element, label, kind, isExplicit, distance });
  if (/^\d+$/.test(text)) return { ...found('number', false), label: text };
  for (const words of labels.map(plainWords)) {
    if (MORE.test(words) && !NOT_ROWS.test(words)) return found('more', element.getAttribute('aria-expanded') === null);
    for (const [kind, pattern] of [
      ['next', NEXT],
      ['previous', PREVIOUS],
      ['first', FIRST],
    ] as const) {
      const match = pattern.exec(words);
      if (match)
        return found(
          kind,
          Boolean(match[1] ?? match[2]) || (text.length < 20 && element.matches('[rel~=next], [rel~=prev]')),
        );
    }
  }
  if (labels.some((each) => /\p{L}/u.test(each))) return undefined;
  const marks = plainWords(
    [element, holder, element.firstElementChild]
      .map((each) => `${each?.getAttribute('class')} ${each?.getAttribute('rel')} ${each?.id}`)
      .join(' '),
  );
  if (/\b(last|double|jump)\b/.test(marks)) return undefined;
  if (/\bfirst\b/.test(marks)) return found('first', false);
  if (/^[›>→▶❯»]$/.test(text) || /\b(next|(chevron|angle|arrow) right)\b/.test(marks))
    return { ...found('next', false), label: text };
  return /^[‹<←◀❮«]$/.test(text) || /\b(prev|previous|(chevron|angle|arrow) left)\b/.test(marks)
    ? found('previous', false)
    : undefined;
}

/** What lies around a table and belongs to no other, the nearest first. */
function surroundings({ root, rows }: Table): { element: Element; distance: number }[] {
  const found: { element: Element; distance: number }[] = [];
  const own = new Set(rows.filter((row, index) => index < rows.length - 1 || row.children.length > 1));
  const isOther = (grid: Element): boolean =>
    !isWithin(root, grid) &&
    !isWithin(grid, root) &&
    grid.querySelector('th ~ th, [role=columnheader]') !== null &&
    grid.querySelector('td, [role=cell], [role=gridcell]') !== null &&
    isRendered(grid);
  const add = (element: Element, distance: number): void => {
    if (own.has(element) || found.length > MOST_ELEMENTS || UNREAD_TAGS.has(element.localName) || is(element, 'select'))
      return;
    found.push({ element, distance });
    for (const child of childrenOf(element)) if (isElement(child)) add(child, distance);
  };
  add(root, 0);
  for (const [depth, inner] of lineageOf(root).entries()) {
    const holdsOther = (box: Element): boolean =>
      [box, ...box.querySelectorAll(GRIDS)].some((each) => each.matches(GRIDS) && isOther(each));
    const side = (way: 'nextElementSibling' | 'previousElementSibling'): Element[] => {
      const boxes: Element[] = [];
      for (let box = inner[way]; box; box = box[way]) {
        // What stands between two tables goes with the upper one.
        if (holdsOther(box)) return way === 'nextElementSibling' ? boxes : [];
        boxes.push(box);
      }
      return boxes;
    };
    if (is(inner, 'body')) break;
    for (const box of [...side('nextElementSibling'), ...side('previousElementSibling')]) add(box, depth + 1);
  }
  return found;
}

const isOff = (element: Element): boolean =>
  isDisabled(element) ||
  lineageOf(element, 2).some(
    (each) => each.hasAttribute('disabled') || /(^|[\s_-])disabled(\s|$)/i.test(each.getAttribute('class') ?? ''),
  );

const isCurrent = (element: Element): boolean =>
  lineageOf(element, 2).some(
    (each) =>
      (each.ariaCurrent ?? 'false') !== 'false' ||
      /(^|[\s_-])(active|current|selected)(\s|$|page)/i.test(each.getAttribute('class') ?? ''),
  );

function namedControl(next: string, near: Element[]): Element | undefined {
  const matcher = textMatcher(next);
  const isNamed = (element: Element): boolean =>
    [textOf(element, 200), labelOf(element), is(element, 'input') ? element.value : ''].some(matcher.equals);
  const byText = near.filter((element) => isRendered(element) && isNamed(element));
  const chosen = byText.find((element) => element.matches(CONTROLS)) ?? byText.at(-1);
  if (chosen || !CSS.supports(`selector(${next})`)) return chosen;
  const matches = queryAll(next).filter((match) => isRendered(match));
  if (new Set(matches.map((match) => textOf(match, 60))).size > 1)
    throw new TsaaganError(
      'ambiguous_target',
      `next=${JSON.stringify(next)} matches ${matches.length} different elements.`,
      'Name only the one that leads to the next page.',
    );
  return near.find((element) => matches.includes(element)) ?? matches[0];
}

export function pagerOf(table: Table, next?: string): Pager {
  const near = surroundings(table);
  const controls = near.flatMap(
    ({ element, distance }) =>
      (element.matches(CONTROLS) &&
        !element.querySelector(CONTROLS) &&
        isRendered(element) &&
        controlOf(element, distance)) ||
      [],
  );
  const groupOf = ({ element }: Control): Element[] =>
    lineageOf(element, 6).filter((box) => !isWithin(table.root, box) && box !== table.root);
  const beside = (control: Control, kind: Kind): Control[] => {
    const box = groupOf(control).slice(0, 4).at(-1);
    return controls.filter(
      (other) =>
        other !== control &&
        other.kind === kind &&
        (box?.contains(other.element) || other.element.parentElement === control.element.parentElement),
    );
  };
  const isMarked = (control: Control): boolean =>
    groupOf(control).some((box) => PAGING.test(`${box.getAttribute('class')} ${box.id} ${box.ariaLabel}`));
  const isPaging = (control: Control): boolean => {
    const { element, kind, isExplicit } = control;
    if (kind === 'more')
      return (
        isExplicit &&
        control.distance <= 4 &&
        boxOf(element).y >= boxOf(table.rows.at(-1) ?? table.root).y &&
        boxOf(element).x < boxOf(table.root).x + boxOf(table.root).width &&
        !element.closest('aside, nav')
      );
    if (isExplicit || isMarked(control)) return true;
    if (beside(control, 'number').length > 0 || statedCounts(groupOf(control).slice(0, 3)).position) return true;
    if (
      kind === 'number' ||
      element.closest('[class*=carousel i], [class*=slider i], [class*=calendar i], [class*=step i], [class*=wizard i]')
    )
      return false;
    if (is(element, 'a') && /[?&/](p|page|paged|offset|start|after|before|cursor)[=/]/i.test(element.href)) return true;
    const sendsForm = (element as HTMLButtonElement).type === 'submit' && (element as HTMLButtonElement).form !== null;
    return (
      !sendsForm &&
      /\p{L}/u.test(control.label) &&
      control.distance <= 3 &&
      beside(control, kind === 'next' ? 'previous' : 'next').length > 0
    );
  };
  const paging = controls.filter(isPaging);
  const nearest = paging.filter(({ kind }) => kind !== 'number')[0] ?? paging[0];
  const ofKind = (kind: Kind): Control[] =>
    paging.filter((each) => each.kind === kind && each.distance === nearest?.distance);
  const counts = statedCounts(
    near.map(({ element }) => element),
    nearest ? groupOf(nearest) : near.flatMap(({ element, distance }) => (distance <= 1 ? [element] : [])),
  );

  const numbers = ofKind('number');
  const strip =
    numbers[0] &&
    groupOf(numbers[0])
      .slice(0, 3)
      .findLast((box) => box.textContent.replace(/\s/g, '').length < 120);
  const digits = near
    .map(({ element }) => element)
    .filter(
      (element) =>
        (strip ?? numbers[0]?.element.parentElement)?.contains(element) &&
        /^\d+$/.test(element.textContent.trim()) &&
        element.childElementCount === 0,
    );
  const current = digits.find(isCurrent) ?? digits.find((each) => !each.closest(CONTROLS) || isDisabled(each));
  const page = counts.page ?? (current && Number(current.textContent));
  const numbered = (wanted: number): Control | undefined => numbers.find(({ label }) => Number(label) === wanted);
  // Beside a "›", a "»" leads to the last page.
  const stepping = ofKind('next').toSorted((a, b) => Number(a.label === '»') - Number(b.label === '»'))[0];
  const following = page === undefined ? undefined : numbered(page + 1);
  const onward = (stepping?.label === '»' ? following : undefined) ?? stepping ?? ofKind('more')[0] ?? following;
  const backward = [
    ofKind('first')[0],
    page !== undefined && page > 1 ? numbered(1) : undefined,
    ofKind('previous')[0],
  ].find((each) => each && !isOff(each.element));
  const chosen =
    next === undefined
      ? onward?.element
      : namedControl(
          next,
          near.map(({ element }) => element),
        );
  const doubtful =
    chosen || nearest
      ? undefined
      : controls.find(
          ({ kind, label, element, distance }) => kind === 'next' && label && distance <= 3 && !isOff(element),
        );
  const isLast = chosen ? isOff(chosen) : nearest !== undefined;
  return {
    next: chosen && !isLast ? describe(chosen) : undefined,
    loadsMore: next === undefined ? onward?.kind === 'more' : chosen && controlOf(chosen, 0)?.kind === 'more',
    back: backward && page !== 1 && !counts.isAtStart ? describe(backward.element) : undefined,
    isLast,
    doubtful: doubtful?.label,
    position: `${counts.position} ${page ?? ''}`.trim(),
    page,
    pages: counts.pages,
    total: counts.total,
  };
}
