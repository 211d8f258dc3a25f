import { textOf } from '../dom/text.js';
import { lineageOf, parentOf } from '../dom/tree.js';
import { cellsAt } from '../structure/cells.js';
import { ROWS } from '../structure/items.js';
import { textsIn } from '../structure/texts.js';
import type { Scopes } from './by-text.js';
import { mentionsOf } from './mentions.js';
import { Fit, fitOf, rowName } from './row-name.js';

const MOST_HEADERS = 40;
const MOST_ROWS = 1000;

/** The cells under a column, in the rows that `within` names. Whole names come before parts of longer ones. */
export function cellsNamed(within: string, column: string, scopes: Scopes): Element[] {
  const name = rowName(within);
  const titles = mentionsOf([column], scopes).slice(0, MOST_HEADERS);
  const mentions = mentionsOf(name.clues, scopes).sort((a, b) => Number(b.whole) - Number(a.whole));
  const found = mentions.slice(0, MOST_ROWS).flatMap(({ element }) => {
    const row = lineageOf(element, 12).find((ancestor) => ancestor.matches(ROWS));
    return titles.flatMap((title) =>
      cellsAt(element, title.element).map((cell) => {
        const texts = textsIn(row ?? (name.cells.length > 1 ? parentOf(cell) : undefined) ?? element);
        const fit = fitOf(name, [textOf(element, 5000), '|', ...texts.map(({ text }) => text)]);
        return { cell, score: fit === Fit.None ? 0 : fit * 2 + Number(title.whole) };
      }),
    );
  });
  const best = found.reduce((most, { score }) => Math.max(most, score), 1);
  return [...new Set(found.filter(({ score }) => score === best).map(({ cell }) => cell))];
}
