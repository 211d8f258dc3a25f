import { TsaaganError } from '../../base/errors.js';
import { boxesSharingValue, defaultButtonOf, rawValueOf } from '../dom/fields.js';
import { isRendered } from '../dom/layout.js';
import { isChecked, isDisabled } from '../dom/roles.js';
import { meetScopesAround } from '../dom/scopes.js';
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

export const fieldState: PageApi['fieldState'] = () => {
  const fields = guardedFields();
  return { value: fields.map(rawValueOf).join(''), focused: hasFocusIn(fields), receipt: receipt() };
};

export const valuesOf: PageApi['valuesOf'] = (nodes) =>
  nodes.map(liveElement).map((field) =>
    field
      ? boxesSharingValue(field)
          .map((box) => rawValueOf(box) ?? isChecked(box))
          .join('')
      : null,
  );

export const takeKeys: PageApi['takeKeys'] = ({ node, caret, focus, row, pasting }) => {
  const field = elementOf(node);
  requireEditable(field);
  if (focus) (field as HTMLElement).focus({ preventScroll: true });
  if (!hasFocusIn([field])) return null;
  meetScopesAround(field);
  if (caret !== 'keep') {
    // Unlike `setSelectionRange`, the selection also works in email and number fields.
    const selection = field.ownerDocument.getSelection();
    if (is(field, 'input') || is(field, 'textarea')) field.select();
    else if (caret === 'end') selection?.selectAllChildren(field);
    if (caret === 'end') selection?.modify('move', 'forward', 'documentboundary');
  }
  guardKeys(boxesSharingValue(field), row);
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

/** Dates, sliders and colours take keys in a form that depends on the locale, or take none. */
export const setValue: PageApi['setValue'] = ({ node, value }) => {
  const field = elementOf(node) as HTMLInputElement;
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
  meetScopesAround(field);
  guardKeys([field]);
  startObserving(field);
  field.value = trial.value;
  announceEdit(field);
  return trial.value;
};
