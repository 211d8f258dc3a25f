import { MASK, UNDRAWN_LINES } from '../../base/elision.js';
import { type SecretFieldKind, secretKindOf } from '../../base/secret-fields.js';
import type { FieldKind, Want } from '../protocol/core.js';
import { drawingAreaOf, editContextOf } from './hidden-input.js';
import { boxOf, isRendered } from './layout.js';
import { ariaRoleOf, isEditingHost, nameOf } from './roles.js';
import { unshadowed } from './shadowing.js';
import { clip, isInline, textOf, tidy } from './text.js';
import { is, isElement, isText, lineageOf, queryAll, scopesIn } from './tree.js';

const INPUT_KINDS: [RegExp, FieldKind][] = [
  [/^(text|search|email|url|tel|password|number)$/, 'line'],
  [/^(date|time|month|week|datetime-local|range|color)$/, 'scripted'],
  [/^(checkbox|radio)$/, 'toggle'],
  [/^file$/, 'file'],
];
const WANTED: Record<Exclude<Want, 'any'>, FieldKind[]> = {
  text: ['line', 'lines', 'rich', 'scripted'],
  field: ['line', 'lines', 'rich', 'scripted', 'select', 'list', 'toggle'],
  choice: ['select', 'list'],
  toggle: ['toggle'],
  file: ['file'],
};
const FIELD_SELECTOR =
  'input, textarea, select, [contenteditable], [role=combobox], [role=listbox], [role=checkbox], [role=switch], [role=radio], [role=textbox]';

/** Fields that were password fields once stay secret, so that "show password" reveals nothing. */
const secretFields = new WeakSet<Element>();

export function markSecret(field: Element): void {
  secretFields.add(field);
}

function secretKindOfField(field: HTMLInputElement | HTMLTextAreaElement): SecretFieldKind | undefined {
  const label = field.labels?.[0]?.textContent?.slice(0, 80);
  return secretKindOf([
    field.name,
    field.id,
    field.autocomplete,
    field.placeholder,
    field.ariaLabel ?? '',
    label ?? '',
  ]);
}

/** Whether it is for a key or a code, which may be shown but not stored. */
export function holdsSecret(element: Element): boolean {
  if (!is(element, 'textarea') && !(is(element, 'input') && fieldKindOf(element) === 'line')) return false;
  return secretKindOfField(element) !== undefined || (element.maxLength === 1 && boxesSharingValue(element).length > 1);
}

export function isSecret(element: Element): boolean {
  if (secretFields.has(element)) return true;
  if (!is(element, 'input') || fieldKindOf(element) !== 'line') return false;
  const secret =
    element.type === 'password' ||
    secretKindOfField(element) === 'password' ||
    !['none', ''].includes(getComputedStyle(element).getPropertyValue('-webkit-text-security'));
  if (secret) markSecret(element);
  return secret;
}

export function fieldKindOf(element: Element): FieldKind | undefined {
  if (is(element, 'select')) return 'select';
  if (is(element, 'textarea')) return 'lines';
  if (is(element, 'input')) return INPUT_KINDS.find(([types]) => types.test(element.type))?.[1];
  if (isEditingHost(element) || editContextOf(element)) return 'rich';
  const role = element.getAttribute('role') ?? '';
  if (role === 'combobox' || role === 'listbox' || element.getAttribute('aria-haspopup') === 'listbox') return 'list';
  return element.hasAttribute('aria-checked') || element.hasAttribute('aria-pressed') ? 'toggle' : undefined;
}

/** A button that is drawn as a line of text to type in. */
export function isPlaceholder(element: Element): boolean {
  return (
    element.role === 'button' &&
    !is(element, 'button') &&
    (is(element, 'p') || getComputedStyle(element).cursor === 'text')
  );
}

export function serves(element: Element, want: Want): boolean {
  if (want === 'any') return true;
  // A plain field may bring up suggestions, and a group of radio buttons is a list too.
  const mayList = (): boolean =>
    fieldKindOf(element) === 'line' || element.matches('[role=radiogroup], [aria-haspopup]');
  if (want === 'choice' && (ariaRoleOf(element) === 'combobox' || mayList())) return true;
  if ((want === 'text' || want === 'field') && element.matches('[role=slider], [role=spinbutton]')) return true;
  if (want === 'text' && isPlaceholder(element) && !element.querySelector(FIELD_SELECTOR)) return true;
  return WANTED[want].includes(fieldKindOf(element) as FieldKind);
}

/** The hidden input of the editor or terminal in `root`, if it has just one. */
function hiddenInputIn(root: Element | null): Element | undefined {
  const inputs = [...(root?.querySelectorAll('textarea, [role=textbox]') ?? [])].filter(
    (input) => input.ariaHidden !== 'true' && isRendered(input) && drawingAreaOf(input),
  );
  return inputs.length === 1 ? inputs[0] : undefined;
}

/** The input of the editor that the element is a drawn part of, or that has taken the place of a text area. */
function editorFor(element: Element): Element | undefined {
  if (is(element, 'textarea')) return isRendered(element) ? undefined : hiddenInputIn(element.nextElementSibling);
  if (fieldKindOf(element)) return undefined;
  for (const around of lineageOf(element, 8).filter((each) => !each.matches('body, html'))) {
    const input = hiddenInputIn(around);
    if (input) return drawingAreaOf(input)?.contains(element) ? input : undefined;
  }
  return undefined;
}

