import { type Chord, primaryModifier } from '../../keys.js';
import type { InputDevice } from '../../ports.js';
import type { Target } from '../../targets/targets.js';
import type { Act } from '../act.js';
import type { Permit } from '../gate.js';
import type { StepResult } from '../step.js';

export interface Entry {
  text: string;
  /** What becomes of the text that the field holds. `keep` leaves the caret where it is. */
  existing: 'replace' | 'append' | 'keep';
  paste?: boolean;
  secret?: boolean;
  /** Key by key, at a pace that a person can follow. */
  slowly?: boolean;
}

/** What typing needs of a place that takes text, whether the DOM or the pixels tell of it. */
export interface TextField {
  /** `keys` takes nothing else. To an `editor`, keys mean more than text: it pairs brackets, indents and completes. */
  readonly takes: 'keys' | 'any' | 'editor';
  /** Nothing says that it has the keyboard, so the first key goes alone: keys that miss a field are shortcuts. */
  readonly unguarded?: boolean;
  /** Gives it the keyboard, with what is to be replaced selected. Tells whether it is known to be empty. */
  take(device: InputDevice, permit: Permit, pasting: boolean): Promise<boolean>;
  /** Between bursts of keys: fails unless they still go to it. */
  confirm(): Promise<void>;
  /** Waits until the input has arrived. */
  landed?(): Promise<void>;
  /** Fails unless it holds the text. */
  prove(device: InputDevice): Promise<StepResult>;
}

/** Longer text is pasted. */
const LONGEST_TYPED = 500;
/** The debugger's time to insert text grows with the square of its lines. */
const MOST_INSERTED_LINES = 50;
/** Numbers and codes go key by key, since that is what masks and filters listen to. Words need not. */
const WORDS = /\p{Ll}{3}|\p{Lo}{2}/u;

export const plainKey = (key: string): Chord => ({ modifiers: [], key });
export const selectAllKey = (): Chord => ({ modifiers: [primaryModifier()], key: 'a' });
export const humanKeyPause = (): number => 50 + Math.random() * 70;

export function keyPauseOf({ pacing }: Act, { slowly }: Entry): (() => number) | undefined {
  return slowly ? humanKeyPause : pacing.keyPauseMs;
}

function isPasted({ text, paste, secret }: Entry, { takes }: TextField, paced: boolean): boolean {
  if (secret || takes === 'keys') return false;
  // The key for a line break could submit.
  if (paste || /[\n\t]/.test(text)) return true;
  return takes === 'editor' ? !paced || /[([{<"`]/.test(text) : !paced && text.length > LONGEST_TYPED;
}

/** The one way that text is entered: take the field, send the text, and read it back. */
export async function typeInto(act: Act, target: Target, entry: Entry, field: TextField): Promise<StepResult> {
  const { text, secret } = entry;
  const { node, box } = target.found;
  const permit = await act.input.permit({ input: 'text', target, text });
  const keyPauseMs = keyPauseOf(act, entry);
  const pastes = (): boolean => isPasted(entry, field, keyPauseMs !== undefined);
  const lines = text.split('\n').length;
  act.allowMore(pastes() ? lines * 25 : text.length * (keyPauseMs ? 250 : 10));
  const landed = async (): Promise<void> => field.landed?.();

  const paste = async (device: InputDevice): Promise<void> => {
    if (act.session.driver.input.can.paste) return device.insert(text, landed);
    // The debugger has no clipboard, and an editor would take inserted text for typing.
    const offered = field.takes === 'editor' && (lines > 1 || target.found.control === 'editor');
    // An editor may rename itself as its caret moves, so the page checks its focus in place of its name.
    const place = { frame: target.frame, document: target.document };
    if (lines > MOST_INSERTED_LINES && !target.found.control)
      await permit.byScript(target, 'pasteLines', { node, text });
    else if (!offered || (await permit.byScript(place, 'offerPaste', { node, text }, Boolean)) === false)
      return device.insert(text, landed);
    await landed();
  };

  const type = async (device: InputDevice): Promise<void> => {
    // A narrow field may be one box of a code, which moves the focus on with each key.
    const insertText = field.takes !== 'keys' && !keyPauseMs && box.width > box.height * 3 && WORDS.test(text);
    const options = { keyPauseMs, secret, insertText, betweenBursts: () => field.confirm() };
    const [first = ''] = (field.unguarded && /^\s*\S/u.exec(text)) || [];
    if (first) await device.type(first, options).then(options.betweenBursts);
    await act.tab.unlessInterrupted(device.type(text.slice(first.length), options));
    await landed();
  };

  return permit.withDevice(async (device) => {
    const isEmpty = await field.take(device, permit, pastes());
    if (text !== '') await (pastes() ? paste(device) : type(device));
    else if (isEmpty || entry.existing !== 'replace')
      return { target, effect: 'none', value: isEmpty ? '' : target.found.value };
    else await device.press(plainKey('Backspace')).then(landed);
    return field.prove(device);
  });
}
