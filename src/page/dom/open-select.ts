import { activeElement } from './tree.js';

/** The `<select>` whose list is showing. Opening it changes nothing in the DOM. */
export function openSelect(): HTMLSelectElement | undefined {
  return activeElement()?.closest<HTMLSelectElement>('select:is(:open)') ?? undefined;
}
