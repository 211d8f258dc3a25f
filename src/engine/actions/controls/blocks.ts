import { TsaaganError } from '../../../base/errors.js';
import { mention } from '../../targets/lines.js';
import { focusedTarget, type Target, targetOf } from '../../targets/targets.js';
import { mismatch } from '../../verify/final-checks.js';
import type { Act } from '../act.js';
import { click, clickWith } from '../pointing.js';
import { FOCUS_MS, pressKeys } from '../pressing.js';
import type { StepResult } from '../step.js';
import { Editor, selectionAfter } from './editor.js';
import { CATCH_UP_MS } from './plain-field.js';
import { type Entry, plainKey, selectAllKey, typeInto } from './text-entry.js';

/** Selecting all grows from the text to its block, and then to every block. */
const MOST_SELECTING_KEYS = 3;

const squeezed = (text = ''): string => text.replace(/\s/g, '');

/** Presses Backspace on all blocks, once the editor has shown that they are one document by selecting them together. */
async function deleteAll(act: Act, editor: Target, blocks: Target[], first: Target): Promise<void> {
  const starts = blocks.map(({ found }) => squeezed(found.value).slice(0, 20));
  const permit = await act.input.permit({ input: 'text', target: first, text: '' });
  await permit.withDevice(async (device) => {
    await clickWith(act, device, first);
    await act.ask(first, 'expectKeys', {});
    for (let presses = 0; presses < MOST_SELECTING_KEYS; presses++) {
      const selected = squeezed((await selectionAfter(act, device, first, [selectAllKey()])).text ?? '');
      if (starts.every((start) => selected.includes(start))) return device.press(plainKey('Backspace'));
    }
    const message = `The ${mention(editor.found)} holds ${blocks.length} fields that are not one document.`;
    throw new TsaaganError('ambiguous_target', message, 'Name one of them by its ref.');
  });
}

/** Enters text in an editor that has a field for each paragraph. */
export async function enterInBlocks(act: Act, editor: Target, blocks: Target[], entry: Entry): Promise<StepResult> {
  const enterIn = (block: Target, what: Entry): Promise<StepResult> =>
    typeInto(act, block, what, new Editor(act, block, what));
  if (entry.existing !== 'replace') return enterIn(blocks.at(-1) as Target, entry);
  const nodes = blocks.map(({ found }) => found.node);
  const values = (): Promise<(string | null)[]> => act.ask(editor, 'valuesOf', nodes);
  const isEmptied = async (): Promise<boolean> => (await values()).every((value) => !value?.trim());
  await deleteAll(act, editor, blocks, blocks.find(({ found }) => found.value) ?? (blocks[0] as Target));
  if (!(await act.deadline.within(CATCH_UP_MS).poll(isEmptied))) {
    act.deadline.note('the editor kept its selected blocks, so they are deleted one by one');
    for (const [index, block] of [...blocks.entries()].reverse()) {
      const value = (await values())[index];
      if (value === null) continue;
      act.allowMore(1000);
      const current = targetOf(block.frame, await act.ask(block, 'inspect', block.found.node));
      await act.beforeLastStep(async () => {
        await click(act, current);
        if (value) await pressKeys(act, [selectAllKey(), plainKey('Backspace')]);
        if (index > 0) await pressKeys(act, [plainKey('Backspace')]);
      });
    }
  }
  const empty = await act.deadline.within(FOCUS_MS).poll(async () => {
    const { target } = await focusedTarget(act, editor.frame);
    return (await isEmptied()) && target?.found.field === 'rich' && target;
  });
  if (!empty) throw mismatch(editor, await act.ask(editor, 'drawnText', editor.found.node));
  return { ...(await enterIn(empty, entry)), target: editor, effect: 'changed' };
}
