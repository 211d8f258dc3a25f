import { fieldKindOf, serves } from '../dom/fields.js';
import { ariaRoleOf, isChecked } from '../dom/roles.js';
import { activeElement, is, isLive } from '../dom/tree.js';
import type { Gesture } from '../protocol/demonstration.js';
import { noteEditing, tellSelectedPhrase, touch, valueIn, wasTakenBy } from './edits.js';
import { begin, conclude, latest, noteRelease, onInput, review, turnInto } from './gesture.js';
import { choiceWatch, openList } from './lists.js';
import { tell } from './outbox.js';
import { signInAt, subjectOf } from './subjects.js';
import { groupOf, tickWatch } from './toggles.js';

const NAMED = /^(Enter|Tab|Escape|Backspace|Delete|Insert|Home|End|Page(Up|Down)|Arrow\w+|F\d\d?)$/;
const IN_ANY_FIELD = /^(Backspace|Delete|Insert|Home|End|Arrow(Left|Right))$/;
const UP_OR_DOWN = /^(Arrow|Page)(Up|Down)$/;

export function modifiersOf({ ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent | MouseEvent): string[] {
  const isMac = navigator.platform.startsWith('Mac');
  const held = { Mod: isMac ? metaKey : ctrlKey, Control: isMac && ctrlKey, Meta: !isMac && metaKey };
  return Object.entries({ ...held, Alt: altKey, Shift: shiftKey }).flatMap(([name, down]) => (down ? name : []));
}

const isCharacter = (key: string): boolean => [...key].length === 1;
const isShortcut = (event: KeyboardEvent): boolean =>
  (event.ctrlKey || event.metaKey) && !event.getModifierState('AltGraph');

function chordOf(event: KeyboardEvent): string {
  const { key } = event;
  const modifiers = modifiersOf(event);
  const name = key === ' ' ? 'Space' : key === '+' ? 'plus' : key;
  // Shift is part of the character that it gives.
  if (isCharacter(name) && !isShortcut(event) && !event.altKey) return name;
  return [...modifiers, isCharacter(name) ? name.toLowerCase() : name].join('+');
}

function isEditing(event: KeyboardEvent, field: Element): boolean {
  const { key } = event;
  if (event.isComposing || IN_ANY_FIELD.test(key)) return true;
  if (UP_OR_DOWN.test(key)) return fieldKindOf(field) !== 'line' || field.matches('[type=number], [role=spinbutton]');
  return isCharacter(key) && (!isShortcut(event) || /^[acvxyz]$/i.test(key));
}

/** In a field of several lines, Enter and Tab may just write. */
function writingWatch(field: Element): (gesture: Gesture) => void {
  const before = valueIn(field) ?? '';
  return (gesture) => {
    const value = isLive(field) && activeElement() === field ? valueIn(field) : undefined;
    if (gesture.kind === 'keys' && value !== undefined && value.length > before.length)
      turnInto(gesture, { kind: 'text', value, before });
  };
}

/** The arrows choose the radio button that they move to. */
function radioWatch(from: Element): (gesture: Gesture) => void {
  return (gesture) => {
    const radio = activeElement();
    if (gesture.kind === 'keys' && radio && radio !== from && ariaRoleOf(radio) === 'radio' && isChecked(radio))
      turnInto(
        gesture,
        { kind: 'tick', checked: true, before: false, group: groupOf(radio) },
        { subject: subjectOf(radio, 'toggle') },
      );
  };
}

function beginKeys(event: KeyboardEvent, element: Element): void {
  const keys = chordOf(event);
  const field = serves(element, 'text') ? element : undefined;
  conclude();
  if (isShortcut(event) && isCharacter(event.key)) tellSelectedPhrase();
  const role = ariaRoleOf(element);
  const activates = keys === 'Enter' ? /^(button|link)$/.test(role) : keys === 'Space' && role === 'button';
  const list = openList();
  const watches = [
    /^(Enter|Space|Tab)$/.test(keys) && list && choiceWatch(list),
    /^(Enter|Space)$/.test(keys) && tickWatch(element),
    role === 'radio' && keys.startsWith('Arrow') && radioWatch(element),
    field && fieldKindOf(field) !== 'line' && /^(Shift\+)?(Enter|Tab)$/.test(keys) && writingWatch(field),
  ];
  const isNameless = element.matches('body:not([contenteditable]), html');
  const subject = field ? touch(field) : isNameless ? undefined : subjectOf(element);
  const signIn = keys === 'Enter' || activates ? signInAt(element) : undefined;
  begin(
    activates ? { kind: 'click', button: 'left', modifiers: [] } : { kind: 'keys', keys },
    { subject, signIn, list: list?.id },
    {
      element,
      refine: (gesture) => {
        for (const watch of watches) if (watch) watch(gesture);
      },
      matters: () => activates || event.defaultPrevented || (field !== undefined && event.key === 'Enter'),
    },
  );
}

/** Steps through a list or a grid are one gesture, which also keeps a held key from slowing the page. */
function goesOn(event: KeyboardEvent): boolean {
  const gesture = latest()?.gesture;
  const isArrows = gesture?.kind === 'keys' && /^(Arrow\w+ ?){1,100}$/.test(gesture.keys);
  if (!isArrows || !chordOf(event).startsWith('Arrow')) return false;
  gesture.keys += ` ${event.key}`;
  noteRelease();
  return true;
}

onInput(['keydown'], (event) => {
  const { key = '' } = event;
  const element = activeElement();
  if (!element || !(isCharacter(key) || NAMED.test(key))) return;
  const isPlain = !isShortcut(event) && key !== 'Tab';
  // These tell of their values themselves, whichever keys set them.
  if (isPlain && (is(element, 'select') || (fieldKindOf(element) === 'scripted' && key !== 'Enter'))) {
    if (latest()?.element !== element) touch(element);
  } else if (serves(element, 'text') && isEditing(event, element)) {
    noteEditing(element, /^(Backspace|Delete)$/.test(key) || isShortcut(event));
  } else if (!goesOn(event)) {
    beginKeys(event, element);
    const gesture = latest()?.gesture;
    setTimeout(() => {
      if (gesture?.kind === 'keys' && /^Mod\+[ps]$/.test(gesture.keys) && !event.defaultPrevented)
        tell({ kind: 'missed', task: `${gesture.keys.endsWith('p') ? 'Print' : 'Save'} the page` });
    });
    noteRelease();
  }
});

onInput(['keyup'], (event) => {
  const field = activeElement();
  if (field && isCharacter(event.key ?? '') && !isShortcut(event) && wasTakenBy(event.key, field)) {
    const subject = latest()?.gesture.subject;
    conclude();
    tell({ kind: 'keys', keys: chordOf(event) }, { subject });
  }
  review(event.key === ' ' && latest()?.gesture.kind !== 'text');
});
