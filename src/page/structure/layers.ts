import { lineageOf } from '../dom/tree.js';

export const DIALOGS = 'dialog, [role=dialog], [role=alertdialog], [aria-modal=true], .modal';
const LAYERS = `${DIALOGS}, [role=menu], [popover]`;

/** The dialog, menu or popover that an element is in. */
export function layerOf(element: Element): Element | undefined {
  return lineageOf(element).find((ancestor) => ancestor.matches(LAYERS));
}
