import { MASK } from '../../../base/elision.js';
import { TsaaganError } from '../../../base/errors.js';
import { secretKindOf } from '../../../base/secret-fields.js';
import { plainWords } from '../../../base/words.js';
import type { InputDevice } from '../../ports.js';
import { mention } from '../../targets/lines.js';
import type { Target } from '../../targets/targets.js';
import { mismatch } from '../../verify/final-checks.js';
import type { Act } from '../act.js';
import { clickWith, DELIVERY_MS } from '../pointing.js';
import type { StepResult } from '../step.js';
import { type Entry, plainKey, selectAllKey, type TextField } from './text-entry.js';

// The fields that only the accessibility tree tells of. It gives their focus and value, a little after the page has them.

/** A list that the browser draws takes keys only once it has opened, of which the page's tree may say nothing. */
const OPENING_MS = 600;

/** A card number may come back in groups, and a date with its slashes. */
const withoutSeparators = (text: string): string => text.replace(/(?<=\d)[\s/().-]+(?=\d)/g, '');

async function requireFocus(act: Act, target: Target): Promise<void> {
  if (await act.deadline.within(DELIVERY_MS).poll(async () => (await target.current?.(act))?.found.focused)) return;
  const message = `The ${mention(target.found)} does not have the keyboard, so no more keys were sent.`;
  throw new TsaaganError('focus_lost', message, 'Take a new `snapshot` to see what has it.');
}

/** The value once it `holds`, or else the last that was read. */
async function readBack(act: Act, target: Target, holds: (value: string) => boolean): Promise<string> {
  let value = '';
  await act.deadline.within(DELIVERY_MS).poll(async () => {
    value = (await target.read(act)) ?? '';
    return holds(value);
  });
  return value;
}

export class TreeField implements TextField {
  readonly takes: TextField['takes'];
  private earlier = '';

  constructor(
    private readonly act: Act,
    private readonly target: Target,
    private readonly entry: Entry,
  ) {
    const { origin, name, field } = target.found;
    this.takes = field === 'lines' ? 'any' : 'keys';
    if (origin !== 'null' || (!entry.secret && (secretKindOf([name]) ?? 'code') === 'code')) return;
    throw new TsaaganError(
      'origin_mismatch',
      `The ${mention(target.found)} is in a frame whose origin cannot be read, so it gets no secret.`,
      'Ask the person to fill it in, or use the extension, which can enter the frame.',
    );
  }

  async take(device: InputDevice): Promise<boolean> {
    const { act, target, entry } = this;
    await clickWith(act, device, target);
    await requireFocus(act, target);
    const held = (await target.read(act)) ?? '';
    if (held !== '') await device.press(selectAllKey());
    if (held !== '' && entry.existing !== 'replace') await device.press(plainKey('ArrowRight'));
    this.earlier = entry.existing === 'replace' ? '' : held;
    return held === '';
  }

  confirm(): Promise<void> {
    return requireFocus(this.act, this.target);
  }

  async landed(): Promise<void> {
    await readBack(this.act, this.target, (value) => this.holds(value));
  }

  async prove(): Promise<StepResult> {
    const { act, target, entry } = this;
    const value = (await target.read(act)) ?? '';
    const shown = entry.secret && value ? MASK : value;
    if (!this.holds(value)) throw mismatch(target, shown);
    return { target, value: shown, effect: 'changed' };
  }

  /** Of a password, the tree gives only the length. */
  private holds(value: string): boolean {
    const wanted = this.earlier + this.entry.text;
    if (this.target.found.secret && /^•+$/.test(value)) return value.length === wanted.length;
    return withoutSeparators(value) === withoutSeparators(wanted);
  }
}

/** Opens a drop-down list, types the label and presses Enter, unless those keys would lead to another option. */
export async function chooseInTree(act: Act, target: Target, [wanted = '', ...more]: string[]): Promise<StepResult> {
  const { options = [], found } = target;
  const label = options.length === 0 ? wanted : options.find((each) => plainWords(each) === plainWords(wanted));
  if (label === undefined || more.length > 0) {
    const message = `The ${mention(found)} takes one of its options, by the label.`;
    throw new TsaaganError(
      'not_found',
      message,
      `It offers ${options.map((each) => JSON.stringify(each)).join(', ')}.`,
    );
  }
  if (found.value === label) return { target, value: label, effect: 'none' };
  const rival = options.find((each) => each !== label && each.toLowerCase().startsWith(label.toLowerCase()));
  if (rival !== undefined) {
    const message = `Typing ${JSON.stringify(label)} in the ${mention(found)} could choose ${JSON.stringify(rival)}.`;
    throw new TsaaganError('ambiguous_target', message, 'Open it with `click`, and choose with `press`.');
  }
  const permit = await act.input.permit({ input: 'choice', target });
  await permit.withDevice(async (device) => {
    await clickWith(act, device, target);
    await act.deadline.pause(OPENING_MS);
    await device.type(label);
    await device.press(plainKey('Enter'));
  });
  const value = await readBack(act, target, (held) => held === label);
  if (value !== label) throw mismatch(target, value);
  return { target, value, effect: 'changed' };
}
