import { TsaaganError } from '../../base/errors.js';
import { is } from '../dom/tree.js';
import { startObserving } from '../effects/effects.js';
import type { PageApi } from '../protocol/core.js';
import { elementOf, mention } from '../targets/handles.js';
import { fieldState, requireEditable } from './editing.js';

// The debugger has no clipboard, and inserts text a line at a time, laying the page out after each. So many lines are
// pasted here, in the steps that the browser would take.

function insertInTextArea(field: HTMLTextAreaElement, text: string): void {
  const { selectionStart: start, selectionEnd: end, maxLength, value } = field;
  const room = maxLength < 0 ? text.length : Math.max(0, maxLength - value.length + end - start);
  field.setRangeText(text.slice(0, room), start, end, 'end');
}

function insertInEditable({ ownerDocument: owner }: Element, text: string): void {
  const selection = owner.getSelection();
  if (!selection?.rangeCount) return;
  const lines = owner.createDocumentFragment();
  for (const [index, line] of text.split('\n').entries()) {
    if (index > 0) lines.append(owner.createElement('br'));
    // Spaces at the start of a line, or side by side, would not show.
    lines.append(line.replace(/^ | (?= )/g, '\u00a0'));
  }
  const range = selection.getRangeAt(0);
  range.deleteContents();
  range.insertNode(lines);
  selection.collapseToEnd();
}

const SPREADING = { bubbles: true, composed: true };

function transferOf(text: string): DataTransfer {
  const transfer = new DataTransfer();
  transfer.setData('text/plain', text);
  return transfer;
}

export const offerPaste: PageApi['offerPaste'] = ({ node, text }) => {
  const field = elementOf(node);
  requireEditable(field);
  if (!fieldState().focused)
    throw new TsaaganError(
      'focus_lost',
      `The ${mention(field)} lost the focus.`,
      'Take a new `snapshot` to see what has it.',
    );
  startObserving(field);
  return !field.dispatchEvent(
    new ClipboardEvent('paste', { ...SPREADING, cancelable: true, clipboardData: transferOf(text) }),
  );
};

export const pasteLines: PageApi['pasteLines'] = ({ node, text }) => {
  const field = elementOf(node);
  const edit = { ...SPREADING, inputType: 'insertFromPaste', data: text, dataTransfer: transferOf(text) };
  // An editor takes one of these for itself.
  if (offerPaste({ node, text }) || !field.dispatchEvent(new InputEvent('beforeinput', { ...edit, cancelable: true })))
    return;
  if (is(field, 'textarea')) insertInTextArea(field, text);
  else insertInEditable(field, text);
  field.dispatchEvent(new InputEvent('input', edit));
};
