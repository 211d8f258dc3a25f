import { isRendered } from '../dom/layout.js';
import { textOf } from '../dom/text.js';

// What a page says of the size of its table: "21–40 of 340", "Page 2 of 17", "340 results".

const NUMBER = "(\\d{1,3}(?:[,. ’']\\d{3})+(?!\\d)|\\d+)";
const OF = '(?:of|out of|von|sur|de|di|van|av|af|z|из|/)';
const ROWS =
  '(?:items?|results?|rows?|records?|entries|entry|einträge|ergebnisse|résultats|éléments|resultados|registros)';
const EXACT = '(?![\\d+]|[,./]\\d|\\s?[kKM]\\b| pages)';
const RANGE = new RegExp(
  `(?<![\\d/.-])${NUMBER} ?(?:[-–—]|to|bis|à|a|al|tot) ?${NUMBER}(?: \\p{L}+)? ?(?:${OF} ?|\\((?=[\\d,. ]+ total))${NUMBER}${EXACT}`,
  'iu',
);
const SHOWING = new RegExp(
  `(?:showing|displaying|loaded) ${NUMBER} ${OF} ${NUMBER}${EXACT}|${NUMBER} ${OF} ${NUMBER} ${ROWS}(?!\\S* selected)`,
  'iu',
);
const PAGES = new RegExp(`(?:page|seite|p[aá]gina) ${NUMBER} ?${OF} ?${NUMBER}${EXACT}`, 'iu');
const COUNT = new RegExp(`^(?:total:? |found )?${NUMBER} ${ROWS}(?: found| in total| total)?\\.?$`, 'iu');
const LONGEST = 160;

export interface StatedCounts {
  position: string;
  isAtStart?: boolean;
  page?: number;
  pages?: number;
  total?: number;
  isFirm: boolean;
}

const numberIn = (text?: string): number | undefined =>
  text === undefined ? undefined : Number(text.replace(/\D/g, ''));

/** A bare count may be that of a cart or an inbox, so it is taken only from within `close`. */
export function statedCounts(elements: Element[], close: Element[] = []): StatedCounts {
  const lines = elements
    .filter(
      (element) =>
        element.childElementCount < 12 &&
        element.textContent.length < LONGEST * 4 &&
        /\d/.test(element.textContent) &&
        isRendered(element),
    )
    .map((element) => ({ element, text: textOf(element, LONGEST) }));
  // The innermost of the nearest, as the number of a button beside it could pass for more digits.
  const match = (pattern: RegExp, among = lines): RegExpExecArray | undefined => {
    const matching = among.filter(({ text }) => pattern.test(text));
    const inner = matching.findLast(({ element }) => matching[0]?.element.contains(element));
    return (inner && pattern.exec(inner.text)) ?? undefined;
  };
  const [range, showing, pages] = [match(RANGE), match(SHOWING), match(PAGES)];
  const count = match(
    COUNT,
    lines.filter(({ element }) => close.some((box) => box.contains(element))),
  );
  return {
    position: [range?.[0], pages?.[0]].filter(Boolean).join(' '),
    isFirm: (range ?? showing) !== undefined,
    isAtStart: range && (numberIn(range[1]) ?? 0) <= 1,
    page: numberIn(pages?.[1]),
    pages: numberIn(pages?.[2]),
    total: numberIn(range?.[3] ?? showing?.[2] ?? showing?.[4] ?? count?.[1]),
  };
}
