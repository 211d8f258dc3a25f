import { fieldKindOf } from '../dom/fields.js';
import { ariaRoleOf, isChecked, labelOf } from '../dom/roles.js';
import { tidy } from '../dom/text.js';
import type { Gesture } from '../protocol/demonstration.js';
import { turnInto } from './gesture.js';

/** What the radio buttons of which one can be chosen are called together. */
export function groupOf(element: Element): string | undefined {
  if (ariaRoleOf(element) !== 'radio') return undefined;
  const around = element.closest('[role=radiogroup]');
  const name = element.getAttribute('name');
  return name || (around && (labelOf(around) || tidy(around.textContent?.slice(0, 40) ?? ''))) || undefined;
}

/** For input at a box, a switch or a radio button: what turns the gesture into a tick once its state has changed. */
export function tickWatch(element: Element): ((gesture: Gesture) => void) | undefined {
  const before = fieldKindOf(element) === 'toggle' ? isChecked(element) : undefined;
  if (before === undefined) return undefined;
  const group = groupOf(element);
  return (gesture) => {
    const checked = isChecked(element) ?? before;
    if (checked !== before || gesture.kind === 'tick') turnInto(gesture, { kind: 'tick', checked, before, group });
  };
}
