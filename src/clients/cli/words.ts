// From the words of a command line to a verb's arguments. Values stay text: the verb's schema gives them their types.
import { TsaaganError } from '../../base/errors.js';
import { didYouMean, sameWord } from '../../base/suggest.js';
import type { VerbOutline } from '../../daemon/catalogue.js';
import type { Args } from '../../daemon/wire.js';

export type Grammar = Pick<VerbOutline, 'name' | 'args' | 'positional'>;

const PAIR = /^(?:--)?([a-z][\w-]*|var\.[^\s=]+)=(.*)$/is;
const OPTION = /^--([a-z][\w-]*|var\.[^\s=]+)$/i;
const TARGET_KEYS = ['ref', 'i', 'som', 'selector', 'name'];
const TRUTH = /^(true|false)$/i;

export function parseWords(verb: Grammar, words: string[]): Args {
  const args: Args = {};
  const bare: string[] = [];
  const queue = [...words];
  let literal: string[] = [];

  for (let word = queue.shift(); word !== undefined; word = queue.shift()) {
    const [, pairKey, value] = PAIR.exec(word) ?? [];
    const [, optionKey] = OPTION.exec(word) ?? [];
    if (word === '--') literal = queue.splice(0);
    else if (pairKey) assign(verb, args, knownKey(verb, pairKey), value);
    else if (optionKey) assign(verb, args, ...readOption(verb, optionKey, queue));
    else bare.push(word);
  }

  // `click confirm` means the button of that name; `click e5 confirm` means the flag.
  const onlyWord =
    bare.length === 1 && !literal.length && Object.keys(args).every((key) => /^(session|timeout)$/.test(key));
  const namesTarget = onlyWord && ['target', 'text'].includes(verb.positional[0] ?? '');
  const values: string[] = [];
  for (const word of bare) {
    const flag = namesTarget ? undefined : bareFlag(verb, word);
    if (flag) assign(verb, args, flag, true);
    else values.push(word);
  }
  fillPositional(verb, args, [...values, ...literal]);
  return args;
}

/** A capital makes it page text, as in `click e5 Confirm`. */
function bareFlag(verb: Grammar, word: string): string | undefined {
  return /^[a-z][\w-]*$/.test(word) ? sameWord(word, flagsOf(verb)) : undefined;
}

function flagsOf(verb: Grammar): string[] {
  return Object.keys(verb.args).filter((key) => verb.args[key] === 'flag');
}

function readOption(verb: Grammar, word: string, queue: string[]): [string, unknown] {
  const negated = word.startsWith('no-') && sameWord(word.slice(3), flagsOf(verb));
  if (negated) return [negated, false];
  const key = knownKey(verb, word);
  if (verb.args[key] === 'flag') return [key, TRUTH.test(queue[0] ?? '') ? queue.shift() : true];
  if (queue[0] === undefined || OPTION.test(queue[0])) {
    throw new TsaaganError('bad_usage', `--${word} needs a value.`, `Write ${key}=VALUE.`);
  }
  return [key, queue.shift()];
}

function knownKey(verb: Grammar, word: string): string {
  const keys = Object.keys(verb.args);
  const key = sameWord(word, keys);
  if (key) return key;
  if (keys.includes('var') && /^var\./i.test(word)) return word;
  const hint = `${didYouMean(word, keys)}See \`tsaagan help ${verb.name}\`.`;
  throw new TsaaganError('bad_usage', `\`${verb.name}\` has no argument \`${word}\`.`, hint);
}

function assign(verb: Grammar, args: Args, key: string, value: unknown): void {
  if (!Object.hasOwn(args, key)) args[key] = value;
  else if (verb.args[key] === 'list') args[key] = [args[key], value].flat();
  else throw new TsaaganError('bad_usage', `\`${key}\` is given twice.`, 'Give it once.');
}

function fillPositional(verb: Grammar, args: Args, values: string[]): void {
  // In `type ref=e5 hello`, the word is the text. For `select`, a label names the option, not the target.
  const targeted = Object.keys(args).some(
    (key) => TARGET_KEYS.includes(key) || (key === 'label' && verb.name !== 'select'),
  );
  const open = verb.positional.filter((key) => !Object.hasOwn(args, key) && !(key === 'target' && targeted));
  const last = open.at(-1);
  for (const [at, value] of values.entries()) {
    const key = open[at] ?? (last && verb.args[last] === 'list' ? last : undefined);
    if (!key) {
      throw new TsaaganError(
        'bad_usage',
        `\`${verb.name}\` has no place for the word "${value.slice(0, 100)}".`,
        `${didYouMean(value, flagsOf(verb))}Write key=value, and quote a value that holds spaces. See \`tsaagan help ${verb.name}\`.`,
      );
    }
    assign(verb, args, key, value);
  }
}
