import { TsaaganError } from '../../base/errors.js';
import { centreOf } from '../../base/geometry.js';
import { isControlRole, roleOf } from '../dom/roles.js';
import { meetScopesAround, onEvent } from '../dom/scopes.js';
import { is } from '../dom/tree.js';
import { startObserving } from '../effects/effects.js';
import type { PageApi } from '../protocol/core.js';
import { elementOf, mention } from '../targets/handles.js';
import { announceEdit, requireEditable } from './editing.js';

let staged: { name: string; type: string; parts: Uint8Array<ArrayBuffer>[] }[] = [];
let requestingInput: HTMLInputElement | undefined;

// While files wait, an input that the page opens gets them directly, and no file panel appears.
onEvent(['click'], (event) => {
  const input = event.composedPath()[0] as Element;
  if (staged.length === 0 || !is(input, 'input') || input.type !== 'file') return;
  event.preventDefault();
  requestingInput = input;
});

export function discardFiles(): void {
  staged = [];
  requestingInput = undefined;
}

export const stageFile: PageApi['stageFile'] = ({ name, type, base64, append }) => {
  if (!append) staged.push({ name, type, parts: [] });
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  staged.at(-1)?.parts.push(bytes);
};

function transfer(): DataTransfer {
  const data = new DataTransfer();
  for (const { name, type, parts } of staged) data.items.add(new File(parts, name, { type }));
  return data;
}

function fill(input: HTMLInputElement): string[] {
  requireEditable(input);
  if (staged.length > 1 && !input.multiple)
    throw new TsaaganError('bad_usage', `The ${mention(input)} takes one file.`, 'Give one path.');
  startObserving(input);
  input.files = transfer().files;
  const names = [...input.files].map(({ name }) => name);
  announceEdit(input);
  return names;
}

/** A page accepts a drop by cancelling the events that lead up to it. */
function drop(zone: Element): string[] | null {
  const dataTransfer = transfer();
  const { x: clientX, y: clientY } = centreOf<'css'>(zone.getBoundingClientRect());
  const send = (type: string): boolean =>
    !zone.dispatchEvent(
      new DragEvent(type, { dataTransfer, clientX, clientY, bubbles: true, cancelable: true, composed: true }),
    );
  send('dragenter');
  if (!send('dragover')) {
    send('dragleave');
    return null;
  }
  startObserving(zone);
  send('drop');
  return staged.map(({ name }) => name);
}

export const deliverFiles: PageApi['deliverFiles'] = ({ node, clicked }) => {
  if (clicked) return requestingInput ? fill(requestingInput) : null;
  const target = elementOf(node);
  meetScopesAround(target);
  if (is(target, 'input') && target.type === 'file') return fill(target);
  return isControlRole(roleOf(target)) ? null : drop(target);
};
