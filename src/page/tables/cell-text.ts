import { MASK } from '../../base/elision.js';
import { isSecret } from '../dom/fields.js';
import { iconHint } from '../dom/hints.js';
import { clipsAll, isRendered } from '../dom/layout.js';
import { isChecked, labelOf } from '../dom/roles.js';
import { isInline, tidy, UNREAD_TAGS } from '../dom/text.js';
import { childrenOf, is, isElement, isText } from '../dom/tree.js';
import { kindOf } from '../structure/likeness.js';

const DEEPEST = 100;
const UNTYPED = /^(hidden|checkbox|radio|file|image)$/;

let revealed = new Set<Element>();

/** Runs `read` as if no row were under the pointer, which may bring up buttons that the other rows do not show. */
export function withoutHover<T>(rows: Element[], read: () => T): T {
  const hovered = rows.filter((row) => row.matches(':hover, :focus-within'));
  const others = hovered.length > 0 ? rows.filter((row) => !hovered.includes(row)).slice(0, 30) : [];
  const isShown = (element: Element): boolean => !isUnseen(element) && isRendered(element);
  const usual = others.flatMap((row) => [...row.querySelectorAll('[class], button')]);
  const [present, shown] = [new Set(usual.map(kindOf)), new Set(usual.filter(isShown).map(kindOf))];
  const isExtra = (element: Element): boolean =>
    !shown.has(kindOf(element)) &&
    (is(element, 'button') || (present.has(kindOf(element)) && element.matches('a, :has(a, button)')));
  if (others.length > 0)
    revealed = new Set(hovered.flatMap((row) => [...row.querySelectorAll('[class], button')].filter(isExtra)));
  try {
    return read();
  } finally {
    revealed = new Set();
  }
}

/** Hidden, cut off, or moved off the page, as a row's actions and text for screen readers are. */
export function isUnseen(element: Element, style = getComputedStyle(element)): boolean {
  if (UNREAD_TAGS.has(element.localName) || style.display === 'none' || revealed.has(element)) return true;
  if (style.position !== 'static' && Number.parseFloat(style.left) < -5000) return true;
  return (
    style.overflow !== 'visible' && style.display !== 'contents' && clipsAll(element.getBoundingClientRect(), style)
  );
}

function fieldText(element: Element): string | undefined {
  if (is(element, 'select')) return [...element.selectedOptions].map(({ label }) => label).join(', ');
  if (!is(element, 'input') && !is(element, 'textarea')) return undefined;
  if (UNTYPED.test(element.type)) return '';
  return element.value && isSecret(element) ? MASK : element.value;
}

function rawText(element: Element, style: CSSStyleDeclaration, depth: number, skipped?: string): string {
  let text = '';
  for (const child of childrenOf(element)) {
    if (isText(child) && (depth === 0 || style.visibility === 'visible'))
      text += /^(pre|break)/.test(style.whiteSpace) ? child.data : child.data.replace(/\s+/g, ' ');
    if (!isElement(child) || depth > DEEPEST || (skipped && child.matches(skipped))) continue;
    const inner = getComputedStyle(child);
    if (isUnseen(child, inner)) continue;
    const gap = isInline(inner.display) ? '' : ' ';
    text += is(child, 'br') ? '\n' : gap + (fieldText(child) ?? rawText(child, inner, depth + 1, skipped)) + gap;
  }
  return text;
}

/** All that a cell shows, with its line breaks and what its fields hold. */
export function cellText(cell: Element, skipped?: string): string {
  const text = fieldText(cell) ?? rawText(cell, getComputedStyle(cell), 0, skipped);
  return text.includes('\n') ? text.split('\n').map(tidy).join('\n').trim() : tidy(text);
}

/** What a cell with no text says by a check box or an icon. */
export function cellSign(cell: Element): string {
  const box = cell.querySelector('[type=checkbox], [type=radio], [aria-checked]');
  if (box) return String(isChecked(box));
  const icon = cell.querySelector('img[alt], [aria-label], [title]');
  if (cell.querySelector('button, [role=button]') || cell.firstElementChild?.checkVisibility() === false) return '';
  return (icon?.checkVisibility() && labelOf(icon)) || (iconHint(cell) ?? '');
}

export function linkIn(cell: Element): string | undefined {
  const links = [...cell.querySelectorAll('a[href]'), cell.closest('a[href]')] as (HTMLAnchorElement | null)[];
  return links.find((link) => link && /^(https?|mailto|tel):/.test(link.href) && link.getAttribute('href') !== '#')
    ?.href;
}
