import { TsaaganError } from '../../base/errors.js';
import { targetOf } from '../targets/dom-source.js';
import { mention } from '../targets/lines.js';
import type { Target } from '../targets/targets.js';
import type { Act } from './act.js';
import { enterInBlocks } from './controls/blocks.js';
import { isoDayIn, pickDate } from './controls/calendar.js';
import { enterInCell } from './controls/cell.js';
import { enterCode } from './controls/code-boxes.js';
import { Editor } from './controls/editor.js';
import { openPlaceholder } from './controls/placeholder.js';
import { PlainField } from './controls/plain-field.js';
import { numbersIn, requireWithin, setRange } from './controls/range.js';
import { Terminal } from './controls/terminal.js';
import { type Entry, typeInto } from './controls/text-entry.js';
import { TreeField } from './controls/tree-field.js';
import { setInputValue } from './controls/value-input.js';
import type { StepResult } from './step.js';

export function notAField(target: Target, kind: string, hint = 'Find the field itself with `snapshot`.'): TsaaganError {
  return new TsaaganError('not_editable', `The ${mention(target.found)} is not ${kind}.`, hint);
}

/** Enters text in a control that has several parts, or takes no text as such. Nothing if the target is none. */
async function enterInControl(act: Act, target: Target, entry: Entry): Promise<StepResult | undefined> {
  const control = await act.ask(target, 'controlOf', target.found.node);
  const parts =
    control?.parts.map((part) => (part.node === target.found.node ? target : targetOf(target.frame, part))) ?? [];
  switch (control?.kind) {
    case 'range':
      return setRange(act, target, parts, entry.text);
    case 'placeholder':
      return enterText(act, await openPlaceholder(act, target), entry);
    case 'blocks':
      return enterInBlocks(act, target, parts, entry);
    case 'cell':
      return enterInCell(act, parts[0] as Target, entry, (editor) => enterText(act, editor, entry));
    case 'code': {
      // Less than a whole code, given to one box, is meant for that box.
      const isWhole = entry.text === '' || entry.text.length >= parts.length;
      return !target.found.field || (isWhole && entry.existing === 'replace')
        ? enterCode(act, parts, entry)
        : undefined;
    }
    default:
      return undefined;
  }
}

/** Puts text in whatever kind of control the target is, and fails unless that then holds it. */
export async function enterText(act: Act, target: Target, given: Entry): Promise<StepResult> {
  const { field, control, role, node, secret } = target.found;
  const entry = { ...given, text: given.text.replace(/\r\n?/g, '\n'), secret: given.secret || secret };
  if (target.textField && field) return typeInto(act, target, entry, target.textField(act, entry));
  const date = target.source === 'dom' && !entry.secret && isoDayIn(entry.text);
  if (
    date &&
    field !== 'scripted' &&
    (target.found.readonly || field !== 'line') &&
    (await act.ask(target, 'mayOpenCalendar', node))
  )
    return pickDate(act, target, date);
  if (target.source === 'dom' && (!field || control === 'range' || control === 'code')) {
    const result = await enterInControl(act, target, entry);
    if (result) return result;
  }
  if (field === 'scripted') return setInputValue(act, target, entry.text);
  if (field !== 'line' && field !== 'lines' && field !== 'rich') {
    const hint =
      field === 'select' || field === 'list' ? 'Use `select`.' : field === 'toggle' ? 'Use `check`.' : undefined;
    throw notAField(target, 'a text field', hint);
  }
  if ((field === 'line' || control === 'terminal') && /[\n\t]/.test(entry.text)) {
    throw new TsaaganError(
      'bad_usage',
      `The ${mention(target.found)} takes one line, and the text has a line break or a tab.`,
      'Leave it out. To press Enter afterwards, add submit=true.',
    );
  }
  // Such a field shows a number past its limits, and takes it back only when it loses the focus.
  const [number] =
    (role === 'spinbutton' &&
      target.source === 'dom' &&
      entry.existing === 'replace' &&
      !entry.secret &&
      numbersIn(entry.text, 1)) ||
    [];
  if (number !== undefined) requireWithin(target, await act.ask(target, 'rangeOf', node), number);
  if (target.source === 'accessibility') return typeInto(act, target, entry, new TreeField(act, target, entry));
  const Field = control === 'terminal' ? Terminal : control === 'editor' || field === 'rich' ? Editor : PlainField;
  return typeInto(act, target, entry, new Field(act, target, entry));
}
