import { intersection } from '../../base/geometry.js';
import { recognise } from '../dom/control-kinds.js';
import { serves } from '../dom/fields.js';
import { drawingAreaOf, drawnLines } from '../dom/hidden-input.js';
import { boxOf, isRendered } from '../dom/layout.js';
import { activeElement, is, parentOf } from '../dom/tree.js';
import { receipt } from '../input/guard.js';
import type { ControlsApi } from '../protocol/controls.js';
import { describe, elementOf, liveElement } from '../targets/handles.js';
import { rowAround, rowHiding } from '../targets/hover-row.js';
import { dateKeys } from './date-keys.js';
import { acceptedValue, requireEditable } from './editing.js';
import { offerPaste } from './pasting.js';
import { selectedText, selectRange } from './selection.js';

const numberIn = (text: string | null): number | undefined => (text ? Number(text) : undefined);

export const controls: ControlsApi = {
  selectedText,
  selectRange,
  offerPaste,
  rowAround,
  rowHiding,
  controlOf: (node) => {
    const control = recognise(elementOf(node));
    if (!control) return null;
    for (const part of control.parts.slice(0, 1)) requireEditable(part);
    return { kind: control.kind, parts: control.parts.map(describe) };
  },
  editorOver: (node) => {
    const [cell, field] = [liveElement(node), activeElement()];
    if (!cell || !field || !serves(field, 'text') || !isRendered(field, { opaque: true })) return null;
    const under = boxOf(cell);
    return (intersection(under, boxOf(field))?.height ?? 0) > under.height / 4 ? describe(field) : null;
  },
  rangeOf: (node) => {
    const range = elementOf(node);
    const input = is(range, 'input') && range.type === 'range' ? range : undefined;
    return {
      now: numberIn(input?.value ?? range.ariaValueNow),
      min: numberIn(range.ariaValueMin || (input?.min ?? null)),
      max: numberIn(range.ariaValueMax || (input?.max ?? null)),
      upright: range.role === 'spinbutton' || range.ariaOrientation === 'vertical',
      keys: receipt().keys,
    };
  },
  drawnText: (node) => {
    const element = elementOf(node);
    return drawnLines(drawingAreaOf(element) ?? (is(element, 'textarea') ? parentOf(element) : undefined) ?? element);
  },
  planValue: ({ node, value }) => {
    const input = elementOf(node) as HTMLInputElement;
    const accepted = acceptedValue(input, value);
    return { value: accepted, keys: input.type === 'range' ? undefined : dateKeys(input, accepted) };
  },
};
