import type { ControlKind } from '../protocol/controls.js';
import { boxesSharingValue, fieldKindOf, isPlaceholder } from './fields.js';
import { drawingAreaOf } from './hidden-input.js';
import { isRendered } from './layout.js';
import { isEditingHost, nameOf } from './roles.js';
import { is } from './tree.js';

const THUMB = '[role=slider], input[type=range]';
const CELL = 'td, [role=gridcell], [role=cell]';

function isTerminal(field: HTMLTextAreaElement, hidden: boolean): boolean {
  const saysSo = /terminal|console|shell/i.test(`${nameOf(field, 'textbox')} ${field.ariaRoleDescription}`);
  if (!hidden) return saysSo && field.rows === 1 && field.value === '';
  return saysSo && field.ariaMultiLine !== 'true';
}

/** What a field is beyond its tag. Cheap, as every element that is found is asked. */
export function controlKindOf(element: Element): ControlKind | undefined {
  const hidden = drawingAreaOf(element) !== undefined;
  if (is(element, 'textarea') && isTerminal(element, hidden)) return 'terminal';
  if (hidden) return 'editor';
  if (!is(element, 'input')) return element.matches('[role=slider], [role=spinbutton]') ? 'range' : undefined;
  if (element.type === 'range') return 'range';
  return boxesSharingValue(element).length > 1 ? 'code' : undefined;
}

export function blocksIn(root: ParentNode): Element[] {
  return [...root.querySelectorAll('[contenteditable]')].filter((block) => isEditingHost(block) && isRendered(block));
}

/** As `controlKindOf`, and also for the element around a control's parts. */
export function recognise(element: Element): { kind: ControlKind; parts: Element[] } | undefined {
  const kind = controlKindOf(element);
  if (kind) return { kind, parts: kind === 'code' ? boxesSharingValue(element) : [element] };
  if (fieldKindOf(element)) return undefined;
  const inputs = [...element.querySelectorAll('input')].filter((input) => fieldKindOf(input) && isRendered(input));
  if (inputs[0] && inputs.length > 1 && boxesSharingValue(inputs[0]).length === inputs.length)
    return { kind: 'code', parts: inputs };
  const thumbs = [...element.querySelectorAll(THUMB)].filter((thumb) => isRendered(thumb));
  if (thumbs.length > 0 && thumbs.length <= 2) return { kind: 'range', parts: thumbs };
  const blocks = blocksIn(element);
  if (blocks.length > 1) return { kind: 'blocks', parts: blocks };
  if (isPlaceholder(element)) return { kind: 'placeholder', parts: [element] };
  const cell = element.closest('a[href], button, [role=button]') ? null : element.closest(CELL);
  const takesKeys = cell?.hasAttribute('tabindex') || cell?.closest('[role=grid], [role=treegrid]');
  return cell && takesKeys ? { kind: 'cell', parts: [cell] } : undefined;
}
