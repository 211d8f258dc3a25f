import { asPattern } from '../../base/pattern.js';
import { cellsOf } from '../../base/rows.js';
import { textMatcher, tidy } from '../dom/text.js';

export const Fit = { None: 0, Part: 1, Whole: 2 } as const;
export type Fit = (typeof Fit)[keyof typeof Fit];

/** The text of `within=`: one cell or several, each perhaps cut short. */
export interface RowName {
  cells: ((texts: string[]) => Fit)[];
  /** For each cell, words that are sure to be in the page as they stand. */
  clues: string[];
}

/** A name may run over several elements, as in `<b>Ann</b> Lee`. */
const MOST_JOINED = 6;

function cellFit(cell: string): (texts: string[]) => Fit {
  const matcher = textMatcher(cell);
  const cut = cell.includes('…') && new RegExp(`^${cell.split('…').map(asPattern).join('.*')}$`, 'isu');
  return (texts) => {
    if (cut && texts.some((text) => cut.test(text))) return Fit.Whole;
    if (!matcher.mayHold(texts.join(''))) return Fit.None;
    const runs = texts.flatMap((_, start) =>
      Array.from({ length: MOST_JOINED }, (__, more) => texts.slice(start, start + more + 1)),
    );
    if (runs.some((run) => matcher.equals(run.join(' ')) || (/\p{L}/u.test(cell) && matcher.equals(run.join('')))))
      return Fit.Whole;
    return matcher.holdsWords(texts.join(' ')) ? Fit.Part : Fit.None;
  };
}

export function rowName(within: string): RowName {
  // Stored rows that were cut short end in a checksum.
  const cells = cellsOf(tidy(within.includes('…') ? within.replace(/ #[0-9a-z]{1,7}$/, '') : within));
  const clues = cells.map(
    (cell) =>
      cell
        .split('…')
        .sort((a, b) => b.length - a.length)[0]
        ?.trim() ?? '',
  );
  return { cells: cells.map(cellFit), clues: clues.filter(Boolean) };
}

/** How well some texts fit the name: as well as they fit its worst cell. */
export function fitOf({ cells }: RowName, texts: string[]): Fit {
  return cells.length === 0 ? Fit.None : (Math.min(...cells.map((fit) => fit(texts))) as Fit);
}
