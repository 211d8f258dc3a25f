import { fieldKindOf } from '../dom/fields.js';
import { isChecked } from '../dom/roles.js';
import type { Gesture } from '../protocol/demonstration.js';
import { turnInto } from './gesture.js';

/** For input at a box, a switch or a radio button: what turns the gesture into a tick once its state has changed. */
export function tickWatch(element: Element): ((gesture: Gesture) => void) | undefined {
  const before = fieldKindOf(element) === 'toggle' ? isChecked(element) : undefined;
  if (before === undefined) return undefined;
  return (gesture) => {
    const checked = isChecked(element) ?? before;
    if (checked !== before || gesture.kind === 'tick') turnInto(gesture, { kind: 'tick', checked, before });
  };
}
