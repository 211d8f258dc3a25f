// What has been entered in a page and not sent yet, read from one load of it and put into the next.
import { isSecret } from '../dom/fields.js';
import { isRendered } from '../dom/layout.js';
import { ariaRoleOf, isChecked, isDisabled, isEditingHost, labelOf } from '../dom/roles.js';
import { textOf, tidy } from '../dom/text.js';
import { is, lineageOf, queryAll, scopesIn } from '../dom/tree.js';
import type { EnteredField, InspectionApi } from '../protocol/inspection.js';
import { idOf } from '../targets/handles.js';

const FIELDS = `input:not([type=hidden], [type=submit], [type=button], [type=reset], [type=image]), textarea, select,
  [contenteditable], [aria-checked], [role=combobox], [aria-haspopup=listbox]`;
const FILE_BYTES = 20_000_000;
const TEXT_LIMIT = 200;

const readers = new WeakMap<File, FileReader>();

const isFileInput = (field: Element): field is HTMLInputElement => is(field, 'input') && field.type === 'file';
const isToggle = (field: Element): boolean => field.matches('[type=checkbox], [type=radio], [aria-checked]');
const isRadio = (field: Element): boolean => field.matches('[type=radio], [role=radio]');
/** A dropdown that a script draws. Its choice can be read, but not made. */
const isDrawnChoice = (field: Element): boolean =>
  !is(field, 'select') &&
  field.matches('[role=combobox], [aria-haspopup=listbox]') &&
  !(field as HTMLInputElement).value;

/** The page fills a hidden text field itself, as with the answer to a challenge. Other kinds are hidden to be restyled. */
function isEnteredByHand(field: Element): boolean {
  if (isDisabled(field) || (field.hasAttribute('contenteditable') && !isEditingHost(field))) return false;
  return isToggle(field) || isFileInput(field) || is(field, 'select') || isRendered(field);
}

function enteredIn(field: Element): string {
  if (isToggle(field)) return isChecked(field) ? 'checked' : '';
  if (isFileInput(field)) return [...(field.files ?? [])].map(({ name }) => name).join(', ');
  if (is(field, 'select')) return [...field.selectedOptions].map(({ label }) => label).join('\n');
  if (isDrawnChoice(field))
    return (
      lineageOf(field, 3)
        .map((each) => textOf(each, TEXT_LIMIT))
        .find(Boolean) ?? ''
    );
  return is(field, 'input') || is(field, 'textarea') ? field.value : tidy(field.textContent ?? '');
}

/** Ids are often made anew at each load, so a field is known by its page, its names and, among twins, its row. */
function keyOf(field: Element): string {
  const { pathname } = field.ownerDocument.location;
  const option = isToggle(field) ? field.getAttribute('value') : null;
  const name = field.getAttribute('name');
  const label = name && !isToggle(field) ? '' : labelOf(field);
  return JSON.stringify([pathname, field.localName, ariaRoleOf(field), name, option, label]);
}

function fieldsByKey(scopes: ReturnType<typeof scopesIn>['scopes']): Map<string, Element> {
  const groups = Map.groupBy(queryAll(FIELDS, scopes).filter(isEnteredByHand), keyOf);
  const fields = new Map<string, Element>();
  for (const [key, twins] of groups) {
    const rows = Map.groupBy(twins, (twin) => {
      const row = twins.length > 1 && !twin.hasAttribute('contenteditable') && twin.closest('tr, li, [role=row]');
      return row ? textOf(row, TEXT_LIMIT) : '';
    });
    for (const [row, alike] of rows)
      for (const [index, field] of alike.entries()) fields.set(`${key} ${index + 1}/${alike.length} ${row}`, field);
  }
  return fields;
}

function readerOf(file: File): FileReader {
  const reader = readers.get(file) ?? new FileReader();
  if (!readers.has(file)) reader.readAsDataURL(file);
  readers.set(file, reader);
  return reader;
}

export const readEntered: InspectionApi['readEntered'] = () => {
  const { scopes, foreignFrames } = scopesIn();
  let bytes = 0;
  let reading = false;
  const filesOf = (input: HTMLInputElement): EnteredField['files'] =>
    [...(input.files ?? [])].flatMap((file) => {
      bytes += file.size;
      if (bytes > FILE_BYTES) return [];
      const { readyState, result } = readerOf(file);
      reading ||= readyState === FileReader.LOADING;
      const { name, type, lastModified } = file;
      return typeof result === 'string' ? { name, type, lastModified, base64: result.split(';base64,')[1] ?? '' } : [];
    });
  const fields = [...fieldsByKey(scopes)]
    .filter(([, field]) => !isRadio(field) || isChecked(field))
    .map(([key, field]) => ({
      key,
      label: labelOf(field) || field.getAttribute('name') || field.localName,
      value: enteredIn(field),
      secret: isSecret(field),
      readOnly: isDrawnChoice(field),
      html: isEditingHost(field) ? field.innerHTML : undefined,
      files: isFileInput(field) ? filesOf(field) : undefined,
    }));
  return { fields, reading, foreignFrames: foreignFrames.map(idOf) };
};

function enter(field: Element, { value, html, files }: EnteredField): void {
  if (isToggle(field)) {
    (field as HTMLElement).click();
    return;
  }
  if (html !== undefined) {
    (field as HTMLElement).focus();
    field.ownerDocument.getSelection()?.selectAllChildren(field);
    field.ownerDocument.execCommand('insertHTML', false, html);
    return;
  }
  if (isFileInput(field)) {
    const transfer = new DataTransfer();
    for (const { name, base64, ...options } of files ?? [])
      transfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name, options));
    field.files = transfer.files;
  } else if (is(field, 'select')) {
    const labels = value.split('\n');
    for (const option of field.options) option.selected = labels.includes(option.label);
  } else if ((is(field, 'input') || is(field, 'textarea')) && !field.readOnly) field.value = value;
  else return;
  for (const type of ['input', 'change']) field.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
}

function awaitsOptions(field: Element, value: string): boolean {
  if (!is(field, 'select') || value === '') return false;
  const offered = new Set([...field.options].map(({ label }) => label));
  return !value.split('\n').every((label) => offered.has(label));
}

/** A page that turns a value down is not given it again and again. */
const tried = new WeakMap<Element, number>();
const MOST_TRIES = 3;

export const putEntered: InspectionApi['putEntered'] = ({ origin, fields }) => {
  const { scopes, foreignFrames } = scopesIn();
  const present = window.origin === origin ? fieldsByKey(scopes) : new Map<string, Element>();
  const differing = fields.filter((entered) => {
    const field = present.get(entered.key);
    if (!field) return entered.value !== '';
    if (enteredIn(field) === entered.value) return false;
    if (awaitsOptions(field, entered.value)) return true;
    const tries = tried.get(field) ?? 0;
    tried.set(field, tries + 1);
    // A second click could undo a first that has not been drawn yet.
    if (tries < (isToggle(field) ? 1 : MOST_TRIES) && !entered.readOnly) enter(field, entered);
    return true;
  });
  return { differing: differing.map(({ key }) => key), foreignFrames: foreignFrames.map(idOf) };
};
