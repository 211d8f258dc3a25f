import { TsaaganError } from '../base/errors.js';
import { type CssRect, contains, type ImageRect, inflate, mapRect } from '../base/geometry.js';
import { secretKindOf } from '../base/secret-fields.js';
import type { Act } from '../engine/actions/act.js';
import {
  type Entry,
  keyPauseOf,
  plainKey,
  selectAllKey,
  type TextField,
} from '../engine/actions/controls/text-entry.js';
import { clickWith, DELIVERY_MS } from '../engine/actions/pointing.js';
import type { StepResult } from '../engine/actions/step.js';
import { checkActionability } from '../engine/targets/actionability.js';
import { mention } from '../engine/targets/lines.js';
import type { Target } from '../engine/targets/targets.js';
import type { Vision } from '../engine/targets/vision.js';
import type { Appearance } from './appearance.js';
import { crop } from './bitmap.js';
import { captureViewport, readLayout, toImage, type ViewportImage } from './capture.js';
import { readerFor, type TextLine } from './reader.js';
import { readScene } from './scene.js';
import { inRows, phrasesOf, search, shows, textOf } from './search.js';

/** Longer than one blink of the caret, which may touch the last letter. */
const READ_BACK_MS = 1500;
/** In CSS pixels: a field's border and focus ring. */
const RIM = 2;
/** A picture takes longer than the pause between two paced keys. */
const PACED_KEYS_PER_LOOK = 16;

function refuseUnsafe(target: Target, { text, secret }: Entry): void {
  if (secret || (secretKindOf([target.found.name]) ?? 'code') !== 'code') {
    throw new TsaaganError(
      'origin_mismatch',
      `The ${mention(target.found)} is known only from pixels, so its site cannot be checked, and it gets no secret.`,
      'Ask the person to fill it in, or use a mode that can read this part of the page.',
    );
  }
  if (/[\n\t]/.test(text)) {
    throw new TsaaganError(
      'bad_usage',
      'A field that is known only from pixels takes no line break or tab, as either may submit or leave it.',
      'Type each line by itself, and `press` the key between them.',
    );
  }
}

async function linesIn({ visionContext }: Act, image: ViewportImage, area: ImageRect): Promise<TextLine[]> {
  return inRows((await readScene(image, [area], readerFor(visionContext.lang), visionContext.deadline)).lines).flat();
}

const textIn = (lines: TextLine[]): string => lines.flatMap(phrasesOf).map(textOf).join(' ');

export async function readArea(act: Act, area: ImageRect): Promise<string> {
  return textIn(await linesIn(act, await captureViewport(act.tab, act.deadline), area));
}

/** How often the lines may say `text`, doubtful readings included. */
async function mostShown({ deadline }: Act, lines: TextLine[], text: string): Promise<number> {
  if (text.trim() === '') return 0;
  return (await search(lines, text, deadline)).length || Number(await shows(lines, text, deadline));
}

/** Whether the lines are the end of `text`, and fill a field that is too short for all of it. */
function showsTail(lines: TextLine[], text: string, area: ImageRect): boolean {
  const [line] = lines;
  const [, ...tail] = line?.words.map((word) => word.text) ?? [];
  const shown = (tail.length > 0 ? tail.join('') : textOf(line?.words ?? []).slice(2)).toLowerCase();
  return (
    lines.length === 1 &&
    line !== undefined &&
    line.box.width > area.width * 0.85 &&
    shown.length >= 6 &&
    text.replace(/\s/g, '').toLowerCase().endsWith(shown)
  );
}

/** The lines as they are, and then without the last stroke, which may be a caret that touches the last letter. */
async function* readingsOf(act: Act, area: ImageRect): AsyncGenerator<TextLine[]> {
  const image = await captureViewport(act.tab, act.deadline);
  const lines = await linesIn(act, image, area);
  yield lines;
  const last = lines.at(-1)?.box;
  if (last && lines.length === 1)
    yield linesIn(act, image, { ...area, width: last.x + last.width - Math.ceil(image.scale) - area.x });
}

