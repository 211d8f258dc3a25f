import { UNDRAWN_LINES } from '../../base/elision.js';
import { controlKindOf } from '../dom/control-kinds.js';
import { boxesSharingValue, fieldKindOf, rawValueOf } from '../dom/fields.js';
import { drawingAreaOf, drawnLines } from '../dom/hidden-input.js';
import { tidy } from '../dom/text.js';
import { activeElement, is, isElement, isLive } from '../dom/tree.js';
import type { Deed, Gesture, Subject } from '../protocol/demonstration.js';
import { mention } from '../targets/handles.js';
import { begin, conclude, latest, onInput, review, turnInto } from './gesture.js';
import { listAround } from './lists.js';
import { tell } from './outbox.js';
import { signInAt, subjectOf } from './subjects.js';

// However a field is edited, what counts is the value that it is left with.

/** A value that changes later than this after the person's input is the page's own doing. */
const EDIT_MS = 600;
const FORMATTING = 'b, strong, i, em, u, s, a, img, li, table, blockquote, h1, h2, h3, h4';

interface Edit {
  gesture: Gesture;
  field: Element;
  inputAt: number;
  deleting: boolean;
}

let edit: Edit | undefined;
/** The field that the person last pressed on or keyed in, as it was then. */
let touched: { field: Element; subject: Subject; before: string } | undefined;

/** An editor may draw its caret as a box with a space in it. */
const isCaret = ({ data, parentElement }: Text): boolean =>
  data.trim() === '' && parentElement !== null && getComputedStyle(parentElement).position === 'absolute';

/** An editor's lines without their numbers, or nothing if some are out of sight. */
function editorText(area: Element): string | undefined {
  const isCut = (part: Element): boolean => part.clientHeight > 40 && part.scrollHeight > part.clientHeight + 60;
  if ([area, ...area.children].some(isCut)) return undefined;
  const lines = drawnLines(area, isCaret).replaceAll('\u200b', '').split('\n');
  if (!/^1( |$)/.test(lines[0] ?? '')) return lines.join('\n');
  const numbered: string[] = [];
  for (const line of lines) {
    const number = String(numbered.length + 1);
    if (line === number || line.startsWith(`${number} `)) numbered.push(line.slice(number.length + 1));
    else numbered[numbered.length - 1] += line;
  }
  return numbered.join('\n');
}

/** Nothing where the page does not hold all of it. */
export function valueIn(field: Element): string | undefined {
  const kind = controlKindOf(field);
  const area = drawingAreaOf(field);
  if (kind === 'terminal') return undefined;
  if (kind === 'code') return boxesSharingValue(field).map(rawValueOf).join('');
  if (kind === 'range' && !is(field, 'input')) return field.ariaValueNow ?? undefined;
  const value = area && area !== field ? editorText(area) : rawValueOf(field);
  return value?.includes(UNDRAWN_LINES) ? undefined : value;
}

export function touch(field: Element): Subject {
  const want = is(field, 'select') ? 'choice' : 'text';
  const isStillOn = touched?.field === field && latest()?.gesture.subject === touched.subject;
  const subject = touched && isStillOn ? touched.subject : subjectOf(field, want);
  touched = { field, subject, before: valueIn(field) ?? '' };
  return subject;
}

function openEdit(field: Element): Edit | undefined {
  if (!edit || latest()?.gesture !== edit.gesture) return undefined;
  return edit.field === field || boxesSharingValue(edit.field).includes(field) ? edit : undefined;
}

function startEdit(field: Element, subject: Subject, before: string): Edit {
  const formats = (): number => (fieldKindOf(field) === 'rich' ? field.querySelectorAll(FORMATTING).length : 0);
  const refine = (gesture: Gesture): void => {
    if (!isLive(field) || performance.now() - started.inputAt > EDIT_MS) return;
    const value = valueIn(field);
    if (value === undefined) turnInto(gesture, { kind: 'missed', task: `Type in the ${mention(field)}` });
    // A step enters the whole text anew, and plain.
    else if (value.trim() && formats() > 0)
      turnInto(gesture, { kind: 'missed', task: `Write the formatted text of the ${mention(field)}` });
    // A page that empties the field has taken the value.
    else if (value !== '' || started.deleting) turnInto(gesture, { kind: 'text', value, before });
  };
  conclude();
  const details = { subject, signIn: signInAt(field), list: listAround(field, field)?.id };
  const gesture = begin({ kind: 'text', value: before, before }, details, { element: field, refine });
  const started: Edit = { gesture, field, inputAt: performance.now(), deleting: false };
  return started;
}

/** The person's input is about to change the field. */
export function noteEditing(field: Element, deleting: boolean): void {
  edit = openEdit(field) ?? startEdit(field, touch(field), touched?.before ?? '');
  Object.assign(edit, { inputAt: performance.now(), deleting });
}

/** A field for tags takes its text at a comma, and is empty again. */
export function wasTakenBy(key: string, field: Element): boolean {
  const gesture = openEdit(field)?.gesture;
  return gesture?.kind === 'text' && gesture.value !== '' && !gesture.value.endsWith(key) && valueIn(field) === '';
}

/** Words that are selected in an editor are what the next button or shortcut works on. */
export function tellSelectedPhrase(): void {
  const field = activeElement();
  const phrase = field && fieldKindOf(field) === 'rich' && tidy(String(field.ownerDocument.getSelection()));
  if (field && phrase) tell({ kind: 'phrase', phrase }, { subject: subjectOf(field, 'text') });
}

function chosenIn(select: HTMLSelectElement, before: string): Deed {
  const shown = [...select.selectedOptions].map(({ label }) => tidy(label));
  return { kind: 'choice', value: shown.join(', '), values: select.multiple ? shown : undefined, before, shown };
}

function fieldOf(event: Event): Element | undefined {
  const [first] = event.composedPath() as Node[];
  return first && isElement(first) && fieldKindOf(first) ? first : activeElement();
}

onInput(['beforeinput', 'paste'], (event) => {
  const field = fieldOf(event);
  const gesture = latest()?.gesture;
  if (event.type === 'paste' && (event as ClipboardEvent).clipboardData?.files.length) {
    conclude();
    tell({ kind: 'missed', task: 'Paste the picture or file' });
  } else if (field && fieldKindOf(field)) {
    // The keys that are gestures of their own are judged as such.
    if (/^(format|insertParagraph|insertLineBreak)/.test((event as InputEvent).inputType)) return;
    noteEditing(field, /^(delete|history)/.test((event as InputEvent).inputType));
  } else if (event.type === 'beforeinput' && gesture?.kind === 'keys') {
    turnInto(gesture, { kind: 'missed', task: 'Type in the field that cannot be read' }, { keys: '' } as object);
  }
});

// A script can cause a trusted `input` in a text field, but in none of the others.
onInput(['input'], (event) => {
  const field = fieldOf(event);
  if (!field) return;
  const known = touched?.field === field ? touched : undefined;
  if (is(field, 'select')) {
    const subject = known?.subject ?? subjectOf(field, 'choice');
    begin(chosenIn(field, known?.before ?? ''), { subject }, { element: field });
    return;
  }
  if (fieldKindOf(field) === 'scripted' || field.matches(':autofill')) {
    edit = openEdit(field) ?? startEdit(field, known?.subject ?? subjectOf(field, 'text'), known?.before ?? '');
    edit.inputAt = performance.now();
  }
  if (openEdit(field)) review();
});
