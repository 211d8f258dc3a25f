import { computeAccessibleName, getRole } from 'dom-accessibility-api';
import { captionOf } from './labels.js';
import { brief, clip, textOf, tidy } from './text.js';
import { is, isFrame, lineageOf, parentOf } from './tree.js';

export const NAME_LIMIT = 100;

const CONTROL_ROLES = new Set(
  `button link textbox searchbox checkbox radio switch combobox listbox slider spinbutton
   option menuitem menuitemcheckbox menuitemradio tab treeitem`.split(/\s+/),
);
const GRASPING_CURSORS = /^(pointer|move|grab|grabbing|crosshair|all-scroll|\w+-resize)$/;
const PLAIN_TAGS = new Set(['div', 'span', 'p', 'td', 'li', 'b', 'i', 'g', 'path']);
const INPUT_ROLES: Record<string, string> = { file: 'button', color: 'button' };

export const CONTROL_SELECTOR = `a[href], button, input, select, textarea, summary, [contenteditable], ${[...CONTROL_ROLES].map((role) => `[role=${role}]`).join(', ')}`;

export function isEditingHost(element: Element): boolean {
  const editable = (candidate: Element | null): boolean =>
    Boolean((candidate as HTMLElement | null)?.isContentEditable);
  const declared = element.hasAttribute('contenteditable') || is(element, 'body');
  return declared && editable(element) && (is(element, 'body') || !editable(element.parentElement));
}

/** The ARIA role, or '' where there is none to speak of. */
export function ariaRoleOf(element: Element): string {
  if (isEditingHost(element)) return element.getAttribute('role') === 'combobox' ? 'combobox' : 'textbox';
  if (PLAIN_TAGS.has(element.localName) && !element.hasAttribute('role')) return '';
  if (isFrame(element)) return 'iframe';
  if (is(element, 'canvas')) return 'canvas';
  const role = getRole(element) ?? (is(element, 'input') ? (INPUT_ROLES[element.type] ?? 'textbox') : '');
  return role === 'presentation' || role === 'none' ? '' : role;
}

export function isControlRole(role: string): boolean {
  return CONTROL_ROLES.has(role);
}

/** Not a control by its role, yet made to be clicked or dragged. */
export function looksClickable(element: Element, cursor: string, parentCursor: string): boolean {
  if (is(element, 'body') || is(element, 'html') || (is(element, 'label') && element.control)) return false;
  if (cursor !== parentCursor && GRASPING_CURSORS.test(cursor)) return true;
  return element.hasAttribute('onclick') || element.getAttribute('draggable') === 'true';
}

/** The role that a snapshot shows: the ARIA one, `clickable`, or `text`. */
export function roleOf(element: Element): string {
  const role = ariaRoleOf(element);
  if (isControlRole(role) || ['heading', 'row', 'iframe', 'canvas', 'img', 'dialog', 'alertdialog'].includes(role))
    return role;
  const parent = parentOf(element);
  const clickable = looksClickable(
    element,
    getComputedStyle(element).cursor,
    parent ? getComputedStyle(parent).cursor : '',
  );
  return clickable ? 'clickable' : 'text';
}

/** The control that a click on this element would work. */
export function controlAround(element: Element): Element | undefined {
  return lineageOf(element, 12).find((candidate) => isControlRole(ariaRoleOf(candidate)));
}

/** The one control in a wrapper that says nothing else, which is what a click on the wrapper works. */
export function wrappedControl(wrapper: Element): Element | undefined {
  const text = textOf(wrapper, NAME_LIMIT);
  const controls = text.length < NAME_LIMIT ? wrapper.querySelectorAll(`${CONTROL_SELECTOR}, [onclick]`) : [];
  const [outermost] = controls;
  const alone =
    outermost && [...controls].every((control) => outermost.contains(control) || control.matches('[type=hidden]'));
  return alone && textOf(outermost, NAME_LIMIT) === text && (!text || [text, ''].includes(labelOf(wrapper)))
    ? outermost
    : undefined;
}

/** Name given by attributes alone. */
export function labelOf(element: Element): string {
  if (element.hasAttribute('aria-labelledby')) return brief(computeAccessibleName(element), NAME_LIMIT);
  const label = ['aria-label', 'alt', 'title'].map((attribute) => element.getAttribute(attribute)).find(Boolean);
  return brief(label ?? '', NAME_LIMIT);
}

