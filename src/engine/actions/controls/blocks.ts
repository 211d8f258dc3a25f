import { TsaaganError } from '../../../base/errors.js';
import { mention } from '../../targets/lines.js';
import { focusedTarget, type Target } from '../../targets/targets.js';
import { mismatch } from '../../verify/final-checks.js';
import type { Act } from '../act.js';
import { clickWith } from '../pointing.js';
import { FOCUS_MS } from '../pressing.js';
import type { StepResult } from '../step.js';
import { Editor, selectionAfter } from './editor.js';
import { type Entry, plainKey, selectAllKey, typeInto } from './text-entry.js';

/** Selecting all grows from the text to its block, and then to every block. */
const MOST_SELECTING_KEYS = 3;

const squeezed = (text = ''): string => text.replace(/\s/g, '');

/** Deletes every block, once the editor has shown that they are one document by selecting them together. */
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
  const enterIn = (block: Target): Promise<StepResult> => typeInto(act, block, entry, new Editor(act, block, entry));
  const first = blocks.find(({ found }) => found.value) ?? (blocks[0] as Target);
  if (entry.existing !== 'replace') return enterIn(blocks.at(-1) as Target);
  await deleteAll(act, editor, blocks, first);
  const empty = await act.deadline.within(FOCUS_MS * 2).poll(async () => {
    const { target } = await focusedTarget(act, editor.frame);
    const left = await act.ask(
      editor,
      'valuesOf',
      blocks.map(({ found }) => found.node),
    );
    return left.every((value) => !value?.trim()) && target?.found.field === 'rich' && target;
  });
  if (!empty) throw mismatch(editor, await act.ask(editor, 'drawnText', editor.found.node));
  return { ...(await enterIn(empty)), target: editor, effect: 'changed' };
}
