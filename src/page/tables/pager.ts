import { TsaaganError } from '../../base/errors.js';
import { plainWords } from '../../base/words.js';
import { boxOf, isRendered } from '../dom/layout.js';
import { isDisabled, labelOf } from '../dom/roles.js';
import { textMatcher, textOf } from '../dom/text.js';
import { is, isWithin, lineageOf, queryAll } from '../dom/tree.js';
import type { Pager } from '../protocol/tables.js';
import { describe, markupHint } from '../targets/handles.js';
import { CONTROLS, type Control, controlOf, isControl, isCurrent, isOff } from './pager-controls.js';
import { type StatedCounts, statedCounts } from './stated-counts.js';
import { surroundingsOf } from './surroundings.js';
import type { Table } from './table.js';

// "Next" may as well send a form, and a row of numbers may be years, so a pager needs a second sign.

const PAGING = /pagin|pager|paging|page-?(nav|numbers|links)|tablenav/i;
const OTHER_STEPPING = /carousel|swiper|slick|calendar|datepicker|stepper|wizard/i;
const PAGE_ADDRESS = /[?&/](p|page|paged|offset|start|after|before|cursor)[=/]/i;
const HINTS_AT_MORE = /^((show|view|see|load) all\b.*|more|mehr|plus|mas)$/;
/** In boxes from the table. */
const NEAR = 3;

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

/** It shows "1 2" or "7 8 9", and few words. */
function countsPages(box: Element): boolean {
  const parts =
    box.childElementCount < 100 ? [...box.querySelectorAll('*')].map(({ textContent }) => textContent.trim()) : [];
  const hasStart = parts.includes('2') && /(?<!\d)1/.test(box.textContent);
  const hasRun = parts.some(
    (part) =>
      /^\d{1,3}$/.test(part) &&
      part !== '0' &&
      parts.includes(String(Number(part) + 2)) &&
      parts.includes(String(Number(part) + 1)),
  );
  return (hasStart || hasRun) && box.textContent.replace(/\P{L}/gu, '').length < 40;
}

class PagerSearch {
  readonly near: Element[];
  readonly counts: StatedCounts;
  /** The controls of the nearest pager. */
  readonly paging: Control[];
  private readonly distances: Map<Element, number>;
  private readonly controls: Control[];
  private readonly isPaged: boolean;

  constructor(private readonly table: Table) {
    this.distances = surroundingsOf(table);
    this.near = [...this.distances.keys()];
    this.controls = this.near
      .filter(isControl)
      .map(controlOf)
      .filter(({ element }) => !this.isIn(element, OTHER_STEPPING));
    this.isPaged = statedCounts(this.near).position !== '';
    const paging = this.controls.filter((control) => control.kind !== 'unknown' && this.turnsPages(control));
    const nearest = (paging.find(({ kind }) => kind !== 'number') ?? paging[0])?.element;
    this.paging = paging.filter(({ element }) => nearest && this.distanceOf(element) === this.distanceOf(nearest));
    this.counts = statedCounts(
      this.near,
      nearest ? this.boxesOf(nearest) : this.near.filter((each) => this.distanceOf(each) <= 1),
    );
  }

  ofKind(kind: Control['kind']): Control[] {
    return this.paging.filter((control) => control.kind === kind);
  }

  /** The number that is marked among those of the pages, or else the one that is no link. */
  currentPage(): number | undefined {
    const first = this.ofKind('number')[0]?.element;
    const strip =
      first &&
      (this.boxesOf(first)
        .slice(1, 4)
        .findLast((box) => box.textContent.replace(/\s/g, '').length < 120) ??
        first.parentElement);
    const digits = this.near.filter(
      (each) => strip?.contains(each) && each.childElementCount === 0 && /^\d+$/.test(each.textContent.trim()),
    );
    const current = digits.find(isCurrent) ?? digits.find((each) => !each.closest(CONTROLS) || isDisabled(each));
    return this.counts.page ?? (current && Number(current.textContent));
  }

