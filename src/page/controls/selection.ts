import { rawValueOf } from '../dom/fields.js';
import { editContextOf } from '../dom/hidden-input.js';
import { activeElement, is, isText } from '../dom/tree.js';
import { receipt } from '../input/guard.js';
import type { ControlsApi } from '../protocol/controls.js';
import { elementOf } from '../targets/handles.js';

/** An editor answers a copy event with all that is selected. An event made here never reaches the clipboard. */
export const selectedText: ControlsApi['selectedText'] = () => {
  const field = activeElement() ?? document.body;
  const { keys } = receipt();
  const clipboardData = new DataTransfer();
  field.dispatchEvent(new ClipboardEvent('copy', { bubbles: true, composed: true, cancelable: true, clipboardData }));
  if (clipboardData.types.includes('text/plain'))
    return { text: clipboardData.getData('text/plain').replace(/\r\n/g, '\n'), copied: true, keys };
  const held = is(field, 'textarea')
    ? field.value.slice(field.selectionStart, field.selectionEnd)
    : (editContextOf(field)?.text ?? String(field.ownerDocument.getSelection()));
  return { text: held || null, copied: false, keys };
};

const UNSEEN = /[\s\u200b]/;
const seenIn = (text: string): number => text.split('').filter((unit) => !UNSEEN.test(unit)).length;

/** The place of a field's `index`th character. White space is not counted, as the DOM and the value differ in it. */
function placeOf(field: Element, index: number): [Text, number] | undefined {
  const walker = field.ownerDocument.createTreeWalker(field, NodeFilter.SHOW_TEXT);
  let left = index;
  for (let node = walker.nextNode(); node && isText(node); node = walker.nextNode()) {
    if (node.parentElement?.closest('[aria-hidden=true]') || !node.parentElement?.checkVisibility()) continue;
    for (let offset = 0; offset < node.length; offset++)
      if (!UNSEEN.test(node.data.charAt(offset)) && left-- === 0) return [node, offset];
  }
  return undefined;
}

export const selectRange: ControlsApi['selectRange'] = ({ node, start, end }) => {
  const field = elementOf(node);
  if (is(field, 'input') || is(field, 'textarea')) {
    if (field.selectionStart === null) return '';
    field.setSelectionRange(start, end);
    return field.value.slice(start, end);
  }
  const value = rawValueOf(field) ?? '';
  const first = placeOf(field, seenIn(value.slice(0, start)));
  const last = placeOf(field, seenIn(value.slice(0, end)) - 1);
  const selection = field.ownerDocument.getSelection();
  if (!first || !last || !selection) return '';
  selection.setBaseAndExtent(...first, last[0], last[1] + 1);
  first[0].parentElement?.scrollIntoView({ block: 'nearest', behavior: 'instant' });
  return String(selection);
};
