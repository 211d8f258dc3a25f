import { boxOf } from '../../dom/layout.js';
import { textOf, tidy } from '../../dom/text.js';
import { is, isWithin, lineageOf, queryAll, scopesIn } from '../../dom/tree.js';
import type { ChoiceApi } from '../../protocol/choices.js';
import { describe, elementOf } from '../../targets/handles.js';
import { textBlocks } from './options.js';
import { boxesNextTo, isShown } from './popup.js';

// Reads a calendar as a person does: days that count from 1, under the name of a month and a year.

const SHORTEST_MONTH = 28;
/** In CSS pixels. */
const HEADING_HEIGHT = 160;
const YEAR = /(?<!\d)(1[89]|2[01])\d\d(?!\d)/;

/** The days of each month that is drawn. Those of its neighbours, which fill the first and last week, are left out. */
function monthsIn(popup: Element): Element[][] {
  const runs: Element[][] = [[]];
  for (const { element, text } of textBlocks(popup)) {
    const run = runs.at(-1) as Element[];
    if (text === String(run.length + 1)) run.push(element);
    else if (text === '1') runs.push([element]);
  }
  return runs.filter((days) => days.length >= SHORTEST_MONTH && isShown(days[0] as Element));
}

function calendarOf(field: Element): Element | undefined {
  const controlled = field.ownerDocument.getElementById(field.getAttribute('aria-controls') ?? '');
  const places = [controlled ?? [], boxesNextTo(field), queryAll('dialog, [role=dialog]').reverse()].flat();
  return places.find((place) => !isWithin(field, place) && isShown(place) && monthsIn(place).length > 0);
}

/** From 0, by its long or short name in the page's language or in English, or by its number as in 3月. */
function monthIn(text: string): number | undefined {
  const numbered = /(\d\d?)\s*[月월]/.exec(text);
  if (numbered) return Number(numbered[1]) - 1;
  const words = text.toLowerCase().match(/[\p{L}\p{M}]+/gu) ?? [];
  const declared = /^[a-z]{2,3}\b/i.exec(document.documentElement.lang)?.[0];
  const formats = [declared ?? navigator.language, 'en'].flatMap((language) =>
    (['long', 'short'] as const).map((month) => new Intl.DateTimeFormat(language, { month })),
  );
  for (const format of formats) {
    const names = Array.from({ length: 12 }, (_, month) =>
      format
        .format(new Date(2000, month, 15))
        .toLowerCase()
        .replace('.', ''),
    );
    const word = words.find((each) => names.includes(each));
    if (word) return names.indexOf(word);
  }
  return undefined;
}

/** The first month that is drawn, counted from the year 0. Its heading may be made of fields. */
function firstMonthOf(popup: Element, firstDay: Element): number | undefined {
  const blocks = textBlocks(popup);
  const above = blocks.slice(
    0,
    blocks.findIndex(({ element }) => element === firstDay),
  );
  const fields = queryAll('select, input', scopesIn(popup).scopes).filter(isShown);
  const heading = [
    ...fields.map((field) =>
      is(field, 'select') ? field.selectedOptions[0]?.label : (field as HTMLInputElement).value,
    ),
    ...above.filter(({ element }) => isShown(element)).map(({ text }) => text),
  ].join(' ');
  const [month, year] = [monthIn(heading), YEAR.exec(heading)?.[0]];
  return month === undefined || year === undefined ? undefined : Number(year) * 12 + month;
}

/** Above or beside the days, since a "Next" below them is the next step of a form. */
function arrowOf(popup: Element, days: Element[], forward: boolean, byYear: boolean): Element | undefined {
  const direction = forward ? /next|^[›>»→]+$/i : /prev|^[‹<«←]+$/i;
  const [top, bottom] = [boxOf(days[0] as Element).y - HEADING_HEIGHT, boxOf(days.at(-1) as Element).y];
  return queryAll('*', scopesIn(popup).scopes).find((element) => {
    const text = tidy(element.textContent ?? '');
    if (text.length > 20 || /\d/.test(text) || element.querySelector('button')) return false;
    if (boxOf(element).y < top || boxOf(element).y > bottom) return false;
    const clues = [...['aria-label', 'title', 'class', 'name'].map((name) => element.getAttribute(name) ?? ''), text];
    const skipsYear = clues.some((clue) => /year|super|double|^([»«]|>>|<<)$/i.test(clue));
    const isPart = lineageOf(element, 3).some((at) => at !== element && at.matches('button'));
    return clues.some((clue) => direction.test(clue)) && skipsYear === byYear && !isPart && isShown(element);
  });
}

/** Any other button may do anything. */
export const mayOpenCalendar: ChoiceApi['mayOpenCalendar'] = (node) =>
  elementOf(node).matches(
    'input[readonly], :is(button, [role=button], [role=combobox]):is([aria-haspopup=dialog], [aria-haspopup=grid])',
  );

export const readCalendar: ChoiceApi['readCalendar'] = ({ node, month, day }) => {
  const popup = calendarOf(elementOf(node));
  const months = popup ? monthsIn(popup) : [];
  const [days = []] = months;
  const first = popup && firstMonthOf(popup, days[0] as Element);
  if (!popup || first === undefined) return null;
  const away = month - first;
  const cell = months[away]?.[day - 1];
  const arrow = (Math.abs(away) >= 12 && arrowOf(popup, days, away > 0, true)) || arrowOf(popup, days, away > 0, false);
  // While one month slides over another, the heading names only one of them.
  const moving = popup
    .getAnimations({ subtree: true })
    .some(
      ({ playState, effect }) =>
        playState === 'running' && /transform/.test(JSON.stringify((effect as KeyframeEffect).getKeyframes())),
    );
  return { first, moving, day: cell && describe(cell), arrow: cell || !arrow ? undefined : describe(arrow) };
};

export const showsDate: ChoiceApi['showsDate'] = ({ node, month, day }) => {
  const field = elementOf(node);
  const text = is(field, 'input') ? field.value : textOf(field, 200);
  const year = Math.floor(month / 12);
  const named = /[月월]/.test(text) ? undefined : monthIn(text);
  const numbers = (text.match(/\d+/g) ?? []).map((digits) => (Number(digits) === year ? year % 100 : Number(digits)));
  const takes = (number: number): boolean =>
    numbers.includes(number) && numbers.splice(numbers.indexOf(number), 1).length > 0;
  const holds = takes(day) && (named === undefined ? takes((month % 12) + 1) : named === month % 12);
  // Some leave the year out.
  return { text, holds: holds && (numbers.length === 0 || takes(year % 100)) };
};
