import type { Found, NodeId } from './core.js';

/**
 * A control that takes text, but not as a plain field does. An `editor` takes its keys through a hidden input and draws
 * its text itself. `code` is boxes that share one code, and `blocks` is an editor with a field for each paragraph.
 * A `placeholder` turns into a field when it is clicked.
 */
export type ControlKind = 'editor' | 'terminal' | 'code' | 'blocks' | 'cell' | 'range' | 'placeholder';

export interface RangeState {
  now?: number;
  min?: number;
  max?: number;
  /** It steps by the up and down arrows. */
  upright: boolean;
  /** How many keys have arrived. */
  keys: number;
}

export interface ControlsApi {
  /** The control that an element is, or wraps, with its boxes, blocks or thumbs. Null if it takes no text. */
  controlOf(node: NodeId): { kind: ControlKind; parts: Found[] } | null;
  /** The field that has the keyboard, if it shows over a cell. */
  editorOver(cell: NodeId): Found | null;
  rangeOf(node: NodeId): RangeState;
  /** The text that shows in a cell, or where a terminal or an editor draws. */
  drawnText(node: NodeId): string;
  /** What the editor that has the keyboard has selected, drawn or not. `copied` says that the editor itself told. */
  selectedText(): { text: string | null; copied: boolean; keys: number };
  /** Selects the characters from `start` to `end` of a field's value, and gives what is then selected. */
  selectRange(options: { node: NodeId; start: number; end: number }): string;
  /** Offers a paste to the field's own script, and tells whether that took it. */
  offerPaste(options: { node: NodeId; text: string }): boolean;
  /** The value as a date or time input or a slider would hold it, and the keys that enter a date or a time. */
  planValue(options: { node: NodeId; value: string }): { value: string; keys?: string[] };
  /** The row that is in the page, though this control of it is not. */
  rowAround(node: NodeId): Found | null;
  /** The text that names a row, if that row has a hidden control with this name. */
  rowHiding(options: { name: string; within: string }): Found | null;
}