  /** A control that may lead to more rows, though that cannot be told. */
  doubtful(): string | undefined {
    const mayLeadOn = ({ element, kind, label }: Control): boolean =>
      kind === 'unknown'
        ? this.isIn(element, PAGING) || (HINTS_AT_MORE.test(plainWords(label)) && this.isBelow(element))
        : kind === 'next' || kind === 'more';
    const control = this.controls.findLast(
      (each) => this.distanceOf(each.element) <= NEAR && !isOff(each.element) && mayLeadOn(each),
    );
    return control && (control.label || markupHint(control.element));
  }

  private distanceOf(element: Element): number {
    return this.distances.get(element) ?? 0;
  }

  /** The element and the boxes around it that do not hold the table. */
  private boxesOf(element: Element): Element[] {
    return lineageOf(element, 6).filter((box) => !isWithin(this.table.root, box));
  }

  private isIn(element: Element, kind: RegExp): boolean {
    return this.boxesOf(element).some((box) => kind.test(`${box.getAttribute('class')} ${box.id} ${box.ariaLabel}`));
  }

  private isBelow(element: Element): boolean {
    const { root, rows } = this.table;
    const [own, whole] = [boxOf(element), boxOf(root)];
    const isAside = this.boxesOf(element).some((box) => box.matches('aside, footer'));
    return (
      own.y >= Math.min(boxOf(rows.at(-1) ?? root).y, whole.y + whole.height) &&
      own.x < whole.x + whole.width &&
      own.x + own.width > whole.x &&
      !isAside
    );
  }

  private beside({ element }: Control, kind: Control['kind']): Control[] {
    const box = this.boxesOf(element).slice(1, 4).at(-1) ?? element.parentElement;
    return this.controls.filter((other) => other.kind === kind && box?.contains(other.element));
  }

  private turnsPages(control: Control): boolean {
    const { element, kind, label, isExplicit, isArrow } = control;
    if (kind === 'more') return isExplicit && this.distanceOf(element) <= NEAR && this.isBelow(element);
    if (isExplicit || this.isIn(element, PAGING)) return true;
    if (this.distanceOf(element) <= NEAR && this.boxesOf(element).slice(1, 4).some(countsPages)) return true;
    if (is(element, 'a') && PAGE_ADDRESS.test(element.href)) return true;
    if (kind === 'number') return false;
    if (statedCounts(this.boxesOf(element).slice(0, 3)).position) return true;
    if (!/\p{L}/u.test(label) || this.distanceOf(element) > NEAR + 1) return false;
    const { type, form } = element as HTMLButtonElement;
    if (type === 'submit' && form) return isArrow && this.isPaged;
    return this.isPaged || this.beside(control, kind === 'next' ? 'previous' : 'next').length > 0;
  }
}

export function pagerOf(table: Table, next?: string): Pager {
  const search = new PagerSearch(table);
  const { position, isAtStart, pages, total, isFirm } = search.counts;
  const page = search.currentPage();
  const numbered = (wanted: number): Control | undefined =>
    search.ofKind('number').find(({ label }) => Number(label) === wanted);
  const following = page === undefined ? undefined : numbered(page + 1);
  // Beside a "›" or numbers, a "»" may lead to the last page.
  const steps = search.ofKind('next');
  const onward = steps.find(({ label }) => label !== '»') ?? following ?? steps[0] ?? search.ofKind('more')[0];
  const chosen = next === undefined ? onward?.element : namedControl(next, search.near);
  const backward = [
    search.ofKind('first')[0],
    page === undefined ? undefined : numbered(1),
    search.ofKind('previous').at(-1),
  ];
  const back = page === 1 || isAtStart ? undefined : backward.find((each) => each && !isOff(each.element));
  const unplaced = page === undefined ? search.ofKind('number').at(-1)?.label : undefined;
  return {
    next: chosen && !isOff(chosen) ? describe(chosen) : undefined,
    loadsMore: chosen && controlOf(chosen).kind === 'more',
    back: back && describe(back.element),
    isLast: chosen ? isOff(chosen) : search.paging.length > 0,
    doubtful: chosen || page !== undefined ? undefined : (search.doubtful() ?? unplaced),
    position: `${position} ${page ?? ''}`.trim(),
    page,
    pages,
    total,
    isFirm,
  };
}