/** `earlier` is how often the area showed the text before it was typed. */
async function readBack(
  act: Act,
  target: Target,
  text: string,
  area: ImageRect,
  { exact, earlier }: { exact: boolean; earlier: number },
): Promise<StepResult> {
  let value: string | undefined;
  const warnings: string[] = [];
  const says = async (lines: TextLine[]): Promise<boolean> => {
    if (text.trim() === '') return !exact || textIn(lines) === '';
    if (earlier > 0) return (await search(lines, text, act.deadline)).filter(({ certain }) => certain).length > earlier;
    if (!exact || lines.length !== 1) return shows(lines, text, act.deadline);
    return (await search(lines, text, act.deadline)).some(({ whole, certain }) => whole && certain);
  };
  const holds = async (): Promise<boolean> => {
    for await (const lines of readingsOf(act, area)) {
      const isWhole = await says(lines);
      value = isWhole && exact ? text : textIn(lines);
      if (isWhole) return true;
      if (earlier > 0 || !showsTail(lines, text, area)) continue;
      warnings.push('The field is too short to show all the text, so only its end was checked.');
      return true;
    }
    return false;
  };
  // The first reading may be slow, and from before the last keys arrived.
  if (!(await holds()) && !(await act.deadline.within(READ_BACK_MS).poll(holds))) {
    const message = `The ${mention(target.found)} reads as ${JSON.stringify(value)}, which is not what was entered.`;
    throw new TsaaganError(
      'value_mismatch',
      message,
      'OCR may have slipped: check with `screenshot`. Other alphabets need lang=.',
      { verify: { value } },
    );
  }
  return { target, value, warnings, effect: 'changed' };
}

/** A field that is known by its pixels: one that is clicked by its `appearance`, or else wherever the caret is in a region. */
export function pixelField(act: Act, target: Target, entry: Entry, place: Appearance | CssRect): TextField {
  refuseUnsafe(target, entry);
  const isNamed = 'scale' in place;
  let area: ImageRect;
  let image: ViewportImage;
  let earlier = 0;
  let bursts = 0;
  return {
    takes: 'keys',
    unguarded: true,
    async take(device): Promise<boolean> {
      if (isNamed) await clickWith(act, device, target);
      image = await captureViewport(act.tab, act.deadline);
      area = isNamed ? inflate(place.box, -RIM * place.scale) : mapRect(toImage(image), place);
      const lines = await linesIn(act, image, area);
      if (!isNamed) earlier = await mostShown(act, lines, entry.text);
      const isEmpty = !isNamed || !lines.some(({ box }) => box.width > 3 * place.scale);
      if (!isEmpty) await device.press(entry.existing === 'replace' ? selectAllKey() : plainKey('End'));
      return isEmpty;
    },
    async confirm(): Promise<void> {
      if (bursts++ % (keyPauseOf(act, entry) ? PACED_KEYS_PER_LOOK : 1) !== 0) return;
      const before = crop(image.bitmap, area).data;
      const changed = await act.deadline.within(DELIVERY_MS).poll(async () => {
        image = await captureViewport(act.tab, act.deadline);
        return !crop(image.bitmap, area).data.equals(before);
      });
      if (changed) return;
      const message = `The ${bursts === 1 ? 'first key' : 'last keys'} did not show in the ${mention(target.found)}, so no more were sent.`;
      throw new TsaaganError('focus_lost', message, 'It may not be a text field, or may need a double click.');
    },
    async prove(): Promise<StepResult> {
      const result = await readBack(act, target, entry.text, area, {
        exact: isNamed && entry.existing === 'replace',
        earlier,
      });
      return isNamed ? result : { ...result, value: undefined };
    },
  };
}

export const focused: Vision['focused'] = async (act) => {
  const { tab } = act;
  const { lastPress } = tab;
  const layout = await readLayout(tab, act.deadline);
  const region = layout.regions.find(({ shown }) => shown && lastPress && contains(shown, lastPress.point));
  // Without a click of ours there is no telling where keys would go.
  if (!region?.shown || !lastPress || lastPress.document !== tab.top.document) return undefined;
  const { frame, document, node, box, shown } = region;
  const found = { node, origin: 'null', role: 'textbox', name: lastPress.name, row: '', box, field: 'line' } as const;
  const target: Target = {
    source: 'ocr',
    frame,
    document,
    found,
    ref: '',
    blind: true,
    locate: (acting, options) => checkActionability(acting, target, options),
    confirm: async () => undefined,
    read: async (acting) => readArea(acting, mapRect(toImage(await captureViewport(tab, acting.deadline)), shown)),
    textField: (acting, entry) => pixelField(acting, target, entry, shown),
  };
  return target;
};