/** The field that an element stands for: itself, its label's control, the editor around it, or the one field in it. */
export function fieldFor(element: Element, want: Want): Element | undefined {
  const editor = want === 'text' || want === 'field' ? editorFor(element) : undefined;
  if (editor || serves(element, want)) return editor ?? element;
  const around = lineageOf(element, 12).map((ancestor) => (is(ancestor, 'label') && ancestor.control) || ancestor);
  const outer = around.find((candidate) => serves(candidate, want));
  if (outer) return fieldFor(outer, want);
  const inner = queryAll(FIELD_SELECTOR, scopesIn(element).scopes).filter(
    (field) => serves(field, want) && (want === 'file' || want === 'toggle' || isRendered(field)),
  );
  const usable = inner.length > 1 ? inner.filter((field) => field.ariaHidden !== 'true') : inner;
  return usable.length === 1 ? usable[0] : undefined;
}

/** Takes the place of the lines that a code editor leaves out of the page until they are scrolled to. */
function isSpacer(element: Element): boolean {
  return is(element, 'div') && !element.hasChildNodes() && Number.parseFloat(element.style.height) > 0;
}

/** An editor's text with one newline to each block, which `innerText` doubles for paragraphs. */
function richText(host: Element): string {
  const lines = [''];
  const read = (element: Element): void => {
    for (const child of element.childNodes) {
      if (isText(child)) lines[lines.length - 1] += child.data;
      if (!isElement(child) || child.getAttribute('aria-hidden') === 'true') continue;
      const { display } = getComputedStyle(child);
      if (is(child, 'br')) lines.push('');
      else if (isInline(display) || display.startsWith('inline')) read(child);
      else if (display !== 'none') {
        if (lines.at(-1) !== '') lines.push('');
        if (isSpacer(child)) lines[lines.length - 1] = UNDRAWN_LINES;
        else read(child);
        if (lines.at(-1) !== '') lines.push('');
      }
    }
  };
  read(host);
  if (lines.at(-1) === '') lines.pop();
  return lines
    .join('\n')
    .replace(/\u00a0/g, ' ')
    .replace(/[\u200b\ufeff]/g, '');
}

/** What the field really holds, secret or not. */
export function rawValueOf(element: Element): string | undefined {
  switch (fieldKindOf(element)) {
    case 'rich':
      return richText(element);
    case 'select':
      return [...(element as HTMLSelectElement).selectedOptions].map((option) => tidy(option.label)).join(', ');
    case 'file':
      return [...((element as HTMLInputElement).files ?? [])].map((file) => file.name).join(', ');
    case 'list':
      return element.getAttribute('role') === 'combobox' ? textOf(element, 100) : undefined;
    case 'toggle':
      return undefined;
    case undefined:
      return element.getAttribute('aria-valuetext') ?? element.getAttribute('aria-valuenow') ?? undefined;
    default:
      return (element as HTMLInputElement).value;
  }
}

export function shownValueOf(element: Element): string | undefined {
  const secret = isSecret(element);
  const area = drawingAreaOf(element);
  // A hidden input holds scraps of its editor's text, which shows beside it.
  const value = area && area !== element ? undefined : rawValueOf(element);
  if (!value) return undefined;
  return secret ? MASK : clip(value, 300);
}

/** The boxes that share one code or number with this one, from it onwards. Just the field, for an ordinary one. */
export function boxesSharingValue(field: Element): Element[] {
  const kindOfName = (input: Element): string => nameOf(input, 'textbox').replace(/\d+/g, '');
  // Small fields for quantities look the same, but have names of their own or stand in rows of their own.
  const isUnmarkedBox = (input: HTMLInputElement): boolean =>
    input.offsetWidth < input.offsetHeight * 1.5 &&
    Math.abs(boxOf(input).y - boxOf(field).y) < input.offsetHeight / 2 &&
    !input.closest('td') &&
    kindOfName(input).slice(-8) === kindOfName(field).slice(-8);
  const isBox = (input: Element): boolean =>
    is(input, 'input') && fieldKindOf(input) === 'line' && (input.maxLength === 1 || isUnmarkedBox(input));
  if (!isBox(field)) return [field];
  for (const ancestor of lineageOf(field, 4).slice(1)) {
    const boxes: Element[] = [...ancestor.querySelectorAll('input')].filter(
      (input) => isRendered(input) && isBox(input),
    );
    if (boxes.length >= 3) return boxes.slice(boxes.indexOf(field));
  }
  return [field];
}

/** The one that Enter would press: the first of its form. */
export function defaultButtonOf(field: Element): Element | undefined {
  const form = (field as HTMLInputElement).form ?? lineageOf(field).find((ancestor) => is(ancestor, 'form'));
  return form
    ? [...unshadowed(form as HTMLFormElement, 'elements'), ...form.querySelectorAll('input[type=image]')]
        .filter(
          (element) => element.matches('button, input') && /^(submit|image)$/.test((element as HTMLInputElement).type),
        )
        .sort((a, b) => (a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1))[0]
    : undefined;
}
