import { TsaaganError } from '../../../base/errors.js';
import type { Chord } from '../../keys.js';
import type { InputDevice } from '../../ports.js';
import { mention } from '../../targets/lines.js';
import { type Target, targetOf } from '../../targets/targets.js';
import type { Act } from '../act.js';
import type { StepResult } from '../step.js';
import { isPartlyDrawn, selectionAfter } from './editor.js';
import { CATCH_UP_MS, PlainField } from './plain-field.js';
import { plainKey, selectAllKey } from './text-entry.js';

export interface Phrase {
  phrase: string;
  /** Which of several, from 1. */
  occurrence?: number;
}

const WORD_CHARACTER = /[\p{L}\p{N}_]/u;
const evenlySpaced = (text: string): string => text.replace(/\s/g, ' ');
const squeezed = (text: string | null): string => (text ?? '').replace(/\s/g, '');

/** Where the phrase stands in each text: as whole words, if it does so anywhere. */
function placesOf(texts: string[], phrase: string): { index: number; start: number }[] {
  const places = texts.map(evenlySpaced).flatMap((text, index) => {
    const found: { index: number; start: number; whole: boolean }[] = [];
    for (let start = text.indexOf(phrase); start >= 0; start = text.indexOf(phrase, start + phrase.length)) {
      const whole = !WORD_CHARACTER.test(text.charAt(start - 1) + text.charAt(start + phrase.length));
      found.push({ index, start, whole });
    }
    return found;
  });
  return places.some(({ whole }) => whole) ? places.filter(({ whole }) => whole) : places;
}

function choosePlace(
  target: Target,
  texts: string[],
  { phrase, occurrence }: Phrase,
): { index: number; start: number } {
  const places = placesOf(texts, evenlySpaced(phrase));
  const place = places[(occurrence ?? 1) - 1];
  const count = `The ${mention(target.found)} holds ${JSON.stringify(phrase)} ${places.length} times.`;
  if (!place) throw new TsaaganError('not_found', count, 'Give the phrase exactly as it is written there.');
  if (places.length === 1 || occurrence) return place;
  throw new TsaaganError('ambiguous_target', count, 'Say which with occurrence=N, counted from 1.');
}

/** From the start of the text, moves the caret to `start` and selects on to `end`, reading the selection as it grows. */
async function selectByKeys(
  act: Act,
  device: InputDevice,
  target: Target,
  text: string,
  start: number,
  end: number,
): Promise<void> {
  const extendTo = async (from: number, to: number): Promise<void> => {
    for (let at = from, before = -1; at < to && at > before; ) {
      const ahead = text.slice(at, to);
      const lines = ahead.split('\n').length - 1;
      // Down keeps the column, so only from the first is it sure not to go too far.
      const down = lines > 0 && (from === 0 || lines > 1);
      const key: Chord = { modifiers: ['Shift'], key: down ? 'ArrowDown' : 'ArrowRight' };
      const times = down ? lines - Number(from > 0) : [...new Intl.Segmenter().segment(ahead)].length;
      act.allowMore(times * 60);
      before = at;
      at = from + ((await selectionAfter(act, device, target, Array(times).fill(key))).text?.length ?? 0);
    }
  };
  await selectionAfter(act, device, target, [plainKey('ArrowLeft')]);
  await extendTo(0, start);
  if (start > 0) await selectionAfter(act, device, target, [plainKey('ArrowRight')]);
  await extendTo(start, end);
}

/** Selects a phrase in a field or an editor, and gives the selection as the page then has it. */
export async function selectPhrase(act: Act, target: Target, wanted: Phrase): Promise<StepResult> {
  const { field, control, secret } = target.found;
  const blocks = field ? undefined : await act.ask(target, 'controlOf', target.found.node);
  const fields = blocks?.kind === 'blocks' ? blocks.parts.map((part) => targetOf(target.frame, part)) : [target];
  const isText = fields.length > 1 || field === 'line' || field === 'lines' || field === 'rich';
  if (!isText || secret || control === 'terminal' || target.source !== 'dom') {
    const message = `The ${mention(target.found)} is not an editor whose text can be read.`;
    throw new TsaaganError('not_editable', message, 'Find the editor itself with `snapshot`.');
  }
  const texts = (
    await act.ask(
      target,
      'valuesOf',
      fields.map(({ found }) => found.node),
    )
  ).map((text) => text ?? '');
  const drawn = isPartlyDrawn(target, texts[0] ?? '') ? undefined : choosePlace(target, texts, wanted);
  const editor = fields[drawn?.index ?? 0] as Target;
  const { length } = wanted.phrase;
  const permit = await act.input.permit({ input: 'click', target: editor });
  return permit.withDevice(async (device) => {
    await new PlainField(act, editor, { text: '', existing: 'keep' }).take(device, permit, false);
    let selection: string | null | undefined;
    if (drawn) {
      const range = { node: editor.found.node, start: drawn.start, end: drawn.start + length };
      // An editor may put back its own selection just after it has got the focus.
      await act.deadline.within(CATCH_UP_MS).poll(async () => {
        selection = await permit.byScript(editor, 'selectRange', range);
        return squeezed(selection ?? '') === squeezed(wanted.phrase);
      });
    } else {
      const text = (await selectionAfter(act, device, editor, [selectAllKey()])).text ?? '';
      // What stays selected would be lost to the next key.
      const { start } = await Promise.resolve()
        .then(() => choosePlace(target, [text], wanted))
        .catch(async (error: unknown) => device.press(plainKey('ArrowRight')).then(() => Promise.reject(error)));
      await selectByKeys(act, device, editor, text, start, start + length);
      selection = (await act.ask(editor, 'selectedText', undefined)).text;
    }
    if (squeezed(selection ?? '') === squeezed(wanted.phrase))
      return { target, effect: 'changed', details: { selection } };
    const message = `The selection in the ${mention(target.found)} is ${JSON.stringify(selection?.slice(0, 200) ?? '')}.`;
    throw new TsaaganError('value_mismatch', message, 'Place the caret with `click`, and extend it with `press`.');
  });
}
