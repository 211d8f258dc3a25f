import { anyWord, plainWords } from '../../base/words.js';
import { isRendered } from '../dom/layout.js';
import { isDisabled, labelOf, roleOf } from '../dom/roles.js';
import { textOf } from '../dom/text.js';
import { is, lineageOf } from '../dom/tree.js';

// What a control would do if it is part of a pager, by its words, its arrow or its icon.

export const CONTROLS =
  'a, button, [role=button], [role=link], input:is([type=button], [type=submit], [type=image]), [onclick]';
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

const STEPS = [
  ['next', NEXT],
  ['previous', PREVIOUS],
  ['first', FIRST],
] as const;
const ICON_ATTRIBUTES = ['class', 'id', 'rel', 'data-icon', 'data-testid', 'href', 'src'];

export interface Control {
  element: Element;
  label: string;
  kind: 'next' | 'previous' | 'first' | 'more' | 'number' | 'unknown';
  /** Its own name or markup says that it turns pages. */
  isExplicit: boolean;
  /** It shows only an arrow, which the button of a form does not. */
  isArrow: boolean;
}

export function isControl(element: Element): boolean {
  if (element.matches(CONTROLS)) return !element.querySelector(CONTROLS) && isRendered(element);
  const isSmall = element.childElementCount < 3 && element.textContent.length < 60;
  return (
    isSmall &&
    !element.closest(CONTROLS) &&
    !element.querySelector(CONTROLS) &&
    roleOf(element) === 'clickable' &&
    isRendered(element)
  );
}

function kindOfIcon(element: Element, holder: Element, text: string): Control['kind'] {
  const parts = [holder, element, ...element.querySelectorAll('*')].slice(0, 6);
  const values = parts.flatMap((part) =>
    ICON_ATTRIBUTES.map((name) => (part === element && name === 'href' ? '' : part.getAttribute(name)?.slice(0, 200))),
  );
  const marks = plainWords(`${text} ${values.join(' ')}`.replace(/(?<=[a-z])(?=[A-Z])/g, ' '));
  if (/\bfirst\b/.test(marks)) return 'first';
  if (/\b(last|double|jump)\b/.test(marks)) return 'unknown';
  if (/^[›>→▶❯»]$/.test(text) || /\b(next|(chevron|angle|arrow|caret) (right|forward))\b/.test(marks)) return 'next';
  const isBack = /^[‹<←◀❮«]$/.test(text) || /\b(prev|previous|before|(chevron|angle|arrow|caret) left)\b/.test(marks);
  return isBack ? 'previous' : 'unknown';
}

export function controlOf(element: Element): Control {
  const text = is(element, 'input') ? element.value.trim() || element.alt : textOf(element, 60);
  const holder = element.parentElement?.childElementCount === 1 ? element.parentElement : element;
  const icon = element.querySelector('[aria-label], [alt], [title]');
  // An icon font draws words such as chevron_right.
  const shown = /^[a-z]+(_[a-z]+)+$/.test(text) ? '' : text;
  const labels = [
    labelOf(element),
    shown,
    element.getAttribute('title') ?? '',
    labelOf(holder),
    icon ? labelOf(icon) : '',
  ];
  const control = { element, label: labels.find(Boolean) ?? '', isExplicit: false, isArrow: !/[\p{L}\d]/u.test(shown) };
  if (/^\d+$/.test(text)) return { ...control, kind: 'number', label: text };
  const isRelated = text.length < 20 && element.matches('[rel~=next], [rel~=prev]');
  for (const words of labels.map(plainWords)) {
    if (MORE.test(words) && !NOT_ROWS.test(words))
      return { ...control, kind: 'more', isExplicit: element.ariaExpanded === null };
    for (const [kind, pattern] of STEPS) {
      const match = pattern.exec(words);
      if (match) return { ...control, kind, isExplicit: Boolean(match[1] ?? match[2]) || isRelated };
    }
  }
  if (isRelated) return { ...control, kind: element.matches('[rel~=next]') ? 'next' : 'previous', isExplicit: true };
  return {
    ...control,
    kind: labels.some((each) => /\p{L}/u.test(each)) ? 'unknown' : kindOfIcon(element, holder, text),
  };
}

const classesAround = (element: Element): string =>
  lineageOf(element, 2)
    .map((each) => each.getAttribute('class'))
    .join(' ');

export const isOff = (element: Element): boolean =>
  isDisabled(element) ||
  element.closest('[disabled]') !== null ||
  /(^|[\s_-])disabled(\s|$)/i.test(classesAround(element));

export const isCurrent = (element: Element): boolean =>
  lineageOf(element, 2).some(({ ariaCurrent }) => (ariaCurrent ?? 'false') !== 'false') ||
  /(^|[\s_-])(active|current|selected)(\s|$|page)/i.test(classesAround(element));
