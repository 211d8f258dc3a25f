import { fieldKindOf, rawValueOf } from '../../dom/fields.js';
import { isHiddenSelect } from '../../dom/hidden-input.js';
import { boxOf } from '../../dom/layout.js';
import { textOf, tidy } from '../../dom/text.js';
import { is, isWithin, lineageOf, queryAll, scopesIn } from '../../dom/tree.js';
import { DIALOGS } from '../../structure/layers.js';
import { isLabelFor, type TextBlock, textBlocks } from './options.js';
import { holdsChips, isShown } from './popup.js';

// Reads what a list shows as its choice while it is closed.

const FIELD = 'input, textarea, select, [role=combobox], [aria-haspopup]';
const CROSS = /^[x×✕✖⨯]$/i;
const REMOVING = /remove|close|delete|dismiss|cancel/i;
const TALLEST = 240;

/** The part of the page that belongs to this list alone: its trigger, its chips, its arrow. */
export function widgetOf(trigger: Element): Element {
  const isOther = (field: Element): boolean =>
    !isWithin(field, trigger) &&
    !isWithin(trigger, field) &&
    isShown(field) &&
    !isHiddenSelect(field) &&
    !field.matches('[aria-hidden=true]');
  let widget = trigger;
  for (const ancestor of lineageOf(trigger, 6).slice(1)) {
    if (ancestor.matches(`body, form, main, ${DIALOGS}, tr, [role=row]`) || boxOf(ancestor).height > TALLEST) break;
    if (queryAll(FIELD, [ancestor]).some(isOther)) break;
    widget = ancestor;
    if (ancestor.matches('[role=combobox]') || hasOutline(ancestor)) break;
  }
  return hasOutline(trigger) && !is(trigger, 'input') ? trigger : widget;
}

function hasFill(element: Element): boolean {
  const { backgroundColor, backgroundImage } = getComputedStyle(element);
  return backgroundColor !== 'rgba(0, 0, 0, 0)' || backgroundImage !== 'none' || hasOutline(element);
}

function hasOutline(element: Element): boolean {
  const { borderLeftWidth, borderRightWidth, borderBottomWidth } = getComputedStyle(element);
  return [borderLeftWidth, borderRightWidth, borderBottomWidth].every((width) => Number.parseFloat(width) > 0);
}

/** A small button whose words, such as "Remove item", are there for screen readers. */
function isWordedCross(element: Element): boolean {
  return (
    element.matches('button, [role=button]') &&
    boxOf(element).width < 40 &&
    /\p{L}{4}.*\p{L}{2}/u.test(element.textContent ?? '')
  );
}

export function blocksShown(trigger: Element, widget: Element, popups: Element[]): TextBlock[] {
  const skips = (element: Element): boolean =>
    popups.includes(element) ||
    (!isWithin(trigger, element) && isWordedCross(element)) ||
    element.matches('[aria-live], [role=status], [role=alert]') ||
    (element.role === 'listbox' && !holdsChips(element, trigger)) ||
    (!isWithin(trigger, element) && !isWithin(element, trigger) && isLabelFor(element, trigger));
  return textBlocks(widget, skips).filter(({ element, text }) => !CROSS.test(text) && isShown(element));
}

/** Text that was typed counts too, as a list that is searched keeps its choice in the field. */
export function typedValue(trigger: Element, widget: Element): string[] {
  const fields = [trigger, ...queryAll('input', scopesIn(widget).scopes)];
  const field = fields.find((each) => fieldKindOf(each) === 'line' && isShown(each));
  const value = tidy((field && rawValueOf(field)) ?? '');
  return value ? [value] : [];
}

/** The cross of a chip: a small thing after its text, in a box that holds no other text. */
export function removerOf({ element, text }: TextBlock, trigger: Element): Element | undefined {
  for (const chip of lineageOf(element, 3)) {
    const rest = textBlocks(chip, isWordedCross)
      .map((block) => block.text)
      .join('')
      .replace(text, '')
      .trim();
    if (isWithin(trigger, chip) || (rest !== '' && !CROSS.test(rest))) return undefined;
    const middle = boxOf(chip).x + boxOf(chip).width / 2;
    const isRemover = (part: Element): boolean => {
      const box = boxOf(part);
      const cross = CROSS.test(tidy(part.textContent ?? ''));
      const small = box.width > 3 && box.width < 40 && box.height > 3;
      const icon =
        (!part.textContent?.trim() || isWordedCross(part)) &&
        box.x + box.width / 2 > middle !== (getComputedStyle(chip).direction === 'rtl');
      // A caption may have an icon after it too.
      const saysSo =
        part.closest('button, [role=button]') !== trigger.closest('button, [role=button]') ||
        REMOVING.test(part.outerHTML.slice(0, 300));
      return small && (cross || (icon && (saysSo || hasFill(chip)))) && !part.matches('img');
    };
    const remover = queryAll('*', scopesIn(chip).scopes).find(isRemover);
    if (remover) return remover;
  }
  return undefined;
}

/** A chip that has no cross: a box with a colour of its own, which holds just this text. "+2 more" is none. */
export function isBareChip({ element, text }: TextBlock, trigger: Element): boolean {
  if (/^\+?\s*\d+$|^\+\s*\d/.test(text) || element.closest('a[href], button')) return false;
  return lineageOf(element, 3).some((chip) => {
    if (isWithin(trigger, chip) || chip.querySelector('input') || textOf(chip, 300) !== text) return false;
    return hasFill(chip);
  });
}
