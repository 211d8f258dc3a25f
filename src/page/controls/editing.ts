import { TsaaganError } from '../../base/errors.js';
import { blocksIn } from '../dom/control-kinds.js';
import { boxesSharingValue, defaultButtonOf, rawValueOf } from '../dom/fields.js';
import { drawingAreaOf, editContextOf } from '../dom/hidden-input.js';
import { isRendered } from '../dom/layout.js';
import { isChecked, isDisabled, isEditingHost } from '../dom/roles.js';
import { meetScopesAround, onEvent } from '../dom/scopes.js';
import { activeElement, is, isWithin } from '../dom/tree.js';
import { startObserving } from '../effects/effects.js';
import { guardChord, guardedFields, guardKeys, receipt } from '../input/guard.js';
import { guardPaste } from '../input/paste-guard.js';
import type { PageApi } from '../protocol/core.js';
import { describe, elementOf, liveElement, mention } from '../targets/handles.js';
import { requireMeaning } from '../targets/recall.js';

const FORMATS: Record<string, string> = {
  date: '2027-03-31',
  time: '14:30',
  month: '2027-03',
  week: '2027-W13',
  'datetime-local': '2027-03-31T14:30',
  color: '#ff8800',
  range: '50',
};

function hasFocusIn(fields: Element[]): boolean {
  const active = activeElement();
  return document.hasFocus() && active !== undefined && fields.some((field) => isWithin(active, field));
}

export function requireEditable(field: Element): void {
  if (isDisabled(field))
    throw new TsaaganError('disabled', `The ${mention(field)} is disabled.`, 'Do what enables it first.');
  if ((field as HTMLInputElement).readOnly || field.getAttribute('aria-readonly') === 'true') {
    throw new TsaaganError('not_editable', `The ${mention(field)} is read-only.`, 'Look for the control that sets it.');
  }
}

let pastes = 0;
onEvent(['paste'], () => pastes++);

/** The rich field that has the keys, and the others that the page had then. Any further one was made of its text. */
let edited: { field: Element; root: ParentNode; others: Set<Element> } | undefined;

export const fieldState: PageApi['fieldState'] = () => {
  const fields = guardedFields();
  const state = { focused: hasFocusIn(fields), receipt: receipt(), pastes };
  if (!edited) return { ...state, value: fields.map(rawValueOf).join('') };
  const { field, root, others } = edited;
  const blocks = blocksIn(root).filter((block) => !others.has(block));
  const block = others.size > 0 || blocks.some((each) => each !== field);
  return { ...state, block, value: (blocks.length > 0 ? blocks : fields).map(rawValueOf).join('\n') };
};

export const valuesOf: PageApi['valuesOf'] = (nodes) =>
  nodes.map(liveElement).map((field) =>
    field
      ? boxesSharingValue(field)
          .map((box) => rawValueOf(box) ?? isChecked(box))
          .join('')
      : null,
  );

export const takeKeys: PageApi['takeKeys'] = ({ node, caret, focus, row, pasting, alone }) => {
  const field = elementOf(node);
  requireEditable(field);
  if (focus) (field as HTMLElement).focus({ preventScroll: true });
  if (!hasFocusIn([field])) return null;
  meetScopesAround(field);
  const context = editContextOf(field);
  if (caret !== 'keep') context?.updateSelection(caret === 'all' ? 0 : context.text.length, context.text.length);
  // The selection in a hidden input is not that of its editor.
  if (caret !== 'keep' && !drawingAreaOf(field)) {
    // Unlike `setSelectionRange`, the selection also works in email and number fields.
    const selection = field.ownerDocument.getSelection();
    if (is(field, 'input') || is(field, 'textarea')) field.select();
    else if (caret === 'end') selection?.selectAllChildren(field);
    if (caret === 'end') selection?.modify('move', 'forward', 'documentboundary');
  }
  const root = field.getRootNode() as ParentNode;
  const others = isEditingHost(field) && new Set(blocksIn(root).filter((block) => block !== field));
  edited = others ? { field, root, others } : undefined;
  guardKeys(alone ? [field] : boxesSharingValue(field), row);
  guardPaste(pasting);
  return fieldState();
};

export const expectKeys: PageApi['expectKeys'] = ({ node, meaning }) => {
  const target = node === undefined ? undefined : elementOf(node);
  if (target && meaning) requireMeaning(target, meaning);
  if (target && !hasFocusIn([target])) (target as HTMLElement).focus();
  const active = activeElement();
  if (active) meetScopesAround(active);
  guardChord(meaning && target);
  return { focused: target ? hasFocusIn([target]) : document.hasFocus() };
};

export const submitterOf: PageApi['submitterOf'] = (node) => {
  const button = defaultButtonOf(elementOf(node));
  return button && isRendered(button) ? describe(button) : null;
};

export function announceEdit(field: Element): void {
  field.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  field.dispatchEvent(new Event('change', { bubbles: true }));
}

/** `value` as a date, time, range or colour input would hold it. Fails if it cannot. */
export function acceptedValue(field: HTMLInputElement, value: string): string {
  requireEditable(field);
  const trial = field.cloneNode() as HTMLInputElement;
  const wanted = field.type === 'datetime-local' ? value.trim().replace(' ', 'T') : value.trim().replace(/^\d:/, '0$&');
  trial.value = wanted;
  const accepted =
    field.type === 'range'
      ? Number(trial.value) === Number(wanted)
      : trial.value.toLowerCase() === wanted.toLowerCase();
  if (!accepted) {
    const range =
      field.type === 'range' ? `, from ${field.min || 0} to ${field.max || 100} in steps of ${field.step || 1}` : '';
    throw new TsaaganError(
      'bad_usage',
      `The ${mention(field)} cannot hold ${JSON.stringify(value)}.`,
      `Write it like ${FORMATS[field.type]}${range}.`,
    );
  }
  return trial.value;
}

export const setValue: PageApi['setValue'] = ({ node, value }) => {
  const field = elementOf(node) as HTMLInputElement;
  const accepted = acceptedValue(field, value);
  meetScopesAround(field);
  guardKeys([field]);
  startObserving(field);
  field.value = accepted;
  announceEdit(field);
  return accepted;
};
