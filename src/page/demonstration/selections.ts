import { isSelected } from '../controls/choice/options.js';
import { isLive, lineageOf } from '../dom/tree.js';
import type { Gesture } from '../protocol/demonstration.js';

// Selecting a row or a tab is undone by selecting another.

let last: { element: Element; wasSelected: boolean } | undefined;

const showsSelected = (element: Element): boolean => lineageOf(element, 4).some((at) => isSelected(at) === true);

/** For a press that follows one on `previous`: what marks the gesture once it has taken over that one's selection. */
export function selectionWatch(element: Element, previous: Element | undefined): (gesture: Gesture) => void {
  const rival =
    last && last.element === previous && !last.wasSelected && showsSelected(previous) ? previous : undefined;
  last = { element, wasSelected: showsSelected(element) };
  return (gesture) => {
    if (rival && isLive(rival) && !showsSelected(rival) && showsSelected(element)) gesture.reselects = true;
  };
}