/** Computing a name reads the whole of a label, of which only the start is kept. */
function longLabelOf(element: Element): string {
  return (element.getAttribute('aria-label')?.length ?? 0) > NAME_LIMIT ? labelOf(element) : '';
}

function controlName(element: Element, role: string): string {
  const holdsValue = is(element, 'input') || is(element, 'textarea') || is(element, 'select') || isEditingHost(element);
  const plainText = !holdsValue && element.childElementCount === 0 && /^(button|link|option|tab|menuitem)$/.test(role);
  const relabelled = element.hasAttribute('aria-label') || element.hasAttribute('aria-labelledby');
  const quick = plainText && !relabelled && brief(element.textContent ?? '', NAME_LIMIT);
  // A hidden input still has the name of the label that stands in for it.
  const computed =
    quick || longLabelOf(element) || brief(computeAccessibleName(element, { hidden: holdsValue }), NAME_LIMIT);
  // An icon's text often repeats the word beside it.
  if (computed) return element.querySelector('img, svg') ? computed.replace(/^(.+) \1$/, '$1') : computed;
  if (holdsValue || role === 'combobox' || role === 'listbox') {
    const placeholder = ['placeholder', 'aria-placeholder', 'data-placeholder']
      .map((name) => element.getAttribute(name))
      .find(Boolean);
    const caption = placeholder ? undefined : captionOf(element);
    return tidy(placeholder ?? (caption?.declared ? caption.text : ''));
  }
  return is(element, 'area') ? labelOf(element) : textOf(element, NAME_LIMIT);
}

export function nameOf(element: Element, role: string): string {
  if (isControlRole(role)) return clip(controlName(element, role), NAME_LIMIT);
  if (role === 'iframe' || role === 'canvas') return labelOf(element);
  if (role === 'dialog' || role === 'alertdialog') return labelOf(element) || clip(textOf(element, 40), 40);
  const pictured = (): string => {
    const picture = element.querySelector('img[alt], [aria-label]');
    return picture?.checkVisibility() ? labelOf(picture) : '';
  };
  return clip(textOf(element, NAME_LIMIT), NAME_LIMIT) || labelOf(element) || pictured();
}

export function isDisabled(element: Element): boolean {
  return element.matches(':disabled') || element.closest('[aria-disabled=true], button:disabled') !== null;
}

const lastTicks = new WeakMap<Element, { own: boolean; stated: string; followsAria: boolean }>();

/** A widget may cancel the click on its box and keep only `aria-checked` true to its state. One that never changes is stale. */
function isTicked(box: HTMLInputElement): boolean {
  const [own, stated] = [box.checked, box.getAttribute('aria-checked')];
  if (stated === null) return own;
  const last = lastTicks.get(box) ?? { own, stated, followsAria: false };
  const followsAria = own === last.own && (stated !== last.stated || last.followsAria);
  lastTicks.set(box, { own, stated, followsAria });
  return followsAria ? stated === 'true' : own;
}

export function isChecked(element: Element): boolean | undefined {
  if (is(element, 'input') && (element.type === 'checkbox' || element.type === 'radio')) return isTicked(element);
  const state = element.getAttribute('aria-checked') ?? element.getAttribute('aria-pressed');
  return state === null ? undefined : state === 'true';
}

export function statesOf(element: Element): string[] {
  const says = (attribute: string): boolean => !['false', '', null].includes(element.getAttribute(attribute));
  const input = is(element, 'input') || is(element, 'textarea') ? element : undefined;
  const states = {
    [element.hasAttribute('aria-pressed') ? 'pressed' : 'checked']: isChecked(element),
    mixed: element.getAttribute('aria-checked') === 'mixed' || (is(element, 'input') && element.indeterminate),
    selected: says('aria-selected'),
    current: says('aria-current'),
    expanded: says('aria-expanded') || (is(element, 'summary') && element.parentElement?.hasAttribute('open')),
    disabled: isDisabled(element),
    readonly: input?.readOnly,
    required: input?.required,
    invalid: says('aria-invalid'),
    [`type=${input?.type}`]: input && /^(password|file|date|time|month|week|datetime-local|color)$/.test(input.type),
  };
  return Object.keys(states).filter((state) => states[state]);
}
