// Many lists show a row's controls only while the pointer is on that row.
import { boxOf, isRendered } from '../dom/layout.js';
import { CONTROL_SELECTOR } from '../dom/roles.js';
import { textMatcher } from '../dom/text.js';
import { lineageOf, scopesIn } from '../dom/tree.js';
import type { ControlsApi } from '../protocol/controls.js';
import { itemsAround } from '../structure/items.js';
import { describe, elementOf } from './handles.js';
import { mentionsOf } from './mentions.js';
import { rowName } from './row-name.js';

const DEEPEST = 8;
const MOST_MENTIONS = 20;
const MOST_CONTROLS = 30;

function isInPage(element: Element): boolean {
  const { x, width, height } = boxOf(element);
  return width > 0 && height > 0 && x + width > 0 && x < innerWidth && isRendered(element);
}

export const rowAround: ControlsApi['rowAround'] = (node) => {
  const row = itemsAround(elementOf(node)).find(({ element }) => isInPage(element));
  return row ? describe(row.element) : null;
};

export const rowHiding: ControlsApi['rowHiding'] = ({ name, within }) => {
  const matcher = textMatcher(name);
  const isWanted = (control: Element): boolean =>
    !isRendered(control) &&
    [control.textContent, control.ariaLabel, control.getAttribute('title')].some(
      (label) => label && matcher.holdsWords(label),
    );
  const hides = (block: Element): boolean => {
    const controls = block.querySelectorAll(CONTROL_SELECTOR);
    return controls.length <= MOST_CONTROLS && [...controls].some(isWanted);
  };
  const mentions = mentionsOf(rowName(within).clues, scopesIn().scopes).slice(0, MOST_MENTIONS);
  const mention = mentions
    .sort((a, b) => Number(b.whole) - Number(a.whole))
    .find(({ element }) => lineageOf(element, DEEPEST).some((block) => !block.matches('body, html') && hides(block)));
  return mention ? describe(mention.element) : null;
};
