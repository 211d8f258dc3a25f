import { TsaaganError, tolerate } from '../../../base/errors.js';
import { mention } from '../../targets/lines.js';
import { focusedTarget, type Target, targetOf } from '../../targets/targets.js';
import { mismatch } from '../../verify/final-checks.js';
import type { Act } from '../act.js';
import { click } from '../pointing.js';
import { FOCUS_MS, pressKeys } from '../pressing.js';
import type { StepResult } from '../step.js';
import { survivesMask } from '../values.js';
import { CATCH_UP_MS, MOVED_ON } from './plain-field.js';
import { type Entry, plainKey } from './text-entry.js';

async function editorOver(act: Act, cell: Target): Promise<Target | undefined> {
  const editor = await act.ask(cell, 'editorOver', cell.found.node);
  return editor ? targetOf(cell.frame, editor) : undefined;
}

/**
 * Sets a cell of a grid: opens its editor as grids allow, enters the text there by `enter`, commits it, and reads the
 * cell. A grid that has no editor takes the keys in the cell itself.
 */
export async function enterInCell(
  act: Act,
  cell: Target,
  { text, existing }: Entry,
  enter: (editor: Target) => Promise<StepResult>,
): Promise<StepResult> {
  const read = async (): Promise<string | undefined> =>
    (await act.ask(cell, 'drawnText', cell.found.node).catch(tolerate('stale_ref')))?.trim();
  const before = (await read()) ?? '';
  const keys = (characters: string[]): Promise<StepResult> =>
    pressKeys(
      act,
      characters.map((character) => plainKey(character === ' ' ? 'Space' : character)),
    );
  const opened = (): Promise<Target | undefined> => act.deadline.within(CATCH_UP_MS).poll(() => editorOver(act, cell));
  const [firstKey = 'Backspace', ...otherKeys] = [...text];
  act.allowMore(2000 + text.length * 50);

  const typedInPlace = await act.beforeLastStep(async () => {
    await click(act, cell);
    let editor = await editorOver(act, cell);
    editor ??= await keys(['F2']).then(opened);
    editor ??= await click(act, cell, { button: 'left', count: 2, modifiers: [] }).then(opened);
    // Last, as a key that opens no editor may be a shortcut.
    if (
      !editor &&
      (await focusedTarget(act, cell.frame)).target?.found.node === cell.found.node &&
      /^[\p{L}\d]/u.test(text)
    )
      editor = await keys([firstKey]).then(opened);
    if (editor) {
      await enter(editor);
      await keys(['Enter']);
      // Where Enter only adds a line, leaving the editor commits it.
      const held = editor.found.field === 'line' ? undefined : await (await editorOver(act, cell))?.read(act);
      if (!held?.endsWith(`${text}\n`)) return false;
      await keys(['Backspace', 'Tab']);
      // A grid may keep Tab in its last cell.
      if (await editorOver(act, cell)) await pressKeys(act, [{ modifiers: ['Shift'], key: 'Tab' }]);
      return false;
    }
    if ((await read()) === before) {
      const message = `The ${mention(cell.found)} opens no editor on a click, F2, a double click or a key.`;
      throw new TsaaganError('not_editable', message, 'It may be read-only. Look for the control that sets it.');
    }
    await keys(otherKeys);
    return true;
  });

  const wanted = (existing === 'replace' ? text : before + text).trim();
  let held: string | undefined;
  const committed = await act.unlessOvertaken(
    act.deadline.within(FOCUS_MS * 2).poll(async () => {
      held = await read();
      return held === undefined || (survivesMask(wanted, held) && !(await editorOver(act, cell)));
    }),
  );
  if (held === undefined) return { target: cell, warnings: [MOVED_ON], submitted: !typedInPlace };
  if (committed) return { target: cell, value: held, effect: 'changed', submitted: !typedInPlace };
  // A grid that rejects a value may keep its editor open, and take no other input until that is closed.
  if (await editorOver(act, cell)) await keys(['Escape']);
  throw mismatch(cell, (await read()) ?? held);
}
